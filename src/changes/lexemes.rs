//! Cuts any bytes into words, literals, comments and single signs. Nothing is an error.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};

#[derive(Debug, Clone, Copy)]
pub(super) struct Lexeme<'a> {
    pub text: &'a [u8],
    /// From 0.
    pub line: usize,
    pub is_first_on_line: bool,
}

impl<'a> Lexeme<'a> {
    pub(super) fn is_comment(&self) -> bool {
        self.text.starts_with(b"//") || self.text.starts_with(b"/*")
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.first().is_some_and(is_in_word)
    }

    /// What stays the same when it is indented anew.
    pub(super) fn gist(&self) -> Cow<'a, [u8]> {
        if self.is_comment() || self.text.starts_with(b"\"\"\"") {
            self.text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
        } else {
            self.text.into()
        }
    }

    /// How it changes the number of open brackets.
    pub(super) fn nesting(&self) -> isize {
        match self.text {
            b"(" | b"[" | b"{" => 1,
            b")" | b"]" | b"}" => -1,
            _ => 0,
        }
    }
}

pub(super) fn lexemes(mut rest: &[u8]) -> Vec<Lexeme<'_>> {
    let (mut all, mut line) = (Vec::new(), 0);
    loop {
        let (gap, code) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        if code.is_empty() {
            return all;
        }
        let breaks = memchr_iter(b'\n', gap).count();
        let (text, after) = code.split_at(length_of_first(code).min(code.len()));
        all.push(Lexeme {
            text,
            line: line + breaks,
            is_first_on_line: breaks > 0 || all.is_empty(),
        });
        line += breaks + memchr_iter(b'\n', text).count();
        rest = after;
    }
}

/// Names, keywords and numbers, wherever they stand: a comment may refer to a type too.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !is_in_word(byte)).filter(|word| !word.is_empty())
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// At least 1. It may lie beyond the end.
fn length_of_first(code: &[u8]) -> usize {
    let until = |ends: fn(&u8) -> bool| code.iter().position(ends).unwrap_or(code.len());
    match code {
        [b'/', b'/', ..] => until(|byte| matches!(byte, b'\n' | b'\r')),
        [b'/', b'*', inside @ ..] => memmem::find(inside, b"*/").map_or(code.len(), |end| end + 4),
        [b'"', b'"', b'"', ..] => length_of_literal(code, b"\"\"\""),
        [b'"', ..] => length_of_literal(code, b"\""),
        [b'\'', ..] => length_of_literal(code, b"'"),
        _ => until(|byte| !is_in_word(byte)).max(1),
    }
}

fn length_of_literal(code: &[u8], quote: &[u8]) -> usize {
    let mut at = quote.len();
    while let Some(rest @ [first, ..]) = code.get(at..) {
        match first {
            _ if rest.starts_with(quote) => return at + quote.len(),
            b'\n' | b'\r' if quote.len() == 1 => break,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    at
}
