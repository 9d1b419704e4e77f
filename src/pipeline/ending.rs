//! What the end of a pull request says about its findings.

use std::collections::BTreeSet;
use std::time::SystemTime;

use super::{RunError, stacked_on};
use crate::config::Config;
use crate::git::{CommitId, Repo};
use crate::host::{Host, PullRequest, PullRequestState};
use crate::review::Note;
use crate::store::ledger::{Ledger, Standing};
use crate::store::state::{BranchRecord, FindingRecord, State, day_of};

/// Taking it in twice changes nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ending(Option<(String, BranchRecord, Fate)>);

#[derive(Debug, Clone)]
enum Fate {
    /// With the ids of the findings that people may have undone first. What is still unfixed, they did.
    Merged(BTreeSet<String>),
    /// Until this day.
    Snoozed(u64),
    /// For this base branch, since the pull request that they were made for ended first.
    Requeued(String),
}

impl Ending {
    /// `None` unless `pull` is over, and was about what the branch holds now and not an earlier batch.
    pub(crate) fn of(
        (repo, ledger, host): (&Repo, &Ledger<'_>, Option<&dyn Host>),
        config: &Config,
        pull: &PullRequest,
        standing: &Standing,
    ) -> Result<Option<Self>, RunError> {
        let head = CommitId::parse(&pull.head_commit);
        let Some(head) = head.filter(|_| pull.state != PullRequestState::Open) else {
            return Ok(None);
        };
        let Some(record) = &standing.record else {
            return Ok((standing.tip == Some(head)).then(Self::default));
        };
        let ended = pull.ended.unwrap_or_else(SystemTime::now);
        let mut held = BTreeSet::new();
        if record.pushed != head || record.shared {
            [head, record.base].into_iter().for_each(|commit| ledger.bring(commit));
            // By trailer, since a person may have rebased the branch.
            let log = repo.log(record.base, head).unwrap_or_default();
            held.extend(log.iter().filter_map(|(_, message)| Some(Note::parse(message)?.id)));
            let is_later = repo.time_of(record.pushed).is_some_and(|made| made > ended);
            let holds = !is_later && record.findings.iter().any(|it| held.contains(&it.id));
            if !holds && standing.tip != Some(head) && record.pushed != head {
                return Ok(None);
            }
        }
        let parent =
            host.zip(stacked_on(&pull.head_branch)).map(|(host, it)| host.pull_request(it));
        let fate =
            match parent.transpose()?.filter(|it| it.ended.is_some_and(|first| first <= ended)) {
                _ if pull.state == PullRequestState::Merged => Fate::Merged(held),
                Some(parent) => Fate::Requeued(parent.base_branch),
                None => Fate::Snoozed(day_of(ended) + u64::from(config.review.snooze_days)),
            };
        Ok(Some(Self(Some((pull.head_branch.clone(), record.clone(), fate)))))
    }

    pub(crate) fn apply(&self, state: &mut State) {
        let is_current = |(branch, record, _): &&(String, BranchRecord, Fate)| {
            state.branches.get(branch).is_some_and(|now| now.pushed == record.pushed)
                && !state.ended.contains(branch)
        };
        if let Some((branch, record, fate)) = self.0.as_ref().filter(is_current) {
            state.ended.insert(branch.clone());
            let held = record.findings.iter().filter(|it| !it.is_left_out());
            match fate {
                Fate::Merged(ids) => {
                    let undone = held.filter(|it| ids.contains(&it.id));
                    state.declined.extend(undone.flat_map(FindingRecord::held_sites).cloned());
                }
                Fate::Snoozed(until) => {
                    state.snoozed.extend(record.sites().map(|it| (it.clone(), *until)))
                }
                Fate::Requeued(base) => state
                    .requeue(base, held.flat_map(|it| it.sites.values()).map(|it| it.path.clone())),
            }
        }
        let today = day_of(SystemTime::now());
        state.snoozed.retain(|_, until| *until > today);
    }
}
