//! What we may do, and what others may.
//!
//! A workflow's token can't read its own permissions. But GitHub checks permission before it
//! checks sense, so a write that can never succeed shows whether a real one would be allowed.

use http::{Method, StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use super::api::{Api, Identified};
use super::failure::Failure;

pub(super) fn may_open(api: &Api, branch: &str) -> Result<(), Failure> {
    let into_itself = json!({ "title": "Permission check", "head": branch, "base": branch });
    probe(api, "/pulls", &into_itself)
}

pub(super) fn may_push(api: &Api, branch: &str) -> Result<(), Failure> {
    let exists_already = json!({ "ref": format!("refs/heads/{branch}"), "sha": "0".repeat(40) });
    probe(api, "/git/refs", &exists_already)
}

fn probe(api: &Api, path: &str, impossible: &Value) -> Result<(), Failure> {
    match api.write::<Identified>(&Method::POST, path, impossible) {
        Err(failure) if failure.has_status(StatusCode::UNPROCESSABLE_ENTITY) => Ok(()),
        Err(failure) => Err(failure),
        Ok(_) => Err(Failure::Unreadable),
    }
}

pub(super) fn can_write(api: &Api, user: &str) -> Result<bool, Failure> {
    #[derive(Deserialize)]
    struct Collaborator {
        /// Maintainers are `write` here, and triagers `read`.
        permission: String,
    }
    if !user.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Ok(false);
    }
    let user: String = byte_serialize(user.as_bytes()).collect();
    match api.get(&format!("/collaborators/{user}/permission")) {
        Ok(Collaborator { permission }) => Ok(matches!(permission.as_str(), "admin" | "write")),
        Err(failure) if failure.has_status(StatusCode::NOT_FOUND) => Ok(false),
        Err(failure) => Err(failure),
    }
}
