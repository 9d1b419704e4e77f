//! PIT with its own time-outs, on each module with all of that module's tests.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::Share;
use crate::jvm::Workbench;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::model::Model;
use crate::toolchain::data_dir;
use crate::toolchain::pit::{self, Fate, Job, Pit};
use crate::toolchain::project_code::Door;

/// `--build-time` shortens it.
const LIMIT: Duration = Duration::from_hours(24);

#[derive(Default)]
pub(super) struct Measured {
    pub by_path: BTreeMap<String, Share>,
    pub remarks: Vec<String>,
}

/// `modules` has the source of each class to mutate.
pub(super) fn measure(
    bench: &Workbench,
    model: &Model,
    door: &Door,
    modules: &BTreeMap<usize, BTreeMap<&str, &str>>,
) -> Result<Measured, String> {
    pit::prepare(&data_dir(), door, model).map_err(|cause| cause.to_string())?;
    let (mut measured, mut red_tests, units) = (Measured::default(), 0, bench.units());
    for (module, sources) in modules {
        let own = units.iter().filter(|unit| unit.module == *module && unit.run == 0);
        let job = Job {
            classes: sources.keys().map(|name| name.to_string()).collect(),
            tests: own.flat_map(|unit| unit.classes.clone()).collect(),
            ..Job::default()
        };
        let step = Step::start("eval", &format!("Mutating {}", count(sources.len(), "class")));
        let stand = bench.stand(*module).map_err(|cause| cause.to_string())?;
        let run = model.modules.get(*module).and_then(|it| it.test_runs.first());
        let report = Pit::on(stand, run, &data_dir(), door)?.run(&[&job], Instant::now() + LIMIT);
        let fates = report.fates(&job)?;
        step.finish(&format!("Tried {}", count(fates.len(), "mutant")));
        red_tests += report.red_tests;
        for (mutant, fate) in fates {
            let Some(path) = sources.get(mutant.class.as_str()) else { continue };
            let hit = usize::from(matches!(fate, Fate::Killed(_)));
            *measured.by_path.entry(path.to_string()).or_default() += Share { hit, of: 1 };
        }
    }
    measured.remarks.extend((red_tests > 0).then(|| {
        format!("PIT passed over {} that failed without a mutant.", count(red_tests, "test"))
    }));
    Ok(measured)
}
