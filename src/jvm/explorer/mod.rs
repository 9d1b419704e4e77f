//! A JVM that searches for inputs which run a class's code. `docs/coverage.md` describes it.

pub(crate) mod case;
pub(crate) mod compare;
mod server;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::child::Launcher;
use super::{JvmError, Stand};
use crate::toolchain::pit::Mutant;
use case::Found;
use server::Server;

/// For loading classes, and for finishing what was found, on a busy machine.
const GRACE: Duration = Duration::from_secs(45);

/// One class to find tests for.
#[derive(Debug, Clone)]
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
pub(crate) struct Explorer {
    server: Server,
}

#[derive(Deserialize)]
struct Reply {
    #[serde(flatten)]
    found: Found,
    /// Read one by one, so that a bad one costs no other.
    cases: Vec<Value>,
    /// A thread that could not be stopped still runs in the JVM.
    spent: bool,
}

impl Reply {
    fn into_found(self) -> Found {
        let mut found = self.found;
        for case in self.cases {
            match serde_json::from_value(case) {
                Ok(case) => found.cases.push(case),
                Err(cause) => {
                    found.obstacles.push(format!("one of its tests can't be read: {cause}"))
                }
            }
        }
        found
    }
}

impl Explorer {
    pub(super) fn new(launcher: Launcher, stand: Stand) -> Self {
        Self { server: Server::new(launcher, stand, "burnish.explore.ExploreServer") }
    }

    /// A class that can't be run at all gives no cases and an obstacle.
    pub(crate) fn explore(&mut self, quest: &Quest) -> Result<Found, JvmError> {
        let started = Instant::now();
        let mut reply = self.ask(quest)?;
        let time = quest.time.saturating_sub(started.elapsed());
        if reply.is_err() && time >= quest.time / 4 {
            reply = self.ask(&Quest { time, seed: quest.seed.wrapping_add(1), ..quest.clone() })?;
        }
        let mut found =
            reply.unwrap_or_else(|why| Found { obstacles: vec![why], ..Found::default() });
        for obstacle in &mut found.obstacles {
            *obstacle = self.server.line(obstacle);
        }
        Ok(found)
    }

    fn ask(&mut self, quest: &Quest) -> Result<Result<Found, String>, JvmError> {
        let limit = quest.time.saturating_mul(2).saturating_add(GRACE);
        let reply = self.server.ask::<Reply>(&request(&self.server.stand, quest), limit)?;
        if reply.as_ref().is_ok_and(|it| it.spent) {
            self.server.retire();
        }
        Ok(reply.map(Reply::into_found))
    }
}

fn request(stand: &Stand, quest: &Quest) -> Value {
    let texts = |folders: &[PathBuf]| -> Vec<String> {
        folders.iter().map(|it| it.to_string_lossy().into_owned()).collect()
    };
    json!({
        "production": texts(&stand.production),
        "tests": texts(&stand.tests),
        "class": quest.class,
        "millis": u32::try_from(quest.time.as_millis()).unwrap_or(u32::MAX),
        // As much of it as every reader of JSON keeps exact.
        "seed": quest.seed % (1 << 31),
        "covered_lines": quest.covered_lines,
        "killed": quest.killed,
        "may_mock": quest.may_mock,
        "level": quest.level,
    })
}
