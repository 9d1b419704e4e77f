//! The site's records as GraphQL shows them. A list is a connection.

use serde_json::{Value, json};

use super::super::records::{Comment, InlineComment, PullRequest, Review, Times, timestamp};
use super::super::state::State;

pub(super) fn pull_request(state: &State, number: u64) -> Option<Value> {
    let pull = state.pulls.iter().find(|pull| pull.number == number)?;
    let threads = pull.inline_comments().into_iter().map(|first| thread(pull, first));
    Some(json!({
        "__typename": "PullRequest", "number": number,
        "comments": pull.conversation.iter().map(comment).collect::<Value>(),
        "reviews": pull.reviews.iter().filter(|it| !it.pending).map(review).collect::<Value>(),
        "reviewThreads": threads.collect::<Value>(),
    }))
}

pub(super) fn issue(state: &State, number: u64) -> Option<Value> {
    let issue = state.issues.iter().find(|issue| issue.number == number)?;
    let comments: Value = issue.conversation.iter().map(comment).collect();
    Some(json!({ "__typename": "Issue", "number": number, "comments": comments }))
}

/// The first comment of the thread that has this node ID.
pub(super) fn thread_of(id: &str) -> Option<u64> {
    id.strip_prefix("PRRT_")?.parse().ok()
}

pub(super) fn by_id(state: &State, id: &str) -> Option<Value> {
    state.pulls.iter().find_map(|pull| {
        let found = |id: Option<u64>| pull.review_comments().find(|it| Some(it.id) == id);
        let comment = found(id.strip_prefix("PRRC_").and_then(|id| id.parse().ok()));
        comment.map(thread_comment).or_else(|| Some(thread(pull, found(thread_of(id))?)))
    })
}

fn thread(pull: &PullRequest, first: &InlineComment) -> Value {
    json!({
        "__typename": "PullRequestReviewThread", "id": format!("PRRT_{}", first.id),
        "isResolved": first.is_resolved, "path": first.path, "line": first.line,
        "comments": pull.thread(first.id).into_iter().map(thread_comment).collect::<Value>(),
    })
}

fn comment(it: &Comment) -> Value {
    post("IssueComment", "IC", it.id, &it.author, &it.body, it.times)
}

fn thread_comment(it: &InlineComment) -> Value {
    let mut node = post("PullRequestReviewComment", "PRRC", it.id, &it.author, &it.body, it.times);
    node["state"] = "SUBMITTED".into();
    node["replyTo"] =
        it.in_reply_to.map(|first| identified("PullRequestReviewComment", "PRRC", first)).into();
    node
}

fn review(it: &Review) -> Value {
    let mut node = identified("PullRequestReview", "PRR", it.id);
    node["author"] = actor(&it.author);
    node["state"] = it.verdict.into();
    node["commit"] = json!({ "oid": it.commit });
    node
}

fn post(kind: &str, prefix: &str, id: u64, author: &str, body: &str, times: Times) -> Value {
    let mut node = identified(kind, prefix, id);
    node["author"] = actor(author);
    node["body"] = body.into();
    node["createdAt"] = timestamp(times.created).into();
    node["updatedAt"] = timestamp(times.updated).into();
    node["lastEditedAt"] = times.edited.map(timestamp).into();
    node
}

/// A `BigInt` comes as a string.
fn identified(kind: &str, prefix: &str, id: u64) -> Value {
    json!({
        "__typename": kind, "id": format!("{prefix}_{id}"),
        "databaseId": id, "fullDatabaseId": id.to_string(),
    })
}

/// Unlike the REST API and `viewer`, an author has no `[bot]` in its login.
fn actor(login: &str) -> Value {
    match login.strip_suffix("[bot]") {
        Some(name) => json!({ "__typename": "Bot", "login": name }),
        None => json!({ "__typename": "User", "login": login }),
    }
}
