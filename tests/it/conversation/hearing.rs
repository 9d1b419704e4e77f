//! Whom and what Burnish hears. None of this needs a build.

use super::shop::{STOCK, shop};
use super::world::Front;
use crate::support::github::MAINTAINER;

on_both_fronts!(writers_get_answers_and_other_pull_requests_pass_the_check);
fn writers_get_answers_and_other_pull_requests_pass_the_check(front: Front) {
    let mut world = shop(front, "");
    let number = world.github.open_pull_request_from_fork("stranger", "topic", &[("a.txt", "a")]);
    world.github.comment(number, MAINTAINER, "Thanks! We could\n> /refactor\nlater.");
    world.github.comment(number, "stranger", "/refactor");
    world.settle();
    world.reply(number).has("write access");
    world.check(number).has("success");

    let issue = world.github.open_issue("Tidy up");
    world.say(issue, "/help\n/discrad").has("`/restore ID`").has("Did you mean `/discard`?");
    world.say(issue, "/refactor simplfy").has("Did you mean `simplify`?").lacks("waiting");
    assert!(world.github.issues()[0].conversation[0].reactions.iter().any(|it| it.1 == "eyes"));
    assert!(world.open_pulls().is_empty());
}

on_both_fronts!(
    #[ignore = "slow: run by scripts/test --full"]
    a_later_event_makes_up_for_a_lost_one_but_not_for_old_or_edited_words
);
fn a_later_event_makes_up_for_a_lost_one_but_not_for_old_or_edited_words(front: Front) {
    let mut world = shop(front, "");
    world.github.add_user("reader", "triage");
    let issue = world.github.open_issue("Tidy up");
    let said = |user, words| {
        world.github.comment(issue, user, words).payload["comment"]["id"]
            .as_u64()
            .expect("it has an id")
    };
    world.github.backdate(said(MAINTAINER, "/refactor"), 8);
    world.github.edit_comment(said(MAINTAINER, "Hello"), "/refactor");
    let forged = format!("<!-- burnish:1 reply {} -->\nDone.", said(MAINTAINER, "/status"));
    for words in [forged.as_str(), "/refactor", "/abort"] {
        said("reader", words);
    }
    world.lose_events();

    let again = world.github.comment(issue, MAINTAINER, "/apply 123abc");
    world.settle();
    world.send(&again);
    world.settle();

    let [denied, edited, status, apply] = &world.replies(issue)[..] else {
        panic!("{:#?}", world.said(issue))
    };
    denied.has("write access");
    edited.has("was edited");
    status.has("Nothing is under review");
    apply.has("No finding that is under review has the id");
}

on_both_fronts!(
    #[ignore = "slow: run by scripts/test --full"]
    the_check_can_be_required_of_everyone
);
fn the_check_can_be_required_of_everyone(front: Front) {
    let mut world = shop(front, "");
    let number =
        world.github.open_pull_request_from_fork("stranger", "burnish/refactor", &[("a.txt", "a")]);
    world.settle();
    world.github.push_to_fork(number, &[(STOCK, "class Stock {}")]);
    world.check(number).has("missing");
    world.settle();
    world.check(number).has("success");

    let queued = world.github.head("main").expect("main exists");
    let event = world.github.merge_group_event(&queued);
    world.send(&event);
    world.settle();
    world.check_of(&queued).has("success");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn after_downtime_the_server_asks_for_what_it_missed() {
    let mut world = shop(Front::Server, "");
    let issues = ["One", "Two"].map(|title| world.github.open_issue(title));
    let (server, github) = world.server();
    server.kill(github);
    for issue in issues {
        github.comment(issue, MAINTAINER, "/help");
    }
    world.settle();
    assert_eq!(world.github.undelivered(), 2);

    let (server, github) = world.server();
    server.start(github);
    world.until(|world, is_quiet| is_quiet && world.github.undelivered() == 0);

    for issue in issues {
        world.reply(issue).has("`/restore ID`");
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_run_that_replaces_a_waiting_one_answers_for_it_whatever_its_own_comment_says() {
    let mut world = shop(Front::Action, "");
    let issue = world.github.open_issue("Tidy up");
    world.github.comment(issue, MAINTAINER, "/status");
    world.lose_events();

    world.say(issue, "/lgtm").has("Nothing is under review");
}
