//! Writes the guards and the main path of a lift, in the layout of the code around them.

use std::ops::Range;

use super::conditions::opposite;
use super::exits::Exit;
use super::lift::{Guard, Lift};
use super::nests::is_jump;
use super::obstacle::Obstacle;
use super::passage::{Passage, comments_above, edited, moved, slice, trimmed};
use crate::java::Source;
use crate::restructure::prelude::*;
use crate::rules::shared::indentation::{ends_line, starts_line, step};
use crate::rules::shared::statements::{has_braces, is_in_list};

/// A comment that starts so is about a test, however that is turned.
const ABOUT_THE_TEST: [&str; 9] =
    ["check", "checks", "test", "verify", "ensure", "make", "see", "validate", "noinspection"];
/// One that starts so is about the case in which the test holds, unless it has a denial.
const ABOUT_THE_CASE: [&str; 2] = ["if", "when"];
const DENIALS: [&str; 3] = ["no", "not", "nothing"];
/// A comment with one of these speaks to a tool about the line that it ends.
const LINE_MARKERS: [&str; 4] = ["NOSONAR", "NOPMD", "NON-NLS", "SUPPRESS"];

struct Writer<'w, 'a> {
    file: &'w File<'a>,
    source: &'a Source,
    newline: &'static str,
    indent: String,
    step: &'a str,
    /// What stands between a header and its `{`.
    before_brace: String,
}

pub(super) fn edit<'a>(file: &File<'a>, lift: Lift<'a>) -> Result<Edit, Obstacle> {
    let Lift { head, mut guards, mut main, exit, end } = lift;
    let writer = Writer::at(file, head);
    let source = writer.source;
    let has_marker = |it: &Range<usize>| {
        LINE_MARKERS.iter().any(|marker| slice(source, it.clone()).contains(marker))
    };
    if main.opening.as_ref().is_some_and(has_marker) {
        return Err(Obstacle::Comment);
    }

    let mut start = head.start();
    main.notes.extend(main.opening.take());
    if let Some(guard) = guards.last_mut().filter(|it| it.is_inverted) {
        if guard.test == head {
            guard.notes = comments_about_case(file, guard);
            start = guard.notes.first().map_or(start, |it| it.start);
        }
        main.notes.splice(0..0, std::mem::take(&mut guard.notes));
    }
    if let Some(Exit::Implied(jump)) = exit {
        drop_last(source, &mut main, jump);
    }

    let paragraphs = guards.iter().map(|it| writer.guard(it, exit));
    let mut paragraphs = paragraphs.collect::<Result<Vec<_>, _>>()?;
    paragraphs.push(main.pieces(source, &writer.indent).join(&writer.line_break()));
    paragraphs.retain(|it| !it.is_empty());
    let gap = if has_blank_line(head) { writer.newline } else { "" };
    let text = paragraphs.join(&[gap, &writer.line_break()].concat());
    writer.placed(head, start..end, &text)
}

impl<'w, 'a> Writer<'w, 'a> {
    fn at(file: &'w File<'a>, head: Node<'a>) -> Self {
        let source = file.source();
        let (newline, step) = (source.newline_at(head.start()), step(source, head));
        let deeper = if starts_line(source, head.start()) { "" } else { step };
        let indent = [source.indent_at(head.start()), deeper].concat();
        let own = head.get(Role::Consequence).into_iter();
        let block = own.chain(head.ancestors()).find(|it| has_braces(*it));
        let before_brace = match block {
            Some(block) if starts_line(source, block.start()) => [newline, &indent].concat(),
            Some(block) if slice(source, 0..block.start()).ends_with(')') => String::new(),
            _ => " ".to_owned(),
        };
        Self { file, source, newline, indent, step, before_brace }
    }

    fn line_break(&self) -> String {
        [self.newline, &self.indent].concat()
    }

