//! A behaviour change at one site, which a reviewer decides on by itself.

use super::Engine;
use super::pass::Pass;
use crate::finding::{Effect, Finding, Proposal, Proposer, Site, Snapshot};

pub(crate) struct Single<'a> {
    pass: &'a Pass,
    /// The tree in which `finding` was found.
    start: &'a Snapshot,
    /// With its one site.
    pub finding: Finding,
}

impl Engine {
    /// One for each `wanted` site in `tree`. The rules take turns, so that a limit on their number
    /// doesn't go to one rule alone.
    pub(crate) fn behaviour_changes<'a>(
        &'a self,
        tree: &'a Snapshot,
        wanted: &dyn Fn(&Site) -> bool,
    ) -> Vec<Single<'a>> {
        let mut all = Vec::new();
        for pass in self.passes.iter().filter(|pass| pass.rule.effect == Effect::ChangesBehaviour) {
            let Some(Proposal { finding, .. }) = pass.propose(tree, wanted) else { continue };
            let single = |site| Single { pass, start: tree, finding: finding.only(site) };
            all.extend(finding.sites.iter().map(single).enumerate());
        }
        all.sort_by_key(|(turn, _)| *turn);
        all.into_iter().map(|(_, single)| single).collect()
    }
}

impl Proposer for Single<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let own = self.finding.sites.first().filter(|site| wanted(site))?;
        // An earlier patch may have reworded the site, or fixed its twin and so passed on that
        // one's fingerprint. Its line still tells.
        let lines = tree.lines_in(self.start);
        let is_on_line = |site: &Site| lines.of(site) == own.line;
        self.pass.rewrite(tree, &|path| path == own.path, &|found| {
            found.retain(|it| is_on_line(&it.site));
            found.sort_by_key(|it| it.site.fingerprint != own.fingerprint);
            found.truncate(1);
            found.iter_mut().for_each(|it| it.site.fingerprint = own.fingerprint.clone());
        })
    }
}
