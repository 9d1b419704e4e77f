//! One question that a patched tree must answer well.

use std::time::Instant;

use crate::finding::{Finding, Proposal, Snapshot, Status};
use crate::toolchain::process::ProcessError;

pub(crate) trait Check {
    /// Judges `tree`, which is the starting tree with the patches of `findings` applied.
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError>;

    /// Those of `proposals` that the failure of `tree` itself points to, which saves halving.
    fn culprits(&self, _tree: &Snapshot, _proposals: &[Proposal], _reason: &str) -> Vec<Culprit> {
        Vec::new()
    }
}

/// A finding that must go, with its status and the reason.
pub(crate) type Culprit = (Finding, Status, String);

/// Passes what both checks pass. The cheaper one goes first.
pub(crate) struct Both<'a>(pub &'a mut dyn Check, pub &'a mut dyn Check);

impl Check for Both<'_> {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        match self.0.judge(tree, findings)? {
            Verdict::Pass => self.1.judge(tree, findings),
            failed => Ok(failed),
        }
    }

    fn culprits(&self, tree: &Snapshot, proposals: &[Proposal], reason: &str) -> Vec<Culprit> {
        self.1.culprits(tree, proposals, reason)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    /// With the reason, in one line of plain text.
    Fail(String),
}

impl Verdict {
    pub(crate) fn reason(&self) -> Option<&str> {
        match self {
            Self::Pass => None,
            Self::Fail(reason) => Some(reason),
        }
    }
}

/// The check could not be made, which says nothing about the patch.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error("The time limit was reached.")]
    OutOfTime,
    #[error("No patch can be proven, because the check fails without any: {0}")]
    FailsUnpatched(String),
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// With its cause and remedy.
    #[error("{0}")]
    Broken(String),
}

impl CheckError {
    pub(super) fn unless_before(deadline: Option<Instant>) -> Result<(), Self> {
        match deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Self::OutOfTime),
            _ => Ok(()),
        }
    }
}
