//! Removes code without leaving holes: no empty lines where it stood, no doubled blank lines.

use std::ops::Range;

use super::{Edit, Source, Unit};

/// Deletes `range`, with its lines if it has them to itself.
pub(crate) fn remove(source: &Source, range: Range<usize>) -> Edit {
    if let Some(lines) = own_lines(source, range.clone()) {
        return Edit::delete(lines);
    }
    let rest = &source.text()[range.end..];
    Edit::delete(range.start..source.text().len() - rest.trim_start_matches([' ', '\t']).len())
}

/// The lines of `range`, if nothing else stands on them.
pub(crate) fn own_lines(source: &Source, range: Range<usize>) -> Option<Range<usize>> {
    let lines = source.line_at(range.start).start..source.line_at(range.end).end;
    (is_blank(source, lines.start..range.start) && is_blank(source, range.end..lines.end))
        .then_some(lines)
}

/// The comments in `range`, or that touch the lines it stands on.
pub(crate) fn comments_beside(unit: &Unit, range: Range<usize>) -> &[Range<usize>] {
    unit.comments_in(unit.source.line_at(range.start).start..unit.source.line_at(range.end).end)
}

/// The comment that ends on the line before `offset`, unless it trails the code on that line.
pub(crate) fn comment_above(unit: &Unit, offset: usize) -> Option<Range<usize>> {
    let source = &unit.source;
    let above = line_before(source, source.line_at(offset).start)?;
    let comment = unit.comments_in(above).last()?;
    is_blank(source, source.line_at(comment.start).start..comment.start).then(|| comment.clone())
}

/// Adds the deletion of the blank lines that `edits` would leave doubled or dangling.
pub(crate) fn close_gaps(source: &Source, mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let removed = edits.iter().filter(|edit| removes_lines(source, edit));
    let removed: Vec<Range<usize>> = removed.map(|edit| edit.range.clone()).collect();
    for run in removed.chunk_by(|a, b| a.end <= b.start && is_blank(source, a.end..b.start)) {
        let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
        let (before, after) = (blank_before(source, first.start), blank_after(source, last.end));
        let opens = source.text()[..before.start].trim_end().chars().next_back();
        let closes = source.text()[after.end..].trim_start().chars().next();

        let mut gaps = vec![before];
        gaps.extend(run.windows(2).map(|pair| pair[0].end..pair[1].start));
        gaps.push(after);
        let height = |gap: &Range<usize>| source.line_of(gap.end) - source.line_of(gap.start);
        let kept = match (opens, closes) {
            (None | Some('{' | '\u{feff}'), _) => 0,
            (_, None | Some('}')) => gaps.len() - 1,
            _ => (0..gaps.len()).max_by_key(|index| height(&gaps[*index])).unwrap_or(0),
        };
        gaps.remove(kept);
        edits.extend(gaps.into_iter().filter(|gap| !gap.is_empty()).map(Edit::delete));
    }
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    edits
}

/// Whether `edit` deletes whole lines, and nothing else.
pub(crate) fn removes_lines(source: &Source, edit: &Edit) -> bool {
    let starts_line = |offset| source.line_at(offset).start == offset;
    edit.text.is_empty() && starts_line(edit.range.start) && starts_line(edit.range.end)
}

fn is_blank(source: &Source, range: Range<usize>) -> bool {
    source.text().get(range).is_some_and(|text| text.bytes().all(|b| b.is_ascii_whitespace()))
}

fn line_before(source: &Source, line_start: usize) -> Option<Range<usize>> {
    (source.line_of(line_start) > 1).then(|| source.line_at(line_start - 1))
}

fn blank_before(source: &Source, end: usize) -> Range<usize> {
    let above = std::iter::successors(line_before(source, end), |l| line_before(source, l.start));
    above.take_while(|line| is_blank(source, line.clone())).last().map_or(end, |l| l.start)..end
}

fn blank_after(source: &Source, start: usize) -> Range<usize> {
    let mut end = start;
    while end < source.text().len() && is_blank(source, source.line_at(end)) {
        end = source.line_at(end).end;
    }
    start..end
}
