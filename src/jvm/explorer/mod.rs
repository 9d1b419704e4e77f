//! A JVM that searches for inputs which run a class's code. `docs/coverage.md` describes it.
#![allow(dead_code, unused_variables)]

pub(crate) mod case;

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;

use super::child::Launcher;
use super::{JvmError, Stand};
use crate::toolchain::pit::Mutant;
use case::Found;

/// One class to find tests for.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Quest {
    /// The binary name of a top-level class. The classes in it belong to the quest.
    pub class: String,
    /// The search ends sooner when it has every goal, or has long found nothing new.
    pub time: Duration,
    pub seed: u64,
    /// Lines that existing tests run, with all of their branches. They are no goals.
    pub covered_lines: BTreeSet<usize>,
    /// Mutants that existing tests kill. They are no goals either.
    pub killed: Vec<Mutant>,
    /// Whether the tests may use Mockito, which is then on the class path.
    pub may_mock: bool,
    /// The Java release of the tests.
    pub level: u16,
}

/// It starts its JVM when it needs one, and again after a loss. It may move to another thread.
pub(crate) struct Explorer {}

impl Explorer {
    pub(super) fn new(launcher: Launcher, stand: Stand) -> Self {
        Self {}
    }

    /// A class that can't be run at all gives no cases and an obstacle.
    pub(crate) fn explore(&mut self, quest: &Quest) -> Result<Found, JvmError> {
        Ok(Found::default())
    }
}
