//! Measures a project's tests as they are: what they run, which mutants they kill, and whether
//! they flake. It shares no figure with the stage that may have written them.

mod flakes;
mod mutants;

use std::collections::BTreeMap;
use std::ops::AddAssign;

pub(crate) use flakes::Repeats;
use serde::Serialize;

use crate::jvm::{JvmError, Workbench};
use crate::telemetry::interrupt;
use crate::toolchain::build::model::Model;
use crate::toolchain::jacoco::Coverage;
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::{Door, Trust};
use crate::verify::{CheckError, Suite};

pub(crate) struct Plan<'a> {
    /// Of a source's path.
    pub in_scope: &'a dyn Fn(&str) -> bool,
    pub mutants: bool,
    pub repeats: usize,
    pub seed: u64,
}

#[derive(Serialize)]
pub(crate) struct Results {
    #[serde(flatten)]
    pub whole: Figures,
    /// One for each source file.
    pub classes: Vec<Class>,
    pub repeats: Option<Repeats>,
    /// Why something that was asked for could not be measured.
    pub unknown: Vec<String>,
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Class {
    pub name: String,
    pub path: String,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Default, Serialize)]
pub(crate) struct Figures {
    pub lines: Share,
    pub branches: Share,
    /// Those that are killed, of all.
    pub mutants: Option<Share>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Share {
    pub hit: usize,
    pub of: usize,
}

pub(crate) fn run(suite: &Suite, door: &Door, plan: &Plan<'_>) -> Result<Results, CheckError> {
    let nothing = |why: &str| CheckError::Broken(format!("There is nothing to measure: {why}."));
    let coverage = suite.coverage().as_ref().map_err(|why| nothing(why))?;
    let classes = classes_of(coverage, plan);
    if classes.is_empty() {
        return Err(nothing("the build compiles no production code in that folder"));
    }
    let mut whole = Figures::default();
    for class in &classes {
        whole.lines += class.figures.lines;
        whole.branches += class.figures.branches;
    }
    let remarks = suite.caveats();
    let mut results = Results { whole, classes, repeats: None, unknown: Vec::new(), remarks };
    if plan.mutants || plan.repeats > 0 {
        let model = suite.model().map_err(|why| {
            JvmError::Unfaithful(format!("the build did not describe the project: {why}"))
        });
        let measured = model.and_then(|model| results.run_tests_again(model, door, plan));
        results.unknown.extend(measured.err().map(|cause| cause.to_string()));
    }
    interrupt::check().map_err(ProcessError::from)?;
    Ok(results)
}

impl Results {
    fn run_tests_again(
        &mut self,
        model: &Model,
        door: &Door,
        plan: &Plan<'_>,
    ) -> Result<(), JvmError> {
        let mut bench = Workbench::open(door, model, Trust::Project)?;
        let output = bench.output();
        let mut modules = BTreeMap::<usize, BTreeMap<&str, &str>>::new();
        for (id, class) in output.classes.iter().filter(|(_, class)| !class.is_test) {
            if let Some(path) = class.source.as_deref().filter(|path| (plan.in_scope)(path)) {
                modules.entry(id.module).or_default().insert(&id.name, path);
            }
        }
        if plan.mutants {
            match mutants::measure(&bench, model, door, &modules) {
                Ok(measured) => self.add(measured),
                Err(why) => self.unknown.push(format!("The mutants are unknown: {why}")),
            }
        }
        if plan.repeats > 0 {
            let has_scope = |module: usize| {
                let folder = model.modules.get(module).map(|it| it.folder.as_str());
                modules.contains_key(&module) || folder.is_some_and(plan.in_scope)
            };
            let mut classes = BTreeMap::<usize, Vec<String>>::new();
            for unit in bench.units().into_iter().filter(|it| it.run == 0 && has_scope(it.module)) {
                classes.entry(unit.module).or_default().extend(unit.classes);
            }
            self.repeats = Some(flakes::count(&mut bench, classes, plan)?);
        }
        Ok(())
    }

    fn add(&mut self, measured: mutants::Measured) {
        let mut all = Share::default();
        measured.by_path.values().for_each(|share| all += *share);
        self.whole.mutants = Some(all);
        for Class { path, figures, .. } in &mut self.classes {
            figures.mutants = Some(measured.by_path.get(path).copied().unwrap_or_default());
        }
        self.remarks.extend(measured.remarks);
    }
}

fn classes_of(coverage: &Coverage, plan: &Plan<'_>) -> Vec<Class> {
    let mut by_path = BTreeMap::<&str, Vec<_>>::new();
    coverage.classes.iter().for_each(|it| by_path.entry(&it.path).or_default().push(it));
    let files = coverage.files.iter().filter(|file| (plan.in_scope)(&file.path));
    let classes = files.map(|file| {
        let own = by_path.remove(file.path.as_str()).unwrap_or_default();
        let mut branches = Share::default();
        own.iter().for_each(|it| branches += Share::new(it.branches_covered, it.branches_missed));
        let package =
            own.first().and_then(|it| it.name.rfind('.').and_then(|at| it.name.get(..=at)));
        let stem = file.path.rsplit('/').next().unwrap_or_default().trim_end_matches(".java");
        let lines = Share::new(file.covered.len(), file.missed.len());
        Class {
            name: format!("{}{stem}", package.unwrap_or_default()),
            path: file.path.clone(),
            figures: Figures { lines, branches, mutants: None },
        }
    });
    classes.collect()
}

impl Share {
    fn new(hit: usize, missed: usize) -> Self {
        Self { hit, of: hit + missed }
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        self.hit += other.hit;
        self.of += other.of;
    }
}
