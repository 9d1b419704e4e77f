//! The parts of look-alike runs that are true copies, cut so that they can be merged.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::homes::homes;
use super::index::Size;
use super::likeness::copies_among;
use super::merger::{Copy, Merger};
use super::place::Place;
use crate::restructure::prelude::*;

type Group<'f, 'a> = Vec<Place<'f, 'a>>;

/// How many ways to cut one set of look-alikes are tried.
const TRIES: usize = 60;
/// How many statements a cut may take off either end.
const MOST_CUT: usize = 8;

/// Those that can be merged, or else those that can only be reported.
pub(super) fn groups_among<'f, 'a>(places: &[Place<'f, 'a>], least: usize) -> Vec<Group<'f, 'a>> {
    let mut search = Search { least, tries: TRIES, found: Vec::new() };
    search.settle(places);
    if search.found.is_empty()
        && let Some((range, _)) = search.cuts(places).first()
    {
        return copies_among(&parts(places, range.clone()));
    }
    search.found
}

struct Search<'f, 'a> {
    least: usize,
    tries: usize,
    found: Vec<Group<'f, 'a>>,
}

impl<'f, 'a> Search<'f, 'a> {
    fn settle(&mut self, places: &[Place<'f, 'a>]) {
        if places.len() < 2 || self.tries == 0 {
            return;
        }
        let Some((range, groups)) = self.best_cut(places) else {
            return blocks_inside(places).iter().for_each(|inner| self.settle(inner));
        };
        let is_taken = |place: &Place<'f, 'a>| {
            groups.iter().flatten().any(|it| place.statements.contains(&it.first))
        };
        let (taken, left): (Vec<_>, Vec<_>) = places.iter().cloned().partition(is_taken);
        let length = taken.first().map_or(0, |it| it.statements.len());
        self.found.extend(groups);
        self.settle(&left);
        self.settle(&parts(&taken, 0..range.start));
        self.settle(&parts(&taken, range.end..length));
    }

    /// The one that saves the most tokens.
    fn best_cut(&mut self, places: &[Place<'f, 'a>]) -> Option<(Range<usize>, Vec<Group<'f, 'a>>)> {
        let (mut best, mut most) = (None, 0);
        // Some tries are kept for the blocks inside.
        for (range, tokens) in self.cuts(places).into_iter().take(self.tries.div_ceil(2)) {
            if tokens * (places.len() - 1) <= most {
                break;
            }
            self.tries -= 1;
            let copies = copies_among(&parts(places, range.clone()));
            let groups: Vec<_> =
                copies.into_iter().flat_map(|it| mergeable(it, self.least)).collect();
            let saved = groups.iter().map(|it| tokens * (it.len() - 1)).sum();
            if saved > most {
                (best, most) = (Some((range, groups)), saved);
            }
        }
        best
    }

    /// The ranges of statements with their tokens, the longest first. Each has a part that counts,
    /// and the chores around that part go with it.
    fn cuts(&self, places: &[Place<'f, 'a>]) -> Vec<(Range<usize>, usize)> {
        let sizes = places.first().map(|it| Size::of_each(&it.statements)).unwrap_or_default();
        let ends = || (0..=sizes.len()).rev().take(MOST_CUT + 1);
        let ranges = (0..=MOST_CUT).flat_map(|start| ends().map(move |end| start..end));
        let measured = ranges.filter_map(|range| {
            let size = sizes.get(range.clone())?.iter().fold(Size::default(), |a, b| a.plus(*b));
            Some((range, size))
        });
        let all: Vec<(Range<usize>, Size)> = measured.collect();
        let counts = |range: &Range<usize>| {
            let mut inside =
                all.iter().filter(|(it, _)| range.start <= it.start && it.end <= range.end);
            inside.any(|(_, size)| size.counts(self.least))
        };
        let kept = all.iter().filter(|(range, _)| counts(range));
        let mut cuts: Vec<_> = kept.map(|(range, size)| (range.clone(), size.tokens)).collect();
        cuts.sort_by_key(|(_, tokens)| Reverse(*tokens));
        cuts
    }
}

fn parts<'f, 'a>(places: &[Place<'f, 'a>], range: Range<usize>) -> Group<'f, 'a> {
    places.iter().filter_map(|it| it.part(range.clone())).collect()
}

/// For each outermost block within the runs, its statements in every place.
fn blocks_inside<'f, 'a>(places: &[Place<'f, 'a>]) -> Vec<Group<'f, 'a>> {
    let is_block = |it: Node<'a>| matches!(it.kind(), Kind::Block | Kind::SwitchGroup);
    let mut found: BTreeMap<usize, Group<'f, 'a>> = BTreeMap::new();
    for place in places {
        let inside = |statement: &Node<'a>| {
            let top = *statement;
            top.descendants_while(move |it| !is_block(it))
                .filter(move |it| is_block(*it) && (*it == top || !is_block(top)))
        };
        for (position, block) in place.statements.iter().flat_map(inside).enumerate() {
            let statements = block.parts().filter(|it| !it.is(Kind::SwitchLabel)).collect();
            found.entry(position).or_default().extend(place.with(statements));
        }
    }
    found.into_values().collect()
}

/// All of the copies if one method can stand for them, or else those that are closer kin.
fn mergeable<'f, 'a>(places: Group<'f, 'a>, least: usize) -> Vec<Group<'f, 'a>> {
    let copies: Vec<Copy<'f, 'a>> = places.iter().filter_map(|it| Copy::of(it).ok()).collect();
    let places: Group<'f, 'a> = copies.iter().map(|it| it.place.clone()).collect();
    if places.len() < 2 {
        return Vec::new();
    }
    if Merger::of(copies.clone()).and_then(|it| homes(&it, least, &|_| true)).is_ok() {
        return vec![places];
    }
    let kinships: [fn(&Copy<'f, 'a>) -> String; 5] = [
        Copy::flow,
        |it| format!("{:?}", it.output()),
        |it| it.place.file.home.source_root.to_string(),
        |it| it.place.file.unit.package.to_string(),
        |it| format!("{} {}", it.place.file.home.path, it.place.class().number()),
    ];
    for kinship in kinships {
        let mut kin: BTreeMap<String, Group<'f, 'a>> = BTreeMap::new();
        copies.iter().for_each(|it| kin.entry(kinship(it)).or_default().push(it.place.clone()));
        if kin.len() > 1 {
            return kin.into_values().flat_map(|it| mergeable(it, least)).collect();
        }
    }
    Vec::new()
}
