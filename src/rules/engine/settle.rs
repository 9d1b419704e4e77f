//! Applies the rules until none has anything left to do, since one rewrite can make room for
//! another.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::draft::{Draft, History};
use super::round::Round;
use super::{Engine, in_pool};
use crate::finding::{Finding, Patch, Site, Snapshot, Stage};
use crate::java::{Home, Project};
use crate::rules::Rule;

/// Rounds end by themselves, since no rule undoes another. This is for the pair that does.
const MAX_ROUNDS: usize = 100;
const MAX_SWEEPS: usize = 8;

pub(crate) struct Settled {
    /// One for each rule that applied, with lines as they were before any change.
    pub findings: Vec<Finding>,
    pub patch: Patch,
}

/// What has happened to one file.
#[derive(Default)]
struct Progress {
    history: History,
    /// For each round, the steps of the history before it, and its sites with their offsets.
    rounds: Vec<(usize, Vec<Applied>)>,
}

struct Applied {
    rule: &'static str,
    offset: usize,
    site: Site,
}

impl Engine {
    /// All that the rules change in the files `within` reach. Nothing is verified.
    pub(crate) fn settle(&self, tree: &Snapshot, within: &dyn Fn(&str) -> bool) -> Settled {
        let mut rules: Vec<&'static Rule> = self.passes.iter().map(|pass| pass.rule).collect();
        rules.sort_by_key(|rule| urgency(rule.stage));
        let original = self.shared.project_of(tree);
        let (mut project, mut current) = (Arc::clone(&original), tree.clone());
        let mut files: HashMap<Arc<str>, Progress> = HashMap::new();
        // A file's later rounds look only where it changed, and see the project as it was. So the
        // last sweep is one that finds nothing.
        for _ in 0..MAX_SWEEPS {
            let round = Round::new(&self.shared, &project, rules.iter().copied());
            let mut homes = round.homes(within);
            homes.sort_by_key(|home| std::cmp::Reverse(home.unit.source.text().len()));
            let sweep = || {
                homes
                    .into_iter()
                    .par_bridge()
                    .filter_map(|home| self.exhaust(&round, home))
                    .collect()
            };
            let changed: Vec<(Arc<str>, Arc<[u8]>, Progress)> = in_pool(sweep);
            if changed.is_empty() {
                break;
            }
            for (path, bytes, progress) in changed {
                current.apply(&Patch::from([(path.to_string(), bytes)]));
                files.entry(path).or_default().append(progress);
            }
            project = self.shared.project_of(&current);
        }
        Settled {
            findings: self.findings(original_sites(&original, files)),
            patch: current.changes_since(tree),
        }
    }

    fn exhaust(&self, round: &Round<'_>, home: &Home) -> Option<(Arc<str>, Arc<[u8]>, Progress)> {
        let (mut draft, mut rounds) = (Draft::new(round, home), Vec::new());
        // The rule for unused imports sees to those that other rules orphan, and reports them.
        let tidies = self
            .passes
            .iter()
            .any(|pass| pass.rule.name == crate::rules::clean_imports::unused_import::RULE.name);
        let mut stirred: Option<Vec<usize>> = None;
        for _ in 0..MAX_ROUNDS {
            let (steps, found) =
                (draft.history.steps(), round.find_near(draft.home(), stirred.as_deref()));
            let places = found
                .iter()
                .flat_map(|it| {
                    it.change.edits.iter().map(|edit| edit.range.start).chain([it.change.at.start])
                })
                .collect();
            let applied = if found.is_empty() { found } else { draft.apply(found) };
            if applied.is_empty() && (tidies || !draft.drop_orphaned_imports()) {
                break;
            }
            let applied = applied.into_iter().map(|it| Applied {
                rule: it.rule.name,
                offset: it.change.at.start,
                site: it.site,
            });
            rounds.push((steps, applied.collect()));
            stirred = Some(draft.history.follow(steps, places));
        }
        let bytes = (!rounds.is_empty()).then(|| self.shared.cache.keep(draft.home()))?;
        Some((Arc::clone(&home.path), bytes, Progress { history: draft.history, rounds }))
    }
}

/// By path, and then by where they stood before any change.
fn original_sites(
    original: &Project,
    mut files: HashMap<Arc<str>, Progress>,
) -> impl Iterator<Item = (&'static str, Site)> {
    original.homes().iter().flat_map(move |home| {
        let mut all = files.remove(&home.path).unwrap_or_default().at_original_offsets();
        all.sort_by_key(|applied| applied.offset);
        all.into_iter()
            .map(|it| (it.rule, Site { line: home.unit.source.line_of(it.offset), ..it.site }))
    })
}

impl Progress {
    fn append(&mut self, later: Self) {
        let earlier = self.history.steps();
        self.rounds.extend(later.rounds.into_iter().map(|(steps, sites)| (earlier + steps, sites)));
        self.history.append(later.history);
    }

    fn at_original_offsets(mut self) -> Vec<Applied> {
        for (steps, sites) in &mut self.rounds {
            let mut offsets: Vec<&mut usize> =
                sites.iter_mut().map(|applied| &mut applied.offset).collect();
            self.history.trace_back(*steps, &mut offsets);
        }
        self.rounds.into_iter().flat_map(|(_, sites)| sites).collect()
    }
}

/// Where two changes meet, the one that may remove the other's site goes first.
fn urgency(stage: Stage) -> (u8, Stage) {
    match stage {
        Stage::DeadCode => (0, stage),
        Stage::Naming => (2, stage),
        Stage::FinalKeywords => (3, stage),
        _ => (1, stage),
    }
}
