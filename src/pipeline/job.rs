//! What a front asks of the pipeline.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Instant;

use super::ModelChoice;
use crate::config::Overrides;
use crate::git::{CommitId, Repo};
use crate::host::Host;
use crate::review::Lane;
use crate::store::ledger::Ledger;
use crate::toolchain::project_code::Door;

const BRANCH_PREFIX: &str = "burnish/";

pub(crate) struct Job<'a> {
    pub repo: &'a Repo,
    pub ledger: &'a Ledger<'a>,
    pub base: Base,
    pub family: Family,
    pub scope: Scope,
    /// Asked what became of earlier pull requests.
    pub host: Option<&'a dyn Host>,
    pub opens_pull_requests: bool,
    pub operator: &'a Operator,
}

/// What only the person who runs Burnish may choose.
#[derive(Debug, Clone)]
pub(crate) struct Operator {
    pub overrides: Overrides,
    pub door: Door,
    /// After it, no patch is tried.
    pub deadline: Option<Instant>,
    pub uploads_sarif: bool,
    /// Names of skipped work that is to be tried once more.
    pub retry: Vec<String>,
    /// Whether a model picks the order of the stages.
    pub plans: bool,
    /// `None` contacts no model server.
    pub model: Option<ModelChoice>,
}

/// The commit to improve.
#[derive(Debug, Clone)]
pub(crate) struct Base {
    pub commit: CommitId,
    pub branch: Option<String>,
}

/// Whose pair of branches a run works on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Family {
    DefaultBranch,
    Branch(String),
    PullRequest(u64),
}

/// The files that a run looks at.
#[derive(Debug, Clone)]
pub(crate) enum Scope {
    /// Empty for the whole repository.
    Under(String),
    Files(BTreeSet<String>),
}

impl Job<'_> {
    /// The host and the branch that pull requests go to, if the run opens any.
    pub(super) fn pull_request_target(&self) -> Option<(&dyn Host, &str)> {
        self.host.zip(self.base.branch.as_deref()).filter(|_| self.opens_pull_requests)
    }
}

impl Family {
    pub(crate) fn of(branch: &str, default_branch: &str) -> Self {
        if branch == default_branch { Self::DefaultBranch } else { Self::Branch(branch.to_owned()) }
    }

    pub(super) fn branch(&self, lane: Lane) -> String {
        let middle = match self {
            Self::DefaultBranch => String::new(),
            Self::Branch(base) => format!("on/{base}/"),
            Self::PullRequest(number) => format!("pr-{number}/"),
        };
        format!("{BRANCH_PREFIX}{middle}{}", lane.name())
    }
}

impl Scope {
    pub(super) fn contains(&self, path: &str) -> bool {
        match self {
            Self::Under(folder) => Path::new(path).starts_with(folder),
            Self::Files(files) => files.contains(path),
        }
    }
}

pub(crate) fn is_own_branch(branch: &str) -> bool {
    branch.starts_with(BRANCH_PREFIX)
}
