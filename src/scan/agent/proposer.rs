//! Proposes a model's edits again on any tree, without the model.

use super::tools::Offer;
use crate::finding::{Finding, Proposal, Proposer, Site, Snapshot};
use crate::java::in_pool;
use crate::model::edits::{self, Replacement};

pub(in crate::scan) struct Written<'a> {
    scanned: &'a Snapshot,
    finding: Finding,
    edits: Vec<Replacement>,
    /// Of the scanned tree.
    pub diff: String,
}

impl<'a> Written<'a> {
    pub(super) fn new(
        scanned: &'a Snapshot,
        mut finding: Finding,
        model: &str,
        offer: &Offer,
    ) -> Self {
        let caution = format!("A model (`{model}`) wrote this patch. Read it before you merge it.");
        finding.cautions.insert(0, caution);
        let diff = edits::diff(scanned, &offer.patch);
        Self { scanned, finding, edits: offer.edits.clone(), diff }
    }
}

impl Proposer for Written<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let site = self.finding.sites.first().filter(|site| wanted(site))?;
        let (patch, _) = in_pool(|| edits::apply(tree, &self.edits)).ok()?;
        let line = self.scanned.lines_in(tree).of(site);
        let finding = self.finding.only(&Site { line, ..site.clone() });
        (!patch.is_empty()).then_some(Proposal { finding, patch })
    }
}
