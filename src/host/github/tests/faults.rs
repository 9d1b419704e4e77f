//! Rate limits, outages, lost answers and garbage.

use std::time::Duration;

use super::stand_in::Fault;
use super::{
    TestClock, answer, assert_fails, comment, pull_request_from, settings, start, statuses,
};
use crate::host::github::transport;
use crate::host::{GitHub, Host};

#[test]
fn waits_as_long_as_each_rate_limit_asks() {
    let (site, host, clock) = start();
    let reset = (TestClock::START + 900).to_string();
    for limit in [
        answer(403, &[("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", &reset)], "{}"),
        answer(429, &[("retry-after", "7")], ""),
        answer(403, &[], r#"{"message":"You have exceeded a secondary rate limit."}"#),
        answer(422, &[], r#"{"message":"Failed","errors":["was submitted too quickly"]}"#),
    ] {
        site.inject("issues/create-comment", 1, &limit);
    }

    host.ensure_comment(1, "<!-- a -->", "Hello").unwrap();

    assert_eq!(clock.sleeps(), [901, 7, 240, 480]);
    assert_eq!(site.pull_request(1).conversation.len(), 1);
}

#[test]
fn gives_up_on_a_rate_limit_without_end() {
    let (site, host, clock) = start();

    site.inject("repos/get", 1, &answer(429, &[("retry-after", &u64::MAX.to_string())], ""));
    assert_fails(host.repository(), "rate limit");
    assert!(clock.sleeps().is_empty());

    site.inject("repos/get", 99, &answer(429, &[("retry-after", "soon")], ""));
    assert_fails(host.repository(), "rate limit");
    assert_eq!(clock.sleeps(), [60, 120, 240, 480, 960]);
}

#[test]
fn many_writes_are_spaced_a_second_apart() {
    let (site, host, clock) = start();
    site.comment(1, "reader", "/refactor");
    let asked = host.comments(1, false).unwrap().remove(0);

    (0..13).try_for_each(|_| host.acknowledge(&asked)).unwrap();

    assert_eq!(clock.sleeps(), [1, 1, 1]);
}

#[test]
fn a_write_whose_answer_was_lost_is_not_sent_again() {
    let (site, host, _) = start();
    site.push("tidy", &[("B.java", "")]);
    let writes = ["pulls/create", "pulls/create-review", "issues/create-comment"];
    writes.iter().for_each(|write| site.inject(write, 1, &Fault::LoseAnswer));
    let comments = [comment("inline", Some(10)), comment("loose", None)];

    assert_eq!(host.ensure_pull_request(&pull_request_from("tidy", "Body")).unwrap().number, 2);
    assert_eq!(host.ensure_review(1, &site.head("topic").unwrap(), "Hi", &comments).unwrap(), 2);
    host.ensure_comment(1, "<!-- a -->", "Hello").unwrap();

    assert_eq!(writes.map(|write| statuses(&site, write)), [[502]; 3]);
    let pull = site.pull_request(1);
    assert_eq!((pull.reviews.len(), pull.conversation.len()), (1, 1));
}

#[test]
fn a_write_that_did_not_land_is_sent_again() {
    let (site, host, _) = start();
    site.inject("issues/create-comment", 1, &answer(503, &[], ""));
    site.inject("issues/create-comment", 1, &answer(200, &[], "<html>Please sign in</html>"));

    host.ensure_comment(1, "<!-- a -->", "Hello").unwrap();

    assert_eq!(statuses(&site, "issues/create-comment"), [503, 200, 201]);
}

#[test]
fn a_pull_request_that_the_listing_hides_at_first_is_found() {
    let (site, host, _) = start();
    site.inject("pulls/list", 1, &answer(200, &[], "[]"));

    assert_eq!(host.ensure_pull_request(&pull_request_from("topic", "Body")).unwrap().number, 1);
    assert_eq!(statuses(&site, "pulls/create"), [422]);
}

#[test]
fn garbage_ends_in_a_clear_error_without_the_token() {
    let (site, host, _) = start();
    let token = secrecy::ExposeSecret::expose_secret(&host.git_token().unwrap()).to_owned();
    let echo = format!(r#"{{"message":"Bad {token}\n::error::x","errors":[7,{{"code":[]}}]}}"#);
    let moved = format!("{}/repositories/7", site.api_url());

    for (fault, tries, words) in [
        (answer(200, &[], "<html>"), 4, "not what GitHub's API sends"),
        (answer(200, &[], &format!("\"{token}\"")), 4, "not what GitHub's API sends"),
        (answer(200, &[], &"[".repeat(100_000)), 4, "not what GitHub's API sends"),
        (answer(204, &[], ""), 4, "not what GitHub's API sends"),
        (answer(500, &[], &"[".repeat(100_000)), 4, "500 Internal Server Error"),
        (answer(400, &[], &echo), 1, "400 (Bad *** ::error::x)"),
        (answer(301, &[("location", &moved)], ""), 1, "has moved"),
        (answer(404, &[], "null"), 1, "Check that it exists"),
    ] {
        site.inject("pulls/get", tries, &fault);
        assert_fails(host.pull_request(1), words);
        host.pull_request(1).expect("every try was used");
    }
}

#[test]
fn a_server_that_never_answers_is_given_up() {
    let (site, ..) = start();
    site.inject("repos/get", 4, &Fault::Stall);
    let impatient = transport::client().no_proxy().timeout(Duration::from_millis(150));
    let host = GitHub::connect_with(settings(&site), impatient, Box::<TestClock>::default());

    assert_fails(host.unwrap().repository(), "timed out");
}

#[test]
fn an_outage_is_no_answer_about_permission() {
    let (site, host, _) = start();
    site.inject("repos/get-collaborator-permission-level", 4, &answer(500, &[], ""));
    site.inject("pulls/create", 4, &answer(200, &[], "<html>"));

    assert_fails(host.can_write("maintainer"), "when GitHub has recovered");
    assert_fails(host.check_pull_request_access("main"), "not what GitHub's API sends");
}