    fn guard(&self, guard: &Guard<'a>, exit: Option<Exit<'a>>) -> Result<String, Obstacle> {
        let (source, body) = (self.source, &guard.body);
        let (outer, inner) = (self.line_break(), self.line_break() + self.step);
        let mut pieces = body.pieces(source, &[&self.indent, self.step].concat());
        pieces.extend(exit.filter(|_| guard.needs_exit).map(|it| it.text().to_owned()));

        let notes = guard.notes.iter().map(|it| moved(source, it, it.start, &self.indent) + &outer);
        let header = notes.collect::<String>() + &self.header(guard).ok_or(Obstacle::Unsure)?;
        let branch = guard.test.get(Role::Consequence).ok_or(Obstacle::Unsure)?;
        let only_leaves = pieces.len() == 1
            && body.opening.is_none()
            && body.statements.iter().all(|it| is_jump(*it));
        if only_leaves && !has_braces(branch) {
            let gap = if starts_line(source, branch.start()) { &inner } else { " " };
            return Ok([&header, gap, &pieces.concat()].concat());
        }
        let opening = body.opening.clone().map(|it| format!(" {}", slice(source, it)));
        let (opening, code) = (opening.unwrap_or_default(), pieces.join(&inner));
        Ok(format!("{header}{}{{{opening}{inner}{code}{outer}}}", self.before_brace))
    }

    fn header(&self, guard: &Guard<'a>) -> Option<String> {
        let parentheses = guard.test.get(Role::Condition)?;
        let mut edits = Vec::new();
        if guard.is_inverted {
            let condition = parentheses.first_part()?;
            edits.push(Edit::replace(condition.range(), opposite(self.file, condition)?));
        }
        Some(edited(self.source, guard.test.start()..parentheses.end(), &edits))
    }

    /// Puts `text` on lines of its own, and in braces where only one statement may stand.
    fn placed(&self, head: Node<'a>, range: Range<usize>, text: &str) -> Result<Edit, Obstacle> {
        let source = self.source;
        let (mut start, mut end, mut text) = (range.start, range.end, text.to_owned());
        let owner = head.parent().ok_or(Obstacle::Unsure)?;
        let outer = [self.newline, source.indent_at(owner.start())].concat();
        let before = trimmed(source, owner.start()..start).end;
        if !is_in_list(head) {
            if !source.comments_in(before - 1..before).is_empty() {
                return Err(Obstacle::Comment);
            }
            let is_on_own_line = self.before_brace.starts_with(self.newline);
            let gap = if is_on_own_line { &outer } else { &self.before_brace };
            (start, text) = (before, format!("{gap}{{{}{text}{outer}}}", self.line_break()));
            return Ok(Edit::replace(start..end, text));
        }
        if !starts_line(source, start) {
            (start, text) = (before, self.line_break() + &text);
        }
        if !ends_line(source, end) {
            end = trimmed(source, end..source.line_at(end).end).start;
            text += &if end + 1 >= owner.end() { outer } else { self.line_break() };
        }
        Ok(Edit::replace(start..end, text))
    }
}

/// The comments above an `if` that should follow its branch when the test is inverted.
fn comments_about_case(file: &File<'_>, guard: &Guard<'_>) -> Vec<Range<usize>> {
    let comments = comments_above(file, guard.test);
    let text = comments.first().map_or("", |it| slice(file.source(), it.clone())).to_lowercase();
    let mut words = text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    let first = words.next().unwrap_or_default();
    // A guard that only leaves is a part of what the comment describes. Another case is not.
    let follows = match guard.body.statements.iter().all(|it| is_jump(*it)) {
        true => ABOUT_THE_CASE.contains(&first) && !words.any(|it| DENIALS.contains(&it)),
        false => !ABOUT_THE_TEST.contains(&first),
    };
    if follows { comments } else { Vec::new() }
}

/// Drops a `jump` that would be the last statement of a body, where it does nothing.
fn drop_last(source: &Source, main: &mut Passage<'_>, jump: &str) {
    if let [.., before, last] = main.statements[..]
        && last.text() == jump
        && source.comments_in(before.end()..main.range.end).is_empty()
    {
        main.range.end = before.end();
    }
}

/// Whether the code around `statement` is set out in paragraphs.
fn has_blank_line(statement: Node<'_>) -> bool {
    let member = statement.outermost_member().unwrap_or(statement);
    member.text().lines().any(|it| it.trim().is_empty())
}
