//! Withholds patches that pass, but lack the proof that they need or cost coverage.

use std::collections::BTreeSet;
use std::time::Instant;

use super::Trial;
use crate::finding::{Finding, Outcome, Proof, Proposer, Site, Snapshot, Status};
use crate::toolchain::jacoco::Coverage;
use crate::verify::{CheckError, Grade, Sifted, Verified};

/// What a patch needs beyond a green build.
#[derive(Default, Clone, Copy)]
pub(crate) struct Demands<'a> {
    /// `None` if `compiled` is enough for all.
    pub least_proof: Option<&'a dyn Fn(&Finding) -> Proof>,
    pub keeps_coverage: bool,
}

type Shortfall = Option<(Status, String)>;

impl Trial<'_> {
    pub(super) fn least_proof(&self, finding: &Finding) -> Proof {
        self.demands.least_proof.map_or(Proof::Compiled, |least| least(finding))
    }

    /// Those of the `wanted` sites that fall short even with no other patch beside them.
    pub(super) fn short_sites(
        &self,
        proposer: &dyn Proposer,
        wanted: &dyn Fn(&Site) -> bool,
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, CheckError> {
        let start = self.ground.sources();
        let whole = self.demands.least_proof.and_then(|_| proposer.propose(start, wanted));
        let Some(finding) = whole.map(|proposal| proposal.finding) else { return Ok(Vec::new()) };
        let least = self.least_proof(&finding);
        let shortfall = |wanted: &dyn Fn(&Site) -> bool| -> Result<Shortfall, CheckError> {
            let Some(proposal) = proposer.propose(start, wanted) else { return Ok(None) };
            let mut tree = start.clone();
            tree.apply(&proposal.patch);
            Ok(match self.verdict_of_worker(&tree, least, deadline) {
                Ok(Some(Ok(grade))) if grade.proof().is_at_least(least) => None,
                Ok(Some(Ok(grade))) => Some((Status::Reported, too_weak(Some(&grade), least))),
                Ok(Some(Err(reason))) => Some((Status::Rejected, reason)),
                Ok(None) => Some((Status::Reported, too_weak(None, least))),
                Err(late @ CheckError::OutOfTime) => Some((Status::Skipped, late.to_string())),
                Err(cause) => return Err(cause),
            })
        };
        if least == Proof::Compiled || shortfall(wanted)?.is_none() {
            return Ok(Vec::new());
        }
        if let Ok(Some(Err(reason))) = self.verdict_of_worker(start, Proof::Compiled, deadline) {
            return Err(CheckError::FailsUnpatched(reason));
        }
        let mut outcomes: Vec<Outcome> = Vec::new();
        for site in &finding.sites {
            let Some((status, reason)) = shortfall(&|it| it.fingerprint == site.fingerprint)?
            else {
                continue;
            };
            let is_alike = |it: &&mut Outcome| it.status == status && status != Status::Rejected;
            match outcomes.iter_mut().find(is_alike) {
                Some(alike) => alike.finding.sites.push(site.clone()),
                None => outcomes.push(Outcome::not_applied(finding.only(site), status, reason)),
            }
        }
        Ok(outcomes)
    }

    /// The accepted findings that must go after all.
    pub(super) fn short_findings(&self, sifted: &Sifted) -> Result<Vec<Outcome>, CheckError> {
        let withheld = |it: &Verified, reason: String| {
            Outcome::not_applied(it.finding().clone(), Status::Reported, reason)
        };
        let weak = sifted.accepted.iter().filter_map(|it| {
            let least = self.least_proof(it.finding());
            (!it.proof().is_at_least(least))
                .then(|| withheld(it, too_weak(Some(it.grade()), least)))
        });
        let weak: Vec<Outcome> = weak.collect();
        let suspects = || sifted.accepted.iter().filter(|it| it.proof() != Proof::Identical);
        if !weak.is_empty() || !self.demands.keeps_coverage || suspects().next().is_none() {
            return Ok(weak);
        }
        let (Ok(before), Ok(after)) =
            (self.verifier.suite().coverage(), &self.coverage(&sifted.tree)?)
        else {
            return Ok(weak);
        };
        let lost = lost_lines((before, &self.verifier.base), (after, &sifted.tree));
        let Some((path, line)) = lost.first().filter(|_| after.ratio() < before.ratio()) else {
            return Ok(weak);
        };
        let is_near = |it: &&Verified| lost.iter().any(|(path, _)| it.patch().contains_key(path));
        let blames_all = !suspects().any(|it| is_near(&it));
        let reason = format!("Coverage would fall: with it, no test runs {path}:{line} any more.");
        Ok(suspects()
            .filter(|it| blames_all || is_near(it))
            .map(|it| withheld(it, reason.clone()))
            .collect())
    }
}

pub(super) fn too_weak(grade: Option<&Grade>, least: Proof) -> String {
    let gap = grade.and_then(Grade::gap).map(|gap| format!(" {gap}")).unwrap_or_default();
    match grade.map_or(Proof::Compiled, Grade::proof) {
        Proof::Compiled => format!(
            "No test shows that it keeps behaviour, and it needs the proof `{}`.{gap} Add a test that runs it.",
            least.name()
        ),
        reached => {
            format!("It is `{}`, and needs the proof `{}`.{gap}", reached.name(), least.name())
        }
    }
}

/// The lines, as they were numbered before, that are unchanged and that tests no longer run. A
/// ratio alone would also fall when code that tests ran is made shorter.
fn lost_lines(
    before: (&Coverage, &Snapshot),
    after: (&Coverage, &Snapshot),
) -> Vec<(String, usize)> {
    let mut lost = Vec::new();
    for file in &after.0.files {
        let earlier = before.0.files.iter().find(|it| it.path == file.path);
        let Some(earlier) = earlier.filter(|_| !file.missed.is_empty()) else { continue };
        let covered: BTreeSet<usize> = earlier.covered.iter().copied().collect();
        let kept = after.1.kept_lines(before.1, &file.path);
        let missed = file.missed.iter().filter_map(|line| kept.get(line));
        lost.extend(
            missed.filter(|line| covered.contains(line)).map(|line| (file.path.clone(), *line)),
        );
    }
    lost
}
