//! Posting a review so that no comment is lost or repeated, and reading people's approvals.

use std::collections::{BTreeMap, HashSet};

use http::{Method, StatusCode};
use serde::Deserialize;
use serde_json::Value;

use super::api::{Api, Identified};
use super::comments::{Post, User, ours};
use super::failure::Failure;
use super::pulls;
use super::review_draft::{Draft, is_in_patch};
use crate::host::{Anchor, Approval, ReviewComment};

/// The comments that we have posted neither inline nor in a review's body.
pub(super) fn missing<'a>(
    api: &Api,
    number: u64,
    comments: &'a [ReviewComment],
) -> Result<Vec<&'a ReviewComment>, Failure> {
    if comments.is_empty() {
        return Ok(Vec::new());
    }
    let inline = ours(api, &format!("/pulls/{number}/comments"))?;
    let reviews = ours(api, &format!("/pulls/{number}/reviews"))?;
    let in_bodies = reviews.iter().flat_map(|review| review.body().lines());
    let mut seen: HashSet<&str> = inline.iter().map(Post::marker).chain(in_bodies).collect();
    Ok(comments.iter().filter(|comment| seen.insert(comment.marker.trim())).collect())
}

pub(super) fn post(
    api: &Api,
    number: u64,
    commit: &str,
    summary: &str,
    comments: &[&ReviewComment],
) -> Result<(), Failure> {
    if comments.is_empty() {
        return Ok(());
    }
    wait_for_head(api, number, commit)?;
    let path = format!("/pulls/{number}/reviews");
    let send = |review: &Value| api.write::<Identified>(&Method::POST, &path, review).map(drop);
    // One bad anchor sinks the whole review, and GitHub doesn't say which it was.
    let is_accepted = |draft: &Draft| match send(&draft.first) {
        Err(failure)
            if failure.has_status(StatusCode::UNPROCESSABLE_ENTITY) && draft.inline > 0 =>
        {
            Ok(false)
        }
        result => result.map(|()| true),
    };

    let mut draft = Draft::new(commit, summary, comments, |_| true);
    if !is_accepted(&draft)? {
        let files = changed_files(api, number)?;
        let refused = draft.inline;
        draft = Draft::new(commit, summary, comments, |anchor| is_in_diff(&files, anchor));
        if draft.inline == refused || !is_accepted(&draft)? {
            draft = Draft::new(commit, summary, comments, |_| false);
            send(&draft.first)?;
        }
    }
    draft.overflow.iter().try_for_each(send)
}

/// Only a person's last verdict counts. A review that merely comments is none.
pub(super) fn approvals(api: &Api, number: u64) -> Result<Vec<Approval>, Failure> {
    #[derive(Deserialize)]
    struct Review {
        user: Option<User>,
        state: String,
        commit_id: Option<String>,
        body: Option<String>,
    }
    let mut approved = BTreeMap::new();
    for review in api.list::<Review>(&format!("/pulls/{number}/reviews"))? {
        let Some(user) = review.user.filter(User::is_person) else { continue };
        match (review.state.as_str(), review.commit_id) {
            ("APPROVED", Some(commit)) => {
                approved.insert(user.login, (commit, review.body.unwrap_or_default()))
            }
            ("APPROVED" | "CHANGES_REQUESTED" | "DISMISSED", _) => approved.remove(&user.login),
            _ => None,
        };
    }
    Ok(approved
        .into_iter()
        .map(|(author, (commit, body))| Approval { author, commit, body })
        .collect())
}

/// A pull request learns of a push a moment late, and until then refuses reviews of it.
fn wait_for_head(api: &Api, number: u64, commit: &str) -> Result<(), Failure> {
    for seconds in [1, 2, 4, 8] {
        if pulls::get(api, number)?.head_commit == commit {
            break;
        }
        api.pause(seconds)?;
    }
    Ok(())
}

#[derive(Deserialize)]
struct ChangedFile {
    filename: String,
    /// Missing when the file is binary or its diff is too large to comment on.
    patch: Option<String>,
}

fn changed_files(api: &Api, number: u64) -> Result<Vec<ChangedFile>, Failure> {
    match api.list(&format!("/pulls/{number}/files")) {
        // GitHub gave up on making the diff.
        Err(failure) if failure.has_status(StatusCode::UNPROCESSABLE_ENTITY) => Ok(Vec::new()),
        result => result,
    }
}

fn is_in_diff(files: &[ChangedFile], anchor: &Anchor) -> bool {
    let file = files.iter().find(|file| file.filename == anchor.path);
    file.and_then(|file| file.patch.as_deref()).is_some_and(|patch| is_in_patch(patch, anchor))
}
