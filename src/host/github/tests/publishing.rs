//! Pull requests, their conversation, and who may ask for things.

use super::stand_in::{ACTIONS, MAINTAINER, Merge};
use super::{assert_fails, pull_request_from, start, statuses};
use crate::host::{Host, NewPullRequest, PullRequestState};

#[test]
fn a_pull_request_is_opened_once_and_then_kept_up_to_date() {
    let (site, host, _) = start();
    let branch = "burnish/a+b&c#é";
    site.push(branch, &[("B.java", "")]);

    let opened = host.ensure_pull_request(&pull_request_from(branch, "")).unwrap();
    assert_eq!(opened.head_commit, site.head(branch).unwrap());
    assert_eq!(host.ensure_pull_request(&pull_request_from(branch, "")).unwrap(), opened);
    assert!(statuses(&site, "pulls/update").is_empty());

    let long = "订".repeat(70_000);
    let wanted = NewPullRequest { title: long.clone(), ..pull_request_from(branch, &long) };
    assert_eq!(host.ensure_pull_request(&wanted).unwrap(), opened);
    let pull = site.pull_request(opened.number);
    assert_eq!((pull.title.chars().count(), pull.body.chars().count()), (256, 65_536));
    assert_eq!(site.pull_requests().len(), 2);
}

#[test]
fn a_branch_that_cannot_be_a_pull_request_says_why() {
    let (site, host, _) = start();
    site.merge(1, Merge::Commit);

    assert_fails(host.ensure_pull_request(&pull_request_from("topic", "")), "adds nothing");
    assert_fails(host.ensure_pull_request(&pull_request_from("gone", "")), "branches still exist");
}

#[test]
fn finds_the_open_pull_request_or_else_the_latest_but_never_a_forks() {
    let (site, host, _) = start();
    let found = |branch| host.pull_request_from(branch).unwrap().map(|it| (it.number, it.state));

    site.close(1);
    assert_eq!(found("topic"), Some((1, PullRequestState::Closed)));
    let second = site.open_pull_request("topic");
    let fork = site.open_pull_request_from_fork("acme", "other", &[("B.java", "")]);
    assert_eq!(found("topic"), Some((second, PullRequestState::Open)));
    site.merge(second, Merge::Squash);
    assert_eq!(found("topic"), Some((second, PullRequestState::Merged)));

    assert_eq!(found("other"), None);
    assert!(host.pull_request(fork).unwrap().from_fork);
    assert!(!host.pull_request(second).unwrap().from_fork);
}

#[test]
fn our_comment_is_found_on_a_later_page_and_a_copied_marker_is_ignored() {
    let (site, host, _) = start();
    let marker = "<!-- burnish:status -->";
    site.comment(1, "stranger", &format!("{marker}\nMine"));
    site.comment(1, ACTIONS, &format!("Another workflow quotes\n{marker}"));
    for _ in 0..100 {
        site.comment(1, "stranger", "+1");
    }

    host.ensure_comment(1, marker, "Working").unwrap();
    host.ensure_comment(1, marker, &format!("{marker}\nWorking")).unwrap();
    assert!(statuses(&site, "issues/update-comment").is_empty());
    host.ensure_comment(1, marker, &"x".repeat(70_000)).unwrap();

    let conversation = site.pull_request(1).conversation;
    assert_eq!(conversation.len(), 103);
    assert_eq!(conversation[0].body, format!("{marker}\nMine"));
    assert!(conversation[102].body.starts_with(&format!("{marker}\nxxx")));
}

#[test]
fn a_comment_is_acknowledged_once() {
    let (site, host, _) = start();
    site.comment(1, MAINTAINER, "/refactor");
    let asked = host.comments(1, false).unwrap().remove(0);

    host.acknowledge(&asked).unwrap();
    host.acknowledge(&asked).unwrap();

    assert_eq!(site.pull_request(1).conversation[0].reactions, [(ACTIONS.into(), "eyes".into())]);
}

#[test]
fn only_writers_can_write() {
    let (site, host, _) = start();
    let roles = ["admin", "maintain", "write", "triage", "read"];
    roles.iter().for_each(|role| site.add_user(role, role));

    assert_eq!(roles.map(|user| host.can_write(user).unwrap()), [true, true, true, false, false]);
    for user in ["stranger", "dependabot[bot]", "", "..", "admin/permission?", "x/../admin"] {
        assert!(!host.can_write(user).unwrap(), "{user}");
    }
}
