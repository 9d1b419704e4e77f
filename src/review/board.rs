//! Shows a queue on its pull request: which threads are resolved, and whether the check passes.

use std::collections::BTreeMap;

use super::marked_name;
use super::queue::{Queue, Standing};
use crate::git::Repo;
use crate::host::{Author, Comment, Host, HostError};
use crate::store::ledger::{Ledger, LedgerError};
use crate::telemetry::text::count;
use crate::telemetry::warn;

/// Another job may decide a finding between our reading the queue and our setting the check.
const READINGS: usize = 3;

pub(crate) struct Board<'a> {
    pub repo: &'a Repo,
    pub ledger: &'a Ledger<'a>,
    pub host: &'a dyn Host,
    pub branch: &'a str,
    pub number: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BoardError {
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Host(#[from] HostError),
}

/// By the id of its first comment, the finding that each of our threads is about.
pub(crate) fn finding_threads(comments: &[Comment]) -> BTreeMap<u64, &str> {
    let ours =
        comments.iter().filter(|it| matches!(it.author, Author::Us(_)) && it.thread == Some(it.id));
    ours.filter_map(|it| Some((it.id, marked_name(it.body.lines().next()?, "finding")?))).collect()
}

/// A refusal, such as for a missing permission, costs a nicety and not the work.
pub(crate) fn if_allowed(result: Result<(), HostError>) -> Result<(), HostError> {
    match result {
        Err(HostError::Failed(cause)) => {
            warn(&cause);
            Ok(())
        }
        other => other,
    }
}

impl Board<'_> {
    /// Only the threads of the `changed` findings follow their standing, since people may resolve
    /// and open the others as they like. Those of findings that are gone are always resolved.
    pub(crate) fn show(&self, changed: &[String]) -> Result<Option<Queue>, BoardError> {
        let Some(queue) = self.show_check()? else { return Ok(None) };
        let comments = self.host.comments(self.number, true)?;
        let (mut settled, mut open) = (Vec::new(), Vec::new());
        for (thread, id) in finding_threads(&comments) {
            match queue.item(id).map(|item| item.standing) {
                None | Some(Standing::Withdrawn) => settled.push(thread),
                Some(_) if changed.iter().all(|it| it != id) => {}
                Some(Standing::Applied | Standing::Discarded) => settled.push(thread),
                Some(Standing::Pending | Standing::NeedsNoDecision) => open.push(thread),
            }
        }
        for (threads, resolved) in [(settled, true), (open, false)] {
            if !threads.is_empty() {
                if_allowed(self.host.set_resolved(self.number, &threads, resolved))?;
            }
        }
        Ok(Some(queue))
    }

    pub(crate) fn show_check(&self) -> Result<Option<Queue>, BoardError> {
        let mut shown: Option<(Queue, String)> = None;
        for _ in 0..READINGS {
            let Some(queue) = Queue::read(self.repo, self.ledger, self.branch)? else { break };
            let (passes, text) = check(&queue);
            if shown.as_ref().is_some_and(|(old, said)| old.tip == queue.tip && *said == text) {
                break;
            }
            if_allowed(self.host.ensure_check(&queue.tip.to_string(), passes, &text))?;
            shown = Some((queue, text));
        }
        Ok(shown.map(|(queue, _)| queue))
    }
}

fn check(queue: &Queue) -> (bool, String) {
    match queue.count(Standing::Pending) {
        _ if queue.lags_behind => {
            (false, "The branch has yet to follow a discard or a restore".into())
        }
        0 => (true, "No finding waits for a decision".into()),
        pending => (
            false,
            format!("{} to decide: /apply, /discard, or approve", count(pending, "finding")),
        ),
    }
}
