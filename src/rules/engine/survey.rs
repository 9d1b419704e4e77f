//! Lists what the rules find, without rewriting anything.

use rayon::prelude::*;

use super::round::Round;
use super::{Engine, in_pool};
use crate::finding::{Finding, Snapshot};

impl Engine {
    /// One finding for each rule with a site in the files `within` reach, as they are now.
    /// [`Self::settle`] does nothing just if this finds nothing. It may do more than is listed
    /// here, since one change can make room for another, or less, where one removes another's site.
    pub(crate) fn survey(&self, tree: &Snapshot, within: &dyn Fn(&str) -> bool) -> Vec<Finding> {
        let project = self.shared.project_of(tree);
        let round = Round::new(&self.shared, &project, self.passes.iter().map(|pass| pass.rule));
        let homes = round.homes(within).into_par_iter().with_max_len(1);
        let found = homes.flat_map_iter(|home| round.find(home)).map(|it| (it.rule.name, it.site));
        self.findings(in_pool(|| found.collect::<Vec<_>>()))
    }
}
