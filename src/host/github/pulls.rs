//! Finding, opening and updating pull requests.

use http::Method;
use serde::Deserialize;
use serde_json::json;
use url::form_urlencoded;

use super::BODY_LIMIT;
use super::api::{Api, Identified};
use super::failure::Failure;
use crate::host::{NewPullRequest, PullRequest, PullRequestState};
use crate::redact::alike;
use crate::telemetry::text::shorten;

const TITLE_LIMIT: usize = 256;

#[derive(Deserialize)]
struct Pull {
    number: u64,
    html_url: String,
    state: String,
    merged_at: Option<String>,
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

pub(super) fn latest_from(api: &Api, branch: &str) -> Result<Option<PullRequest>, Failure> {
    for state in ["open", "closed"] {
        if let Some(pull) = newest_first(api, branch, state)?.into_iter().next() {
            return Ok(Some(pull.into()));
        }
    }
    Ok(None)
}

pub(super) fn ensure(api: &Api, wanted: &NewPullRequest) -> Result<PullRequest, Failure> {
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
            api.write(&Method::POST, "/pulls", &new).map_err(|failure| {
                if failure.says("already exists") { Failure::Overtaken } else { failure }
            })?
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
