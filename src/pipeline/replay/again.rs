//! A committed finding as a proposer.

use std::collections::BTreeSet;

use crate::finding::{Delta, Finding, Fingerprint, Patch, Proposal, Proposer, Site, Snapshot};
use crate::git::{GitError, Repo};
use crate::restructure::Workshop;
use crate::review::Item;
use crate::rules::Engine;
use crate::store::state::Place;

/// What can derive a finding with no model.
pub(super) struct Makers<'a> {
    pub engine: Engine,
    pub workshop: Workshop<'a>,
}

pub(super) struct Again<'a> {
    pub item: &'a Item,
    makers: &'a Makers<'a>,
    /// Of its own commit, and then of its revisions.
    deltas: Vec<Delta>,
    sites: Vec<Site>,
}

impl<'a> Again<'a> {
    pub(super) fn new(
        repo: &Repo,
        makers: &'a Makers<'a>,
        item: &'a Item,
        unwanted: &BTreeSet<Fingerprint>,
    ) -> Result<Self, GitError> {
        let deltas =
            item.commits.iter().map(|commit| repo.delta(*commit)).collect::<Result<_, _>>()?;
        let site = |(fingerprint, Place { path, line }): (&Fingerprint, &Place)| Site {
            path: path.clone(),
            line: *line,
            fingerprint: fingerprint.clone(),
            message: String::new(),
        };
        let mut sites: Vec<Site> =
            item.record.sites.iter().filter(|it| !unwanted.contains(it.0)).map(site).collect();
        sites.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        Ok(Self { item, makers, deltas, sites })
    }

    pub(super) fn is_behind(&self, finding: &Finding) -> bool {
        finding
            .sites
            .first()
            .is_some_and(|site| self.item.record.sites.contains_key(&site.fingerprint))
    }

    /// Only if its commit changes just the sites that are wanted now.
    fn carried(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let all = &self.item.record.sites;
        let is_whole = self.sites.len() == all.len() && self.sites.iter().all(wanted);
        let was_whole = self.item.note.sites >= all.values().collect::<BTreeSet<_>>().len();
        let own = self.deltas.first().filter(|_| is_whole && was_whole)?;
        let patch = own.onto(|path| tree.get(path).cloned())?;
        Some(Proposal { finding: self.item.note.finding_at(self.sites.clone())?, patch })
    }

    fn derived(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let (note, stage) = (&self.item.note, self.item.note.stage()?);
        let own: BTreeSet<_> = self.sites.iter().map(|site| &site.fingerprint).collect();
        let is_own = |site: &Site| own.contains(&site.fingerprint) && wanted(site);
        if !stage.restructures() {
            return self
                .makers
                .engine
                .proposer_of(note.rule.split_once('/')?.1)?
                .propose(tree, &is_own);
        }
        let room = |other| usize::from(other == stage && note.is_by_the_engine());
        self.makers.workshop.drafts(tree, &room, &is_own).first()?.propose(tree, &is_own)
    }
}

impl Proposer for Again<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let mut proposal = self.carried(tree, wanted).or_else(|| self.derived(tree, wanted))?;
        for revision in self.deltas.iter().skip(1) {
            let read = |path: &str| proposal.patch.get(path).or(tree.get(path)).cloned();
            let revised: Patch = revision.onto(read)?;
            proposal.patch.extend(revised);
        }
        proposal.patch.retain(|path, bytes| tree.get(path) != Some(bytes));
        Some(proposal).filter(|it| !it.patch.is_empty())
    }

    fn was_tried(&self) -> bool {
        true
    }
}
