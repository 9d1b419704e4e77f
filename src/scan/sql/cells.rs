//! A query as a row of characters and values, each of which knows where it is written.

use std::ops::Range;

use super::reasons::TANGLED;
use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::scan::rule::Declined;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content<'a> {
    Char(char),
    Value(Node<'a>),
    /// A value under a specifier such as `%.2f`, whose text only the formatter knows.
    Formatted(Node<'a>),
    /// The start or the end of text that is only there on some paths.
    Branch,
}

#[derive(Clone)]
pub(super) struct Cell<'a> {
    pub content: Content<'a>,
    /// The literal that may be edited, and the place in the file. For a value, of its specifier.
    pub spelling: Option<(Node<'a>, Range<usize>)>,
    /// An index into the query's moments.
    pub moment: usize,
}

impl<'a> Cell<'a> {
    pub(super) fn char(&self) -> Option<char> {
        if let Content::Char(it) = self.content { Some(it) } else { None }
    }

    pub(super) fn value(&self) -> Option<Node<'a>> {
        if let Content::Value(it) | Content::Formatted(it) = self.content { Some(it) } else { None }
    }
}

/// The characters of a string or character literal. `None` if it has an unusual escape.
pub(super) fn of_literal<'a>(
    file: &File<'a>,
    literal: Node<'a>,
    moment: usize,
) -> Option<Vec<Cell<'a>>> {
    let text = literal.text();
    let quotes = if text.starts_with("\"\"\"") { 3 } else { 1 };
    let start = if quotes == 3 { text.find(['\n', '\r'])? + 1 } else { 1 };
    let inside = text.get(start..text.len().checked_sub(quotes)?)?;
    let (mut raw, mut cells) = (inside.char_indices(), Vec::new());
    while let Some((at, first)) = raw.next() {
        let (meant, length) = match if first == '\\' { Some(raw.next()?.1) } else { None } {
            None => (first, first.len_utf8()),
            Some('\n' | '\r') => continue,
            Some('n') => ('\n', 2),
            Some('r') => ('\r', 2),
            Some('t') => ('\t', 2),
            Some('s') => (' ', 2),
            Some(same @ ('"' | '\'' | '\\')) => (same, 2),
            Some(_) => return None,
        };
        let at = literal.start() + start + at;
        let spelling = Some((literal, at..at + length));
        cells.push(Cell { content: Content::Char(meant), spelling, moment });
    }
    if literal.is(Kind::StringLiteral) && quotes == 3 {
        // What the value lacks is the block's indentation.
        let value = file.constant(literal)?.text()?;
        let mut wanted = value.chars().peekable();
        cells.retain(|cell| wanted.next_if(|it| Some(*it) == cell.char()).is_some());
    }
    Some(cells)
}

/// Puts `arguments` in the place of the specifiers in `template`.
pub(super) fn formatted<'a>(
    template: Vec<Cell<'a>>,
    arguments: &[Node<'a>],
    moment: usize,
) -> Result<Vec<Cell<'a>>, Declined> {
    let (mut cells, mut rest, mut next) = (Vec::new(), template.into_iter(), 0);
    while let Some(mut cell) = rest.next() {
        if cell.content == Content::Branch {
            return Err(TANGLED);
        }
        if cell.char() != Some('%') {
            cells.push(cell);
            continue;
        }
        let mut specifier = String::new();
        while !specifier.ends_with(|it: char| it == '%' || it.is_alphabetic() && !"tT".contains(it))
        {
            let part = rest.next().ok_or(TANGLED)?;
            specifier.push(part.char().filter(|it| *it != '<').ok_or(TANGLED)?);
            cell.spelling = cell.spelling.zip(part.spelling).and_then(|(first, last)| {
                (first.0 == last.0).then_some((first.0, first.1.start..last.1.end))
            });
        }
        cell.content = match specifier.as_str() {
            "%" => Content::Char('%'),
            "n" => Content::Char('\n'),
            _ => {
                let (number, conversion) = match specifier.split_once('$') {
                    Some((number, conversion)) => (number.parse().unwrap_or(0), conversion),
                    None => {
                        next += 1;
                        (next, specifier.as_str())
                    }
                };
                let argument = *arguments.get(usize::wrapping_sub(number, 1)).ok_or(TANGLED)?;
                cell.moment = moment;
                match conversion {
                    "s" | "d" => Content::Value(argument),
                    _ => Content::Formatted(argument),
                }
            }
        };
        cells.push(cell);
    }
    Ok(cells)
}
