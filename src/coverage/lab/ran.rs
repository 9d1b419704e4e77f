//! What tests run, as sets that can be joined and compared without a JVM.

use std::collections::{BTreeMap, BTreeSet};

use super::Lab;
use crate::coverage::target::Exercised;
use crate::jvm::JvmError;
use crate::jvm::facts::{Probes, UnitRun};

/// What some tests run of the production code, down to single branches.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Ran {
    probes: Probes,
    files: BTreeMap<String, OfFile>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct OfFile {
    lines: BTreeSet<usize>,
    /// The probes that stand for a branch. Left empty for the project's own tests, since those
    /// are never asked what they add.
    branches: Probes,
}

impl Ran {
    pub(super) fn of_existing(run: UnitRun, is_production: impl Fn(&str) -> bool) -> Self {
        let files = run.reach.lines.into_iter().filter(|(path, _)| is_production(path));
        let files = files.map(|(path, lines)| (path, OfFile { lines, ..OfFile::default() }));
        Self { probes: run.probes, files: files.collect() }
    }

    pub(super) fn paths(&self) -> BTreeSet<String> {
        self.files.keys().cloned().collect()
    }

    pub(crate) fn add(&mut self, other: &Self) {
        join(&mut self.probes, &other.probes);
        for (path, theirs) in &other.files {
            let ours = self.files.entry(path.clone()).or_default();
            ours.lines.extend(&theirs.lines);
            join(&mut ours.branches, &theirs.branches);
        }
    }

    /// Whether this runs a line or a branch of the file at `path` that `earlier` doesn't.
    pub(crate) fn adds_to(&self, earlier: &Self, path: &str) -> bool {
        let Some(ours) = self.files.get(path) else { return false };
        let has_new = |ours: &BTreeSet<usize>, theirs: Option<&BTreeSet<usize>>| {
            theirs.map_or(!ours.is_empty(), |theirs| !ours.is_subset(theirs))
        };
        has_new(&ours.lines, earlier.files.get(path).map(|it| &it.lines))
            || ours.branches.iter().any(|(id, probes)| has_new(probes, earlier.probes.get(id)))
    }
}

fn join(ours: &mut Probes, theirs: &Probes) {
    for (class, probes) in theirs {
        ours.entry(class.clone()).or_default().extend(probes);
    }
}

impl Lab {
    pub(super) fn ran(&mut self, probes: Probes) -> Result<Ran, JvmError> {
        let output = self.workbench.output();
        let mut files: BTreeMap<String, OfFile> = BTreeMap::new();
        for (class, hits) in &probes {
            let Some(path) = output.classes.get(class).and_then(|it| it.source.clone()) else {
                continue;
            };
            if !self.meanings.contains_key(class) {
                self.meanings.insert(class.clone(), self.workbench.meanings(class)?);
            }
            let file = files.entry(path).or_default();
            let meaning = |probe: &usize| Some((*probe, self.meanings.get(class)?.get(*probe)?));
            for (probe, meaning) in hits.iter().filter_map(meaning) {
                file.lines.extend(&meaning.lines);
                if meaning.is_branch {
                    file.branches.entry(class.clone()).or_default().insert(probe);
                }
            }
        }
        Ok(Ran { probes, files })
    }

    /// Of the production file at `path`.
    pub(crate) fn exercised(&mut self, ran: &Ran, path: &str) -> Result<Exercised, JvmError> {
        let mut exercised = Exercised::default();
        for line in self.workbench.report(&ran.probes, path)? {
            let side = if line.is_covered { &mut exercised.covered } else { &mut exercised.missed };
            side.insert(line.line);
            if line.is_covered && line.branches_covered < line.branches {
                exercised.partly.insert(line.line);
            }
            exercised.branches += line.branches;
            exercised.branches_covered += line.branches_covered;
        }
        Ok(exercised)
    }
}
