//! Delivers a branch, and brings its pull request up to date. Every step is safe to repeat.

use super::plan::Plan;
use super::{BranchReport, Job, RunError};
use crate::host::{NewPullRequest, PullRequest, PullRequestState};
use crate::review::{Draft, Facts, marker};
use crate::store::ledger::{Branch, Change, Delivery};
use crate::telemetry::{interrupt, note};

pub(super) struct Publication<'a> {
    pub job: &'a Job<'a>,
    pub branch: &'a Branch,
    /// As it was when work on the branch began.
    pub pull: Option<&'a PullRequest>,
}

impl Publication<'_> {
    /// Whether an earlier run's commits have yet to be pushed, or to get their pull request.
    pub(super) fn is_behind(&self, plan: &Plan) -> bool {
        let pushed = self.branch.remote.as_ref().and_then(|standing| standing.tip);
        (self.job.ledger.destination().is_some() && pushed != plan.continues)
            || (self.job.pull_request_target().is_some() && self.open_pull().is_none())
    }

    /// Only a validated tip is delivered. For any other, missing comments are all that is posted.
    pub(super) fn publish(
        &self,
        facts: &Facts<'_>,
        change: Change<'_>,
    ) -> Result<BranchReport, RunError> {
        let (job, name) = (self.job, &self.branch.name);
        let draft = Draft::of(job.repo, facts)?;
        let delivers = facts.validation.is_some() && job.ledger.delivery() != Delivery::Nowhere;
        interrupt::check()?;
        if delivers {
            self.check_still_open()?;
            job.ledger.deliver(self.branch, facts.tip, change)?;
            let done = if job.ledger.destination().is_some() { "Pushed" } else { "Saved" };
            note("publish", &format!("{done} {name} at {}", facts.tip.short()));
        } else {
            job.ledger.record(change)?;
        }

        let (mut pull_request, mut posted) = (self.open_pull().cloned(), 0);
        if let Some((host, base_branch)) = job.pull_request_target() {
            if delivers {
                pull_request = Some(host.ensure_pull_request(&NewPullRequest {
                    head_branch: name.clone(),
                    base_branch: base_branch.to_owned(),
                    title: draft.title.clone(),
                    body: draft.body.clone(),
                })?);
            }
            if let Some(pull) = &pull_request {
                let tip = facts.tip.to_string();
                posted =
                    host.ensure_review(pull.number, &tip, Draft::REVIEW_SUMMARY, &draft.comments)?;
            }
        }
        Ok(BranchReport {
            name: name.clone(),
            tip: facts.tip,
            draft,
            pull_request,
            changed: delivers || posted > 0,
        })
    }

    /// Says that the branch no longer fits its base, and that nothing is left to put on it.
    pub(super) fn give_up(&self) -> Result<String, RunError> {
        let name = &self.branch.name;
        // With no findings on record, closing its pull request declines none.
        self.job.ledger.record(&|state| {
            state.branches.get_mut(name).into_iter().for_each(|record| record.findings.clear());
        })?;
        if let Some(((host, _), pull)) = self.job.pull_request_target().zip(self.open_pull()) {
            let advice = "The base branch has moved on, and none of these findings applies any \
                          more. Close this pull request: that declines nothing.";
            host.ensure_comment(pull.number, &marker("outdated", pull.number), advice)?;
        }
        Ok(format!(
            "`{name}` is out of date, and none of its findings applies any more. Delete it."
        ))
    }

    fn open_pull(&self) -> Option<&PullRequest> {
        self.pull.filter(|pull| pull.state == PullRequestState::Open)
    }

    /// Otherwise findings that were declined a minute ago would come back in a new pull request.
    fn check_still_open(&self) -> Result<(), RunError> {
        match self.job.host.zip(self.open_pull()) {
            Some((host, pull))
                if host.pull_request(pull.number)?.state != PullRequestState::Open =>
            {
                Err(RunError::Unable(format!(
                    "Pull request {} was merged or closed while Burnish worked, so {} was left \
                     as it is. Run again.",
                    pull.number, self.branch.name
                )))
            }
            _ => Ok(()),
        }
    }
}
