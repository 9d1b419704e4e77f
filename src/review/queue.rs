//! A branch's findings, and where each stands. Every front shows and changes this one queue.

use std::collections::BTreeMap;

use super::Note;
use super::message::revised_finding;
use crate::finding::{Delta, Proof};
use crate::git::{CommitId, GitError, Repo};
use crate::store::ledger::{Ledger, LedgerError};
use crate::store::state::{BranchRecord, FindingRecord, State};

#[derive(Debug, Clone)]
pub(crate) struct Queue {
    pub branch: String,
    pub tip: CommitId,
    pub record: BranchRecord,
    /// In the order of their commits.
    pub items: Vec<Item>,
    /// Whether the branch's files have yet to follow a discard or a restore.
    pub lags_behind: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub note: Note,
    pub record: FindingRecord,
    /// Its own, and then its revisions. None, if a person has squashed or dropped them.
    pub commits: Vec<CommitId>,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Pending,
    Applied,
    /// Its proof is `identical`, and nobody has had it revised.
    NeedsNoDecision,
    Discarded,
    /// It could not be proven without one that was discarded.
    Withdrawn,
}

impl Standing {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Applied => "applied",
            Self::NeedsNoDecision => "needs no decision",
            Self::Discarded => "discarded",
            Self::Withdrawn => "withdrawn",
        }
    }

    fn of(finding: &FindingRecord, state: &State) -> Self {
        if finding.sites.keys().all(|site| state.declined.contains(site)) {
            Self::Discarded
        } else if finding.withdrawn {
            Self::Withdrawn
        } else if finding.applied {
            Self::Applied
        } else if finding.proof == Proof::Identical && finding.revised_for.is_empty() {
            Self::NeedsNoDecision
        } else {
            Self::Pending
        }
    }

    pub(crate) fn is_dropped(self) -> bool {
        matches!(self, Self::Discarded | Self::Withdrawn)
    }
}

impl Queue {
    /// `None` if there is no such branch, or no record of it.
    pub(crate) fn read(
        repo: &Repo,
        ledger: &Ledger<'_>,
        branch: &str,
    ) -> Result<Option<Self>, LedgerError> {
        let state = ledger.state()?;
        let Some(record) = state.branches.get(branch) else { return Ok(None) };
        let Some(tip) = ledger.tip(branch)? else { return Ok(None) };
        ledger.bring(record.base);
        Ok(Some(Self::of(repo, branch, tip, record, &state)?))
    }

    /// Of every branch that holds findings.
    pub(crate) fn all(repo: &Repo, ledger: &Ledger<'_>) -> Result<Vec<Self>, LedgerError> {
        let (state, mut all) = (ledger.state()?, Vec::new());
        for (branch, record) in state
            .branches
            .iter()
            .filter(|(name, it)| !it.findings.is_empty() && !state.ended.contains(*name))
        {
            let Some(tip) = ledger.tip(branch)? else { continue };
            ledger.bring(record.base);
            all.push(Self::of(repo, branch, tip, record, &state)?);
        }
        Ok(all)
    }

    /// Commits are found by their trailers, since a person may have rebased the branch.
    pub(crate) fn of(
        repo: &Repo,
        branch: &str,
        tip: CommitId,
        record: &BranchRecord,
        state: &State,
    ) -> Result<Self, GitError> {
        let mut found = BTreeMap::<String, (Note, Vec<CommitId>)>::new();
        let base = if repo.has(record.base) { record.base } else { tip };
        for (commit, message) in repo.log(base, tip)? {
            if let Some(note) = Note::parse(&message) {
                found.insert(note.id.clone(), (note, vec![commit]));
            } else if let Some(earlier) = revised_finding(&message).and_then(|id| found.get_mut(id))
            {
                earlier.1.push(commit);
            }
        }
        let item = |finding: &FindingRecord| {
            let untraced = || (Note::untraced(finding), Vec::new());
            let (note, commits) = found.remove(&finding.id).unwrap_or_else(untraced);
            let standing = Standing::of(finding, state);
            Item { note: note.with_proof_of(finding), record: finding.clone(), commits, standing }
        };
        let items: Vec<Item> = record.findings.iter().map(item).collect();
        let lags_behind = items.iter().any(|item| item.record.lags_behind(&state.declined));
        Ok(Self { branch: branch.to_owned(), tip, record: record.clone(), items, lags_behind })
    }

    pub(crate) fn item(&self, id: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.note.id == id)
    }

    pub(crate) fn count(&self, standing: Standing) -> usize {
        self.items.iter().filter(|item| item.standing == standing).count()
    }
}

impl Item {
    /// Its change as it stands in the files at `tip`. Where later patches stand in the way, that of
    /// its own commit.
    pub(crate) fn change_at(&self, repo: &Repo, tip: CommitId) -> Result<Delta, GitError> {
        let deltas =
            self.commits.iter().map(|it| repo.delta(*it)).collect::<Result<Vec<_>, _>>()?;
        let Some(own) = deltas.first().cloned() else { return Ok(Delta::default()) };
        let after =
            repo.delta_of(tip, tip, deltas.iter().flat_map(|it| it.after.keys().cloned()))?.after;
        let mut before = after.clone();
        for delta in deltas.into_iter().rev() {
            let undoing = Delta { before: delta.after, after: delta.before };
            let Some(undone) = undoing.onto(|path| before.get(path).cloned()) else {
                return Ok(own);
            };
            before.extend(undone);
        }
        before.retain(|path, _| own.before.contains_key(path) || !own.after.contains_key(path));
        Ok(Delta { before, after })
    }

    /// An approval of the pull request as a whole says too little about such a one.
    pub(crate) fn needs_its_own_decision(&self) -> bool {
        self.note.changes_behaviour && self.record.proof == Proof::Compiled
    }
}
