//! A file while it is being rewritten.

use std::ops::Range;
use std::sync::Arc;

use super::round::{Found, Round};
use super::{batch, imports};
use crate::java::{Edit, File, Home, Unit, layout};
use crate::rules::clean_imports::unused_import;

pub(super) struct Draft<'a> {
    round: &'a Round<'a>,
    start: &'a Home,
    revised: Option<Home>,
    pub history: History,
}

/// The edits so far: for each step, the ranges that were replaced and their new lengths.
#[derive(Default)]
pub(super) struct History(Vec<Vec<(Range<usize>, usize)>>);

impl History {
    pub(super) fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub(super) fn steps(&self) -> usize {
        self.0.len()
    }

    /// Where the offsets `places`, of the text after `steps` steps, lie now. In order.
    pub(super) fn follow(&self, steps: usize, mut places: Vec<usize>) -> Vec<usize> {
        places.sort_unstable();
        for step in self.0.iter().skip(steps) {
            let (mut edits, mut added, mut removed) = (step.iter().peekable(), 0, 0);
            for place in &mut places {
                while let Some((range, length)) = edits.next_if(|(range, _)| range.end < *place) {
                    (added, removed) = (added + length, removed + range.len());
                }
                *place = edits.peek().map_or(*place, |(range, _)| range.start.min(*place)) + added
                    - removed;
            }
        }
        places
    }

    /// Where offsets of the text after `steps` steps lay at the start. New text lay where it went in.
    pub(super) fn trace_back(&self, steps: usize, offsets: &mut [&mut usize]) {
        offsets.sort_by_key(|offset| **offset);
        for step in self.0.iter().take(steps).rev() {
            let (mut edits, mut added, mut removed) = (step.iter().peekable(), 0, 0);
            for offset in offsets.iter_mut() {
                while let Some((range, length)) = edits
                    .next_if(|(range, length)| range.start + added + length <= **offset + removed)
                {
                    (added, removed) = (added + length, removed + range.len());
                }
                let unshifted = **offset + removed - added;
                **offset = edits.peek().map_or(unshifted, |(range, _)| unshifted.min(range.start));
            }
        }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(round: &'a Round<'a>, start: &'a Home) -> Self {
        Self { round, start, revised: None, history: History::default() }
    }

    pub(super) fn home(&self) -> &Home {
        self.revised.as_ref().unwrap_or(self.start)
    }

    /// Applies as many of `found` as go together, and returns those. A rule whose edits would
    /// leave the file unreadable is left out.
    pub(super) fn apply(&mut self, found: Vec<Found>) -> Vec<Found> {
        let mut chosen = batch::compatible(&self.home().unit.source, found);
        let edits =
            |all: &[Found]| all.iter().flat_map(|it| it.change.edits.clone()).collect::<Vec<_>>();
        if !self.edit(edits(&chosen)) {
            let rules = chosen.chunk_by(|a, b| a.rule.name == b.rule.name);
            let broken: Vec<_> = rules
                .filter(|all| self.edited(edits(all)).is_none())
                .map(|all| all[0].rule.name)
                .collect();
            tracing::warn!(
                path = &*self.start.path,
                ?broken,
                "dropped a rewrite that can't be saved or parsed"
            );
            chosen.retain(|it| !broken.contains(&it.rule.name));
            if !self.edit(edits(&chosen)) {
                return Vec::new();
            }
        }
        for name in chosen.iter().flat_map(|it| &it.change.imports) {
            self.edit(self.home().unit.importing(name).into_iter().collect());
        }
        chosen
    }

    /// Takes along the imports that only the removed code was using. Returns whether there were any.
    pub(super) fn drop_orphaned_imports(&mut self) -> bool {
        let (shared, rule) = (self.round.shared, unused_import::RULE.name);
        let is_wanted = !shared.rules.disable.iter().any(|name| name == rule)
            && !shared.rules.excludes(rule, &self.start.path);
        let Some(revised) = self.revised.as_ref().filter(|_| is_wanted) else { return false };
        let orphans = imports::orphans(
            &File::new(self.round.project, self.start),
            &File::new(self.round.project, revised),
        );
        !orphans.is_empty() && self.edit(orphans)
    }

    fn edit(&mut self, edits: Vec<Edit>) -> bool {
        if edits.is_empty() {
            return true;
        }
        let Some((unit, edits)) = self.edited(edits) else { return false };
        self.history.0.push(edits.into_iter().map(|edit| (edit.range, edit.text.len())).collect());
        self.revised = Some(self.start.revised(Arc::new(unit)));
        true
    }

    fn edited(&self, edits: Vec<Edit>) -> Option<(Unit, Vec<Edit>)> {
        let source = &self.home().unit.source;
        let mut edits = layout::close_gaps(source, edits);
        batch::keep_tokens_apart(source, &mut edits);
        Some((Unit::new(source.with(&edits)?), edits))
    }
}
