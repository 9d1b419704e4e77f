//! Lays out a new comment, and finds its place.

use super::comment::text_of;
use super::style::Style;
use super::words::{Checked, Text};
use crate::restructure::prelude::*;
use crate::rules::shared::columns::{limit, width};

/// They start a phrase, and are capitalised only because a model likes sentences.
const OPENERS: [&str; 8] = ["The", "A", "An", "If", "When", "Whether", "How", "What"];

pub(super) fn comment(file: &File<'_>, member: Node<'_>, words: &Checked) -> Edit {
    let (source, style) = (file.source(), Style::of(file));
    let (indent, newline) = (source.indent_at(member.start()), source.newline_at(member.start()));
    let room = limit(source, member.start()).saturating_sub(width(indent) + " * ".len());
    let mut lines = wrapped(String::new(), &sentence(&words.summary), room, 0);
    if style.has_gap && !words.tags.is_empty() {
        lines.push(String::new());
    }
    for (tag, text) in &words.tags {
        lines.extend(wrapped(tag.clone(), &phrase(text, style.has_stops), room, style.hang));
    }
    let inside = lines.iter().map(|it| format!(" * {it}").trim_end().to_owned());
    let all = ["/**".to_owned()].into_iter().chain(inside).chain([" */".to_owned()]);
    let text: String = all.map(|line| format!("{indent}{line}{newline}")).collect();

    let at = place(file, member);
    let is_crowded = member.previous().is_some_and(|it| source.line_at(it.end()).end == at);
    Edit::insert(at, if is_crowded { format!("{newline}{text}") } else { text })
}

/// Above the line comments that go with the member, such as `// NOPMD`, but below a heading.
fn place(file: &File<'_>, member: Node<'_>) -> usize {
    let is_attached = |comment: &str| {
        let lower = comment.to_lowercase();
        let marks =
            ["---", "===", "***", "////", "###", "region", "editor-fold", "tag::", "end::", ":on"];
        comment.starts_with("//") && !marks.iter().any(|it| lower.contains(it))
    };
    let above = |at: &usize| {
        let comment = layout::comment_above(file.unit, *at)?;
        is_attached(text_of(file.source(), &comment)).then_some(comment.start)
    };
    let top = std::iter::successors(Some(member.start()), above).last();
    file.source().line_at(top.unwrap_or(member.start())).start
}

fn sentence(text: &Text) -> Text {
    let mut text = text.clone();
    if let Some(first) = text.first_mut().filter(|it| it.chars().all(|it| it.is_ascii_lowercase()))
    {
        first.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    with_stop(text)
}

fn phrase(text: &Text, has_stop: bool) -> Text {
    let mut text = text.clone();
    if text.iter().rev().skip(1).any(|it| it.ends_with('.')) {
        return with_stop(text);
    }
    if let Some(first) = text.first_mut().filter(|it| OPENERS.contains(&it.as_str())) {
        first.make_ascii_lowercase();
    }
    if let Some(last) = text.last_mut() {
        last.truncate(last.trim_end_matches('.').len());
    }
    if has_stop { with_stop(text) } else { text }
}

fn with_stop(mut text: Text) -> Text {
    text.last_mut()
        .filter(|it| !it.ends_with(['.', '!', '?']))
        .into_iter()
        .for_each(|it| it.push('.'));
    text
}

fn wrapped(mut line: String, text: &Text, room: usize, hang: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for piece in text {
        if !line.is_empty() && width(&line) + 1 + width(piece) > room {
            lines.push(std::mem::replace(&mut line, " ".repeat(hang)));
        } else if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(piece);
    }
    lines.push(line);
    lines
}
