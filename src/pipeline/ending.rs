//! What the end of a pull request says about its findings.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use crate::config::Config;
use crate::finding::Fingerprint;
use crate::git::{CommitId, Repo};
use crate::host::{PullRequest, PullRequestState};
use crate::review::Note;
use crate::store::ledger::{Ledger, Standing};
use crate::store::state::{BranchRecord, State, day_of};

#[derive(Debug, Clone, Default)]
pub(crate) struct Ending {
    declined: BTreeSet<Fingerprint>,
    snoozed: BTreeMap<Fingerprint, u64>,
}

impl Ending {
    /// Closing snoozes, from the day of closing, so that reading it again changes nothing. If
    /// people worked on the branch before it was merged, then what is still unfixed they undid.
    pub(crate) fn of(pull: &PullRequest, standing: &Standing, config: &Config) -> Self {
        let sites = standing.record.iter().flat_map(BranchRecord::sites).cloned();
        let is_as_pushed =
            |it: &BranchRecord| !it.shared && Some(it.pushed) == CommitId::parse(&pull.head_commit);
        let until = day_of(pull.ended.unwrap_or_else(SystemTime::now))
            + u64::from(config.review.snooze_days);
        match pull.state {
            PullRequestState::Closed => {
                Self { snoozed: sites.map(|it| (it, until)).collect(), ..Self::default() }
            }
            PullRequestState::Merged if !standing.record.as_ref().is_some_and(is_as_pushed) => {
                Self { declined: sites.collect(), ..Self::default() }
            }
            _ => Self::default(),
        }
    }

    pub(crate) fn apply(&self, state: &mut State) {
        let today = day_of(SystemTime::now());
        state.declined.extend(self.declined.iter().cloned());
        state.snoozed.extend(self.snoozed.clone());
        state.snoozed.retain(|_, until| *until > today);
    }
}

/// Whether `pull` is over, and was about what the branch holds now and not an earlier batch.
pub(crate) fn has_ended(
    repo: &Repo,
    ledger: &Ledger<'_>,
    standing: &Standing,
    pull: &PullRequest,
) -> bool {
    let head = CommitId::parse(&pull.head_commit);
    let Some(head) = head.filter(|_| pull.state != PullRequestState::Open) else { return false };
    let holds = |record: &BranchRecord| {
        let _may_be_gone = ledger.remote().map(|remote| remote.fetch(head));
        // By trailer, since a person may have rebased the branch.
        let log = repo.log(record.base, head).unwrap_or_default();
        let mut notes = log.iter().filter_map(|(_, message)| Note::parse(message));
        notes.any(|note| record.findings.iter().any(|finding| finding.id == note.id))
    };
    standing.tip == Some(head)
        || standing.record.as_ref().is_some_and(|it| it.pushed == head || holds(it))
}
