//! Runs units of tests, in a few JVMs that last until a test spoils them.

mod engines;
pub(crate) mod probes;
mod reach;
pub(crate) mod rehearsal;
mod setup;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::Deserialize;

pub(super) use self::engines::with_engines;
use self::setup::Setup;
use super::child::{Jvm, Launcher, Silence};
use super::facts::{Output, TestUnit, UnitRun};
use super::layout::Layout;
use super::{JvmError, Stand};
use crate::telemetry::text::duration;

/// Beside the compiler's. The one that was used longest ago makes room.
const LIVE_JVMS: usize = 3;

#[derive(Default)]
pub(super) struct Runner {
    /// By module and test run, the last used last.
    warm: Vec<((usize, usize), Jvm)>,
    isolated: BTreeSet<TestUnit>,
    /// With its module.
    rehearsing: Option<(usize, Jvm)>,
}

pub(super) struct Order<'a> {
    pub unit: &'a TestUnit,
    pub limit: Duration,
    pub stop_at_first_failure: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Started(String),
    Flooded,
    Finished(Finished),
}

#[derive(Deserialize)]
struct Finished {
    passed: BTreeMap<String, usize>,
    failures: Vec<Failure>,
    reach: reach::Recorded,
    /// A class that a library had kept from an earlier unit, and ran.
    stale: Option<String>,
    /// What the unit left behind that only a new JVM is rid of.
    left: Option<String>,
}

#[derive(Deserialize)]
struct Failure {
    test: String,
    message: String,
}

impl Runner {
    pub(super) fn isolate(&mut self, unit: &TestUnit) {
        self.isolated.insert(unit.clone());
    }

    pub(super) fn run(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        output: &Output,
        order: &Order<'_>,
    ) -> Result<UnitRun, JvmError> {
        let unit = order.unit;
        let (key, isolated) = ((unit.module, unit.run), self.isolated.contains(unit));
        let setup = Setup::new(layout, unit, isolated)?;
        let known = self.warm.iter().position(|(it, _)| *it == key).filter(|_| !isolated);
        let mut jvm = match known {
            Some(place) => self.warm.remove(place).1,
            None => {
                if self.warm.len() >= LIVE_JVMS {
                    self.warm.remove(0);
                }
                launcher.start(setup.launch(launcher)?)?
            }
        };
        jvm.send(&setup.request(&unit.classes, order.stop_at_first_failure));
        let line = |Failure { test, message }| {
            format!("`{}`: {}", launcher.line(&test, 200), launcher.line(&message, 200))
        };
        let finished = match attend(&mut jvm, order)? {
            // What an earlier unit left behind may have ended the JVM while it waited.
            Err(None) if known.is_some() => return self.run(launcher, layout, output, order),
            Err(None) => return Err(JvmError::Failed("it ended before the first test".into())),
            Err(Some(failure)) => {
                return Ok(UnitRun { failures: vec![line(failure)], ..UnitRun::default() });
            }
            Ok(finished) => finished,
        };
        if let Some(reason) = finished.stale.as_ref().or(finished.left.as_ref()) {
            tracing::debug!(?unit.classes, kept = launcher.line(reason, 200), "replacing the JVM");
        }
        if finished.stale.is_some() && known.is_some() {
            drop(jvm);
            return self.run(launcher, layout, output, order);
        }
        if !isolated && finished.left.is_none() {
            self.warm.push((key, jvm));
        }
        Ok(UnitRun {
            passed: finished.passed,
            failures: finished.failures.into_iter().map(line).collect(),
            probes: finished.reach.probes(&setup.slots),
            reach: finished.reach.resolve(&setup.slots, output),
        })
    }
}

pub(super) fn stand(
    launcher: &Launcher,
    layout: &Layout,
    module: usize,
) -> Result<Stand, JvmError> {
    Setup::of_module(layout, module)?.stand(launcher, module)
}

/// Waits for the unit's end, or else says which test lost the JVM, if one had started.
fn attend(jvm: &mut Jvm, order: &Order<'_>) -> Result<Result<Finished, Option<Failure>>, JvmError> {
    let since = Instant::now();
    let mut running = None;
    let message = loop {
        match jvm.receive(since, order.limit)? {
            Ok(Reply::Started(test)) => running = Some(test),
            Ok(Reply::Finished(finished)) => return Ok(Ok(finished)),
            Ok(Reply::Flooded) => break "printed without end".to_owned(),
            Err(Silence::Ended(how)) => break format!("ended the JVM ({how})"),
            Err(Silence::TimedOut) => {
                running = running.or_else(|| order.unit.classes.first().cloned());
                break format!("had not finished after {}", duration(order.limit));
            }
        }
    };
    Ok(Err(running.map(|test| Failure { test, message })))
}
