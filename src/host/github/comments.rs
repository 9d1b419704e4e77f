//! Comments in the conversation of an issue or a pull request, and how we know our own.

use http::Method;
use serde::Deserialize;
use serde_json::json;

use super::BODY_LIMIT;
use super::api::{Api, Identified};
use super::failure::Failure;
use super::time::Time;
use crate::host::{Author, Comment};
use crate::redact::alike;
use crate::telemetry::text::shorten;

/// A conversation comment, an inline comment or a review.
#[derive(Deserialize)]
pub(super) struct Post {
    pub id: u64,
    /// `None` for a deleted account.
    user: Option<User>,
    body: Option<String>,
    pub in_reply_to_id: Option<u64>,
    /// A review has neither time.
    created_at: Option<Time>,
    updated_at: Option<Time>,
}

#[derive(Deserialize)]
pub(super) struct User {
    pub login: String,
    #[serde(rename = "type", default)]
    kind: String,
}

impl User {
    /// GitHub shows a deleted account as none, or as `ghost`.
    pub(super) fn is_person(&self) -> bool {
        self.kind == "User" && self.login != "ghost" && !self.login.ends_with("[bot]")
    }
}

impl Post {
    pub(super) fn body(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    /// Only the first line counts: further down, a marker may be part of quoted code.
    pub(super) fn marker(&self) -> &str {
        self.body().lines().next().unwrap_or_default().trim()
    }

    pub(super) fn is_by(&self, login: &str) -> bool {
        self.user.as_ref().is_some_and(|user| user.login == login)
    }

    pub(super) fn into_comment(self, us: &str, thread: Option<u64>) -> Result<Comment, Failure> {
        let (Time(created), Time(updated)) =
            self.created_at.zip(self.updated_at).ok_or(Failure::Unreadable)?;
        let author = match self.user {
            Some(user) if user.login == us => Author::Us(user.login),
            Some(user) if user.is_person() => Author::Person(user.login),
            _ => Author::Other,
        };
        let body = self.body.unwrap_or_default();
        Ok(Comment { id: self.id, thread, author, body, created, is_edited: updated > created })
    }
}

/// Anyone can copy a marker, so the posts of others count for nothing.
pub(super) fn ours(api: &Api, path: &str) -> Result<Vec<Post>, Failure> {
    let mut posts: Vec<Post> = api.list(path)?;
    if !posts.is_empty() {
        let login = api.login()?;
        posts.retain(|post| post.is_by(login));
    }
    Ok(posts)
}

/// `body` below `marker`, cut to fit.
pub(super) fn marked(marker: &str, body: &str) -> String {
    let marker = marker.trim();
    let body = body.strip_prefix(marker).map_or(body, |rest| rest.trim_start_matches('\n'));
    shorten(&format!("{marker}\n{body}"), BODY_LIMIT)
}

pub(super) fn conversation(api: &Api, number: u64) -> Result<Vec<Comment>, Failure> {
    let posts: Vec<Post> = api.list(&format!("/issues/{number}/comments"))?;
    posts.into_iter().map(|post| post.into_comment(api.login()?, None)).collect()
}

pub(super) fn ensure(api: &Api, number: u64, marker: &str, body: &str) -> Result<(), Failure> {
    let conversation = format!("/issues/{number}/comments");
    let earlier = ours(api, &conversation)?.into_iter().find(|post| post.marker() == marker.trim());
    update_or_post(api, earlier.as_ref(), "/issues/comments", &conversation, &marked(marker, body))
}

/// `earlier` is found under `family`, and a new comment is made at `new`.
pub(super) fn update_or_post(
    api: &Api,
    earlier: Option<&Post>,
    family: &str,
    new: &str,
    body: &str,
) -> Result<(), Failure> {
    let (method, path) = match earlier {
        Some(post) if alike(post.body(), body) => return Ok(()),
        Some(post) => (Method::PATCH, format!("{family}/{}", post.id)),
        None => (Method::POST, new.to_owned()),
    };
    api.write::<Identified>(&method, &path, &json!({ "body": body })).map(drop)
}

/// Safe to repeat without a read: GitHub keeps one such reaction for each user.
pub(super) fn acknowledge(api: &Api, comment: &Comment) -> Result<(), Failure> {
    let family = if comment.thread.is_some() { "pulls" } else { "issues" };
    let path = format!("/{family}/comments/{}/reactions", comment.id);
    api.write::<Identified>(&Method::POST, &path, &json!({ "content": "eyes" })).map(drop)
}
