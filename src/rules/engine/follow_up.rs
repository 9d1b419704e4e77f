//! A rule's further turn, for the sites that other patches have brought about. Without it, the
//! next run would find them, though nobody had changed anything.

use std::collections::HashSet;

use super::Engine;
use super::pass::Pass;
use crate::finding::{Effect, Finding, Proposal, Proposer, Site, Snapshot};

/// Each turn may add a finding for each rule, and few chains of changes are longer.
const TURNS: usize = 3;

pub(crate) struct FollowUp<'a> {
    pass: &'a Pass,
    start: &'a Snapshot,
    /// The paths and lines of sites that must stay, under whatever fingerprint they have by now.
    barred: HashSet<(String, usize)>,
}

impl Engine {
    /// To come after [`Self::safe_proposers`]. `held_back` are the unwanted sites of `start`.
    pub(crate) fn follow_ups<'a>(
        &'a self,
        start: &'a Snapshot,
        held_back: &[Finding],
    ) -> Vec<FollowUp<'a>> {
        let safe = self.passes.iter().filter(|pass| pass.rule.effect == Effect::KeepsBehaviour);
        let follow_up = |pass: &'a Pass| {
            let sites =
                held_back.iter().filter(|it| it.rule == pass.rule.name).flat_map(|it| &it.sites);
            FollowUp {
                pass,
                start,
                barred: sites.map(|site| (site.path.clone(), site.line)).collect(),
            }
        };
        std::iter::repeat_n(safe, TURNS).flatten().map(follow_up).collect()
    }
}

impl Proposer for FollowUp<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let changed = tree.changes_since(self.start);
        let lines = tree.lines_in(self.start);
        let is_barred = |site: &Site| {
            !self.barred.is_empty() && self.barred.contains(&(site.path.clone(), lines.of(site)))
        };
        self.pass.rewrite(tree, &|path| changed.contains_key(path), &|found| {
            found.retain(|it| wanted(&it.site) && !is_barred(&it.site));
        })
    }
}
