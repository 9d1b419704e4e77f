//! What follows when a pull request is merged or closed.

use super::session::{Session, is_own};
use crate::host::{PullRequest, PullRequestState};
use crate::pipeline::{Ending, RunError, stacked_on};
use crate::review::marker;

impl Session<'_> {
    pub(super) fn after_the_end(&self, pull: &PullRequest) -> Result<(), RunError> {
        if is_own(pull) {
            return self.record_the_end(pull);
        }
        for stacked in self.stacked_on(pull.number)? {
            let end = if pull.state == PullRequestState::Merged { "merged" } else { "closed" };
            let body = format!(
                "Pull request #{}, which this one builds on, was {end}. The findings that still apply will \
                 come in a later pull request.",
                pull.number
            );
            self.host.ensure_comment(stacked.number, &marker("outdated", stacked.number), &body)?;
            self.withdraw(&stacked)?;
        }
        Ok(())
    }

    pub(super) fn stacked_on(&self, number: u64) -> Result<Vec<PullRequest>, RunError> {
        let mut pulls = self.own_pull_requests()?;
        pulls.retain(|it| stacked_on(&it.head_branch) == Some(number));
        Ok(pulls)
    }

    /// Closes one of Burnish's own, and snoozes or requeues its findings.
    pub(super) fn withdraw(&self, pull: &PullRequest) -> Result<(), RunError> {
        self.host.close_pull_request(pull.number)?;
        self.record_the_end(&self.host.pull_request(pull.number)?)
    }

    /// A later run would find the same, but only while the branch keeps its record.
    fn record_the_end(&self, pull: &PullRequest) -> Result<(), RunError> {
        let standing = self.ledger.branch(&pull.head_branch)?.remote.unwrap_or_default();
        let is_latest = self
            .host
            .pull_request_from(&pull.head_branch)?
            .is_some_and(|it| it.number == pull.number);
        if is_latest
            && let Some(ending) = Ending::of(
                (self.repo, self.ledger, Some(self.host)),
                self.config()?,
                pull,
                &standing,
            )?
        {
            self.ledger.record(&|state| ending.apply(state))?;
        }
        Ok(())
    }

    /// For a pull request that was opened again.
    pub(super) fn revive(&self, pull: &PullRequest) -> Result<(), RunError> {
        let branch = &pull.head_branch;
        // It may have been closed while its comments were answered.
        if self.ledger.state()?.ended.contains(branch)
            && self.host.pull_request(pull.number)?.state == PullRequestState::Open
        {
            self.ledger.record(&|state| {
                state.ended.remove(branch);
                for site in state.branches.get(branch).into_iter().flat_map(|it| it.sites()) {
                    state.snoozed.remove(site);
                }
            })?;
        }
        Ok(())
    }
}
