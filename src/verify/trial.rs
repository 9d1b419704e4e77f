//! Proves patches with the project's own build: its tests first, then all of it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::Instant;

use super::builder::Ground;
use super::{Both, Check, CheckError, Sifted, Suite, Verdict, sift};
use crate::finding::{Finding, Proposer, Site, Snapshot};
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::jacoco::Measured;

pub(crate) struct Trial<'a> {
    suite: &'a Suite,
    ground: &'a dyn Ground,
    measures: bool,
    judged: RefCell<Vec<Judged>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Depth {
    Tests,
    /// With the project's format, style and licence plugins.
    FullBuild,
}

#[derive(Clone)]
struct Judged {
    tree: Snapshot,
    depth: Depth,
    verdict: Verdict,
    tests_passed: usize,
    coverage: Option<Measured>,
}

/// The full build that a tree passed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Validation {
    pub command: String,
    pub tests_passed: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn new(suite: &'a Suite, ground: &'a dyn Ground, measures: bool) -> Self {
        Self { suite, ground, measures, judged: RefCell::default() }
    }

    /// Keeps the patches that pass `also` and the tests, and with which the full build passes.
    /// After `deadline` no patch is tried, but those already proven are still validated.
    pub(crate) fn prove(
        &self,
        proposers: &[&dyn Proposer],
        wanted: &dyn Fn(&Site) -> bool,
        mut also: Option<&mut dyn Check>,
        deadline: Option<Instant>,
    ) -> Result<Sifted, CheckError> {
        let mut sift_at = |depth, wanted: &dyn Fn(&Site) -> bool| {
            let mut build = AtDepth { trial: self, depth, deadline };
            match &mut also {
                Some(also) => {
                    sift(self.ground.sources(), proposers, wanted, &mut Both(*also, &mut build))
                }
                None => sift(self.ground.sources(), proposers, wanted, &mut build),
            }
        };
        let tested = sift_at(Depth::Tests, wanted)?;
        if tested.accepted.is_empty() || self.validate(&tested.tree)?.is_ok() {
            return Ok(tested);
        }
        let dropped = tested.dropped.iter().flat_map(|outcome| &outcome.finding.sites);
        let dropped: BTreeSet<_> = dropped.map(|site| site.fingerprint.clone()).collect();
        let survived = |site: &Site| wanted(site) && !dropped.contains(&site.fingerprint);
        let mut strict = sift_at(Depth::FullBuild, &survived).map_err(|cause| match cause {
            CheckError::FailsUnpatched(reason) => CheckError::FailsUnpatched(format!(
                "{reason}\nRepair `{}`, or choose other goals with `build.validate` in burnish.toml.",
                self.full_command()
            )),
            other => other,
        })?;
        strict.dropped.extend(tested.dropped);
        Ok(strict)
    }

    /// The full build of `tree`, or why it failed.
    pub(crate) fn validate(
        &self,
        tree: &Snapshot,
    ) -> Result<Result<Validation, String>, CheckError> {
        let judged = self.judge(tree, Depth::FullBuild, "Running the full build")?;
        Ok(match judged.verdict {
            Verdict::Pass => {
                Ok(Validation { command: self.full_command(), tests_passed: judged.tests_passed })
            }
            Verdict::Fail(reason) => Err(reason),
        })
    }

    pub(crate) fn coverage(&self, tree: &Snapshot) -> Result<Measured, CheckError> {
        if self.suite.coverage().is_err() {
            return Ok(self.suite.coverage().clone());
        }
        let judged = self.judge(tree, Depth::Tests, "Measuring coverage")?;
        Ok(judged.coverage.unwrap_or_else(|| Err("it was not measured".to_owned())))
    }

    fn full_command(&self) -> String {
        self.suite.full.command_line()
    }

    fn judge(&self, tree: &Snapshot, depth: Depth, doing: &str) -> Result<Judged, CheckError> {
        let same = |known: &&Judged| known.depth == depth && known.tree == *tree;
        if let Some(known) = self.judged.borrow().iter().find(same) {
            return Ok(known.clone());
        }
        let (stage, recipe) = match depth {
            Depth::Tests => ("verify", &self.suite.quick),
            Depth::FullBuild => ("validate", &self.suite.full),
        };
        let step = Step::start(stage, doing);
        let built = self.suite.builder.build(self.ground, tree, recipe)?;
        // The full build's goals are the repository's choice, and may run other tests.
        let vanished = built.tests.class_with_fewer_than(&self.suite.tests);
        let vanished = vanished.filter(|_| depth == Depth::Tests);
        let reason =
            built.reason().or(vanished.map(|it| format!("Tests of `{it}` no longer ran.")));
        let measured = reason.is_none() && depth == Depth::Tests && self.measures;
        let coverage = measured.then(|| self.suite.measure(&built)).transpose()?;
        step.finish(reason.as_deref().unwrap_or("Passed"));

        let verdict = reason.map_or(Verdict::Pass, Verdict::Fail);
        let tests_passed = built.tests.passed();
        let judged = Judged { tree: tree.clone(), depth, verdict, tests_passed, coverage };
        self.judged.borrow_mut().push(judged.clone());
        Ok(judged)
    }
}

struct AtDepth<'a> {
    trial: &'a Trial<'a>,
    depth: Depth,
    deadline: Option<Instant>,
}

impl Check for AtDepth<'_> {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(CheckError::OutOfTime);
        }
        let doing = match findings.iter().map(|finding| finding.sites.len()).sum() {
            0 => "Building with no patch".to_owned(),
            sites => format!(
                "Building with {} at {}",
                count(findings.len(), "patch"),
                count(sites, "place")
            ),
        };
        Ok(self.trial.judge(tree, self.depth, &doing)?.verdict)
    }
}
