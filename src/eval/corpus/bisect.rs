//! Narrows a failing test down to the file whose edits it fails on.

use std::collections::BTreeMap;

use super::compiler::Compiler;
use super::symptom::Symptom;
use super::{Evidence, Fault, Kind};
use crate::finding::{Patch, Snapshot};
use crate::jvm::facts::TestUnit;
use crate::telemetry::Step;
use crate::verify::CheckError;

/// Each costs a dozen compilations and runs.
const UNITS_SEARCHED: usize = 10;

/// Sorts what the build said of `tree` into symptoms, and the faults that can't be placed.
pub(super) fn failing_tests(
    mut compiler: Option<&mut Compiler>,
    tree: &Snapshot,
    complaints: Vec<String>,
) -> Result<(Vec<Symptom>, Vec<Fault>), CheckError> {
    let mut by_unit: BTreeMap<Option<TestUnit>, Vec<String>> = BTreeMap::new();
    for complaint in complaints {
        let unit = compiler.as_ref().and_then(|it| it.unit_of(&complaint));
        by_unit.entry(unit).or_default().push(complaint);
    }
    let (mut symptoms, mut faults) = (Vec::new(), Vec::new());
    for (number, (unit, complaints)) in by_unit.into_iter().enumerate() {
        if let (Some(compiler), Some(unit)) = (&mut compiler, unit)
            && number < UNITS_SEARCHED
            && let Some(path) = file_at_fault(compiler, &unit, tree)?
        {
            symptoms.push(Symptom::Test { path, unit, complaints });
            continue;
        }
        let is_test = complaints.iter().all(|it| it.starts_with('`'));
        let kind = if is_test { Kind::Test } else { Kind::Build };
        let (evidence, suspects) = (Evidence::Nearness, Vec::new());
        faults.push(Fault { kind, evidence, suspects, messages: complaints });
    }
    Ok((symptoms, faults))
}

/// `None` if the worker doesn't see the unit pass on the base and fail on `tree`.
fn file_at_fault(
    compiler: &mut Compiler,
    unit: &TestUnit,
    tree: &Snapshot,
) -> Result<Option<String>, CheckError> {
    let _shown = Step::start("eval", &format!("Finding out why {} fails", unit.classes.join(", ")));
    let base = compiler.base.clone();
    if !compiler.fails(unit, tree)? || compiler.fails(unit, &base)? {
        return Ok(None);
    }
    let files: Vec<_> = tree.changes_since(&base).into_iter().collect();
    let last = last_needed(&files, &mut |some| {
        let mut partly = base.clone();
        partly.apply(&some.iter().cloned().collect::<Patch>());
        compiler.fails(unit, &partly)
    })?;
    Ok(last.map(|(path, _)| path.clone()))
}

/// The last of the shortest start of `items` that `fails`, given that all of them do.
pub(super) fn last_needed<'a, T>(
    items: &'a [T],
    fails: &mut dyn FnMut(&[T]) -> Result<bool, CheckError>,
) -> Result<Option<&'a T>, CheckError> {
    let (mut passing, mut failing) = (0, items.len());
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        *(if fails(&items[..middle])? { &mut failing } else { &mut passing }) = middle;
    }
    Ok(items.get(passing))
}
