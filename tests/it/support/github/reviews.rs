//! Reviews, and where their comments may stand.

use serde_json::{Value, json};

use super::api::{Call, Outcome, Refusal};
use super::git::ChangedFile;
use super::pulls::{BODY_LIMIT, addressed, text};
use super::records::{InlineComment, Review, Times};
use super::state::{State, user_json};

pub(super) fn create(state: &mut State, call: &Call<'_>) -> Outcome {
    let pull = addressed(state, call)?.clone();
    let commit = call.body["commit_id"].as_str().unwrap_or(&pull.head_commit);
    if !state.git.is_ancestor(commit, &pull.head_commit) {
        return Err(refuse("The commitOID is not part of the pull request"));
    }
    if pull.reviews.iter().any(|review| review.pending && review.author == call.login) {
        return Err(refuse("User can only have one pending review per pull request"));
    }
    let body = text(call.body, "body", BODY_LIMIT)?;
    let event = call.body["event"].as_str();
    match event {
        Some("COMMENT" | "REQUEST_CHANGES") if body.is_empty() => return Err(refuse("No body")),
        Some("APPROVE" | "REQUEST_CHANGES") if pull.author == call.login => {
            return Err(refuse("Can not approve or request changes on your own pull request"));
        }
        _ => {}
    }

    let files = state.git.changed_files(&pull.base, commit);
    let wanted = call.body["comments"].as_array().into_iter().flatten();
    let comments = wanted.map(|comment| anchored(comment, &files, state.next_id(), call.login));
    let review = Review {
        comments: comments.collect::<Result<_, _>>()?,
        id: state.next_id(),
        author: call.login.to_owned(),
        commit: commit.to_owned(),
        body,
        pending: event.is_none(),
        verdict: match event {
            Some("APPROVE") => "APPROVED",
            Some("REQUEST_CHANGES") => "CHANGES_REQUESTED",
            _ => "COMMENTED",
        },
    };
    let answer = json(&review);
    addressed(state, call)?.reviews.push(review);
    Ok((200, answer))
}

/// Like GitHub's, these refusals don't say which comment is at fault.
fn anchored(
    comment: &Value,
    files: &[ChangedFile],
    id: u64,
    author: &str,
) -> Result<InlineComment, Refusal> {
    let file = files.iter().find(|file| comment["path"] == file.path.as_str());
    let file = file.ok_or_else(|| refuse("Path could not be resolved"))?;
    let side = comment["side"].as_str().unwrap_or("RIGHT");
    let line = comment["line"].as_u64().unwrap_or(0);
    let start_line = comment["start_line"].as_u64();
    if start_line.is_some_and(|start| start >= line) {
        return Err(refuse("Pull request review thread start line must precede the end line."));
    }
    if start_line.is_some() && comment["start_side"].as_str().unwrap_or("RIGHT") != side {
        return Err(refuse("Start line could not be resolved"));
    }
    let start = start_line.unwrap_or(line);
    let shown = file.hunks(side).iter().any(|hunk| hunk.contains(&start) && hunk.contains(&line));
    if !shown || !["LEFT", "RIGHT"].contains(&side) {
        return Err(refuse("Line could not be resolved"));
    }
    let body = text(comment, "body", BODY_LIMIT)?;
    Ok(InlineComment {
        id,
        author: author.to_owned(),
        path: file.path.clone(),
        line,
        start_line,
        side: side.to_owned(),
        body,
        in_reply_to: None,
        is_resolved: false,
        times: Times::new(),
        reactions: Vec::new(),
    })
}

pub(super) fn list(state: &mut State, call: &Call<'_>) -> Outcome {
    let reviews = addressed(state, call)?.reviews.iter();
    Ok((200, reviews.filter(|it| !it.pending || it.author == call.login).map(json).collect()))
}

fn refuse(message: &str) -> Refusal {
    Refusal::invalid(message.into())
}

pub(super) fn json(review: &Review) -> Value {
    json!({
        "id": review.id, "user": user_json(&review.author), "body": review.body,
        "commit_id": review.commit, "state": if review.pending { "PENDING" } else { review.verdict },
    })
}
