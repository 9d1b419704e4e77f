//! Splits a query into SQL's tokens.

use std::ops::Range;

use super::cells::{Cell, Content};
use super::reasons::UNBALANCED;
use crate::scan::rule::Declined;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// A keyword, a number or a name with its dots. Values that touch it are part of it.
    Word,
    /// Between `'` and `'`.
    Literal,
    QuotedName,
    Comment,
    /// `?`, `?1` or `:name`.
    Parameter,
    Sign,
    Branch,
}

pub(super) struct Token {
    pub class: Class,
    pub cells: Range<usize>,
    /// Without its values.
    pub text: String,
}

impl Token {
    /// Whether it is one of the keywords or signs in `list`, which has spaces between them.
    pub(super) fn is(&self, list: &str) -> bool {
        matches!(self.class, Class::Word | Class::Sign)
            && list.split(' ').any(|it| it.eq_ignore_ascii_case(&self.text))
    }
}

pub(super) fn tokens(cells: &[Cell<'_>]) -> Result<Vec<Token>, Declined> {
    let char_at = |at: usize| cells.get(at).and_then(Cell::char);
    let is_word = |at: usize| {
        cells.get(at).is_some_and(|it| it.value().is_some())
            || char_at(at).is_some_and(|it| it.is_alphanumeric() || "_.$@".contains(it))
    };
    let word_end =
        |from: usize| (from..cells.len()).find(|at| !is_word(*at)).unwrap_or(cells.len());
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(cell) = cells.get(at) {
        let find =
            |from: usize, wanted: char| (from..cells.len()).find(|it| char_at(*it) == Some(wanted));
        let (class, end) = match (cell.char(), char_at(at + 1)) {
            _ if cell.content == Content::Branch => (Class::Branch, at + 1),
            _ if is_word(at) => (Class::Word, word_end(at)),
            (Some(space), _) if space.is_whitespace() => {
                at += 1;
                continue;
            }
            (Some(quote @ ('\'' | '"' | '`')), _) => {
                let mut end = find(at + 1, quote).ok_or(UNBALANCED)? + 1;
                while char_at(end) == Some(quote) {
                    end = find(end + 1, quote).ok_or(UNBALANCED)? + 1;
                }
                (if quote == '\'' { Class::Literal } else { Class::QuotedName }, end)
            }
            (Some('-'), Some('-')) => (Class::Comment, find(at, '\n').unwrap_or(cells.len())),
            (Some('/'), Some('*')) => {
                let closes = |it: &usize| char_at(*it) == Some('*') && char_at(it + 1) == Some('/');
                (Class::Comment, (at + 2..cells.len()).find(closes).ok_or(UNBALANCED)? + 2)
            }
            (Some(':'), Some(':')) => (Class::Sign, at + 2),
            (Some('?'), _) => {
                let is_digit = |it: &usize| char_at(*it).is_some_and(|it| it.is_ascii_digit());
                (Class::Parameter, at + 1 + (at + 1..cells.len()).take_while(is_digit).count())
            }
            (Some(':'), Some(next)) if next.is_alphabetic() => (Class::Parameter, word_end(at + 1)),
            _ => (Class::Sign, at + 1),
        };
        let inside = cells.get(at..end).unwrap_or_default();
        if class != Class::Branch && inside.iter().any(|it| it.content == Content::Branch) {
            return Err(UNBALANCED);
        }
        tokens.push(Token {
            class,
            cells: at..end,
            text: inside.iter().filter_map(Cell::char).collect(),
        });
        at = end;
    }
    Ok(tokens)
}
