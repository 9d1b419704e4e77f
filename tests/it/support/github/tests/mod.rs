//! Other tests are only worth as much as the stand-in is strict.

mod talking;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::git::{command, output};
use super::{
    ACTIONS, Access, Fault, Job, MAINTAINER, Merge, Options, PullState, REPOSITORY, StandIn,
};

/// Pull request 1 changes line 10 of 20, so its one hunk shows lines 7 to 13.
fn with_pull_request(options: Options) -> StandIn {
    let text: String = (1..=20).map(|line| format!("line {line}\n")).collect();
    let github = StandIn::with_files(&[("a.txt", &text)], options);
    github.push("topic", &[("a.txt", &text.replace("line 10", "ten"))]);
    github.open_pull_request("topic");
    github
}

/// The status, or 0 without an answer, and the body. No `body` makes it a GET.
fn call(github: &StandIn, token: &str, path: &str, body: Option<Value>) -> (u16, String) {
    let client = reqwest::Client::builder().no_proxy().user_agent("test").tls_certs_only([]);
    let client = client.build().expect("the client is built");
    let url = format!("{}/repos/{REPOSITORY}{path}", github.api_url());
    let request = body.map_or_else(|| client.get(&url), |body| client.post(&url).json(&body));
    github.runtime.block_on(async {
        let Ok(answer) = request.bearer_auth(token).send().await else { return (0, String::new()) };
        (answer.status().as_u16(), answer.text().await.expect("the answer is text"))
    })
}

fn post(github: &StandIn, path: &str, body: Value) -> (u16, String) {
    call(github, &github.token(), path, Some(body))
}

#[track_caller]
fn assert_refused((status, body): (u16, String), expected: u16, words: &str) {
    assert!(status == expected && body.contains(words), "{status} {body}");
}

#[test]
fn one_comment_outside_the_diff_sinks_the_review() {
    let github = with_pull_request(Options::default());
    let at = |line| json!({ "path": "a.txt", "line": line, "side": "RIGHT", "body": "Look" });
    let review = |comments| json!({ "event": "COMMENT", "body": "Hello", "comments": comments });

    assert_refused(post(&github, "/pulls/1/reviews", review([at(7), at(14)])), 422, "Line");
    assert!(github.pull_request(1).reviews.is_empty());

    assert_eq!(post(&github, "/pulls/1/reviews", review([at(7), at(13)])).0, 200);
    assert_eq!(post(&github, "/pulls/1/reviews", json!({ "comments": [at(8)] })).0, 200);
    let pull = github.pull_request(1);
    let lines: Vec<_> = pull.inline_comments().iter().map(|comment| comment.line).collect();
    assert_eq!(lines, [7, 13], "a review without an event stays pending");
}

#[test]
fn refuses_the_pull_requests_and_bodies_that_github_does() {
    let github = with_pull_request(Options::default());
    let from =
        |head| post(&github, "/pulls", json!({ "title": "T", "head": head, "base": "main" }));
    let comment = |size| post(&github, "/issues/1/comments", json!({ "body": "é".repeat(size) }));

    assert_refused(from("topic"), 422, "already exists");
    assert_refused(from("main"), 422, "No commits between");
    assert_refused(from("missing"), 422, "invalid");
    assert_refused(comment(65_537), 422, "too long");
    assert_eq!(comment(65_536).0, 201);

    github.close(1);
    assert_eq!(from("topic").0, 201);
    github.forbid_pull_requests_by_actions();
    assert_refused(from("topic"), 403, "not permitted");
    assert_eq!(github.pull_requests().len(), 2);
}

