//! What proof is enough for code that Burnish didn't write.
//!
//! A fixer that may change behaviour needs a green build, and its comment carries a warning. One
//! that is said to keep behaviour gets no warning, so each place must be `identical` or `tested`.

use std::time::Instant;

use super::Fixer;
use crate::finding::{Outcome, Proof, Proposer, Site, Snapshot, Status};
use crate::verify::{CheckError, Trial};

const UNTESTED: &str = "No test shows that it keeps behaviour. Add one, or set the fixer's \
                        `changes_behaviour` to get it with a warning.";

impl Fixer<'_> {
    /// Withdraws those of the `wanted` places that fall short, and says why.
    pub(crate) fn hold_to_proof(
        &mut self,
        trial: &Trial<'_>,
        start: &Snapshot,
        wanted: &dyn Fn(&Site) -> bool,
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, CheckError> {
        let shortfall = |wanted: &dyn Fn(&Site) -> bool| {
            let Some(proposal) = self.propose(start, wanted) else { return Ok(None) };
            let mut tree = start.clone();
            tree.apply(&proposal.patch);
            Ok::<_, CheckError>(match trial.verdict_of_worker(&tree, deadline) {
                Ok(Some(Ok(grade))) if grade.proof() != Proof::Compiled => None,
                Ok(Some(Err(reason))) => Some((Status::Rejected, reason)),
                Ok(_) => Some((Status::Reported, UNTESTED.to_owned())),
                Err(late @ CheckError::OutOfTime) => Some((Status::Skipped, late.to_string())),
                Err(cause) => return Err(cause),
            })
        };
        if self.config.changes_behaviour || shortfall(wanted)?.is_none() {
            return Ok(Vec::new());
        }
        if let Ok(Some(Err(reason))) = trial.verdict_of_worker(start, deadline) {
            return Err(CheckError::FailsUnpatched(reason));
        }

        let mut outcomes: Vec<Outcome> = Vec::new();
        for site in self.rewrites.iter().flat_map(|it| it.sites()).filter(|site| wanted(site)) {
            let Some((status, reason)) = shortfall(&|it| it.fingerprint == site.fingerprint)?
            else {
                continue;
            };
            let is_alike = |it: &&mut Outcome| it.status == status && status != Status::Rejected;
            match outcomes.iter_mut().find(is_alike) {
                Some(alike) => alike.finding.sites.push(site.clone()),
                None => outcomes.push(Outcome::not_applied(
                    self.finding(vec![site.clone()]),
                    status,
                    reason,
                )),
            }
        }
        let sites = outcomes.iter().flat_map(|outcome| &outcome.finding.sites);
        self.unproven.extend(sites.map(|site| site.fingerprint.clone()));
        Ok(outcomes)
    }
}
