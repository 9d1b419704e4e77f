//! The labels and reviewers of a new pull request. Adding either twice changes nothing.

use http::Method;
use serde_json::json;

use super::api::{Api, Identified};
use crate::host::{HostError, NewPullRequest};
use crate::telemetry;

/// The pull request is of use without them, so a failure is only a warning.
pub(super) fn add_with_reviewers(api: &Api, number: u64, wanted: &NewPullRequest) {
    // One name that GitHub refuses sinks its whole request, so each has its own.
    let reviewers = wanted.reviewers.iter().map(|name| ask_for_review(api, number, name));
    let results = std::iter::once(label(api, number, &wanted.labels)).chain(reviewers);
    results.filter_map(Result::err).for_each(|error| telemetry::warn(&error.to_string()));
}

fn label(api: &Api, number: u64, labels: &[String]) -> Result<(), HostError> {
    if labels.is_empty() {
        return Ok(());
    }
    let (path, body) = (format!("/issues/{number}/labels"), json!({ "labels": labels }));
    api.persist(&format!("label pull request #{number}"), |api| {
        api.write::<Vec<Identified>>(&Method::POST, &path, &body).map(drop)
    })
}

fn ask_for_review(api: &Api, number: u64, name: &str) -> Result<(), HostError> {
    let name = name.trim_start_matches('@');
    let body = match name.split_once('/') {
        Some((_, team)) => json!({ "team_reviewers": [team] }),
        None => json!({ "reviewers": [name] }),
    };
    let path = format!("/pulls/{number}/requested_reviewers");
    api.persist(&format!("ask {name} to review pull request #{number}"), |api| {
        api.write::<Identified>(&Method::POST, &path, &body).map(drop)
    })
}
