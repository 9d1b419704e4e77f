//! The code host, behind one narrow interface whose writes are safe to repeat.

mod github;

pub(crate) use github::{Credentials, GitHub, Settings};

/// What Burnish needs from the host of one repository. Calls block, and wait out rate limits.
pub(crate) trait Host {
    fn repository(&self) -> Result<Repository, HostError>;

    /// The password for git over HTTP, as user `x-access-token`, good for some minutes more.
    fn git_token(&self) -> Result<secrecy::SecretString, HostError>;

    /// Fails, with the remedy, unless these credentials may open pull requests. Changes nothing.
    fn check_pull_request_access(&self, default_branch: &str) -> Result<(), HostError>;

    fn can_write(&self, user: &str) -> Result<bool, HostError>;

    fn pull_request(&self, number: u64) -> Result<PullRequest, HostError>;

    /// The open pull request from this repository's `branch`, or else the latest closed one.
    fn pull_request_from(&self, branch: &str) -> Result<Option<PullRequest>, HostError>;

    /// Opens the pull request, or brings the open one's title and body up to date.
    fn ensure_pull_request(&self, wanted: &NewPullRequest) -> Result<PullRequest, HostError>;

    /// Posts, as one review of `commit`, the comments that the pull request doesn't have yet.
    /// Returns how many those were. With none, it posts nothing.
    fn ensure_review(
        &self,
        number: u64,
        commit: &str,
        summary: &str,
        comments: &[ReviewComment],
    ) -> Result<usize, HostError>;

    /// Posts `body` in the conversation, or updates our comment that holds `marker`.
    fn ensure_comment(&self, number: u64, marker: &str, body: &str) -> Result<(), HostError>;

    /// Replaces Burnish's findings for `branch` in code scanning.
    fn upload_sarif(
        &self,
        branch: &str,
        commit: &str,
        sarif: &serde_json::Value,
    ) -> Result<Analysis, HostError>;

    /// Shows the author of a conversation comment that it was seen.
    fn acknowledge(&self, comment_id: u64) -> Result<(), HostError>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Repository {
    pub default_branch: String,
    pub clone_url: String,
    pub is_public: bool,
}

/// What code scanning made of an upload.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Analysis {
    Done,
    Pending,
    Refused(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PullRequest {
    pub number: u64,
    pub url: String,
    pub state: PullRequestState,
    pub head_branch: String,
    pub head_commit: String,
    pub base_branch: String,
    /// Also true when the head repository is gone.
    pub from_fork: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PullRequestState {
    Open,
    Merged,
    Closed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct NewPullRequest {
    pub head_branch: String,
    pub base_branch: String,
    pub title: String,
    pub body: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ReviewComment {
    /// An HTML comment that names this comment. The host puts it on the body's first line.
    pub marker: String,
    pub body: String,
    /// `None` when no line of the diff is left to hold it: it then goes in the review's body.
    pub anchor: Option<Anchor>,
}

/// A line of a pull request's diff.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// From the repository's root.
    pub path: String,
    pub line: usize,
    pub side: Side,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Old,
    New,
}

/// Each message gives its cause and remedy, and never a credential.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HostError {
    /// The operator's settings can't work, such as a key that isn't a key.
    #[error("{0}")]
    Settings(String),
    #[error("{0}")]
    Failed(String),
}
