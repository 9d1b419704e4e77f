//! Compiles all drafts at once, and again without the tests that the errors point at.

use std::time::Instant;

use super::candidate::{Candidate, Charge};
use super::{Fault, Lab};
use crate::jvm::{Extent, JvmError};

/// Javac stops after a phase with errors, so a class may have some in each.
const MOST_ROUNDS: usize = 8;

impl Lab {
    /// Afterwards the workbench's tree holds those that are still alive, pruned.
    pub(super) fn compile(
        &mut self,
        all: &mut [&mut Candidate],
        deadline: Option<Instant>,
    ) -> Result<(), JvmError> {
        let mut strikes = vec![0; all.len()];
        while all.iter().any(|it| it.is_alive()) {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                all.iter_mut().for_each(|it| it.run_out_of_time());
                break;
            }
            all.iter_mut().for_each(|it| it.prune());
            let errors = self.errors(all)?;
            let Some(first) = errors.first() else { break };
            let mut is_explained = false;
            for (candidate, strikes) in all.iter_mut().zip(&mut strikes) {
                let charges = charges(candidate, &errors);
                let Some(charge) = charges.first() else { continue };
                (is_explained, *strikes) = (true, *strikes + 1);
                if *strikes < MOST_ROUNDS {
                    candidate.charge(charges);
                } else {
                    let message = candidate.at(Some(charge.line), &charge.message);
                    candidate.reject_all(Fault::DoesNotCompile, message);
                }
            }
            if !is_explained {
                self.find_culprit(all)?.reject_all(Fault::DoesNotCompile, first.clone());
            }
        }
        Ok(())
    }

    fn errors(&mut self, all: &[&mut Candidate]) -> Result<Vec<String>, JvmError> {
        let patch = self.patch_with(all.iter().filter(|it| it.is_alive()).map(|it| &it.draft));
        Ok(self.workbench.compile_to(Extent::Affected, &patch)?.err().unwrap_or_default())
    }

    /// For an error elsewhere, as when a new class hides one that other tests import.
    fn find_culprit<'a>(
        &mut self,
        all: &'a mut [&mut Candidate],
    ) -> Result<&'a mut Candidate, JvmError> {
        let (mut good, mut bad) = (0, all.len());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if self.errors(&all[..middle])?.is_empty() { &mut good } else { &mut bad }) = middle;
        }
        let culprit = all.get_mut(good).filter(|it| it.is_alive()).map(|it| &mut **it);
        culprit.ok_or_else(|| JvmError::Failed("it no longer compiles the project".into()))
    }
}

fn charges(candidate: &Candidate, errors: &[String]) -> Vec<Charge> {
    let charge = |error: &String| {
        let rest = error.strip_prefix(&candidate.draft.place.path)?.strip_prefix(':')?;
        let (line, message) = rest.split_once(": ")?;
        let (line, message) = (line.parse().ok()?, message.to_owned());
        Some(Charge { line, fault: Fault::DoesNotCompile, message })
    };
    errors.iter().filter(|_| candidate.is_alive()).filter_map(charge).collect()
}
