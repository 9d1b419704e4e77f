//! Columns and line lengths, so that rewritten code sits as its author would have put it.

use std::ops::Range;

use super::indentation::{shift, step};
use crate::java::Source;
use crate::rules::prelude::*;

/// The usual limits on a line's length.
const LIMITS: [usize; 3] = [80, 100, 120];
/// The bytes on either side of a place that show which limit its file keeps to.
const SURROUNDINGS: usize = 4_000;

/// Far past any limit it stops counting, so that a file on one line takes no longer.
pub(crate) fn width(text: &str) -> usize {
    text.chars().take(4 * LIMITS[2]).map(|it| if it == '\t' { 4 } else { 1 }).sum()
}

pub(in crate::rules) fn column(source: &Source, offset: usize) -> usize {
    width(source.text().get(source.line_at(offset).start..offset).unwrap_or_default())
}

/// What follows `offset` on its line, without the white space at the end.
pub(in crate::rules) fn rest_of_line(source: &Source, offset: usize) -> &str {
    source.text().get(offset..source.line_at(offset).end).unwrap_or_default().trim_end()
}

/// How long a line may be, to judge by those around `offset`.
pub(crate) fn limit(source: &Source, offset: usize) -> usize {
    let last = (offset + SURROUNDINGS).min(source.text().len());
    let near = source.line_at(offset.saturating_sub(SURROUNDINGS)).start..source.line_at(last).end;
    if near.len() > 3 * SURROUNDINGS {
        return LIMITS[2];
    }
    let lines = source.text().get(near).unwrap_or_default().split(['\n', '\r']);
    let widest = lines.map(width).max().unwrap_or(0);
    LIMITS.into_iter().find(|limit| widest <= *limit).unwrap_or(LIMITS[2])
}

/// Whether the line is short enough with `text` in place of `range`.
pub(crate) fn fits(source: &Source, range: Range<usize>, text: &str) -> bool {
    let length = column(source, range.start) + width(text) + width(rest_of_line(source, range.end));
    length <= LIMITS[0] || length <= limit(source, range.start)
}

/// The indentation for a line that continues the one on which `at` starts.
pub(in crate::rules) fn continuation(source: &Source, at: Node<'_>) -> String {
    [source.indent_at(at.start()), &step(source, at).repeat(2)].concat()
}

/// `edit`, and what keeps the arguments in `code` under the parenthesis that it moves.
pub(in crate::rules) fn keeping_alignment(
    source: &Source,
    edit: Edit,
    code: Node<'_>,
) -> Vec<Edit> {
    let realigned = || {
        let second = Some(source.line_at(edit.range.end).end).filter(|at| *at < code.end())?;
        let indent = source.indent_at(second);
        let before = (source.line_at(edit.range.end).start + indent.len()).checked_sub(1)?;
        let is_aligned = (edit.range.end..second).contains(&before)
            && source.text().as_bytes().get(before) == Some(&b'(')
            && !indent.contains('\t');
        let moved = (indent.len() + edit.text.len()).checked_sub(edit.range.len())?;
        is_aligned.then(|| shift(source, edit.range.end..code.end(), indent, &" ".repeat(moved)))
    };
    let mut edits = realigned().unwrap_or_default();
    edits.push(edit);
    edits
}
