//! The map from tests to the code that they run, made by running each once on the base.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::jvm::facts::{TestUnit, UnitRun};
use crate::jvm::{JvmError, Workbench};
use crate::toolchain::build::model::Model;
use crate::verify::CheckError;

#[derive(Clone)]
pub(super) struct Mapped {
    pub unit: TestUnit,
    pub run: UnitRun,
    pub took: Duration,
    pub is_flaky: bool,
}

#[derive(Default)]
pub(super) struct TestMap {
    /// The quickest first, so that a bad patch is soon found out.
    pub units: Vec<Mapped>,
    /// Why each of the others gave another result than in the project's own build.
    pub unreproduced: Vec<String>,
}

impl TestMap {
    /// `workbench` must be on the model's own tree.
    pub(super) fn make(
        workbench: &mut Workbench,
        model: &Model,
        limit: Duration,
        deadline: Option<Instant>,
    ) -> Result<Self, CheckError> {
        let mut map = Self::default();
        for unit in workbench.units() {
            CheckError::unless_before(deadline)?;
            let expected = model.modules.get(unit.module).and_then(|it| it.test_runs.get(unit.run));
            let expected = expected.map(|run| run.passed.clone()).unwrap_or_default();
            match run_once(workbench, &unit, &expected, limit)? {
                Ok(mapped) => map.units.push(mapped),
                Err(why) => map.unreproduced.push(why),
            }
        }
        map.units.sort_by_key(|mapped| mapped.took);
        Ok(map)
    }
}

/// And again in isolation if that fails. The inner error says how.
pub(super) fn run_once(
    workbench: &mut Workbench,
    unit: &TestUnit,
    expected: &BTreeMap<String, usize>,
    limit: Duration,
) -> Result<Result<Mapped, String>, CheckError> {
    match reproduce(workbench, unit, expected, limit)? {
        Ok(mapped) => Ok(Ok(mapped)),
        Err(_) => {
            workbench.isolate(unit);
            reproduce(workbench, unit, expected, limit)
        }
    }
}

fn reproduce(
    workbench: &mut Workbench,
    unit: &TestUnit,
    expected: &BTreeMap<String, usize>,
    limit: Duration,
) -> Result<Result<Mapped, String>, CheckError> {
    let started = Instant::now();
    let run = match workbench.run(unit, limit, false) {
        Err(JvmError::Process(cause)) => return Err(cause.into()),
        Err(cause) => return Ok(Err(cause.to_string())),
        Ok(run) => run,
    };
    let count = |passed: &BTreeMap<String, usize>, class: &String| passed.get(class).copied();
    let miscounted = unit.classes.iter().find(|class| {
        count(expected, class)
            .is_some_and(|wanted| count(&run.passed, class).unwrap_or(0) != wanted)
    });
    Ok(match (run.failures.first(), miscounted) {
        (Some(failure), _) => Err(failure.clone()),
        (_, Some(class)) => Err(format!("`{class}` passes another number of tests")),
        _ => Ok(Mapped { unit: unit.clone(), run, took: started.elapsed(), is_flaky: false }),
    })
}

impl Mapped {
    /// Why `run` is worse than this unit's run on the base.
    pub(super) fn complaint(&self, run: &UnitRun) -> Option<String> {
        let fewer = self
            .run
            .passed
            .iter()
            .find(|(class, count)| run.passed.get(*class).unwrap_or(&0) < *count);
        let failure = run.failures.first().map(|failure| format!("A test failed: {failure}"));
        failure.or(fewer.map(|(class, _)| format!("Tests of `{class}` no longer ran.")))
    }

    /// Generous, since a busy machine must not pass for a hang.
    pub(super) fn limit(&self) -> Duration {
        self.took * 5 + Duration::from_secs(15)
    }
}
