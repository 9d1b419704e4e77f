//! Proves patches on one ground: quickly in the warm worker, then by the project's full build.

mod comparing;
mod demands;
mod grading;
mod new_tests;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::builder::Ground;
use super::cold::{Cold, Depth};
use super::grade::{Comparison, Grade};
use super::warm::{Runs, Trouble, Warm};
use super::{
    Both, Check, CheckError, Finish, Sifted, Verdict, Verified, Verifier, api_guard, sift,
};
use crate::finding::{Finding, Outcome, Patch, Proof, Proposal, Proposer, Site, Snapshot, Status};
use crate::jvm::facts::Output;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::jacoco::Measured;
pub(crate) use demands::Demands;
use grading::BY_BUILD_TOOL;

pub(crate) struct Trial<'a> {
    verifier: &'a Verifier,
    ground: &'a dyn Ground,
    cold: Cold<'a>,
    uses_worker: bool,
    finish: Option<&'a dyn Finish>,
    demands: Demands<'a>,
    /// Of the ground's own tree.
    start_output: RefCell<Option<Arc<Output>>>,
    /// The last tree that passed in the worker, and what tests ran of it.
    passed: RefCell<Option<(Snapshot, Runs)>>,
    /// By the patches that lead to the old and the new tree.
    compared: RefCell<Vec<([Patch; 2], Comparison)>>,
}

