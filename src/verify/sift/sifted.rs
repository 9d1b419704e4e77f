//! What sifting leaves: the patches that passed, in order, and the findings that did not.

use crate::finding::{Finding, Outcome, Patch, Proof, Proposal, Site, Snapshot, Stage, Status};
use crate::verify::Grade;

/// A patch that passed, on top of those accepted before it. Only `verify` can make one.
#[derive(Debug, Clone)]
pub(crate) struct Verified {
    proposal: Proposal,
    grade: Grade,
    ordinary_inputs: usize,
}

impl Verified {
    pub(crate) fn finding(&self) -> &Finding {
        &self.proposal.finding
    }

    pub(crate) fn patch(&self) -> &Patch {
        &self.proposal.patch
    }

    pub(crate) fn proof(&self) -> Proof {
        self.grade.proof()
    }

    pub(crate) fn grade(&self) -> &Grade {
        &self.grade
    }

    /// On so many plain inputs, a fix was seen to give the results that the old code gave.
    pub(crate) fn ordinary_inputs(&self) -> usize {
        self.ordinary_inputs
    }

    pub(in crate::verify) fn set_ordinary_inputs(&mut self, inputs: usize) {
        self.ordinary_inputs = inputs;
    }

    pub(in crate::verify) fn new(proposal: Proposal, grade: Grade) -> Self {
        Self { proposal, grade, ordinary_inputs: 0 }
    }

    pub(in crate::verify) fn set_grade(&mut self, grade: Grade) {
        self.grade = grade;
    }
}

/// Every site's line refers to the starting tree.
#[derive(Debug, Default)]
pub(crate) struct Sifted {
    /// In the order in which their patches apply.
    pub accepted: Vec<Verified>,
    /// Rejected or skipped, each with its reason.
    pub dropped: Vec<Outcome>,
    /// The starting tree with the accepted patches.
    pub tree: Snapshot,
    pub out_of_time: bool,
}

impl Sifted {
    /// The tree after each accepted patch.
    pub(in crate::verify) fn steps(&self, start: &Snapshot) -> Vec<Snapshot> {
        let mut tree = start.clone();
        let step = |verified: &Verified| {
            tree.apply(verified.patch());
            tree.clone()
        };
        self.accepted.iter().map(step).collect()
    }

    /// Makes the patches lead to `steps` instead, which must then be judged again.
    pub(in crate::verify) fn reroute(&mut self, start: &Snapshot, steps: Vec<Snapshot>) {
        self.tree = start.clone();
        for (mut verified, step) in std::mem::take(&mut self.accepted).into_iter().zip(steps) {
            let Proposal { finding, patch } = &mut verified.proposal;
            let rerouted = step.changes_since(&self.tree);
            let is_void = |site: &mut Site| {
                patch.contains_key(&site.path) && !rerouted.contains_key(&site.path)
            };
            let sites: Vec<Site> = finding.sites.extract_if(.., is_void).collect();
            // Formatting that went into earlier patches has been done, and not dropped.
            if !sites.is_empty() && finding.stage != Stage::Format {
                let reason = "Once the file is formatted, it makes no difference.";
                let void = Finding { sites, ..finding.clone() };
                self.dropped.push(Outcome::not_applied(void, Status::Skipped, reason));
            }
            if !finding.sites.is_empty() {
                (*patch, self.tree) = (rerouted, step);
                self.accepted.push(verified);
            }
        }
    }
}
