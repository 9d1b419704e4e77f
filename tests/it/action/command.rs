//! `/refactor`: who may give it, and where.

use super::{STOCK, act, shop};
use crate::support::github::{MAINTAINER, Options, StandIn};
use crate::support::project::{assertion, test_class, untidy};

pub(super) fn replies(github: &StandIn, number: u64) -> Vec<String> {
    let comments = github.pull_request(number).conversation.into_iter();
    comments.filter(|it| it.author.ends_with("[bot]")).map(|it| it.body).collect()
}

#[test]
fn people_without_write_access_get_one_reply_and_no_build() {
    let github = shop(&[], Options::default());
    github.add_user("reader", "triage");
    github.push("topic", &[(STOCK, &untidy("Stock", "Map"))]);
    let number = github.open_pull_request("topic");

    act(&github, &github.comment(number, "reader", "/refactor")).gives("skipped");
    act(&github, &github.comment(number, "stranger", "/refactor")).gives("skipped");
    act(&github, &github.comment(number, MAINTAINER, "> /refactor\n\nNot now.")).gives("skipped");

    let [reply] = &replies(&github, number)[..] else { panic!("not one reply") };
    assert!(reply.contains("write access"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_red_build_is_told_as_text_and_the_branch_cannot_configure_it_away() {
    let github = shop(&[], Options::default());
    let shouts = assertion(r#"false, "``` @everyone ##[error]x""#);
    github.push(
        "topic",
        &[
            ("src/test/java/shop/LoudTest.java", &test_class("LoudTest", &shouts)),
            ("burnish.toml", "build.arguments = ['-DskipTests']"),
        ],
    );
    let number = github.open_pull_request("topic");

    let log = act(&github, &github.comment(number, MAINTAINER, "/refactor")).ran.exits(3).stderr;

    let reply = &replies(&github, number)[0];
    assert!(reply.contains("````text\n") && reply.contains("shop.LoudTest.works"), "{reply}");
    let token = log.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (paused, resumed) = log.split_once(&format!("\n::{token}::\n")).unwrap();
    assert!(paused.contains("##[error]") && !resumed.contains("##["), "{log}");
    assert!(
        resumed.starts_with("::error title=Burnish::") && resumed.lines().count() == 1,
        "{log}"
    );
}