/// The full build that a tree passed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Validation {
    pub command: String,
    pub tests_passed: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn new(verifier: &'a Verifier, ground: &'a dyn Ground, uses_worker: bool) -> Self {
        let cold = Cold::new(verifier, ground);
        Self {
            verifier,
            ground,
            cold,
            uses_worker,
            finish: None,
            demands: Demands::default(),
            start_output: RefCell::default(),
            passed: RefCell::default(),
            compared: RefCell::default(),
        }
    }

    /// From now on, `prove` gives patches that `finish` has been over.
    pub(crate) fn finishing_with(self, finish: Option<&'a dyn Finish>) -> Self {
        Self { finish, ..self }
    }

    /// From now on, `prove` also withholds what doesn't meet `demands`.
    pub(crate) fn demanding(self, demands: Demands<'a>) -> Self {
        Self { demands, ..self }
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
        let mut withheld: Vec<Outcome> = Vec::new();
        for proposer in proposers {
            withheld.extend(self.short_sites(*proposer, wanted, deadline)?);
        }
        loop {
            let sites = withheld.iter().flat_map(|outcome| &outcome.finding.sites);
            let sites: BTreeSet<_> = sites.map(|site| &site.fingerprint).collect();
            let is_open = |site: &Site| wanted(site) && !sites.contains(&site.fingerprint);
            let also = also.as_mut().map(|check| &mut **check as &mut dyn Check);
            let mut sifted = self.prove_once(proposers, &is_open, also, deadline)?;
            let mut short = self.compare_accepted(&mut sifted)?;
            if short.is_empty() {
                short = self.short_findings(&sifted)?;
            }
            if short.is_empty() {
                sifted.out_of_time |= withheld.iter().any(|it| it.status == Status::Skipped);
                sifted.dropped.extend(withheld);
                return Ok(sifted);
            }
            withheld.extend(short);
        }
    }

    /// Puts `edit` of a build file before the accepted patches, if the ground has it and the full
    /// build passes with them. Without such patches it has no use.
    pub(crate) fn accept_edit_of_ground(
        &self,
        edit: &Proposal,
        sifted: &mut Sifted,
    ) -> Result<(), CheckError> {
        if !sifted.accepted.is_empty()
            && self.ground.has(&edit.patch)
            && self.validate(&sifted.tree)?.is_ok()
        {
            let grade = Grade::Compiled("A build file has no line that a test runs.".to_owned());
            sifted.accepted.insert(0, Verified::new(edit.clone(), grade));
        }
        Ok(())
    }

    fn prove_once(
        &self,
        proposers: &[&dyn Proposer],
        wanted: &dyn Fn(&Site) -> bool,
        mut also: Option<&mut dyn Check>,
        deadline: Option<Instant>,
    ) -> Result<Sifted, CheckError> {
        let mut sift_at = |depth, wanted: &dyn Fn(&Site) -> bool| {
            let (start, mut build) =
                (self.ground.sources(), AtDepth { trial: self, depth, deadline });
            match &mut also {
                Some(also) => sift(start, proposers, wanted, &mut Both(*also, &mut build)),
                None => sift(start, proposers, wanted, &mut build),
            }
        };
        let mut sifted = sift_at(Depth::Tests, wanted)?;
        let is_retouched = self.finish_patches(&mut sifted);
        if let Some(refused) = self.short_of_the_builds_minimum(&mut sifted)? {
            return Ok(refused);
        }
        if !sifted.accepted.is_empty()
            && ((is_retouched && self.test(&sifted.tree, None, None)? != Verdict::Pass)
                || self.validate(&sifted.tree)?.is_err())
        {
            let dropped = sifted.dropped.iter().flat_map(|outcome| &outcome.finding.sites);
            let dropped: BTreeSet<_> = dropped.map(|site| site.fingerprint.clone()).collect();
            let survived = |site: &Site| wanted(site) && !dropped.contains(&site.fingerprint);
            let mut strict =
                sift_at(Depth::FullBuild, &survived).map_err(|cause| self.with_remedy(cause))?;
            self.finish_patches(&mut strict);
            strict.dropped.append(&mut sifted.dropped);
            sifted = strict;
        }

        let start = self.ground.sources();
        let trees = [vec![start.clone()], sifted.steps(start)].concat();
        let grades = self.grades(&trees, deadline)?;
        sifted
            .accepted
            .iter_mut()
            .zip(grades)
            .for_each(|(verified, grade)| verified.set_grade(grade));
        Ok(sifted)
    }

    /// The proof of one patch, or why it fails, without the full build.
    pub(crate) fn verdict(&self, tree: &Snapshot) -> Result<Result<Grade, String>, CheckError> {
        if let Verdict::Fail(reason) = self.test(tree, None, None)? {
            return Ok(Err(reason));
        }
        let grade = self.grades(&[self.ground.sources().clone(), tree.clone()], None)?.pop();
        Ok(Ok(grade.unwrap_or_else(|| Grade::Compiled(BY_BUILD_TOOL.to_owned()))))
    }

    /// As `verdict`, but `None` where only the build tool could say.
    fn verdict_of_worker(
        &self,
        tree: &Snapshot,
        least: Proof,
        deadline: Option<Instant>,
    ) -> Result<Option<Result<Grade, String>>, CheckError> {
        CheckError::unless_before(deadline)?;
        Ok(match self.with_warm(|warm| self.test_in(warm, tree, deadline))? {
            Some(Verdict::Pass) => {
                let start = self.ground.sources();
                let grade = self.grades(&[start.clone(), tree.clone()], deadline)?.pop();
                grade.map(|grade| self.raised(grade, least, [start, tree])).transpose()?
            }
            Some(Verdict::Fail(reason)) => Some(Err(reason)),
            None => None,
        })
    }

    /// Whether the worker's compiler takes `tree`.
    pub(crate) fn compiles(&self, tree: &Snapshot) -> Result<bool, CheckError> {
        Ok(self.with_warm(|warm| Ok(warm.compile(tree)?.is_ok()))? == Some(true))
    }

    /// The full build of `tree`, or why it failed.
    pub(crate) fn validate(
        &self,
        tree: &Snapshot,
    ) -> Result<Result<Validation, String>, CheckError> {
        let judged = self.cold.judge(tree, Depth::FullBuild, "Running the full build")?;
        Ok(match judged.verdict {
            Verdict::Pass => {
                Ok(Validation { command: self.full_command(), tests_passed: judged.tests_passed })
            }
            Verdict::Fail(reason) => Err(reason),
        })
    }

    pub(crate) fn coverage(&self, tree: &Snapshot) -> Result<Measured, CheckError> {
        let before = self.verifier.suite().coverage();
        let has_no_test = self.verifier.suite().tests.passed() == 0
            && tree.paths().all(|path| self.verifier.base.get(path).is_some());
        if before.is_err()
            || has_no_test
            || self.with_warm(|warm| warm.has_lines_of_base(tree))? == Some(true)
        {
            return Ok(before.clone());
        }
        let judged = self.cold.judge(tree, Depth::Tests, "Measuring coverage")?;
        Ok(judged.coverage.unwrap_or_else(|| Err("it was not measured".to_owned())))
    }

    /// Whether that changed the resulting tree.
    fn finish_patches(&self, sifted: &mut Sifted) -> bool {
        let Some(finish) = self.finish else { return false };
        let (start, unfinished) = (self.ground.sources(), sifted.tree.clone());
        sifted.reroute(start, finish.finish(&sifted.steps(start)));
        sifted.tree != unfinished
    }

    fn finished(&self, tree: &Snapshot) -> Snapshot {
        let finished = self.finish.and_then(|it| it.finish(std::slice::from_ref(tree)).pop());
        finished.unwrap_or_else(|| tree.clone())
    }

    fn full_command(&self) -> String {
        self.verifier.suite().full.command_line()
    }

    fn with_remedy(&self, cause: CheckError) -> CheckError {
        let CheckError::FailsUnpatched(reason) = cause else { return cause };
        CheckError::FailsUnpatched(format!(
            "{reason}\nRepair `{}`, or choose other goals with `build.validate` in burnish.toml.",
            self.full_command()
        ))
    }

    fn with_warm<T>(
        &self,
        work: impl FnOnce(&mut Warm) -> Result<T, Trouble>,
    ) -> Result<Option<T>, CheckError> {
        if !self.uses_worker {
            return Ok(None);
        }
        self.verifier.with_warm(|warm| {
            warm.stand_on(self.ground.sources())?;
            work(warm)
        })
    }

    /// `doing` is shown as progress.
    fn test(
        &self,
        tree: &Snapshot,
        doing: Option<&str>,
        deadline: Option<Instant>,
    ) -> Result<Verdict, CheckError> {
        self.test_as(tree, Snapshot::clone, doing, deadline)
    }

    /// The build tool, whose tests may come after a format check, is shown `for_build` of `tree`.
    fn test_as(
        &self,
        tree: &Snapshot,
        for_build: impl FnOnce(&Snapshot) -> Snapshot,
        doing: Option<&str>,
        deadline: Option<Instant>,
    ) -> Result<Verdict, CheckError> {
        let in_worker = self.with_warm(|warm| {
            let step = doing.map(|doing| Step::start("verify", doing));
            let verdict = self.test_in(warm, tree, deadline)?;
            step.into_iter().for_each(|step| step.finish(verdict.reason().unwrap_or("Passed")));
            let is_final = verdict != Verdict::Pass || warm.unreproduced().is_empty();
            Ok(is_final.then_some(verdict))
        })?;
        let refusal = match in_worker {
            Some(Some(verdict)) => return Ok(verdict),
            Some(None) => None,
            None => {
                api_guard::by_sources(&self.verifier.api, self.ground.sources(), tree, is_test_path)
            }
        };
        match refusal {
            Some(reason) => Ok(Verdict::Fail(reason)),
            None => Ok(self
                .cold
                .judge(&for_build(tree), Depth::Tests, "Running the tests with the build tool")?
                .verdict),
        }
    }

    fn test_in(
        &self,
        warm: &mut Warm,
        tree: &Snapshot,
        deadline: Option<Instant>,
    ) -> Result<Verdict, Trouble> {
        let outputs = match self.start_output(warm)? {
            Ok(start) => warm.compile(tree)?.map(|output| (start, output)),
            Err(error) => Err(error),
        };
        let (start, output) = match outputs {
            Ok(outputs) => outputs,
            Err(error) => return Ok(Verdict::Fail(format!("It doesn't compile: {error}"))),
        };
        if let Some(reason) = api_guard::by_classes(&self.verifier.api, &start, &output) {
            return Ok(Verdict::Fail(reason));
        }
        Ok(match warm.test(tree, &output, deadline)? {
            Ok(runs) => {
                self.passed.replace(Some((tree.clone(), runs)));
                Verdict::Pass
            }
            Err(reason) => Verdict::Fail(reason),
        })
    }

    fn start_output(&self, warm: &mut Warm) -> Result<Result<Arc<Output>, String>, Trouble> {
        if let Some(known) = self.start_output.borrow().clone() {
            return Ok(Ok(known));
        }
        let output = warm.compile(self.ground.sources())?;
        self.start_output.replace(output.clone().ok());
        Ok(output)
    }
}

fn is_test_path(path: &str) -> bool {
    path.starts_with("src/test/") || path.contains("/src/test/")
}

struct AtDepth<'a> {
    trial: &'a Trial<'a>,
    depth: Depth,
    deadline: Option<Instant>,
}

impl Check for AtDepth<'_> {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        CheckError::unless_before(self.deadline)?;
        let doing = match findings.iter().map(|finding| finding.sites.len()).sum() {
            0 => "Trying with no patch".to_owned(),
            sites => {
                format!("Trying {} at {}", count(findings.len(), "patch"), count(sites, "place"))
            }
        };
        let (trial, deadline) = (self.trial, self.deadline);
        if self.depth == Depth::Tests {
            return trial.test_as(tree, |tree| trial.finished(tree), Some(&doing), deadline);
        }
        // The full build's goals may run no test, and have no API guard.
        let tree = &trial.finished(tree);
        match trial.test(tree, Some(&doing), deadline)? {
            Verdict::Pass => Ok(trial.cold.judge(tree, self.depth, &doing)?.verdict),
            failed => Ok(failed),
        }
    }
}
