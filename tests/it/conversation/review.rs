//! From a request to a pull request whose every finding is decided.

use super::shop::{CONTAINS, GIFT, IMPORTS, IS_EMPTY, LABEL, REFACTOR, SALE, shop};
use super::world::{Front, Text};
use crate::support::github::MAINTAINER;

on_both_fronts!(
    #[ignore = "slow: run by scripts/test --full"]
    a_maintainer_decides_each_finding_with_no_model
);
fn a_maintainer_decides_each_finding_with_no_model(front: Front) {
    let mut world = shop(front, "");
    let issue = world.github.open_issue("Tidy up");

    let status = world.say(issue, "/refactor src/main");
    let number = world.pull_from(REFACTOR);
    status.has(&format!("Pull request {number}")).has("5 accepted").lacks("waiting");
    Text(world.github.pull_request(number).body).has("everything that is not discarded");
    let [imports, is_empty, contains, gift, sale] =
        [IMPORTS, IS_EMPTY, CONTAINS, GIFT, SALE].map(|it| world.finding(number, it));
    imports.comment.has("Needs no decision").has("<details>");
    assert!(
        gift.thread.max(sale.thread) < imports.thread.min(is_empty.thread),
        "likely bugs come first"
    );
    world.check(number).has("pending: 4 findings");

    let proposed = world.github.head(REFACTOR).expect("the branch exists");
    world
        .answer(&is_empty, "/explain")
        .has("Label.java:8")
        .has("**Proof: `tested`.**")
        .lacks("<details>");
    world.answer(&gift, "why this change?").has(GIFT).has("changes behaviour on purpose");
    world.answer(&gift, "/revise use Objects.equals").has("needs a model");
    world.github.reply_in_review(number, is_empty.thread, MAINTAINER, "/apply");
    world.settle();
    world.reply(number).has("Applied").has(&is_empty.id);
    assert!(world.is_resolved(&is_empty) && !world.is_resolved(&contains));
    world.check(number).has("pending: 3 findings");
    assert_eq!(world.github.head(REFACTOR).as_ref(), Some(&proposed));

    world
        .say(issue, &format!("/discard {} we like it so", contains.id))
        .has("Discarded")
        .has("`mvn verify` passes");
    world.file(REFACTOR, LABEL).has("indexOf").has("isEmpty()").lacks("import");
    assert_eq!(world.commits(&proposed, REFACTOR).len(), 1);
    assert_eq!(world.commits("main", REFACTOR).len(), 6);
    assert!(world.is_resolved(&contains));
    Text(world.github.pull_request(number).body).lacks(&contains.id);
    world
        .say(number, "/status")
        .has("2 pending")
        .has("discarded")
        .has("applied")
        .has("needs no decision");

    let without = world.github.head(REFACTOR).expect("the branch exists");
    world.say(number, &format!("/restore {}", contains.id)).has("Restored");
    assert_eq!(world.github.git(&["diff", &proposed, REFACTOR]), "");
    assert!(!world.is_resolved(&contains));

    world.github.add_user("reader", "read");
    world.github.approve(number, "reader");
    world.settle();
    world.check(number).has("pending: 3 findings");
    world.github.review(number, MAINTAINER, "APPROVED", &without);
    world.settle();
    world.reply(number).has("no test runs").has(&sale.id).lacks(&gift.id);
    assert!(world.is_resolved(&gift) && !world.is_resolved(&sale));
    assert!(!world.is_resolved(&contains), "it was not in the commit that was approved");
    world.say(number, &format!("/apply {} {}", sale.id, &contains.id[..6])).has("Applied");
    world.check(number).has("success");

    world.github.push("main", &[("README.md", "Hello")]);
    world.settle();
    assert_eq!(
        world.commits("main", REFACTOR).len(),
        7,
        "a base that moves is no reason to rebuild"
    );
    world.say(number, "/rebase").has("Rebased on");
    assert_eq!(
        (world.commits("main", REFACTOR).len(), world.commits(REFACTOR, "main").len()),
        (5, 0)
    );
    world.check(number).has("success");
    assert_eq!((world.findings(number).len(), world.open_pulls().len()), (5, 1));
}