#[test]
fn tokens_have_limits() {
    let github = with_pull_request(Options { enterprise: true, ..Options::default() });
    let token = github.token();
    let get = |path| call(&github, &token, path, None);

    github.add_user("helper", "triage");
    assert_refused(get("/collaborators/helper/permission"), 200, r#""permission":"read""#);
    assert!(github.install_app().exists());
    assert_refused(get("/installation"), 401, "JSON web token");
    github.grant(Access::Write, Access::Read);
    assert_eq!(get("/pulls/1").0, 200);
    assert_refused(post(&github, "/issues/1/comments", json!({ "body": "Hi" })), 403, "accessible");
    github.expire_tokens();
    assert_refused(get("/pulls/1"), 401, "Bad credentials");
}

#[test]
fn a_request_that_breaks_the_description_fails_the_test() {
    let github = with_pull_request(Options::default());
    post(&github, "/pulls/1/reviews", json!({ "event": "SHOUT", "comment": [] }));
    call(&github, &github.token(), "/pulls?colour=red", None);
    call(&github, &github.token(), "/pull/1", None);

    let panic = catch_unwind(AssertUnwindSafe(|| drop(github))).expect_err("dropping it panics");
    let message = panic.downcast_ref::<String>().expect("the panic has a message");
    for words in ["SHOUT", "'comment'", "`colour`", "no such operation"] {
        assert!(message.contains(words), "{words} is not in {message}");
    }
}

#[test]
fn faults_strike_in_turn_and_only_their_operation() {
    let github = with_pull_request(Options::default());
    let busy = Fault::Answer { status: 503, headers: Vec::new(), body: String::new() };
    github.inject("repos/get", 1, &Fault::Stall);
    github.inject("issues/create-comment", 1, &busy);
    github.inject("issues/create-comment", 1, &Fault::LoseAnswer);

    for body in ["refused", "landed", "answered"] {
        post(&github, "/issues/1/comments", json!({ "body": body }));
    }

    let requests = github.requests();
    assert!(requests.iter().all(|request| request.operation == "issues/create-comment"));
    assert_eq!(requests.iter().map(|request| request.status).collect::<Vec<_>>(), [503, 502, 201]);
    let bodies: Vec<_> = github.pull_request(1).conversation.into_iter().map(|c| c.body).collect();
    assert_eq!(bodies, ["landed", "answered"]);
}

#[test]
fn git_needs_a_token_and_passes_the_proxy_and_tls() {
    for tls in [false, true] {
        let github = with_pull_request(Options { tls, proxy: true, ..Options::default() });
        let folder = tempfile::tempdir().expect("a temporary folder is made");
        let git = |routed: bool, arguments: &[&str]| {
            let mut git = command(folder.path(), "robot");
            if routed {
                github.route(&mut git);
            }
            git.env("GIT_SSL_CAINFO", github.ca_file()).args(arguments);
            git.output().expect("git starts").status.success()
        };
        let url =
            github.clone_url().replace("//", &format!("//x-access-token:{}@", github.token()));

        assert!(!git(true, &["clone", &github.clone_url(), "."]), "it has no token");
        assert!(!git(false, &["clone", &url, "."]), "it goes around the proxy");
        assert!(git(true, &["clone", "--branch=topic", &url, "."]));
        assert!(git(true, &["commit", "--allow-empty", "-m", "More"]));
        assert!(!git(true, &["push", "origin", "HEAD:refs/pull/1/head"]));
        github.grant(Access::Read, Access::None);
        assert!(!git(true, &["push"]));
        github.grant(Access::Write, Access::None);
        assert!(git(true, &["push"]));

        let push = github.pushes().pop().expect("there was a push");
        assert_eq!((push.user.as_str(), push.reference.as_str()), (ACTIONS, "refs/heads/topic"));
        assert_eq!(github.refs()["refs/pull/1/head"], push.after);
        assert_eq!(github.push_event("topic").payload["head_commit"]["author"]["name"], "robot");
    }
}

#[test]
fn pull_requests_end_as_people_end_them() {
    let github = with_pull_request(Options::default());
    let parents = || github.git(&["show", "-s", "--format=%P", "main"]).split(' ').count();

    let merged = github.merge(1, Merge::Commit);
    assert_eq!((parents(), github.pull_request(1).state), (2, PullState::Merged));
    assert_eq!(merged.payload["after"], github.head("main").expect("main exists"));

    let fork = github.open_pull_request_from_fork("stranger", "main", &[("b.txt", "b")]);
    let squashed = github.merge(fork, Merge::Squash);
    assert_eq!((parents(), github.git(&["show", "main:b.txt"])), (1, "b".to_owned()));
    assert_eq!(squashed.payload["commits"][0]["added"], json!(["b.txt"]));

    let remove = |root: &Path| fs::remove_file(root.join("a.txt")).expect("the file is removed");
    github.push_with("gone", remove);
    let abandoned = github.open_pull_request("gone");
    let deleted = github.delete_branch("gone").payload;
    assert_eq!((&deleted["deleted"], &deleted["head_commit"]), (&json!(true), &Value::Null));
    assert_eq!(github.pull_request(abandoned).state, PullState::Closed);
}

#[test]
fn a_job_gets_its_event_a_shallow_checkout_and_files_to_write() {
    let github = with_pull_request(Options::default());
    github.push("main", &[("b.txt", "b")]);
    let script = r#"
        cp "$GITHUB_EVENT_PATH" "$GITHUB_STEP_SUMMARY"
        printf 'name=%s\ntoken=%s\nlines<<END\na=1\n\nb\nEND\n' \
            "$GITHUB_EVENT_NAME" "$GITHUB_TOKEN" > "$GITHUB_OUTPUT"
        git rev-list --count HEAD"#;
    let comment = github.comment(1, MAINTAINER, "/refactor");
    assert_eq!(comment.payload["comment"]["body"], "/refactor");
    assert!(comment.payload["issue"]["pull_request"]["url"].is_string());

    for event in [comment, github.schedule_event(), github.dispatch_event()] {
        let mut step = Command::new("sh");
        let job: Job = github.job(&event, step.args(["-c", script]));
        assert_eq!(output(&mut step), "1");
        assert!(job.workspace().join("b.txt").exists());
        assert_eq!(job.summary(), event.payload.to_string());
        let outputs = job.outputs();
        assert_eq!([&outputs["name"], &outputs["lines"]], [event.name, "a=1\n\nb"]);
        assert_eq!(outputs["token"], job.token);
    }
}
