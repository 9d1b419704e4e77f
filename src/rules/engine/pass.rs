//! One rule over a tree, once: a finding for the pipeline.

use std::sync::Arc;

use rayon::prelude::*;

use super::draft::Draft;
use super::round::{Found, Round};
use super::{Shared, finding, in_pool};
use crate::finding::{Patch, Proposal, Proposer, Site, Snapshot};
use crate::rules::Rule;

pub(super) struct Pass {
    pub rule: &'static Rule,
    pub shared: Arc<Shared>,
}

impl Proposer for Pass {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        self.rewrite(tree, &|_| true, &|found| found.retain(|it| wanted(&it.site)))
    }
}

impl Pass {
    /// `choose` is given the changes of each file `within` reach, and leaves those to apply.
    pub(super) fn rewrite(
        &self,
        tree: &Snapshot,
        within: &dyn Fn(&str) -> bool,
        choose: &dyn Fn(&mut Vec<Found>),
    ) -> Option<Proposal> {
        let project = self.shared.project_of(tree);
        let round = Round::new(&self.shared, &project, std::iter::once(self.rule));
        let homes = round.homes(within);
        let mut found: Vec<_> =
            in_pool(|| homes.into_par_iter().map(|home| (home, round.find(home))).collect());
        found.retain_mut(|(_, changes)| {
            choose(changes);
            !changes.is_empty()
        });
        let rewrite = |(home, changes)| {
            let mut draft = Draft::new(&round, home);
            let applied = draft.apply(changes);
            draft.drop_orphaned_imports();
            (applied, self.shared.cache.keep(draft.home()))
        };
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for (applied, bytes) in in_pool(|| found.into_par_iter().map(rewrite).collect::<Vec<_>>()) {
            patch.extend(applied.first().map(|it| (it.site.path.clone(), bytes)));
            sites.extend(applied.into_iter().map(|it| it.site));
        }
        Some(Proposal { finding: finding(self.rule, sites)?, patch })
    }
}
