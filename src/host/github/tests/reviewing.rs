//! Reviews: every comment appears, and appears once.

use super::stand_in::{APP_ID, StandIn};
use super::{answer, assert_fails, comment, connect, settings, start, statuses};
use crate::host::{Anchor, Credentials, GitHub, Host, HostError, ReviewComment, Settings, Side};

const REVIEW: &str = "pulls/create-review";

fn review(site: &StandIn, host: &GitHub, comments: &[ReviewComment]) -> Result<usize, HostError> {
    host.ensure_review(1, &site.head("topic").unwrap(), "Summary", comments)
}

#[test]
fn posts_one_review_and_later_only_what_is_new() {
    let (site, host, clock) = start();
    let anchor =
        Some(Anchor { path: "A.java".into(), line: 10, first_line: None, side: Side::Old });
    let removed = ReviewComment { anchor, ..comment("removed", None) };
    let mut comments = vec![comment("a", Some(7)), comment("a", Some(8)), removed];
    comments.push(comment("loose", None));

    assert_eq!(review(&site, &host, &[]).unwrap(), 0);
    assert_eq!(review(&site, &host, &comments).unwrap(), 3);
    assert_eq!(review(&site, &host, &comments).unwrap(), 0);
    comments.push(comment("new", Some(13)));
    assert_eq!(review(&site, &host, &comments).unwrap(), 1);

    let pull = site.pull_request(1);
    let inline = pull.inline_comments();
    assert_eq!(
        inline.iter().map(|it| (it.line, &*it.side, &*it.body)).collect::<Vec<_>>(),
        [
            (7, "RIGHT", "<!-- burnish:a -->\nAbout a"),
            (10, "LEFT", "<!-- burnish:removed -->\nAbout removed"),
            (13, "RIGHT", "<!-- burnish:new -->\nAbout new"),
        ]
    );
    assert_eq!(
        pull.reviews.iter().map(|review| &*review.body).collect::<Vec<_>>(),
        ["Summary\n\n---\n\n<!-- burnish:loose -->\nAbout loose", "Summary"]
    );
    assert!(clock.sleeps().is_empty());
}

#[test]
fn a_comment_outside_the_diff_moves_to_the_body_and_the_rest_stay_inline() {
    let (site, host, _) = start();
    let anchor =
        Some(Anchor { path: "B.java".into(), line: 10, first_line: None, side: Side::New });
    let elsewhere = ReviewComment { anchor, ..comment("elsewhere", None) };
    let comments = [comment("good", Some(13)), comment("bad", Some(14)), elsewhere];

    assert_eq!(review(&site, &host, &comments).unwrap(), 3);
    assert_eq!(review(&site, &host, &comments).unwrap(), 0);

    assert_eq!(statuses(&site, REVIEW), [422, 200]);
    let pull = site.pull_request(1);
    assert_eq!(pull.inline_comments().iter().map(|it| it.line).collect::<Vec<_>>(), [13]);
    assert!(pull.reviews[0].body.contains("`A.java`, line 14:\n\nAbout bad"));
    assert!(pull.reviews[0].body.contains("`B.java`, line 10:\n\nAbout elsewhere"));
}

#[test]
fn when_the_diff_does_not_show_the_culprit_every_comment_moves_to_the_body() {
    let (site, host, _) = start();
    site.inject(REVIEW, 1, &answer(422, &[], r#"{"message":"Unprocessable Entity"}"#));

    assert_eq!(review(&site, &host, &[comment("a", Some(10))]).unwrap(), 1);

    assert_eq!(statuses(&site, REVIEW), [422, 200]);
    assert!(site.pull_request(1).reviews[0].body.contains("About a"));
}

#[test]
fn comments_too_long_for_one_body_are_spread_over_reviews() {
    let (site, host, _) = start();
    let long = |name, line, size| ReviewComment { body: "é".repeat(size), ..comment(name, line) };
    let comments = [
        long("inline", Some(10), 70_000),
        long("a", None, 40_000),
        long("b", None, 40_000),
        long("c", None, 70_000),
    ];

    assert_eq!(review(&site, &host, &comments).unwrap(), 4);
    assert_eq!(review(&site, &host, &comments).unwrap(), 0);

    let reviews = site.pull_request(1).reviews;
    let kept: Vec<_> = reviews.iter().map(|review| review.body.matches('é').count()).collect();
    assert_eq!(kept, [40_000, 40_000, 65_516]);
}

#[test]
fn earlier_comments_are_found_on_every_page() {
    let (site, host, _) = start();
    let comments: Vec<_> = (0..230).map(|index| comment(&index.to_string(), Some(10))).collect();

    assert_eq!(review(&site, &host, &comments[..229]).unwrap(), 229);
    assert_eq!(review(&site, &host, &comments).unwrap(), 1);
}

#[test]
fn a_marker_in_someone_elses_review_or_in_quoted_code_silences_nothing() {
    let (site, host, _) = start();
    let key = std::fs::read_to_string(site.install_app()).unwrap().into();
    let credentials = Credentials::App { id: APP_ID.into(), key };
    let (someone_else, _) = connect(Settings { credentials, ..settings(&site) });
    let comments = [comment("inline", Some(10)), comment("loose", None)];
    review(&site, &someone_else, &comments).unwrap();
    let body = format!("```java\n{}\n```", comments[0].marker);
    review(&site, &host, &[ReviewComment { body, ..comment("quoting", Some(9)) }]).unwrap();

    assert_eq!(review(&site, &host, &comments).unwrap(), 2);
}

#[test]
fn waits_for_a_pull_request_to_learn_of_the_push() {
    let (site, host, clock) = start();
    let stale = serde_json::json!({
        "number": 1, "html_url": "", "state": "open", "title": "",
        "head": { "ref": "topic", "sha": site.head("main") }, "base": { "ref": "main", "sha": "" },
    });
    site.inject("pulls/get", 2, &answer(200, &[], &stale.to_string()));

    assert_eq!(review(&site, &host, &[comment("a", Some(10))]).unwrap(), 1);
    assert_eq!(clock.sleeps(), [1, 2]);
}

#[test]
fn a_review_of_a_commit_that_is_not_in_the_pull_request_fails() {
    let (site, host, _) = start();
    site.push("other", &[("B.java", "")]);

    let result = host.ensure_review(1, &site.head("other").unwrap(), "", &[comment("a", Some(10))]);

    assert_fails(result, "not part of the pull request");
    assert!(site.pull_request(1).reviews.is_empty());
}
