//! GitHub and GitHub Enterprise Server.
//!
//! A write whose answer is lost may still have landed, so no single request is ever sent again
//! after one. Instead each operation reads before it writes, and is repeated as a whole.

mod access;
mod api;
mod auth;
mod code_scanning;
mod comments;
mod failure;
mod pace;
mod pulls;
mod review_draft;
mod reviews;
#[cfg(test)]
mod tests;
mod transport;

use std::path::PathBuf;

use secrecy::SecretString;
use serde::Deserialize;

use super::{Analysis, Host, HostError, NewPullRequest, PullRequest, Repository, ReviewComment};
use api::Api;
use pace::{Clock, SystemClock};

/// The most characters that GitHub takes in the body of a pull request, review or comment.
const BODY_LIMIT: usize = 65_536;

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    /// `https://api.github.com`, or `https://HOST/api/v3` for Enterprise Server.
    pub api_url: String,
    /// `owner/name`.
    pub repository: String,
    pub credentials: Credentials,
    /// PEM certificates to trust beside the system's.
    pub ca_file: Option<PathBuf>,
}

#[derive(Debug, Clone)]
pub(crate) enum Credentials {
    Token(SecretString),
    /// The App's ID or client ID, and its private key as PEM.
    App {
        id: String,
        key: SecretString,
    },
}

pub(crate) struct GitHub {
    api: Api,
}

impl GitHub {
    /// Checks the settings, and sends nothing yet. Proxies come from the usual variables.
    pub(crate) fn connect(settings: Settings) -> Result<Self, HostError> {
        Self::connect_with(settings, transport::client(), Box::new(SystemClock))
    }

    fn connect_with(
        settings: Settings,
        client: reqwest::ClientBuilder,
        clock: Box<dyn Clock>,
    ) -> Result<Self, HostError> {
        Ok(Self { api: Api::new(settings, client, clock)? })
    }
}

impl Host for GitHub {
    fn repository(&self) -> Result<Repository, HostError> {
        #[derive(Deserialize)]
        struct Found {
            default_branch: String,
            clone_url: String,
            #[serde(default)]
            private: bool,
        }
        let Found { default_branch, clone_url, private } =
            self.api.persist("read the repository", |api| api.get(""))?;
        Ok(Repository { default_branch, clone_url, is_public: !private })
    }

    fn git_token(&self) -> Result<SecretString, HostError> {
        self.api.persist("get a token for git", Api::token)
    }

    fn check_pull_request_access(&self, default_branch: &str) -> Result<(), HostError> {
        self.api.persist("open pull requests", |api| access::may_open(api, default_branch))?;
        self.api.persist("push branches", |api| access::may_push(api, default_branch))
    }

    fn can_write(&self, user: &str) -> Result<bool, HostError> {
        self.api.persist("read a user's permission", |api| access::can_write(api, user))
    }

    fn pull_request(&self, number: u64) -> Result<PullRequest, HostError> {
        self.api.persist(&format!("read pull request #{number}"), |api| pulls::get(api, number))
    }

    fn pull_request_from(&self, branch: &str) -> Result<Option<PullRequest>, HostError> {
        let doing = format!("look for the pull request from {branch}");
        self.api.persist(&doing, |api| pulls::latest_from(api, branch))
    }

    fn ensure_pull_request(&self, wanted: &NewPullRequest) -> Result<PullRequest, HostError> {
        let doing = format!("open or update the pull request from {}", wanted.head_branch);
        self.api.persist(&doing, |api| pulls::ensure(api, wanted))
    }

    fn ensure_review(
        &self,
        number: u64,
        commit: &str,
        summary: &str,
        comments: &[ReviewComment],
    ) -> Result<usize, HostError> {
        let mut missing_at_first = None;
        self.api.persist(&format!("review pull request #{number}"), |api| {
            let missing = reviews::missing(api, number, comments)?;
            let count = *missing_at_first.get_or_insert(missing.len());
            reviews::post(api, number, commit, summary, &missing)?;
            Ok(count)
        })
    }

    fn ensure_comment(&self, number: u64, marker: &str, body: &str) -> Result<(), HostError> {
        let doing = format!("comment on pull request #{number}");
        self.api.persist(&doing, |api| comments::ensure(api, number, marker, body))
    }

    fn upload_sarif(
        &self,
        branch: &str,
        commit: &str,
        sarif: &serde_json::Value,
    ) -> Result<Analysis, HostError> {
        self.api.persist("upload to code scanning", |api| {
            code_scanning::upload(api, branch, commit, sarif)
        })
    }

    fn acknowledge(&self, comment_id: u64) -> Result<(), HostError> {
        self.api.persist("react to the comment", |api| comments::acknowledge(api, comment_id))
    }
}
