//! Asks PIT which faults the tests catch.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Instant;

use super::lab::Lab;
use super::target::Target;
use crate::jvm::Workbench;
use crate::jvm::facts::{ClassId, Output};
use crate::toolchain::build::model::Model;
use crate::toolchain::data_dir;
use crate::toolchain::pit::{self, Job, Pit, schedule};
pub(crate) use crate::toolchain::pit::{Fate, Fates};
use crate::toolchain::project_code::Door;

/// A target, and the test classes of its module to try against it.
pub(crate) struct Trial<'a> {
    pub target: &'a Target,
    pub tests: Vec<String>,
    /// Mutants that are killed already. They are not tried again, and are part of the result.
    pub known: Fates,
}

pub(crate) struct Mutator {
    door: Door,
    model: Model,
}

impl Mutator {
    /// Fetches PIT the first time. Fails with the cause and the remedy.
    pub(crate) fn ensure(door: &Door, model: &Model) -> Result<Self, String> {
        pit::prepare(&data_dir(), door, model).map_err(|cause| cause.to_string())?;
        Ok(Self { door: door.clone(), model: model.clone() })
    }

    /// On the lab's current tree. One result for each trial, in order: all of its mutants, or why
    /// they are unknown, as when the deadline came first. Earlier trials are measured first.
    pub(crate) fn measure(
        &self,
        lab: &Lab,
        trials: &[Trial<'_>],
        deadline: Instant,
    ) -> Vec<Result<Fates, String>> {
        self.measure_on(&lab.workbench, trials, deadline)
    }

    fn measure_on(
        &self,
        bench: &Workbench,
        trials: &[Trial<'_>],
        deadline: Instant,
    ) -> Vec<Result<Fates, String>> {
        let output = bench.output();
        let mut results: Vec<Result<Fates, String>> =
            trials.iter().map(|it| Ok(it.known.clone())).collect();
        let mut pits = BTreeMap::new();
        // Tests that start Spring are slow, so they come last and get only what is still alive.
        for with_spring in [false, true] {
            let mut by_module: Vec<(usize, Vec<(usize, Job)>)> = Vec::new();
            for (at, (trial, so_far)) in trials.iter().zip(&results).enumerate() {
                let Ok(so_far) = so_far else { continue };
                let Some(job) = trial.job(&output, with_spring, so_far) else { continue };
                match by_module.iter_mut().find(|(module, _)| *module == trial.target.module) {
                    Some((_, jobs)) => jobs.push((at, job)),
                    None => by_module.push((trial.target.module, vec![(at, job)])),
                }
            }
            for (module, placed) in by_module {
                let jobs: Vec<&Job> = placed.iter().map(|(_, job)| job).collect();
                let found = match pits.entry(module).or_insert_with(|| self.pit(bench, module)) {
                    Ok(pit) => schedule::run(pit, &jobs, deadline),
                    Err(why) => vec![Err(why.clone()); jobs.len()],
                };
                for ((at, _), found) in placed.iter().zip(found) {
                    add(&mut results[*at], found);
                }
            }
        }
        results
    }

    fn pit(&self, bench: &Workbench, module: usize) -> Result<Pit, String> {
        let stand = bench.stand(module).map_err(|cause| cause.to_string())?;
        let run = self.model.modules.get(module).and_then(|it| it.test_runs.first());
        Ok(Pit::on(stand, run, &data_dir(), &self.door)?.impatient())
    }
}

impl Trial<'_> {
    /// With those of its tests that start Spring, or with the others. `None` if that adds nothing.
    fn job(&self, output: &Output, with_spring: bool, so_far: &Fates) -> Option<Job> {
        let Target { module, path, before, .. } = self.target;
        let starts_spring = |name: &String| {
            let class = output.classes.get(&ClassId { module: *module, name: name.clone() });
            class.is_some_and(|class| class.spring_context.is_some())
        };
        let tests: Vec<String> =
            self.tests.iter().filter(|it| starts_spring(it) == with_spring).cloned().collect();
        let killed = so_far.iter().filter(|(_, fate)| matches!(fate, Fate::Killed(_)));
        let own = output.classes.iter().filter(|(id, class)| {
            id.module == *module && !class.is_test && class.source.as_ref() == Some(path)
        });
        let job = Job {
            classes: own.map(|(id, _)| id.name.clone()).collect(),
            tests,
            settled: killed.map(|(mutant, _)| mutant.clone()).collect(),
            size: before.lines(),
        };
        let is_first = !with_spring || job.tests.len() == self.tests.len();
        let has_tests = !job.tests.is_empty() || (self.tests.is_empty() && !with_spring);
        (has_tests && (is_first || job.settled.len() < so_far.len())).then_some(job)
    }
}

fn add(so_far: &mut Result<Fates, String>, found: Result<Fates, String>) {
    match (so_far.as_mut(), found) {
        (Ok(fates), Ok(found)) => {
            for (mutant, fate) in found {
                if fate != Fate::NotCovered || !fates.contains_key(&mutant) {
                    fates.insert(mutant, fate);
                }
            }
        }
        (_, unknown) => *so_far = unknown,
    }
}
