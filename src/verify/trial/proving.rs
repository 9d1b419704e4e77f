//! Sifts patches by the tests, and again by the full build if that refuses what is left.

use std::collections::BTreeSet;
use std::time::Instant;

use super::Trial;
use crate::finding::{Finding, Outcome, Proposal, Proposer, Site, Snapshot, Status};
use crate::telemetry::text::count;
use crate::verify::check::Culprit;
use crate::verify::cold::Depth;
use crate::verify::{Check, CheckError, Grade, Sifted, Verdict, Verified, sift};

impl Trial<'_> {
    /// Keeps the patches that pass the tests, and with which the full build passes.
    /// After `deadline` no patch is tried, but those already proven are still validated.
    pub(crate) fn prove(
        &self,
        proposers: &[&dyn Proposer],
        wanted: &dyn Fn(&Site) -> bool,
        deadline: Option<Instant>,
    ) -> Result<Sifted, CheckError> {
        let mut withheld: Vec<Outcome> = Vec::new();
        for proposer in proposers.iter().filter(|it| !it.was_tried()) {
            // A rule may have several turns.
            let sites = withheld.iter().flat_map(|outcome| &outcome.finding.sites);
            let sites: BTreeSet<_> = sites.map(|site| site.fingerprint.clone()).collect();
            let is_open = |site: &Site| wanted(site) && !sites.contains(&site.fingerprint);
            withheld.extend(self.short_sites(*proposer, &is_open, deadline)?);
        }
        loop {
            let sites = withheld.iter().flat_map(|outcome| &outcome.finding.sites);
            let sites: BTreeSet<_> = sites.map(|site| &site.fingerprint).collect();
            let is_open = |site: &Site| wanted(site) && !sites.contains(&site.fingerprint);
            let mut sifted = self.prove_once(proposers, &is_open, deadline)?;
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
        deadline: Option<Instant>,
    ) -> Result<Sifted, CheckError> {
        let sift_at = |depth, wanted: &dyn Fn(&Site) -> bool| {
            sift(self.start(), proposers, wanted, &mut AtDepth { trial: self, depth, deadline })
        };
        let mut sifted = sift_at(Depth::Tests, wanted)?;
        let is_retouched = self.finish_patches(&mut sifted);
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

    /// Whether that changed the resulting tree.
    fn finish_patches(&self, sifted: &mut Sifted) -> bool {
        let Some(finish) = self.finish else { return false };
        let (start, unfinished) = (self.ground.sources(), sifted.tree.clone());
        sifted.reroute(start, finish.finish(&sifted.steps(start)));
        sifted.tree != unfinished
    }

    pub(super) fn finished(&self, tree: &Snapshot) -> Snapshot {
        let finished = self.finish.and_then(|it| it.finish(std::slice::from_ref(tree)).pop());
        finished.unwrap_or_else(|| tree.clone())
    }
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

    fn culprits(&self, tree: &Snapshot, proposals: &[Proposal], reason: &str) -> Vec<Culprit> {
        self.trial.failing_new_tests(tree, proposals, reason)
    }
}
