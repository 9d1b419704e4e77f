//! Runs the project's own tests, to know what new ones would add.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::crowd::Bystander;
use super::{Existing, ExistingClass, Lab, Ran};
use crate::jvm::JvmError;
use crate::jvm::facts::{TestUnit, UnitRun};

/// A test that waits for the network, which it lacks here, must not use up the time of all.
const TIME_FOR_A_UNIT: Duration = Duration::from_mins(2);

impl Lab {
    /// Runs each of the project's own test classes once, and passes over those that fail here.
    /// With what they run together come the classes that passed, by module.
    pub(crate) fn existing(&mut self, deadline: Instant) -> Result<Existing, JvmError> {
        self.lay_out(&[])?;
        self.bystanders.clear();
        let output = self.workbench.output();
        let production = output.classes.values().filter(|class| !class.is_test);
        let production: BTreeSet<&str> = production.filter_map(|it| it.source.as_deref()).collect();
        let mut units = self.workbench.units();
        units.sort_by_key(|unit| unit.needs_spring);
        let mut existing = Existing::default();
        for unit in units {
            let Some((run, took)) = self.pass(&unit, deadline)? else { continue };
            let loads: BTreeSet<_> = run.reach.classes.keys().map(|it| it.name.clone()).collect();
            let ran = Ran::of_existing(run, |path| production.contains(path));
            existing.ran.add(&ran);
            let TestUnit { module, needs_spring, .. } = unit;
            let took = took.div_f64(unit.classes.len().max(1) as f64);
            for name in unit.classes {
                if !needs_spring && unit.run == 0 && took < self.time_for_a_test / 4 {
                    let (class, loads) = (name.clone(), loads.clone());
                    self.bystanders.push(Bystander { module, class, loads });
                }
                let paths = ran.paths();
                existing.classes.push(ExistingClass { module, name, paths });
            }
        }
        Ok(existing)
    }

    fn pass(
        &mut self,
        unit: &TestUnit,
        deadline: Instant,
    ) -> Result<Option<(UnitRun, Duration)>, JvmError> {
        let started = Instant::now();
        let Some(left) = deadline.checked_duration_since(started) else { return Ok(None) };
        Ok(match self.workbench.run(unit, left.min(TIME_FOR_A_UNIT), true) {
            Ok(run) if run.failures.is_empty() => {
                (!run.passed.is_empty()).then(|| (run, started.elapsed()))
            }
            Err(stop @ JvmError::Process(_)) => return Err(stop),
            failed => {
                let why = failed.map(|run| run.failures);
                tracing::debug!(?unit.classes, ?why, "existing tests fail in the lab");
                None
            }
        })
    }
}
