//! People push, merge and rewrite history while Burnish works.

use super::shop::{
    IS_EMPTY, LABEL, REFACTOR, STOCK, label_with, pushes_a_branch, shop, status_says,
};
use super::world::Front;
use crate::support::github::{MAINTAINER, Merge, PullState};
use crate::support::project::untidy;

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_base_or_a_branch_that_moves_is_followed_and_a_persons_commit_is_kept() {
    let mut world = shop(Front::Action, "");
    let issue = world.github.open_issue("Tidy up");
    world.github.comment(issue, MAINTAINER, "/refactor");
    let gate = world.stop_at(status_says("Publishing."));
    world.github.push(
        "main",
        &[(STOCK, &untidy("Stock", "Map").replace("import java.util.Map;", "// Gone."))],
    );
    world.lose_events();
    drop(gate);
    world.settle();

    let number = world.pull_from(REFACTOR);
    world.reply(issue).has(&format!("Pull request {number}"));
    assert_eq!(world.commits(REFACTOR, "main"), [""; 0]);
    assert_eq!(world.changed("main", REFACTOR), ["Cart", "Label"]);

    let is_empty = world.finding(number, IS_EMPTY);
    world.github.reply(number, is_empty.thread, MAINTAINER, "/discard");
    let gate = world.stop_at(pushes_a_branch);
    world.check(number).has("pending: The branch has yet to follow");
    let theirs = world.github.push(REFACTOR, &[("NOTES.md", "Mine")]).commit;
    drop(gate);
    world.settle();

    world.reply(number).has("as decided");
    assert_eq!(world.commits(&theirs, REFACTOR).len(), 1);
    world.file(REFACTOR, "NOTES.md").has("Mine");
    world.file(REFACTOR, LABEL).has("text.length() == 0").has("code.contains(");

    world.github.push("main", &[("README.md", "Hello")]);
    world.lose_events();
    world.say(number, "/rebase").has("never rewrites").has("was merged into it");
    assert!(
        world.commits("main", REFACTOR).contains(&theirs)
            && world.commits(REFACTOR, "main").is_empty()
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_stacked_pull_request_survives_a_force_push_and_its_findings_outlive_its_base() {
    let mut world = shop(Front::Server, "rules.behaviour_changes = false");
    world.github.push("topic", &[(LABEL, &label_with("isUnset"))]);
    let number = world.github.open_pull_request("topic");
    world.say(number, "/refactor").has("1 accepted");
    let branch = format!("burnish/pr-{number}/refactor");
    let stacked = world.pull_from(&branch);

    world.github.amend("topic", &[("README.md", "Hello")]);
    world.say(stacked, "/rebase").has("Rebased on");
    assert_eq!(
        (world.commits("topic", &branch).len(), world.commits(&branch, "topic").len()),
        (1, 0)
    );

    world.github.merge(number, Merge::Squash);
    world.github.delete_branch("topic");
    world.settle();

    assert_eq!(world.github.pull_request(stacked).state, PullState::Closed);
    world.reply(stacked).has(&format!("#{number}")).has("was merged");
    world.file(REFACTOR, LABEL).has("note.isEmpty()");
    assert_eq!(world.open_pulls().len(), 1);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn decisions_hold_when_a_person_rebases_the_branch_and_when_the_base_is_rewritten() {
    let mut world = shop(Front::Server, "rules.behaviour_changes = false");
    let issue = world.github.open_issue("Tidy up");
    world.github.push("main", &[("README.md", "A mistake")]);
    world.say(issue, "/refactor static-analysis").has("2 accepted");
    let number = world.pull_from(REFACTOR);
    let is_empty = world.finding(number, IS_EMPTY);

    let tidy = world.file("main", LABEL).0.replace("text.length() == 0", "text.isBlank()");
    world.github.amend("main", &[("README.md", "Hello"), (LABEL, &tidy)]);
    world.settle();

    assert_eq!((world.pull_from(REFACTOR), world.commits(REFACTOR, "main").len()), (number, 0));
    world.file(REFACTOR, "README.md").has("Hello");
    assert!(world.is_resolved(&is_empty), "its finding is gone");
    world.check(number).has("pending: 1 finding");

    world.github.push("main", &[("README.md", "Hello again")]);
    world.github.rebase(REFACTOR, "main");
    world.github.approve(number, MAINTAINER);
    world.settle();
    world.check(number).has("success");
}
