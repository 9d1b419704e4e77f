//! The repository as its default branch configures it.

use std::collections::BTreeSet;

use crate::config::{Config, ConfigError};
use crate::finding::Outcome;
use crate::git::{CommitId, Remote, Repo, branch_ref};
use crate::host::{Host, PullRequest};
use crate::pipeline::{
    self, Base, Family, Job, Operator, RunError, Scope, Upkeep, dossier, is_own_branch,
};
use crate::review::board::{Board, if_allowed};
use crate::review::{Lane, Queue, tracking};
use crate::store::ledger::Ledger;

pub(super) struct Session<'a> {
    pub host: &'a dyn Host,
    pub repo: &'a Repo,
    pub remote: &'a Remote<'a>,
    pub ledger: &'a Ledger<'a>,
    pub default_branch: String,
    pub default_tip: Option<CommitId>,
    pub config_file: Option<Vec<u8>>,
    /// Findings can be decided even while the file has a mistake.
    pub config: Result<Config, ConfigError>,
    /// With the repository's own caches.
    pub operator: Operator,
}

/// A person's `burnish/setup` is not.
pub(super) fn is_own(pull: &PullRequest) -> bool {
    let name = pull.head_branch.rsplit('/').next().unwrap_or_default();
    let names = [Lane::Refactor.name(), Lane::Fixes.name(), dossier::BRANCH];
    !pull.from_fork && is_own_branch(&pull.head_branch) && names.contains(&name)
}

impl<'a> Session<'a> {
    pub(super) fn config(&self) -> Result<&Config, RunError> {
        self.config.as_ref().map_err(|cause| cause.clone().into())
    }

    pub(super) fn is_public(&self) -> Result<bool, RunError> {
        pipeline::is_public(Some(self.host), self.config()?)
    }

    pub(super) fn tip_of(&self, branch: &str) -> Result<CommitId, RunError> {
        let gone = || RunError::Unable(format!("The branch `{branch}` no longer exists."));
        self.remote.fetch_ref(&branch_ref(branch))?.ok_or_else(gone)
    }

    pub(super) fn own_pull_requests(&self) -> Result<Vec<PullRequest>, RunError> {
        Ok(self.host.open_pull_requests()?.into_iter().filter(is_own).collect())
    }

    /// Those of `pulls`, which are Burnish's own.
    pub(super) fn queues_of(&self, pulls: &[PullRequest]) -> Result<Vec<Queue>, RunError> {
        let read = pulls.iter().map(|pull| Queue::read(self.repo, self.ledger, &pull.head_branch));
        Ok(read.filter_map(Result::transpose).collect::<Result<_, _>>()?)
    }

    pub(super) fn board<'b>(&'b self, pull: &'b PullRequest) -> Board<'b> {
        Board {
            repo: self.repo,
            ledger: self.ledger,
            host: self.host,
            branch: &pull.head_branch,
            number: pull.number,
        }
    }

    pub(super) fn upkeep(&self) -> Result<Upkeep<'_>, RunError> {
        let (repo, ledger, host) = (self.repo, self.ledger, Some(self.host));
        Ok(Upkeep {
            repo,
            ledger,
            host,
            operator: &self.operator,
            config: self.config()?,
            watch: None,
        })
    }

    /// For a run that pushes, and opens pull requests into `branch`.
    pub(super) fn job(
        &self,
        branch: &str,
        commit: CommitId,
        family: Family,
        scope: Scope,
    ) -> Job<'_> {
        Job {
            repo: self.repo,
            ledger: self.ledger,
            base: Base { commit, branch: Some(branch.to_owned()) },
            family,
            scope,
            host: Some(self.host),
            opens_pull_requests: true,
            operator: &self.operator,
            watch: None,
        }
    }

    pub(super) fn sources_among(
        &self,
        paths: impl IntoIterator<Item = String>,
    ) -> Result<BTreeSet<String>, RunError> {
        let allowed = &self.config()?.paths;
        Ok(paths
            .into_iter()
            .filter(|path| path.ends_with(".java") && allowed.allow(path))
            .collect())
    }

    pub(super) fn track(&self, outcomes: Option<&[Outcome]>) -> Result<(), RunError> {
        if self.config.as_ref().is_ok_and(|config| config.review.tracking_issue) {
            if_allowed(tracking::update(self.host, &self.ledger.state()?, outcomes))?;
        }
        Ok(())
    }
}
