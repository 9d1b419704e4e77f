//! Verdicts from the warm worker: compile what changed, and run the tests that it can affect.

mod added;
mod affected;
mod comparing;
#[cfg(test)]
mod comparing_tests;
mod doclint;
mod map;

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::CheckError;
use super::flaky::{self, Blame, Side};
use crate::finding::{Patch, Snapshot};
use crate::jvm::facts::{Output, Reach, TestUnit};
use crate::jvm::{JvmError, Workbench};
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::model::Model;
use crate::toolchain::project_code::{Door, Trust};
use added::{Footing, Memory};
use affected::Affected;
use map::{Mapped, TestMap};

pub(super) struct Warm {
    workbench: Workbench,
    model: Model,
    /// The tree that the model's build compiled, and its output.
    pub base: Snapshot,
    pub base_output: Arc<Output>,
    pub footing: Footing,
    memory: Memory,
    /// The base's own text of the files that its build rewrote, as a formatter plugin does.
    rewritten: Patch,
    /// Made when the first patch needs a test.
    map: Option<TestMap>,
    limit: Duration,
}

/// What passing tests ran of one tree.
pub(super) type Runs = Vec<(TestUnit, Reach)>;

/// The worker can't go on, which says nothing about the patch.
pub(super) enum Trouble {
    Worker(String),
    Stop(CheckError),
}

impl From<JvmError> for Trouble {
    fn from(error: JvmError) -> Self {
        match error {
            JvmError::Process(cause) => Self::Stop(cause.into()),
            other => Self::Worker(other.to_string()),
        }
    }
}

impl From<CheckError> for Trouble {
    fn from(error: CheckError) -> Self {
        Self::Stop(error)
    }
}

impl Warm {
    pub(super) fn open(
        door: &Door,
        trust: Trust,
        model: &Model,
        base: &Snapshot,
        limit: Duration,
    ) -> Result<Self, Trouble> {
        let step = Step::start("verify", "Compiling the project in a warm JVM");
        let mut workbench = Workbench::open(door, model, trust)?;
        let rewritten = workbench.rewritten(base);
        let base_output = workbench.compile(&rewritten)?.map_err(Trouble::Worker)?;
        step.finish(&format!("{} match the build's", count(base_output.classes.len(), "class")));
        Ok(Self {
            workbench,
            model: model.clone(),
            base: base.clone(),
            footing: Footing::bare(base, &base_output, base),
            memory: Memory::default(),
            base_output,
            rewritten,
            map: None,
            limit,
        })
    }

    /// The inner error is the compiler's.
    pub(super) fn compile(
        &mut self,
        tree: &Snapshot,
    ) -> Result<Result<Arc<Output>, String>, Trouble> {
        Ok(self.workbench.compile(&self.patch_to(tree))?)
    }

    fn patch_to(&self, tree: &Snapshot) -> Patch {
        self.rewritten.clone().into_iter().chain(tree.changes_since(&self.base)).collect()
    }

    /// Whether `tree` has the base's code and tests, with each method's lines only moved up or down.
    pub(super) fn has_lines_of_base(&mut self, tree: &Snapshot) -> Result<bool, Trouble> {
        let Ok(output) = self.compile(tree)? else { return Ok(false) };
        let spacing = |output: &Output| -> Vec<usize> {
            let methods = output.classes.values().flat_map(|class| class.methods.values());
            methods
                .flat_map(|it| it.lines.iter().map(|line| line - it.lines.first().unwrap_or(line)))
                .collect()
        };
        Ok(Affected::between(&self.base_output, &output).is_empty()
            && self.base_output.classes.len() == output.classes.len()
            && spacing(&self.base_output) == spacing(&output))
    }

    pub(super) fn ensure_map(&mut self, deadline: Option<Instant>) -> Result<(), Trouble> {
        if self.map.is_none() {
            let step = Step::start("verify", "Finding out which code each test runs");
            self.workbench.compile(&self.rewritten)?.map_err(Trouble::Worker)?;
            let map = TestMap::make(&mut self.workbench, &self.model, self.limit, deadline)?;
            let classes = map.units.iter().map(|mapped| mapped.unit.classes.len()).sum();
            step.finish(&format!("Mapped {}", count(classes, "test class")));
            self.map = Some(map);
        }
        self.map_footing(deadline)
    }

