//! Finding, opening, updating and closing pull requests.

use http::{Method, StatusCode};
use serde::Deserialize;
use serde_json::json;
use url::form_urlencoded;

use super::api::{Api, Identified};
use super::failure::Failure;
use super::time::Time;
use super::{BODY_LIMIT, TITLE_LIMIT};
use crate::host::{NewPullRequest, PullRequest, PullRequestState};
use crate::redact::alike;
use crate::telemetry::text::shorten;

#[derive(Deserialize)]
struct Pull {
    number: u64,
    html_url: String,
    state: String,
    merged_at: Option<Time>,
    closed_at: Option<Time>,
    title: String,
    body: Option<String>,
    head: End,
    base: End,
}

#[derive(Deserialize)]
struct End {
    #[serde(rename = "ref")]
    branch: String,
    sha: String,
    repo: Option<Identified>,
}

impl Pull {
    fn is_from_fork(&self) -> bool {
        !matches!((&self.head.repo, &self.base.repo), (Some(head), Some(base)) if head.id == base.id)
    }
}

impl From<Pull> for PullRequest {
    fn from(pull: Pull) -> Self {
        Self {
            from_fork: pull.is_from_fork(),
            ended: pull
                .closed_at
                .or(pull.merged_at)
                .filter(|_| pull.state != "open")
                .map(|it| it.0),
            number: pull.number,
            url: pull.html_url,
            state: match (pull.state.as_str(), pull.merged_at) {
                ("open", _) => PullRequestState::Open,
                (_, Some(_)) => PullRequestState::Merged,
                (_, None) => PullRequestState::Closed,
            },
            head_branch: pull.head.branch,
            head_commit: pull.head.sha,
            base_branch: pull.base.branch,
        }
    }
}

pub(super) fn get(api: &Api, number: u64) -> Result<PullRequest, Failure> {
    api.get::<Pull>(&format!("/pulls/{number}")).map(PullRequest::from)
}

/// Issues and pull requests share their numbers, and an issue is not found here.
pub(super) fn get_if_any(api: &Api, number: u64) -> Result<Option<PullRequest>, Failure> {
    match get(api, number) {
        Err(failure) if failure.has_status(StatusCode::NOT_FOUND) => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn all_open(api: &Api) -> Result<Vec<PullRequest>, Failure> {
    let pulls: Vec<Pull> = api.list("/pulls?state=open&sort=created&direction=asc")?;
    Ok(pulls.into_iter().map(PullRequest::from).collect())
}

pub(super) fn close(api: &Api, number: u64) -> Result<(), Failure> {
    if get(api, number)?.state != PullRequestState::Open {
        return Ok(());
    }
    let path = format!("/pulls/{number}");
    api.write::<Pull>(&Method::PATCH, &path, &json!({ "state": "closed" })).map(drop)
}

pub(super) fn latest_from(api: &Api, branch: &str) -> Result<Option<PullRequest>, Failure> {
    for state in ["open", "closed"] {
        if let Some(pull) = newest_first(api, branch, state)?.into_iter().next() {
            return Ok(Some(pull.into()));
        }
    }
    Ok(None)
}

/// Sets `is_new` before it opens one, so that a later try knows it even if the answer is lost.
pub(super) fn ensure(
    api: &Api,
    wanted: &NewPullRequest,
    is_new: &mut bool,
) -> Result<PullRequest, Failure> {
    let title = shorten(wanted.title.trim(), TITLE_LIMIT);
    let body = shorten(&wanted.body, BODY_LIMIT);
    let open = newest_first(api, &wanted.head_branch, "open")?;
    // One that a person pointed at another base is still ours.
    let open = open.into_iter().min_by_key(|pull| pull.base.branch != wanted.base_branch);

    let pull = match open {
        Some(pull) if pull.title == title && alike(pull.body.as_deref().unwrap_or(""), &body) => {
            pull
        }
        Some(pull) => {
            let path = format!("/pulls/{}", pull.number);
            api.write(&Method::PATCH, &path, &json!({ "title": title, "body": body }))?
        }
        None => {
            let (head, base) = (&wanted.head_branch, &wanted.base_branch);
            let new = json!({ "title": title, "body": body, "head": head, "base": base });
            let tried_before = std::mem::replace(is_new, true);
            match api.write(&Method::POST, "/pulls", &new) {
                Err(failure) if failure.says("already exists") => {
                    *is_new = tried_before;
                    return Err(Failure::Overtaken);
                }
                result => result?,
            }
        }
    };
    Ok(pull.into())
}

fn newest_first(api: &Api, branch: &str, state: &str) -> Result<Vec<Pull>, Failure> {
    let query = form_urlencoded::Serializer::new(String::new())
        .append_pair("head", &format!("{}:{branch}", api.owner()))
        .extend_pairs([("state", state), ("sort", "created"), ("direction", "desc")])
        .finish();
    let mut pulls: Vec<Pull> = api.get(&format!("/pulls?{query}"))?;
    // The filter also lets through a fork with the same owner.
    pulls.retain(|pull| pull.head.branch == branch && !pull.is_from_fork());
    Ok(pulls)
}
