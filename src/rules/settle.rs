//! Applies the rules until none has anything left to do, since one rewrite can make room for
//! another.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Engine;
use super::pass::Pass;
use crate::finding::{Finding, Patch, Site, Snapshot};

/// Every rule shortens or sorts, so rounds end by themselves. This is for the rule that doesn't.
const MAX_ROUNDS: usize = 50;

pub(crate) struct Settled {
    /// One for each rule that applied, with lines as they were before any change.
    pub findings: Vec<Finding>,
    pub patch: Patch,
}

struct Progress {
    tree: Snapshot,
    /// By path, in the order in which they went.
    removed_lines: HashMap<String, Vec<Range<usize>>>,
}

impl Engine {
    /// All that the rules change in the files `within` reach. Nothing is verified.
    pub(crate) fn settle(&self, tree: &Snapshot, within: &dyn Fn(&str) -> bool) -> Settled {
        let mut progress = Progress { tree: tree.clone(), removed_lines: HashMap::new() };
        let mut sites = vec![Vec::new(); self.passes.len()];
        for _ in 0..MAX_ROUNDS {
            let mut is_settled = true;
            for (pass, sites) in self.passes.iter().zip(&mut sites) {
                let found = progress.exhaust(pass, within);
                is_settled &= found.is_empty();
                sites.extend(found);
            }
            if is_settled {
                break;
            }
        }
        let findings = self.passes.iter().zip(sites).filter_map(|(pass, mut sites)| {
            sites.sort_by(|a: &Site, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
            pass.finding(sites)
        });
        Settled { findings: findings.collect(), patch: progress.tree.changes_since(tree) }
    }
}

impl Progress {
    /// Runs `pass`, then again on the files that it changed.
    fn exhaust(&mut self, pass: &Pass, within: &dyn Fn(&str) -> bool) -> Vec<Site> {
        let mut sites = Vec::new();
        let mut rewrites = pass.run(&self.tree, within, &|_| true);
        for _ in 0..MAX_ROUNDS {
            if rewrites.is_empty() {
                break;
            }
            let changed: HashSet<String> = rewrites.iter().map(|done| done.path.clone()).collect();
            for rewrite in rewrites {
                let removed = self.removed_lines.entry(rewrite.path.clone()).or_default();
                let original =
                    |site: Site| Site { line: original_line(site.line, removed), ..site };
                sites.extend(rewrite.sites.into_iter().map(original));
                removed.extend(rewrite.removed_lines.into_iter().filter(|gone| !gone.is_empty()));
                self.tree.apply(&Patch::from([(rewrite.path, rewrite.bytes)]));
            }
            rewrites = pass.run(&self.tree, &|path| changed.contains(path), &|_| true);
        }
        sites
    }
}

fn original_line(line: usize, removed: &[Range<usize>]) -> usize {
    removed
        .iter()
        .rfold(line, |line, gone| if line >= gone.start { line + gone.len() } else { line })
}
