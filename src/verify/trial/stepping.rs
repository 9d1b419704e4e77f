//! First opinions from the warm worker, for stages whose next patch builds on the last. They prove
//! nothing: only `prove` does.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Instant;

use super::Trial;
use super::demands::too_weak;
use crate::finding::{Finding, Proposal, Proposer, Site, Snapshot, Stage};
use crate::jvm::facts::Reach;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::verify::{Check, CheckError, Sifted, Verdict, sift};

const NO_WORKER: &str =
    "Only the warm JVM can give a restructuring its proof, and it can't build the project.";

pub(crate) enum Tried {
    Proven,
    /// It passed, but has less proof than it needs.
    Unproven(String),
    Failed(String),
}

impl Trial<'_> {
    /// Applies to `start` the patches that pass in the worker, and all of them if there is none.
    pub(crate) fn rehearse(
        &self,
        start: &Snapshot,
        proposers: &[&dyn Proposer],
        wanted: &dyn Fn(&Site) -> bool,
        deadline: Option<Instant>,
    ) -> Result<Sifted, CheckError> {
        sift(start, proposers, wanted, &mut InWorker { trial: self, deadline })
    }

    pub(crate) fn why_no_first_opinion(&self) -> Result<Option<&'static str>, CheckError> {
        Ok(self.with_warm(|_| Ok(()))?.is_none().then_some(NO_WORKER))
    }

    /// `proposal` was derived from `tree`.
    pub(crate) fn try_step(
        &self,
        proposal: &Proposal,
        tree: &Snapshot,
        deadline: Option<Instant>,
    ) -> Result<Tried, CheckError> {
        CheckError::unless_before(deadline)?;
        let [old, new] = self.smallest_trees(proposal, tree)?;
        match self.with_warm(|warm| self.test_in(warm, &new, deadline))? {
            None => return Ok(Tried::Unproven(NO_WORKER.to_owned())),
            Some(Verdict::Fail(reason)) => return Ok(Tried::Failed(reason)),
            Some(Verdict::Pass) => {}
        }
        if proposal.finding.stage == Stage::Javadoc
            && let Some(problem) = self.new_doc_problem(&old, &new)?
        {
            return Ok(Tried::Failed(problem));
        }
        let least = self.least_proof(&proposal.finding);
        let grade = self.grades(&[self.start().clone(), old.clone(), new.clone()], deadline)?.pop();
        Ok(match grade.map(|grade| self.raised(grade, least, [&old, &new])).transpose()? {
            Some(Err(difference)) => Tried::Failed(difference),
            Some(Ok(grade)) if grade.proof().is_at_least(least) => Tried::Proven,
            grade => Tried::Unproven(too_weak(grade.and_then(Result::ok).as_ref(), least)),
        })
    }

    /// Before and after the patch. Where they can, they leave out what earlier patches did to other
    /// files, whose tests would otherwise run again for every step.
    fn smallest_trees(
        &self,
        proposal: &Proposal,
        tree: &Snapshot,
    ) -> Result<[Snapshot; 2], CheckError> {
        let patched = |mut tree: Snapshot| {
            tree.apply(&proposal.patch);
            tree
        };
        let mut earlier = tree.changes_since(self.start());
        earlier.retain(|path, _| proposal.patch.contains_key(path));
        let mut alone = self.start().clone();
        alone.apply(&earlier);
        let stands_alone =
            alone == *tree || (self.compiles(&alone)? && self.compiles(&patched(alone.clone()))?);
        let old = if stands_alone { alone } else { tree.clone() };
        Ok([old.clone(), patched(old)])
    }

    /// The passing test classes that run some line of each of `places` in the ground, or why that
    /// is unknown. Classes that share a Spring context count as one.
    pub(crate) fn tests_that_run(
        &self,
        places: &[(&str, Range<usize>)],
        deadline: Option<Instant>,
    ) -> Result<Result<BTreeSet<String>, String>, CheckError> {
        CheckError::unless_before(deadline)?;
        let found = self.with_warm(|warm| {
            warm.ensure_map(deadline)?;
            let lines = self.start().lines_in(&warm.footing.tree);
            let mapped = places.iter().map(|(path, range)| {
                (*path, lines.at(path, range.start)..=lines.at(path, range.end.saturating_sub(1)))
            });
            let places: Vec<_> = mapped.collect();
            let runs_all = |reach: &Reach| {
                places.iter().all(|(path, range)| {
                    reach
                        .lines
                        .get(*path)
                        .is_some_and(|ran| ran.iter().any(|it| range.contains(it)))
                })
            };
            let units = warm.base_runs().filter(|(_, reach)| runs_all(reach));
            Ok(units.flat_map(|(unit, _)| unit.classes.iter().cloned()).collect())
        })?;
        Ok(found.ok_or_else(|| NO_WORKER.to_owned()))
    }
}

struct InWorker<'a> {
    trial: &'a Trial<'a>,
    deadline: Option<Instant>,
}

impl Check for InWorker<'_> {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        CheckError::unless_before(self.deadline)?;
        let doing = format!("Rehearsing {}", count(findings.len(), "patch"));
        let verdict = self.trial.with_warm(|warm| {
            let step = Step::start("verify", &doing);
            let verdict = self.trial.test_in(warm, tree, self.deadline)?;
            step.finish(verdict.reason().unwrap_or("Passed"));
            Ok(verdict)
        })?;
        Ok(verdict.unwrap_or(Verdict::Pass))
    }
}
