//! Says which proof a patch has that compiled and broke no test. When unsure, the weaker one.

mod changes;
mod compared;
mod headers;
mod identical;
mod tested;
mod witness;

use std::collections::{BTreeMap, BTreeSet};

use crate::finding::{Proof, Snapshot};
use crate::jvm::facts::{ClassId, Output, Reach, TestUnit};
pub(super) use changes::changes;
pub(crate) use compared::Comparison;

/// A proof, with what backs it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Grade {
    Identical,
    /// With the test classes as for `Tested`, and on how many inputs old and new code agreed.
    Compared {
        tests: BTreeSet<String>,
        inputs: usize,
    },
    /// `Tested`, with why a comparison made no more of it, as a sentence.
    OnlyTested {
        tests: BTreeSet<String>,
        gap: String,
    },
    /// With the test classes that run the change, and any that share their Spring context.
    Tested(BTreeSet<String>),
    /// With why it is no more than that, as a sentence.
    Compiled(String),
}

#[derive(Clone, Copy)]
pub(super) struct Version<'a> {
    pub tree: &'a Snapshot,
    pub output: &'a Output,
}

/// A tree, and what passing tests ran of it.
pub(super) struct Observed<'a> {
    version: Version<'a>,
    runs: Vec<(&'a TestUnit, Reach)>,
}

impl Grade {
    pub(crate) fn proof(&self) -> Proof {
        match self {
            Self::Identical => Proof::Identical,
            Self::Compared { .. } => Proof::Compared,
            Self::Tested(_) | Self::OnlyTested { .. } => Proof::Tested,
            Self::Compiled(_) => Proof::Compiled,
        }
    }

    /// Why it is no stronger, as a sentence.
    pub(crate) fn gap(&self) -> Option<&str> {
        match self {
            Self::Compiled(gap) | Self::OnlyTested { gap, .. } => Some(gap),
            _ => None,
        }
    }

    /// The test classes that it rests on.
    pub(crate) fn tests(&self) -> impl Iterator<Item = &String> {
        let classes = match self {
            Self::Tested(tests) | Self::Compared { tests, .. } | Self::OnlyTested { tests, .. } => {
                Some(tests)
            }
            _ => None,
        };
        classes.into_iter().flatten()
    }

    pub(super) fn if_identical(old: &Version<'_>, new: &Version<'_>) -> Option<Self> {
        identical::holds(old, new).then_some(Self::Identical)
    }

    /// Of the patch from `old` to `new`, which lie between `base` and `last`.
    pub(super) fn by_tests(
        old: &Version<'_>,
        new: &Version<'_>,
        base: &Observed<'_>,
        last: &Observed<'_>,
    ) -> Self {
        tested::holds(old, new, base, last).map_or_else(Self::Compiled, Self::Tested)
    }
}

impl<'a> Observed<'a> {
    pub(super) fn new(
        version: Version<'a>,
        runs: impl Iterator<Item = (&'a TestUnit, &'a Reach)>,
    ) -> Self {
        Self { version, runs: runs.map(|(unit, reach)| (unit, reach.clone())).collect() }
    }

    /// Adds the tests that didn't run again. They enter no changed method, so they run the same
    /// instructions as in `base`, though those may now stand on other lines.
    pub(super) fn carry_over(mut self, base: &Observed<'a>) -> Self {
        let rerun: BTreeSet<&TestUnit> = self.runs.iter().map(|(unit, _)| *unit).collect();
        let unaffected = base.runs.iter().filter(|(unit, _)| !rerun.contains(unit));
        let moved = unaffected
            .map(|(unit, reach)| (*unit, moved(reach, base.version.output, self.version.output)));
        self.runs.extend(moved.collect::<Vec<_>>());
        self
    }

    fn lines_with_code(&self, path: &str) -> BTreeSet<usize> {
        let classes =
            self.version.output.classes.values().filter(|it| it.source.as_deref() == Some(path));
        classes
            .flat_map(|class| class.methods.values())
            .flat_map(|it| it.lines.iter().copied())
            .collect()
    }

    fn covered(&self, path: &str) -> BTreeSet<usize> {
        self.runs.iter().filter_map(|(_, reach)| reach.lines.get(path)).flatten().copied().collect()
    }

    /// The lines of which one test class ran every instruction.
    fn wholly_covered(&self, path: &str) -> BTreeSet<usize> {
        let none = BTreeSet::new();
        let whole = |(_, reach): &(_, Reach)| {
            reach.lines.get(path).unwrap_or(&none) - reach.partly.get(path).unwrap_or(&none)
        };
        self.runs.iter().flat_map(whole).collect()
    }

    fn entered(&self, class: &ClassId, method: &str) -> bool {
        self.runs
            .iter()
            .any(|(_, reach)| reach.classes.get(class).is_some_and(|it| it.contains(method)))
    }

    /// The test classes that ran one of `lines`, or the nearest code if it has none.
    fn tests_at(&self, path: &str, lines: &BTreeSet<usize>) -> BTreeSet<String> {
        let with_code = self.lines_with_code(path);
        let covered = self.covered(path);
        let nearest = |line: &usize| {
            with_code.iter().filter(|it| covered.contains(it)).min_by_key(|it| it.abs_diff(*line))
        };
        let lines: BTreeSet<usize> = lines.iter().filter_map(nearest).copied().collect();
        let runs = self
            .runs
            .iter()
            .filter(|(_, it)| it.lines.get(path).is_some_and(|ran| !ran.is_disjoint(&lines)));
        runs.flat_map(|(unit, _)| unit.classes.iter().cloned()).collect()
    }
}

fn moved(reach: &Reach, old: &Output, new: &Output) -> Reach {
    let [mut lines, mut partly]: [BTreeMap<String, BTreeSet<usize>>; 2] = Default::default();
    for (id, entered) in &reach.classes {
        let (Some(old), Some(new)) = (old.classes.get(id), new.classes.get(id)) else { continue };
        let Some((path, ran)) =
            old.source.as_ref().and_then(|path| reach.lines.get_key_value(path))
        else {
            continue;
        };
        for (old, new) in
            entered.iter().filter_map(|name| old.methods.get(name).zip(new.methods.get(name)))
        {
            if reach.partly.get(path).is_some_and(|it| !it.is_disjoint(&old.lines)) {
                partly.entry(path.clone()).or_default().extend(&new.lines);
            }
            let now = lines.entry(path.clone()).or_default();
            if old.lines.is_subset(ran) {
                now.extend(&new.lines);
            } else if old.lines.len() == new.lines.len() {
                now.extend(
                    old.lines
                        .iter()
                        .zip(&new.lines)
                        .filter(|(old, _)| ran.contains(old))
                        .map(|(_, new)| new),
                );
            }
        }
    }
    Reach { classes: reach.classes.clone(), lines, partly }
}
