//! How much Burnish asks of maintainers, and in what style.

use super::shop::{GIFT, LABEL, REFACTOR, SALE, nightly, shop};
use super::world::{Front, Settings, Text, World};
use crate::support::github::{MAINTAINER, Merge};
use crate::support::project::{Project, assertion, pom, test_class, untidy};

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_most_valuable_come_first_in_the_repositorys_style_and_the_rest_wait_in_one_issue() {
    let settings = "[review]\ncomment_limit = 2\ncommit_style = 'conventional'\nsign_off = true\nverified_commits = true\n\
                    labels = ['tidy']\nreviewers = ['nobody', 'maintainer', 'acme/java']";
    let mut world = shop(Front::Action, settings);
    nightly(&mut world);

    let first = world.github.pull_request(world.pull_from(REFACTOR));
    let found = [GIFT, SALE].map(|it| world.finding(first.number, it));
    assert_eq!(
        (found.len(), world.commits("main", REFACTOR).len()),
        (world.findings(first.number).len(), 2)
    );
    assert_eq!(
        (first.labels, first.reviewers),
        (vec!["tidy".to_owned()], vec![MAINTAINER.to_owned(), "acme/java".to_owned()])
    );
    for commit in world.commits("main", REFACTOR) {
        let message = world.github.git(&["show", "-s", "--format=%B", &commit]);
        assert!(message.starts_with("fix: ") && message.contains("\nSigned-off-by: "), "{message}");
        assert!(world.github.is_verified(&commit));
    }
    assert!(world.github.refs().keys().all(|name| !name.contains("staging")));
    Text(world.tracking_issue().body)
        .has("Findings in 3 files")
        .has("is-empty")
        .has("waits for room");

    world.github.merge(first.number, Merge::Rebase);
    world.settle();

    let second = world.pull_from(REFACTOR);
    assert_eq!((world.findings(second).len(), world.commits("main", REFACTOR).len()), (2, 2));
    assert_eq!(
        world.changed("main", REFACTOR),
        ["Cart", "Label", "Stock"],
        "the merge touched only one of these"
    );
    world.file(REFACTOR, LABEL).has("\"gift\".equals(kind)");

    let tracking = world.tracking_issue().number;
    world.github.close_issue(tracking);
    world.github.close(second);
    world.settle();
    nightly(&mut world);

    assert_eq!(world.findings(world.pull_from(REFACTOR)).len(), 1, "only what was never proposed");
    let issue = world.tracking_issue();
    assert!(issue.is_closed);
    Text(issue.body).has("Snoozed").has("30 days");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn each_module_gets_its_own_pull_request_as_far_as_the_limits_allow() {
    let config =
        "stages = ['clean-imports']\n[review]\nper_module = true\nopen_limit = 1\nfile_limit = 1";
    let modules =
        "<packaging>pom</packaging><modules><module>core</module><module>web</module></modules>";
    let project = Project::empty();
    project.commit(&[
        ("burnish.toml", config),
        ("pom.xml", &pom("parent", modules, "")),
        ("core/pom.xml", &pom("core", "", "")),
        ("core/src/main/java/shop/Item.java", &untidy("Item", "Map")),
        ("core/src/main/java/shop/Tax.java", &untidy("Tax", "Map")),
        (
            "core/src/test/java/shop/ItemTest.java",
            &test_class("ItemTest", &assertion("new Item() != null")),
        ),
        ("web/pom.xml", &pom("web", "", "")),
        ("web/src/main/java/shop/Page.java", &untidy("Page", "Map")),
    ]);
    let mut world = World::with(Front::Action, &project, Settings::new());
    nightly(&mut world);

    assert_eq!(world.open_pulls().len(), 1);
    assert_eq!(world.changed("main", "burnish/in/core/refactor"), ["Item"]);
    let tracking = world.tracking_issue();
    Text(tracking.body)
        .has("Findings in 2 files")
        .has("review.open_limit")
        .has("review.file_limit");

    world.say(tracking.number, "/refactor web/").has("burnish/in/web/refactor");
    assert_eq!(world.changed("main", "burnish/in/web/refactor"), ["Page"]);
}
