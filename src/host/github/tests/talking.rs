//! Comments and their threads, approvals, the check and the tracking issue.

use super::stand_in::{ACTIONS, Fault, MAINTAINER, StandIn};
use super::{answer, assert_fails, comment, pull_request_from, start, statuses};
use crate::host::{
    Anchor, Approval, Author, GitHub, Host, HostError, NewPullRequest, PullRequestState,
};

/// Gives the first comment of each.
fn open_threads(site: &StandIn, host: &GitHub, count: usize) -> Vec<u64> {
    let comments: Vec<_> = (0..count).map(|it| comment(&it.to_string(), Some(10))).collect();
    host.ensure_review(1, &site.head("topic").unwrap(), "", &comments).unwrap();
    site.pull_request(1).inline_comments().iter().map(|it| it.id).collect()
}

#[test]
fn comments_come_oldest_first_and_a_submitted_review_is_no_edit() {
    let (site, host, _) = start();
    let thread = open_threads(&site, &host, 1)[0];
    site.comment(1, "other[bot]", "Built");
    let edited = site.comment(1, MAINTAINER, "/help").payload["comment"]["id"].as_u64().unwrap();
    site.edit_comment(edited, "/abort");
    site.reply_in_review(1, thread, MAINTAINER, "/apply");

    let all = host.comments(1, true).unwrap();

    let person = Author::Person(MAINTAINER.into());
    assert_eq!(
        all.iter().map(|it| (&it.author, it.thread, it.is_edited)).collect::<Vec<_>>(),
        [
            (&person, Some(thread), false),
            (&Author::Us(ACTIONS.into()), Some(thread), false),
            (&Author::Other, None, false),
            (&person, None, true),
        ]
    );
    assert_eq!(host.comments(1, false).unwrap(), all[2..]);
    host.acknowledge(&all[0]).unwrap();
    assert_eq!(site.pull_request(1).thread(thread)[1].reactions.len(), 1);
}

#[test]
fn a_reply_is_posted_once_in_its_thread_and_then_kept_up_to_date() {
    let (site, host, _) = start();
    let threads = open_threads(&site, &host, 2);
    site.reply(1, threads[0], "stranger", "<!-- r -->\nMine");
    site.inject("pulls/create-reply-for-review-comment", 1, &Fault::LoseAnswer);

    host.ensure_reply(1, threads[0], "<!-- r -->", "Working").unwrap();
    host.ensure_reply(1, threads[0], "<!-- r -->", "Done").unwrap();
    host.ensure_reply(1, threads[1], "<!-- r -->", "Other").unwrap();

    let pull = site.pull_request(1);
    let replies =
        |thread| pull.thread(thread)[1..].iter().map(|it| &it.body[11..]).collect::<Vec<_>>();
    assert_eq!(replies(threads[0]), ["Mine", "Done"]);
    assert_eq!(replies(threads[1]), ["Other"]);
    let edited = host.comments(1, true).unwrap().into_iter().filter(|it| it.is_edited);
    assert_eq!(edited.map(|it| it.body).collect::<Vec<_>>(), ["<!-- r -->\nDone"]);
}

#[test]
fn threads_are_resolved_on_every_page_and_reopened() {
    let (site, host, _) = start();
    let threads = open_threads(&site, &host, 102);
    let resolved = || -> Vec<u64> {
        site.pull_request(1)
            .inline_comments()
            .iter()
            .filter(|it| it.is_resolved)
            .map(|it| it.id)
            .collect()
    };

    host.set_resolved(1, &[threads[0], threads[101], 999_999], true).unwrap();
    assert_eq!(resolved(), [threads[0], threads[101]]);
    host.set_resolved(1, &threads[..2], false).unwrap();
    assert_eq!(resolved(), [threads[101]]);
}

