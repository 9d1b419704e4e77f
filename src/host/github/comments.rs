//! Comments in a pull request's conversation, and how we know our own.

use http::Method;
use serde::Deserialize;
use serde_json::json;

use super::BODY_LIMIT;
use super::api::{Api, Identified};
use super::failure::Failure;
use crate::redact::alike;
use crate::telemetry::text::shorten;

/// A conversation comment, an inline comment or a review.
#[derive(Deserialize)]
pub(super) struct Post {
    id: u64,
    /// `None` for a deleted account.
    user: Option<User>,
    body: Option<String>,
}

#[derive(Deserialize)]
struct User {
    login: String,
}

impl Post {
    pub(super) fn body(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    /// Only the first line counts: further down, a marker may be part of quoted code.
    pub(super) fn marker(&self) -> &str {
        self.body().lines().next().unwrap_or_default().trim()
    }
}

/// Anyone can copy a marker, so the posts of others count for nothing.
pub(super) fn ours(api: &Api, path: &str) -> Result<Vec<Post>, Failure> {
    let mut posts: Vec<Post> = api.list(path)?;
    if !posts.is_empty() {
        let login = api.login()?;
        posts.retain(|post| post.user.as_ref().is_some_and(|user| user.login == login));
    }
    Ok(posts)
}

/// `body` below `marker`, cut to fit.
pub(super) fn marked(marker: &str, body: &str) -> String {
    let marker = marker.trim();
    let body = body.strip_prefix(marker).map_or(body, |rest| rest.trim_start_matches('\n'));
    shorten(&format!("{marker}\n{body}"), BODY_LIMIT)
}

pub(super) fn ensure(api: &Api, number: u64, marker: &str, body: &str) -> Result<(), Failure> {
    let conversation = format!("/issues/{number}/comments");
    let body = marked(marker, body);
    let earlier = ours(api, &conversation)?.into_iter().find(|post| post.marker() == marker.trim());
    let (method, path) = match earlier {
        Some(post) if alike(post.body(), &body) => return Ok(()),
        Some(post) => (Method::PATCH, format!("/issues/comments/{}", post.id)),
        None => (Method::POST, conversation),
    };
    api.write::<Identified>(&method, &path, &json!({ "body": body })).map(drop)
}

/// Safe to repeat without a read: GitHub keeps one such reaction for each user.
pub(super) fn acknowledge(api: &Api, comment_id: u64) -> Result<(), Failure> {
    let path = format!("/issues/comments/{comment_id}/reactions");
    api.write::<Identified>(&Method::POST, &path, &json!({ "content": "eyes" })).map(drop)
}
