//! The rules that are checked. Tests put faulty ones in the engine's place.

use std::collections::BTreeSet;

use crate::finding::{Finding, Patch, Proposal, Proposer, Site, Snapshot, Unread};
use crate::rules::Engine;

pub(super) trait Fixer {
    /// What `burnish fix` does to the files `within` reach.
    fn fix(&self, tree: &Snapshot, within: &dyn Fn(&str) -> bool) -> (Vec<Finding>, Patch);

    fn rules(&self) -> Vec<&dyn Proposer>;

    fn unread(&self, tree: &Snapshot) -> Vec<Unread>;
}

impl Fixer for Engine {
    fn fix(&self, tree: &Snapshot, within: &dyn Fn(&str) -> bool) -> (Vec<Finding>, Patch) {
        let settled = self.settle(tree, within);
        (settled.findings, settled.patch)
    }

    fn rules(&self) -> Vec<&dyn Proposer> {
        self.proposers()
    }

    fn unread(&self, tree: &Snapshot) -> Vec<Unread> {
        Engine::unread(self, tree)
    }
}

/// What one rule does to the base when no other has run.
pub(super) struct Alone<'a> {
    pub rule: String,
    pub sites: Vec<Site>,
    pub patch: Patch,
    proposer: &'a dyn Proposer,
    base: &'a Snapshot,
}

impl<'a> Alone<'a> {
    /// Of each rule that has something to do in `files`.
    pub(super) fn all(
        fixer: &'a dyn Fixer,
        base: &'a Snapshot,
        files: &BTreeSet<&str>,
    ) -> Vec<Self> {
        let rules = fixer.rules().into_iter().filter(|_| !files.is_empty());
        let all = rules.filter_map(|proposer| {
            let Proposal { finding, patch } =
                proposer.propose(base, &|site| files.contains(site.path.as_str()))?;
            Some(Self { rule: finding.rule, sites: finding.sites, patch, proposer, base })
        });
        all.collect()
    }

    pub(super) fn sites_in(&self, path: &str) -> Vec<&Site> {
        self.sites.iter().filter(|site| site.path == path).collect()
    }

    /// The patch for some of its sites.
    pub(super) fn only(&self, sites: &[&Site]) -> Patch {
        let wanted: BTreeSet<_> = sites.iter().map(|it| (&it.path, &it.fingerprint)).collect();
        let is_wanted = |site: &Site| wanted.contains(&(&site.path, &site.fingerprint));
        let proposal = (!sites.is_empty()).then(|| self.proposer.propose(self.base, &is_wanted));
        proposal.flatten().map(|it| it.patch).unwrap_or_default()
    }
}
