//! Proposes a rule's fix for one finding, wherever other patches have moved its code.

use super::anchor::Anchor;
use super::catalogue::{self, Declined, Fix};
use crate::finding::{Finding, Patch, Proposal, Proposer, Site, Snapshot};
use crate::java::syntax::Kind;
use crate::java::{Source, Unit};

const NO_FIX: Declined = Declined("Burnish has no automatic fix for this rule.");
const MOVED: Declined = Declined("Another patch changed this code. Scan again.");

/// `None` if the finding has no fix that is sure to be right. `scanned` is where it was found.
pub(crate) fn fixer(scanned: &Snapshot, finding: &Finding) -> Option<Box<dyn Proposer>> {
    Some(Box::new(Fixer::new(scanned, finding).ok()?))
}

/// Why nothing was proposed for a finding, in one sentence.
pub(crate) fn why_unfixed(scanned: &Snapshot, finding: &Finding) -> &'static str {
    Fixer::new(scanned, finding).err().unwrap_or(MOVED).0
}

struct Fixer {
    finding: Finding,
    site: Site,
    anchor: Anchor,
    fix: Fix,
}

impl Fixer {
    fn new(scanned: &Snapshot, finding: &Finding) -> Result<Self, Declined> {
        let rule = catalogue::named(&finding.rule).ok_or(NO_FIX)?;
        let fix = rule.fix.ok_or(NO_FIX)?;
        let site = finding.sites.first().ok_or(MOVED)?;
        let source = parse(scanned, site)?;
        let anchor = source
            .root()
            .descendants()
            .filter(|node| !node.is(Kind::Token) && source.line_of(node.start()) == site.line)
            .map(|node| Anchor::of(rule.name, node))
            .find(|anchor| anchor.places(&site.path, &source).any(|at| at.1 == site.fingerprint))
            .ok_or(MOVED)?;
        if Unit::new(source).is_generated_at(&site.path) {
            return Err(Declined("A tool wrote this file, and would undo the patch."));
        }
        let fixer = Self { finding: finding.clone(), site: site.clone(), anchor, fix };
        fixer.derive(scanned)?;
        Ok(fixer)
    }

    fn derive(&self, tree: &Snapshot) -> Result<Proposal, Declined> {
        let source = parse(tree, &self.site)?;
        let mut places = self.anchor.places(&self.site.path, &source);
        let (node, _) = places.find(|at| at.1 == self.site.fingerprint).ok_or(MOVED)?;
        let bytes = source
            .edited(&(self.fix)(&source, node)?)
            .ok_or(Declined("The fix can't be saved in this file's encoding."))?;
        let site = Site { line: source.line_of(node.start()), ..self.site.clone() };
        let finding = self.finding.only(&site);
        Ok(Proposal { finding, patch: Patch::from([(site.path, bytes)]) })
    }
}

impl Proposer for Fixer {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        self.derive(tree).ok().filter(|proposal| proposal.finding.sites.iter().all(wanted))
    }
}

fn parse(tree: &Snapshot, site: &Site) -> Result<Source, Declined> {
    Source::parse(tree.get(&site.path).ok_or(MOVED)?).map_err(|_| MOVED)
}
