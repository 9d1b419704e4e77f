//! Test classes that the base lacks: those of a trial's ground, and those of a patch.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use super::map::{self, Mapped};
use super::{Trouble, Warm};
use crate::finding::{Patch, Snapshot};
use crate::jvm::facts::{ClassId, Output, TestUnit};
use crate::verify::CheckError;

/// The base with the test files that one ground adds. Patches are compared with this.
pub(in crate::verify) struct Footing {
    pub tree: Snapshot,
    pub output: Arc<Output>,
    pub(super) ground: Snapshot,
    /// The ground's own test classes, once they are mapped.
    pub(super) units: Option<Added>,
    /// All of those, mapped or not.
    pub(super) own: Vec<TestUnit>,
}

#[derive(Default)]
pub(super) struct Added {
    pub mapped: Vec<Mapped>,
    /// They pass only with the ground's other changes, so no map of the base says when to run them.
    pub unmapped: Vec<Mapped>,
}

/// Passing runs of added classes, with the output that they were on.
#[derive(Default)]
pub(super) struct Memory(BTreeMap<TestUnit, (Mapped, Arc<Output>)>);

impl Footing {
    pub(super) fn bare(base: &Snapshot, output: &Arc<Output>, ground: &Snapshot) -> Self {
        let (tree, output, ground) = (base.clone(), Arc::clone(output), ground.clone());
        Self { tree, output, ground, units: None, own: Vec::new() }
    }
}

impl Warm {
    /// From now on the tests that `ground` adds count, and no other ground's.
    pub(in crate::verify) fn stand_on(&mut self, ground: &Snapshot) -> Result<(), Trouble> {
        if self.footing.ground == *ground {
            return Ok(());
        }
        self.footing = Footing::bare(&self.base, &self.base_output, ground);
        let mut files: Patch = ground.changes_since(&self.base);
        files.retain(|path, _| self.base.get(path).is_none());
        if files.is_empty() {
            return Ok(());
        }
        let Ok(output) = self.compile(ground)? else { return Ok(()) };
        self.footing.own = self.workbench.units_added_since(&self.base_output);
        let tests = output.classes.values().filter(|class| class.is_test);
        let tests: BTreeSet<&String> = tests.filter_map(|class| class.source.as_ref()).collect();
        files.retain(|path, _| tests.contains(path));
        let mut tree = self.base.clone();
        tree.apply(&files);
        if let Ok(output) = self.compile(&tree)?
            && self.base_output.classes.iter().all(|(id, it)| output.classes.get(id) == Some(it))
        {
            (self.footing.tree, self.footing.output) = (tree, output);
        }
        Ok(())
    }

    /// One that passes on neither the footing nor the ground is left to the full build.
    pub(super) fn map_footing(&mut self, deadline: Option<Instant>) -> Result<(), Trouble> {
        if self.footing.units.is_some() {
            return Ok(());
        }
        let mut added = Added::default();
        let (tree, ground) = (self.footing.tree.clone(), self.footing.ground.clone());
        for unit in self.footing.own.clone() {
            if ids(&unit).all(|id| self.footing.output.classes.contains_key(&id))
                && let Ok(mapped) = self.run_added(&unit, &tree, deadline)?
            {
                added.mapped.push(mapped);
            } else if tree != ground {
                added.unmapped.extend(self.run_added(&unit, &ground, deadline)?);
            }
        }
        added.mapped.sort_by_key(|mapped| mapped.took);
        self.footing.units = Some(added);
        Ok(())
    }

    /// The inner error says why it doesn't pass on `tree`. Nothing runs twice on the same code, so
    /// halving a batch of new classes and then standing on them costs no further run.
    pub(super) fn run_added(
        &mut self,
        unit: &TestUnit,
        tree: &Snapshot,
        deadline: Option<Instant>,
    ) -> Result<Result<Mapped, String>, Trouble> {
        let output = self.compile(tree)?.map_err(Trouble::Worker)?;
        if let Some((mapped, then)) = self.memory.0.get(unit)
            && would_repeat(mapped, then, &output)
        {
            return Ok(Ok(mapped.clone()));
        }
        CheckError::unless_before(deadline)?;
        let mapped = match map::run_once(&mut self.workbench, unit, &BTreeMap::new(), self.limit)? {
            Ok(mapped) => mapped,
            Err(failure) => return Ok(Err(format!("A test failed: {failure}"))),
        };
        if let Some(idle) = unit.classes.iter().find(|it| !mapped.run.passed.contains_key(*it)) {
            return Ok(Err(format!("The build would run no test of `{idle}`.")));
        }
        self.memory.0.insert(unit.clone(), (mapped.clone(), output));
        Ok(Ok(mapped))
    }
}

fn ids(unit: &TestUnit) -> impl Iterator<Item = ClassId> {
    unit.classes.iter().map(|name| ClassId { module: unit.module, name: name.clone() })
}

fn would_repeat(mapped: &Mapped, then: &Output, now: &Output) -> bool {
    let production = |output: &Output| {
        let classes = output.classes.iter().filter(|(_, class)| !class.is_test);
        classes.map(|(_, class)| Arc::clone(class)).collect::<Vec<_>>()
    };
    then.resources == now.resources
        && production(then) == production(now)
        && mapped.run.reach.classes.keys().all(|id| then.classes.get(id) == now.classes.get(id))
}
