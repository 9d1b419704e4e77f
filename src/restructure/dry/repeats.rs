//! The longest runs of statements that the index has twice or more.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::index::{Index, Size};

/// Runs that look alike. They may still mean different things.
#[derive(Debug, Clone)]
pub(super) struct Repeat {
    /// Positions in the index, in rising order.
    pub starts: Vec<usize>,
    pub length: usize,
}

/// Those that can't be made longer. They may overlap one another.
pub(super) fn maximal(index: &Index, least_tokens: usize) -> Vec<Repeat> {
    let mut found = Vec::new();
    let mut open = seeds(index, least_tokens);
    while let Some(mut repeat) = open.pop() {
        if repeat.starts.len() < 2 || repeat.extends_backwards(index) {
            continue;
        }
        repeat.drop_overlaps();
        let longer = repeat.longer(index);
        if longer.iter().all(|it| it.is_smaller_than(&repeat)) && repeat.starts.len() > 1 {
            found.push(repeat);
        }
        open.extend(longer);
    }
    // A run that is mostly chores may still have a part that counts.
    found.retain(|it| 2 * it.size(index).substance >= least_tokens);
    found
}

/// From each statement, the shortest run that has enough tokens.
fn seeds(index: &Index, least_tokens: usize) -> Vec<Repeat> {
    let mut by_hash: FxHashMap<(u64, usize), Vec<usize>> = FxHashMap::default();
    for start in 0..index.0.len() {
        let (mut hasher, mut tokens) = (FxHasher::default(), 0);
        for (before, entry) in (start..).map_while(|at| index.beside(start, at)).enumerate() {
            hasher.write_u64(entry.hash);
            tokens += entry.size.tokens;
            if tokens >= least_tokens {
                by_hash.entry((hasher.finish(), before + 1)).or_default().push(start);
                break;
            }
        }
    }
    by_hash.into_iter().map(|((_, length), starts)| Repeat { starts, length }).collect()
}

impl Repeat {
    /// Then the repeat that starts one statement earlier covers it.
    fn extends_backwards(&self, index: &Index) -> bool {
        let before = |start: &usize| Some(index.beside(*start, start.checked_sub(1)?)?.hash);
        let first = self.starts.first().and_then(before);
        first.is_some() && self.starts.iter().all(|it| before(it) == first)
    }

    fn drop_overlaps(&mut self) {
        let length = self.length;
        self.starts.dedup_by(|later, kept| *later < *kept + length);
    }

    /// Its runs with one more statement, by that statement.
    fn longer(&self, index: &Index) -> Vec<Self> {
        let mut by_next: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for &start in &self.starts {
            if let Some(next) = index.beside(start, start + self.length) {
                by_next.entry(next.hash).or_default().push(start);
            }
        }
        by_next.into_values().map(|starts| Self { starts, length: self.length + 1 }).collect()
    }

    fn is_smaller_than(&self, shorter: &Self) -> bool {
        let mut apart = self.clone();
        apart.drop_overlaps();
        apart.starts.len() < shorter.starts.len()
    }

    fn size(&self, index: &Index) -> Size {
        Size::of(self.starts.first().map_or(&[], |start| index.run(*start, self.length)))
    }
}

/// Where two want the same code, the one that saves more has it.
pub(super) fn without_overlaps(index: &Index, mut all: Vec<Repeat>) -> Vec<Repeat> {
    all.sort_by_cached_key(|it| {
        let saved = it.size(index).substance * it.starts.len().saturating_sub(1);
        (Reverse(saved), Reverse(it.length), it.starts.clone())
    });
    // From a file and an offset to the end of what is taken there.
    let mut taken: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    all.retain_mut(|repeat| {
        let length = repeat.length;
        let span = |start: &usize| {
            let run = index.run(*start, length);
            Some(((run.first()?.home, run.first()?.bytes.start), run.last()?.bytes.end))
        };
        repeat.starts.retain(|start| {
            span(start).is_some_and(|((home, from), to)| {
                let nearest = taken.range((home, 0)..(home, to)).next_back();
                nearest.is_none_or(|(_, end)| *end <= from)
            })
        });
        let is_left = repeat.starts.len() > 1;
        taken.extend(repeat.starts.iter().filter(|_| is_left).filter_map(span));
        is_left
    });
    all
}
