//! Compares old and new code, for the patches that need the proof `compared`.

use super::Trial;
use crate::finding::{Outcome, Proof, Snapshot, Status};
use crate::verify::{CheckError, Comparison, Grade, Sifted};

impl Trial<'_> {
    /// It runs no test, and remembers its answers.
    pub(crate) fn compare(&self, old: &Snapshot, new: &Snapshot) -> Result<Comparison, CheckError> {
        let key = [old, new].map(|tree| tree.changes_since(self.ground.sources()));
        if let Some((_, known)) = self.compared.borrow().iter().find(|(it, _)| *it == key) {
            return Ok(known.clone());
        }
        let comparison = self.with_warm(|warm| warm.compare(old, new))?.unwrap_or_else(|| {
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
            match self.raised(verified.grade().clone(), least, [&old, &new])? {
                Ok(grade) => verified.set_grade(grade),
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
