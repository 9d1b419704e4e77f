//! `[review]`: how much Burnish asks of maintainers, and how its commits look.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Review {
    /// For one pull request.
    pub comment_limit: NonZeroUsize,
    pub file_limit: NonZeroUsize,
    /// With so many of Burnish's pull requests open, only a command opens another.
    pub open_limit: usize,
    pub per_module: bool,
    pub snooze_days: u16,
    pub tracking_issue: bool,
    pub commit_style: CommitStyle,
    pub sign_off: bool,
    /// Whether the host makes the commits, and so signs them.
    pub verified_commits: bool,
    pub labels: Vec<String>,
    /// Logins, and teams as `org/team`.
    pub reviewers: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CommitStyle {
    Plain,
    Conventional,
}

impl Default for Review {
    fn default() -> Self {
        Self {
            comment_limit: const { NonZeroUsize::new(30).unwrap() },
            file_limit: const { NonZeroUsize::new(300).unwrap() },
            open_limit: 5,
            per_module: false,
            snooze_days: 30,
            tracking_issue: true,
            commit_style: CommitStyle::Plain,
            sign_off: false,
            verified_commits: false,
            labels: Vec::new(),
            reviewers: Vec::new(),
        }
    }
}
