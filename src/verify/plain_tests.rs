//! Runs the tests of a plain folder, which has no build tool to do it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::jvm::facts::Output;
use crate::jvm::{JvmError, Workbench};
use crate::toolchain::build::model::{Model, TestRun};
use crate::toolchain::build::{RecordedModule, TestResults, describe};
use crate::toolchain::jacoco::Coverage;
use crate::toolchain::project_code::{Door, Trust};

/// Runs what `module` has compiled in `top`, and adds the results to it.
pub(super) fn run(
    door: &Door,
    top: &Path,
    module: &mut RecordedModule,
    mut tests: TestRun,
    limit: Duration,
) -> Result<Coverage, JvmError> {
    let mut model = Model { top: top.to_owned(), modules: Vec::new() };
    describe(&mut model, &[module]).map_err(JvmError::Failed)?;
    model.modules.iter_mut().for_each(|module| module.test_runs.push(tests.clone()));
    let mut bench = Workbench::open(door, &model, Trust::Project)?;

    let (started, mut failures) = (Instant::now(), Vec::new());
    let mut reached = BTreeMap::<String, BTreeSet<usize>>::new();
    for unit in bench.units() {
        let ran = bench.run(&unit, limit.saturating_sub(started.elapsed()), false)?;
        tests.passed.extend(ran.passed.into_iter().filter(|(_, passed)| *passed > 0));
        failures.extend(ran.failures);
        for (path, lines) in ran.reach.lines {
            reached.entry(path).or_default().extend(lines);
        }
        if started.elapsed() > limit {
            return Err(JvmError::Failed(
                "the tests took longer than the build's limit".to_owned(),
            ));
        }
    }
    module.own_run = Some((TestResults::new(tests.passed.clone(), failures), tests));
    Ok(coverage(&bench.output(), &reached))
}

fn coverage(output: &Output, reached: &BTreeMap<String, BTreeSet<usize>>) -> Coverage {
    let production = output.classes.iter().filter(|(_, class)| !class.is_test);
    let classes = production.filter_map(|(id, class)| {
        let lines = class.methods.values().flat_map(|method| method.lines.iter().copied());
        Some((id.name.clone(), class.source.clone()?, lines.collect()))
    });
    Coverage::from_lines(classes, reached)
}
