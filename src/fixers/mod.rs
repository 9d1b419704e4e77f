//! The `fixers` stages: a repository's own commands, whose changes become findings.
//!
//! A command runs once, on the tree that the branch starts from. Its finding is then derived from
//! any tree by carrying each changed place over, wherever those lines are still the same.

mod command;
mod imports;
mod places;

pub(crate) use command::{Launch, run};
use places::Rewrite;

use crate::config;
use crate::finding::{Effect, Finding, Patch, Proposal, Proposer, Site, Snapshot, Stage};

/// What one command did.
pub(crate) struct Fixer<'a> {
    config: &'a config::Fixer,
    rewrites: Vec<Rewrite>,
    /// What it changed that can't be part of a finding, each in a line of plain text.
    pub left_out: Vec<String>,
}

impl Proposer for Fixer<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for rewrite in &self.rewrites {
            let current = tree.get(&rewrite.path);
            if let Some((taken, bytes)) = current.and_then(|it| rewrite.apply_to(it, &wanted)) {
                sites.extend(taken);
                patch.insert(rewrite.path.clone(), bytes);
            }
        }
        (!sites.is_empty()).then(|| Proposal { finding: self.finding(sites), patch })
    }
}

impl Fixer<'_> {
    fn finding(&self, sites: Vec<Site>) -> Finding {
        let config::Fixer { name, title, changes_behaviour, .. } = self.config;
        Finding {
            stage: Stage::Fixers,
            cautions: Vec::new(),
            flaw: None,
            rework: None,
            rule: name.clone(),
            title: title.as_deref().map_or_else(|| format!("Apply {name}"), |it| it.trim().into()),
            why: format!(
                "The repository's own fixer `{name}`, from `{}`, wrote this. Burnish only checked it.",
                config::FILE_NAME
            ),
            effect: if *changes_behaviour {
                Effect::ChangesBehaviour
            } else {
                Effect::KeepsBehaviour
            },
            sites,
        }
    }
}

#[cfg(test)]
mod tests;
