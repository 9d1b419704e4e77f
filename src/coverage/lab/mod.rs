//! Runs new tests, as generated code in the sandbox, and admits those that hold.

use std::collections::BTreeMap;
use std::time::Instant;

use super::draft::Draft;
use super::target::Exercised;
use crate::finding::Snapshot;
use crate::jvm::{JvmError, Workbench};
use crate::toolchain::build::model::Model;
use crate::toolchain::project_code::Door;

pub(crate) struct Lab {
    pub workbench: Workbench,
}

/// What some tests run of the production code, down to single branches.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ran {}

#[derive(Debug, Clone, Default)]
pub(crate) struct Examined {
    /// With the admitted tests alone, which have passed together. `None` if there are none.
    pub draft: Option<Draft>,
    /// By the name of each admitted test: what it runs each time, when it is the only one.
    pub ran: BTreeMap<String, Ran>,
    pub rejected: Vec<Rejection>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rejection {
    /// `None` for a fault outside the tests, which costs them all.
    pub test: Option<String>,
    pub fault: Fault,
    /// The compiler's, the test's or our own, with the line of code that it is about.
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    /// It sleeps, or uses the clock, chance, the network, files, reflection or the like.
    Forbidden,
    /// None of its assertions can fail.
    Toothless,
    DoesNotCompile,
    /// An assertion fails, in the same way each time.
    ExpectsOtherwise,
    /// It throws, hangs or ends the JVM.
    Breaks,
    /// It passes only in some runs, orders, time zones or locales.
    Unsteady,
    /// Time ran out first.
    Untried,
}

impl Lab {
    /// `sources` are those that the model's build compiled.
    pub(crate) fn open(door: &Door, model: &Model, sources: &Snapshot) -> Result<Self, JvmError> {
        Err(JvmError::Failed(String::new()))
    }

    /// Runs each of the project's own test classes once, and passes over those that fail here.
    /// With what they run together come the classes that passed, by module.
    pub(crate) fn existing(&mut self, deadline: Instant) -> Result<Existing, JvmError> {
        Ok(Existing::default())
    }

    /// One result for each draft, in order.
    pub(crate) fn examine(
        &mut self,
        drafts: &[Draft],
        deadline: Instant,
    ) -> Result<Vec<Examined>, JvmError> {
        Ok(Vec::new())
    }

    /// Makes the workbench's tree the project's with these drafts, which have been admitted.
    pub(crate) fn lay_out(&mut self, drafts: &[&Draft]) -> Result<(), JvmError> {
        Ok(())
    }

    /// Of the production file at `path`.
    pub(crate) fn exercised(&mut self, ran: &Ran, path: &str) -> Result<Exercised, JvmError> {
        Ok(Exercised::default())
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Existing {
    pub ran: Ran,
    pub classes: Vec<ExistingClass>,
}

#[derive(Debug, Clone)]
pub(crate) struct ExistingClass {
    pub module: usize,
    pub name: String,
    pub needs_spring: bool,
    pub took: std::time::Duration,
    /// The production files of which it runs something.
    pub paths: std::collections::BTreeSet<String>,
}

impl Ran {
    pub(crate) fn add(&mut self, other: &Self) {}

    /// Whether this runs a line or a branch of the file at `path` that `earlier` doesn't.
    pub(crate) fn adds_to(&self, earlier: &Self, path: &str) -> bool {
        false
    }
}
