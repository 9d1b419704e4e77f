//! Measures the duplication in the files of a change, before and after it.

use std::collections::BTreeSet;

use super::index::Index;
use super::merger::Merger;
use super::repeats::maximal;
use crate::java::Source;
use crate::restructure::prelude::*;

/// `None` if an edited file doesn't parse.
pub(super) fn duplicated_lines(
    merger: &Merger<'_, '_>,
    change: &Change,
    least: usize,
) -> Option<Figure> {
    let homes = merger.pattern.place.file.project.homes().iter();
    let has_copy = |path: &str| merger.copies.iter().any(|it| *it.place.file.home.path == *path);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for home in homes.filter(|it| change.files.contains_key(&*it.path) || has_copy(&it.path)) {
        let mut edits =
            change.files.get(&*home.path).map(|it| it.edits.clone()).unwrap_or_default();
        edits.sort_by_key(|it| (it.range.start, it.range.end));
        before.push(&home.unit.source);
        after.push(home.unit.source.with(&edits)?);
    }
    for text in change.new_files.values() {
        after.push(Source::parse(&text.as_bytes().into()).ok()?);
    }
    let after = count(&after.iter().collect::<Vec<_>>(), least);
    Some(Figure { measure: "duplicated lines", before: count(&before, least), after })
}

fn count(sources: &[&Source], least: usize) -> usize {
    let index = Index::of_sources(sources);
    let mut lines = BTreeSet::new();
    for repeat in maximal(&index, least) {
        for entry in repeat.starts.iter().flat_map(|start| index.run(*start, repeat.length)) {
            let Some(source) = sources.get(entry.home) else { continue };
            let own = source.line_of(entry.bytes.start)..=source.line_of(entry.bytes.end);
            lines.extend(own.map(|line| (entry.home, line)));
        }
    }
    lines.len()
}
