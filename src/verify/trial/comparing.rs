//! Compares old and new code, for the patches that need the proof `compared`, and for fixes.

use std::time::{Duration, Instant};

use super::Trial;
use crate::finding::{Finding, Outcome, Patch, Proof, Snapshot, Status};
use crate::jvm::explorer::compare::Inputs;
use crate::verify::{CheckError, Comparison, Grade, Sifted};

/// For all fixes together. The gravest come first.
const TIME_FOR_FIXES: Duration = Duration::from_mins(2);

/// The inputs, and the patches that lead to the old and the new tree.
pub(super) type Key = (Inputs, [Patch; 2]);

impl Trial<'_> {
    /// It runs no test, and remembers its answers.
    pub(crate) fn compare(&self, old: &Snapshot, new: &Snapshot) -> Result<Comparison, CheckError> {
        self.compare_on(Inputs::Any, old, new)
    }

    /// On how many ordinary inputs a fix gives the same results, or why it is rejected.
    pub(in crate::verify) fn keeps_ordinary_results(
        &self,
        finding: &Finding,
        [old, new]: [&Snapshot; 2],
    ) -> Result<Result<usize, String>, CheckError> {
        let should = finding.flaw.as_ref().is_some_and(|flaw| flaw.keeps_results);
        if !should || self.spent_on_fixes.get() > TIME_FOR_FIXES {
            let known = self.remembered(&self.key(Inputs::Ordinary, old, new));
            return Ok(known.map_or(Ok(0), agreeing_inputs));
        }
        let started = Instant::now();
        let comparison = self.compare_on(Inputs::Ordinary, old, new)?;
        self.spent_on_fixes.update(|spent| spent + started.elapsed());
        Ok(agreeing_inputs(comparison))
    }

    /// A fix is known by the files that it changes, so that dropping another doesn't cost it again.
    fn key(&self, inputs: Inputs, old: &Snapshot, new: &Snapshot) -> Key {
        match inputs {
            Inputs::Any => (inputs, [old, new].map(|it| it.changes_since(self.ground.sources()))),
            Inputs::Ordinary => (inputs, [old.changes_since(new), new.changes_since(old)]),
        }
    }

    fn remembered(&self, key: &Key) -> Option<Comparison> {
        self.compared.borrow().iter().find(|(it, _)| it == key).map(|(_, known)| known.clone())
    }

    fn compare_on(
        &self,
        inputs: Inputs,
        old: &Snapshot,
        new: &Snapshot,
    ) -> Result<Comparison, CheckError> {
        let key = self.key(inputs, old, new);
        if let Some(known) = self.remembered(&key) {
            return Ok(known);
        }
        let comparison =
            self.with_warm(|warm| warm.compare(old, new, inputs))?.unwrap_or_else(|| {
                Comparison::Incomplete("Only the warm JVM can compare old and new code.".to_owned())
            });
        self.compared.borrow_mut().push((key, comparison.clone()));
        Ok(comparison)
    }

    /// The grade of a step that needs the proof `least`, or why it is rejected.
    pub(super) fn raised(
        &self,
        grade: Grade,
        least: Proof,
        [old, new]: [&Snapshot; 2],
    ) -> Result<Result<Grade, String>, CheckError> {
        if least != Proof::Compared || grade == Grade::Identical {
            return Ok(Ok(grade));
        }
        Ok(grade.after(self.compare(old, new)?))
    }

    /// Raises the accepted patches' grades, and gives those that change behaviour.
    pub(super) fn compare_accepted(&self, sifted: &mut Sifted) -> Result<Vec<Outcome>, CheckError> {
        let mut old = self.ground.sources().clone();
        let steps = sifted.steps(&old);
        let mut rejected = Vec::new();
        for (verified, new) in sifted.accepted.iter_mut().zip(steps) {
            let least = self.least_proof(verified.finding());
            let grade = self.raised(verified.grade().clone(), least, [&old, &new])?;
            let inputs = self.keeps_ordinary_results(verified.finding(), [&old, &new])?;
            match grade.and_then(|grade| Ok((grade, inputs?))) {
                Ok((grade, inputs)) => {
                    verified.set_grade(grade);
                    verified.set_ordinary_inputs(inputs);
                }
                Err(reason) => {
                    let finding = verified.finding().clone();
                    rejected.push(Outcome::not_applied(finding, Status::Rejected, reason));
                }
            }
            old = new;
        }
        Ok(rejected)
    }
}

fn agreeing_inputs(comparison: Comparison) -> Result<usize, String> {
    match comparison {
        Comparison::Agree { inputs } => Ok(inputs),
        Comparison::Differ(reason) => Err(reason),
        Comparison::Incomplete(_) => Ok(0),
    }
}
