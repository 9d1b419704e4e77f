//! Some statements with their comments, which can be written at another level of indentation.

use std::iter::successors;
use std::ops::Range;

use super::nests::statements_in;
use super::obstacle::Obstacle;
use crate::java::Source;
use crate::restructure::prelude::*;
use crate::rules::shared::indentation::{is_one_line, shift, starts_line};
use crate::rules::shared::statements::has_braces;

#[derive(Default)]
pub(super) struct Passage<'a> {
    pub statements: Vec<Node<'a>>,
    /// Comments about it that stand before it, as between a `}` and an `else`.
    pub notes: Vec<Range<usize>>,
    /// The comment that ends the line of its `{`.
    pub opening: Option<Range<usize>>,
    /// Its statements, and the other comments.
    pub range: Range<usize>,
}

impl<'a> Passage<'a> {
    /// `branch` is what follows the condition or the `else` of an `if`.
    pub(super) fn of_branch(source: &Source, branch: Node<'a>) -> Result<Self, Obstacle> {
        let notes = notes_before(source, branch)?;
        if !has_braces(branch) {
            let range = branch.start()..end_of(source, branch)?;
            return Ok(Self { statements: vec![branch], notes, opening: None, range });
        }
        let is_last_on_line = |it: &Range<usize>| {
            branch.first_part().is_none_or(|first| !is_one_line(source, it.end..first.start()))
        };
        let opening = comment_after(source, branch.start() + 1).filter(is_last_on_line);
        let start = opening.as_ref().map_or(branch.start() + 1, |it| it.end);
        let range = trimmed(source, start..branch.end() - 1);
        Ok(Self { statements: branch.parts().collect(), notes, opening, range })
    }

    /// All that follows `statement` in its block or its group of a `switch`.
    pub(super) fn after(source: &Source, statement: Node<'a>) -> Result<Self, Obstacle> {
        let statements: Vec<_> = successors(statement.next(), |it| it.next()).collect();
        let end = match statement.parent().filter(|it| has_braces(*it)) {
            Some(block) => block.end() - 1,
            None => end_of(source, statements.last().copied().unwrap_or(statement))?,
        };
        let range = trimmed(source, end_of(source, statement)?..end);
        Ok(Self { statements, range, ..Self::default() })
    }

    /// In statements, nested ones included.
    pub(super) fn size(&self) -> usize {
        self.statements.iter().flat_map(|it| statements_in(*it)).count()
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.statements.iter().flat_map(|it| it.descendants()).any(|it| it.is(kind))
    }

    pub(super) fn can_complete(&self, file: &File<'a>) -> Result<bool, Obstacle> {
        let last = self.statements.last();
        last.map_or(Some(true), |it| file.can_complete(*it)).ok_or(Obstacle::Unsure)
    }

    /// Its notes and its range. Each piece starts without `indent`, and its later lines have it.
    pub(super) fn pieces(&self, source: &Source, indent: &str) -> Vec<String> {
        let mut starts = self.statements.iter().map(|it| it.start());
        let level = starts.find(|it| starts_line(source, *it)).unwrap_or(self.range.start);
        let code = (!self.range.is_empty()).then(|| moved(source, &self.range, level, indent));
        self.notes.iter().map(|it| moved(source, it, it.start, indent)).chain(code).collect()
    }
}

/// The text of `range`, with the indentation of the line at `level` turned into `indent`.
pub(super) fn moved(source: &Source, range: &Range<usize>, level: usize, indent: &str) -> String {
    edited(source, range.clone(), &shift(source, range.clone(), source.indent_at(level), indent))
}

/// The text of `range` with `edits`, which lie in it and are in order.
pub(super) fn edited(source: &Source, range: Range<usize>, edits: &[Edit]) -> String {
    let (mut text, mut done) = (String::new(), range.start);
    for edit in edits {
        text.extend([slice(source, done..edit.range.start), &edit.text]);
        done = edit.range.end;
    }
    text + slice(source, done..range.end)
}

pub(super) fn slice(source: &Source, range: Range<usize>) -> &str {
    source.text().get(range).unwrap_or_default()
}

/// The comments between a branch and the part of its `if` before it.
pub(super) fn notes_before(
    source: &Source,
    branch: Node<'_>,
) -> Result<Vec<Range<usize>>, Obstacle> {
    let before = branch.previous().ok_or(Obstacle::Unsure)?;
    let start = if before.kind().is_statement() { end_of(source, before)? } else { before.end() };
    Ok(source.comments_in(start..branch.start()).to_vec())
}

/// With a comment that trails it. One such as `} // end if` is about a brace that may go.
pub(super) fn end_of(source: &Source, statement: Node<'_>) -> Result<usize, Obstacle> {
    match comment_after(source, statement.end()) {
        Some(_) if statement.text().ends_with('}') => Err(Obstacle::Comment),
        comment => Ok(comment.map_or(statement.end(), |it| it.end)),
    }
}

/// The comments on the lines right above `statement`, in source order.
pub(super) fn comments_above(file: &File<'_>, statement: Node<'_>) -> Vec<Range<usize>> {
    let above = |at: usize| {
        let comment = layout::comment_above(file.unit, at)?;
        slice(file.source(), comment.end..at).trim().is_empty().then_some(comment)
    };
    let mut comments: Vec<_> = successors(above(statement.start()), |it| above(it.start)).collect();
    comments.reverse();
    comments
}

fn comment_after(source: &Source, offset: usize) -> Option<Range<usize>> {
    let comment = source.comments_in(offset..source.line_at(offset).end).first()?;
    slice(source, offset..comment.start).trim().is_empty().then(|| comment.clone())
}

pub(super) fn trimmed(source: &Source, range: Range<usize>) -> Range<usize> {
    let text = slice(source, range.clone());
    let start = range.end - text.trim_ascii_start().len();
    start..start + text.trim_ascii().len()
}