#[test]
fn a_refusal_in_graphql_is_read_like_any_other() {
    let (site, host, clock) = start();
    let refusal =
        |kind| answer(200, &[], &format!(r#"{{"errors":[{{"type":"{kind}","message":"No"}}]}}"#));
    site.inject("graphql", 1, &refusal("RATE_LIMITED"));
    site.inject("graphql", 1, &refusal("FORBIDDEN"));

    assert_fails(host.set_resolved(1, &[7], true), "(No).\nAdd `pull-requests: write`");
    assert_eq!(clock.sleeps(), [60]);
}

#[test]
fn a_comment_can_span_lines() {
    let (site, host, _) = start();
    let spanning = |name, first| {
        let mut comment = comment(name, Some(10));
        comment.anchor = comment.anchor.map(|it| Anchor { first_line: Some(first), ..it });
        comment
    };
    let comments = [spanning("a", 8), spanning("b", 10), spanning("c", 2)];

    host.ensure_review(1, &site.head("topic").unwrap(), "", &comments).unwrap();

    let pull = site.pull_request(1);
    assert_eq!(
        pull.inline_comments().iter().map(|it| it.start_line).collect::<Vec<_>>(),
        [Some(8), None]
    );
    assert!(pull.reviews[0].body.contains("`A.java`, lines 2 to 10:"));
}

#[test]
fn only_a_persons_last_verdict_counts() {
    let (site, host, _) = start();
    let commit = site.head("topic").unwrap();
    for (user, later) in [
        ("ann", "COMMENTED"),
        ("bob", "CHANGES_REQUESTED"),
        ("cy", "DISMISSED"),
        ("ci[bot]", "APPROVED"),
    ] {
        site.approve(1, user);
        site.review(1, user, later, &commit);
    }

    assert_eq!(
        host.approvals(1).unwrap(),
        [Approval { author: "ann".into(), commit, body: String::new() }]
    );
}

#[test]
fn the_check_is_written_only_when_it_changes() {
    let (site, host, _) = start();
    let (commit, long) = (site.head("topic").unwrap(), "🙂 é".repeat(100));
    site.inject("repos/create-commit-status", 1, &Fault::LoseAnswer);

    for passes in [false, false, true, true, false] {
        host.ensure_check(&commit, passes, &long).unwrap();
    }

    assert_eq!(statuses(&site, "repos/create-commit-status"), [502, 201, 201]);
    assert!(site.statuses(&commit).iter().all(|it| it.context == "burnish/review"));
}

#[test]
fn there_is_one_tracking_issue_and_a_closed_one_stays_closed() {
    let (site, host, _) = start();
    let ensure =
        |body, may_open| host.ensure_issue("<!-- t -->", "Waiting", body, may_open).unwrap();
    site.inject("issues/create", 1, &Fault::LoseAnswer);

    ensure("None", false);
    assert!(site.issues().is_empty());
    ensure("One", true);
    site.close_issue(2);
    ensure("Two", true);

    let issues = site.issues();
    assert_eq!(
        issues.iter().map(|it| (it.is_closed, &*it.body)).collect::<Vec<_>>(),
        [(true, "<!-- t -->\nTwo")]
    );
    assert_eq!(host.pull_request_if_any(2).unwrap(), None);
}

#[test]
fn a_refusal_names_the_permission_and_an_outage_may_pass() {
    let (site, host, _) = start();
    let refused = answer(403, &[], r#"{"message":"Resource not accessible by integration"}"#);
    site.inject("issues/create", 1, &refused);
    site.inject("repos/create-commit-status", 1, &refused);
    site.inject("pulls/get", 4, &answer(503, &[], ""));
    site.inject("pulls/get", 1, &refused);

    assert_fails(host.ensure_issue("<!-- t -->", "A", "B", true), "Add `issues: write` under");
    assert_fails(
        host.ensure_check(&site.head("topic").unwrap(), true, "Fine"),
        "`statuses: write`",
    );
    assert!(matches!(host.pull_request_if_any(1), Err(HostError::Unavailable(_))));
    assert!(matches!(host.pull_request_if_any(1), Err(HostError::Failed(_))));
}

#[test]
fn a_new_pull_request_gets_labels_and_reviewers_once_even_if_its_answer_is_lost() {
    let (site, host, _) = start();
    site.push("tidy", &[("B.java", "")]);
    site.inject("pulls/create", 1, &Fault::LoseAnswer);
    let wanted = NewPullRequest {
        labels: vec!["tidy".into()],
        reviewers: ["stranger", MAINTAINER, "acme/core"].map(String::from).into(),
        ..pull_request_from("tidy", "")
    };

    host.ensure_pull_request(&wanted).unwrap();
    host.ensure_pull_request(&wanted).unwrap();

    assert_eq!(site.pull_request(2).labels, ["tidy"]);
    assert_eq!(site.pull_request(2).reviewers, [MAINTAINER, "acme/core"]);
    assert_eq!(statuses(&site, "issues/add-labels"), [200]);
}

#[test]
fn a_pull_request_is_closed_once() {
    let (site, host, _) = start();
    site.inject("pulls/update", 1, &Fault::LoseAnswer);
    assert_eq!(host.open_pull_requests().unwrap()[0].ended, None);

    host.close_pull_request(1).unwrap();

    let closed = host.pull_request_if_any(1).unwrap().unwrap();
    assert_eq!((closed.state, closed.ended.is_some()), (PullRequestState::Closed, true));
    assert_eq!(statuses(&site, "pulls/update"), [502]);
    assert!(host.open_pull_requests().unwrap().is_empty());
}

#[test]
fn github_makes_and_signs_a_commit() {
    let (site, host, _) = start();
    let (tree, parent) = (site.git(&["rev-parse", "topic^{tree}"]), site.head("main").unwrap());

    let commit = host.signed_commit(&tree, std::slice::from_ref(&parent), "Tidy").unwrap();

    assert!(site.is_verified(&commit));
    assert_eq!(
        site.git(&["log", "-1", "--format=%T %P %s", &commit]),
        format!("{tree} {parent} Tidy")
    );
}
