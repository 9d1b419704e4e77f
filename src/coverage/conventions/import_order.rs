//! Which imports stand in which block, learnt pair by pair from the repository's files.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use crate::java::{Import, Unit};

/// How many files put the first kind of import in an earlier, the same or a later block.
#[derive(Debug, Clone, Default)]
pub(crate) struct ImportOrder(BTreeMap<(String, String), BTreeMap<Ordering, usize>>);

/// Its own kind, and a wider one for when no file shows that.
fn kinds(import: &Import) -> [&str; 2] {
    match import.name.split('.').next().unwrap_or_default() {
        _ if import.is_static => ["(static)"; 2],
        root @ ("java" | "javax") => [root, "(platform)"],
        root => [root, "(others)"],
    }
}

impl ImportOrder {
    pub(super) fn of<'a>(units: impl Iterator<Item = &'a Unit>) -> Self {
        let mut order = Self::default();
        for unit in units {
            let (mut block, mut last, mut placed) = (0, 0, BTreeSet::new());
            for (offset, import) in &unit.imports {
                let line = unit.source.line_of(*offset);
                block += usize::from(line > last + 1);
                last = line;
                placed.extend(kinds(import).map(|kind| (kind, block)));
            }
            for (one, other) in placed.iter().flat_map(|one| placed.iter().map(move |it| (one, it)))
            {
                let votes = order.0.entry((one.0.to_owned(), other.0.to_owned())).or_default();
                *votes.entry(one.1.cmp(&other.1)).or_default() += 1;
            }
        }
        order
    }

    fn compare(&self, one: [&str; 2], other: [&str; 2]) -> Ordering {
        let voted = |width: usize| {
            let votes = self.0.get(&(one[width].to_owned(), other[width].to_owned()));
            let votes = votes.filter(|_| one[width] != other[width])?;
            votes
                .iter()
                .max_by_key(|(order, count)| (**count, order.is_eq()))
                .map(|(order, _)| *order)
        };
        let usual =
            |kind: &str| ["(static)", "(platform)", "(others)"].iter().position(|it| *it == kind);
        voted(0).or_else(|| voted(1)).unwrap_or_else(|| usual(one[1]).cmp(&usual(other[1])))
    }

    /// Each sorted by name.
    pub(crate) fn blocks<'a>(&self, imports: &'a [Import]) -> Vec<Vec<&'a Import>> {
        let present: BTreeSet<[&str; 2]> = imports.iter().map(kinds).collect();
        let mut blocks: BTreeMap<usize, Vec<&Import>> = BTreeMap::new();
        for import in imports {
            let earlier = present.iter().filter(|it| self.compare(**it, kinds(import)).is_lt());
            blocks.entry(earlier.count()).or_default().push(import);
        }
        blocks.values_mut().for_each(|block| block.sort_by_key(|it| (!it.is_static, &it.name)));
        blocks.into_values().collect()
    }
}
