//! Threads, issues, statuses, webhooks, gates and chance.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use super::super::{
    Access, Gate, InlineComment, Issue, MAINTAINER, Merge, Moment, Options, StandIn, Status,
};
use super::{assert_refused, call, post, with_pull_request};

fn get(github: &StandIn, path: &str) -> Value {
    serde_json::from_str(&call(github, &github.token(), path, None).1).expect("the answer is JSON")
}

#[test]
fn a_thread_has_one_level_and_a_range_stays_in_its_hunk() {
    let github = with_pull_request(Options::default());
    let review = |start| {
        let comment = json!({ "path": "a.txt", "start_line": start, "line": 10, "body": "Look" });
        post(
            &github,
            "/pulls/1/reviews",
            json!({ "event": "COMMENT", "body": "Hi", "comments": [comment] }),
        )
    };
    assert_refused(review(6), 422, "Line");
    assert_refused(review(10), 422, "must precede");
    assert_eq!(review(9).0, 200);
    let first: InlineComment = github.pull_request(1).inline_comments()[0].clone();

    let second = github.reply(1, first.id, MAINTAINER, "Why?").payload["comment"]["id"].clone();

    assert_refused(
        post(&github, &format!("/pulls/1/comments/{second}/replies"), json!({ "body": "So" })),
        422,
        "replies",
    );
    let listed = get(&github, "/pulls/1/comments");
    assert_eq!(
        (listed[0].get("in_reply_to_id"), &listed[1]["in_reply_to_id"]),
        (None, &json!(first.id))
    );
    assert_eq!(get(&github, "/pulls/1/reviews")[1]["state"], "COMMENTED");
}

#[test]
fn issues_share_numbers_and_listings_with_pull_requests_but_not_permissions() {
    let github = with_pull_request(Options::default());
    assert_eq!(github.open_issue("Slow"), 2);
    let listed = get(&github, "/issues");
    assert!(listed[0].get("pull_request").is_none() && listed[1]["pull_request"].is_object());

    let token = github.token();
    github.narrow(&token, BTreeMap::from([("pull_requests".to_owned(), Access::Write)]));
    let say = |path: &str| call(&github, &token, path, Some(json!({ "body": "Hi" })));
    assert_eq!([say("/issues/1/comments").0, say("/issues/2/comments").0], [201, 403]);
    assert!(github.issues().iter().all(|issue: &Issue| issue.conversation.is_empty()));
}

#[test]
fn statuses_and_commits_need_objects_that_exist() {
    let github = with_pull_request(Options::default());
    let [tip, tree] = ["topic", "topic^{tree}"].map(|name| github.git(&["rev-parse", name]));
    let status = |commit: &str, size| {
        post(
            &github,
            &format!("/statuses/{commit}"),
            json!({ "state": "pending", "description": "a".repeat(size) }),
        )
    };
    assert_refused(status(&tree, 1), 422, "No commit");
    assert_refused(status(&tip, 141), 422, "too long");
    status(&tip, 140);
    assert!(matches!(&github.statuses(&tip)[..], [Status { state, .. }] if state == "pending"));

    let commit = |tree: &str| {
        post(&github, "/git/commits", json!({ "message": "M", "tree": tree, "parents": [tip] }))
    };
    assert_refused(commit(&tip), 422, "Tree SHA");
    let made: Value = serde_json::from_str(&commit(&tree).1).unwrap();
    assert!(github.is_verified(made["sha"].as_str().unwrap()) && !github.is_verified(&tip));
}

#[test]
fn rewriting_history_gives_the_events_that_github_sends() {
    let github = with_pull_request(Options::default());
    github.take_events();
    assert_eq!(github.amend("topic", &[("b.txt", "b")]).payload["forced"], true);
    let tip = github.head("topic");
    github.merge(1, Merge::Rebase);

    assert_ne!(github.head("main"), tip);
    assert_eq!(github.git(&["diff", "main", "topic"]), "");
    let events = github.take_events();
    let told: Vec<_> =
        events.iter().map(|it| it.payload["action"].as_str().unwrap_or(it.name)).collect();
    assert_eq!(told, ["push", "synchronize", "closed", "push"]);
}

#[test]
fn a_delivery_is_signed_and_a_missed_one_is_only_logged() {
    let github = with_pull_request(Options::default());
    let event = github.comment(1, MAINTAINER, "/help");
    assert_eq!((github.deliver(&event), github.redeliver(), github.undelivered()), (0, 0, 1));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    github.set_webhook(Some((listener.local_addr().unwrap(), "secret")));
    let receiver = thread::spawn(move || {
        let mut stream = BufReader::new(listener.accept().unwrap().0);
        let head: Vec<_> =
            stream.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
        let size = head.iter().find_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok());
        stream.read_exact(&mut vec![0; size.unwrap()]).unwrap();
        stream.get_mut().write_all(b"HTTP/1.1 202 Accepted\r\n\r\n").unwrap();
        head
    });
    assert_eq!(github.deliver(&event), 202);
    assert!(
        receiver.join().unwrap().iter().any(|it| it.starts_with("X-Hub-Signature-256: sha256="))
    );
}

#[test]
fn a_gate_holds_one_request_and_chance_spoils_its_share() {
    let github = with_pull_request(Options::default());
    let comment = || post(&github, "/issues/1/comments", json!({ "body": "Hi" })).0;
    let said = || github.pull_request(1).conversation.len();
    let gate: Gate =
        github.hold(Moment::Before, |operation, _| operation == "issues/create-comment");
    thread::scope(|scope| {
        let held = scope.spawn(comment);
        while !gate.is_reached() {
            thread::yield_now();
        }
        assert_eq!((comment(), said()), (201, 1));
        drop(gate);
        assert_eq!((held.join().unwrap(), said()), (201, 2));
    });

    github.fail_at_random(0.5, 1);
    let statuses: Vec<_> = (0..40).map(|_| comment()).collect();
    let count = |status| statuses.iter().filter(|it| **it == status).count();
    assert!(count(502) > 0 && (10..30).contains(&count(201)), "{statuses:?}");
    assert_eq!(said(), 2 + count(201) + count(502));
}
