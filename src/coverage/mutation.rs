//! Asks PIT which faults the tests catch.

use std::collections::BTreeMap;
use std::time::Instant;

use super::lab::Lab;
use super::target::Target;
use crate::toolchain::pit::Mutant;
use crate::toolchain::project_code::Door;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fate {
    /// By a test's class and method. `None` for a time-out or a crash, which names no test.
    Killed(Option<(String, String)>),
    Survived,
    NotCovered,
}

/// Every mutant of one target.
pub(crate) type Fates = BTreeMap<Mutant, Fate>;

/// A target, and the test classes of its module to try against it.
pub(crate) struct Trial<'a> {
    pub target: &'a Target,
    pub tests: Vec<String>,
}

pub(crate) struct Mutator {}

impl Mutator {
    /// Fetches PIT the first time. Fails with the cause and the remedy.
    pub(crate) fn ensure(door: &Door) -> Result<Self, String> {
        Err(String::new())
    }

    /// On the lab's current tree. One result for each trial, in order: all of its mutants, or why
    /// they are unknown, as when the deadline came first. Earlier trials are measured first.
    pub(crate) fn measure(
        &self,
        lab: &Lab,
        trials: &[Trial<'_>],
        deadline: Instant,
    ) -> Vec<Result<Fates, String>> {
        Vec::new()
    }
}
