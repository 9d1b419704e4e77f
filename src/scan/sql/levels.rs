//! Moves lines by one level, among other edits to them.

use std::ops::Range;

use crate::java::{Edit, Source};

/// Each line of `range` but the first, and the lines that `edits` add inside it.
pub(super) fn indent(source: &Source, range: &Range<usize>, step: &str, edits: &mut Vec<Edit>) {
    let newline = source.newline_at(range.start);
    let is_inside = |it: &Range<usize>| it.end > range.start && it.start < range.end;
    for edit in edits.iter_mut().filter(|it| is_inside(&it.range)) {
        edit.text = edit.text.replace(newline, &[newline, step].concat());
    }
    let starts = untouched_lines(source, range, edits);
    edits.extend(starts.into_iter().map(|start| Edit::insert(start, step)));
}

/// The same lines, and those that `edits` add at either end.
pub(super) fn outdent(source: &Source, range: &Range<usize>, step: &str, edits: &mut Vec<Edit>) {
    let newline = source.newline_at(range.start);
    for edit in edits.iter_mut().filter(|it| (range.start..=range.end).contains(&it.range.start)) {
        edit.text = edit.text.replace(&[newline, step].concat(), newline);
    }
    let starts = untouched_lines(source, range, edits).into_iter();
    let starts = starts.filter(|start| source.indent_at(*start).starts_with(step));
    edits.extend(starts.map(|start| Edit::delete(start..start + step.len())));
}

/// The starts of those that are neither blank nor replaced.
fn untouched_lines(source: &Source, range: &Range<usize>, edits: &[Edit]) -> Vec<usize> {
    let (mut starts, mut start) = (Vec::new(), source.line_at(range.start).end);
    while start < range.end {
        let line = source.line_at(start);
        let is_replaced = edits.iter().any(|it| it.range.contains(&start));
        if !is_replaced && !source.text()[line.clone()].trim().is_empty() {
            starts.push(start);
        }
        start = line.end;
    }
    starts
}