    fn mapped(&self) -> impl Iterator<Item = &Mapped> {
        let added = self.footing.units.iter().flat_map(|added| &added.mapped);
        self.map.iter().flat_map(|map| &map.units).chain(added)
    }

    /// What passing tests run of the footing, once the map is made.
    pub(super) fn base_runs(&self) -> impl Iterator<Item = (&TestUnit, &Reach)> {
        self.mapped().map(|mapped| (&mapped.unit, &mapped.run.reach))
    }

    /// Why some tests can be run only by the build tool.
    pub(super) fn unreproduced(&self) -> &[String] {
        self.map.as_ref().map_or(&[], |map| &map.unreproduced)
    }

    pub(super) fn flaky_units(&self) -> impl Iterator<Item = &TestUnit> {
        self.mapped().filter(|it| it.is_flaky).map(|it| &it.unit)
    }

    /// Runs the tests that `tree`, whose classes are `output`, adds or can affect. The inner error
    /// says which one failed.
    pub(super) fn test(
        &mut self,
        tree: &Snapshot,
        output: &Output,
        deadline: Option<Instant>,
    ) -> Result<Result<Runs, String>, Trouble> {
        self.compile(tree)?.map_err(Trouble::Worker)?;
        let mut added = self.workbench.units_added_since(&self.base_output);
        let of_ground = || {
            self.footing.own.iter().flat_map(|it| it.classes.iter().map(|name| (it.module, name)))
        };
        for unit in &mut added {
            let module = unit.module;
            unit.classes.retain(|name| !of_ground().any(|it| it == (module, name)));
        }
        let mut runs = Runs::new();
        for unit in added.into_iter().filter(|unit| !unit.classes.is_empty()) {
            match self.run_added(&unit, tree, deadline)? {
                Ok(mapped) => runs.push((unit, mapped.run.reach)),
                Err(complaint) => return Ok(Err(complaint)),
            }
        }
        let affected = self.test_affected(tree, output, deadline)?;
        Ok(affected.map(|affected| runs.into_iter().chain(affected).collect()))
    }

    fn test_affected(
        &mut self,
        tree: &Snapshot,
        output: &Output,
        deadline: Option<Instant>,
    ) -> Result<Result<Runs, String>, Trouble> {
        let affected = Affected::between(&self.footing.output, output);
        if affected.is_empty() {
            return Ok(Ok(Runs::new()));
        }
        self.ensure_map(deadline)?;
        let (patch, mut runs) = (self.patch_to(tree), Runs::new());
        let [on_footing, on_ground] =
            [&self.footing.tree, &self.footing.ground].map(|it| self.patch_to(it));
        let Self { workbench, footing: Footing { output: start, units, .. }, map, .. } = self;
        let (added, unmapped) = units.as_mut().map(|it| (&mut it.mapped, &mut it.unmapped)).unzip();
        let units =
            map.iter_mut().flat_map(|map| &mut map.units).chain(added.into_iter().flatten());
        let touched = units.filter(|mapped| affected.touches(&mapped.run.reach, start));
        let always = unmapped.into_iter().flatten().map(|mapped| (mapped, &on_ground));
        for (mapped, unpatched) in touched.map(|mapped| (mapped, &on_footing)).chain(always) {
            let mut last = None;
            let mut run_on = |side| -> Result<Option<String>, Trouble> {
                workbench
                    .compile(if side == Side::Base { unpatched } else { &patch })?
                    .map_err(Trouble::Worker)?;
                let run = workbench.run(&mapped.unit, mapped.limit(), true)?;
                Ok(mapped.complaint(last.insert(run)))
            };
            if let Some(complaint) = run_on(Side::Patched)? {
                match flaky::blame(mapped.is_flaky, |side| run_on(side).map(|it| it.is_none()))? {
                    Blame::Patch => return Ok(Err(complaint)),
                    Blame::Unknown => {
                        mapped.is_flaky = true;
                        return Ok(Err(flaky::unproven(&complaint)));
                    }
                    Blame::Test => mapped.is_flaky = true,
                }
            }
            runs.extend(last.map(|run| (mapped.unit.clone(), run.reach)));
        }
        Ok(Ok(runs))
    }
}
