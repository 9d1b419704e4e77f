//! Takes comments and indentation out of a text. They are most of a well-documented file, and
//! tree-sitter would read them one character at a time.

use std::ops::Range;

use memchr::{memchr, memchr3, memmem};

pub(super) struct Squeezed {
    /// With one space for each run of white space and comments.
    pub code: Vec<u8>,
    pub comments: Vec<Range<usize>>,
    /// For each byte of `code` its offset in the text, and then the text's length.
    origins: Vec<u32>,
}

impl Squeezed {
    /// `Err` has the offset of a comment or literal that doesn't end.
    pub(super) fn of(text: &[u8]) -> Result<Self, usize> {
        let (mut code, mut comments, mut origins) = (Vec::new(), Vec::new(), Vec::new());
        let (mut at, mut in_gap) = (0, false);
        while at < text.len() {
            let rest = &text[at..];
            let (length, is_code) = match rest {
                [b'/', b'/', ..] => (memchr(b'\n', rest).unwrap_or(rest.len()), false),
                [b'/', b'*', inside @ ..] => (memmem::find(inside, b"*/").ok_or(at)? + 4, false),
                [b'"', b'"', b'"', ..] => (literal_length(rest, 3).ok_or(at)?, true),
                [b'"' | b'\'', ..] => (literal_length(rest, 1).ok_or(at)?, true),
                [first, ..] if first.is_ascii_whitespace() => {
                    (rest.len() - rest.trim_ascii_start().len(), false)
                }
                _ => {
                    let ends = |byte: &u8| {
                        matches!(byte, b'/' | b'"' | b'\'') || byte.is_ascii_whitespace()
                    };
                    (rest[1..].iter().position(ends).map_or(rest.len(), |more| more + 1), true)
                }
            };
            if is_code {
                code.extend_from_slice(&rest[..length]);
                origins.extend(at as u32..(at + length) as u32);
            } else {
                if rest[0] == b'/' {
                    comments.push(at..at + length - usize::from(rest[length - 1] == b'\r'));
                }
                if !in_gap {
                    code.push(b' ');
                    origins.push(at as u32);
                }
            }
            (at, in_gap) = (at + length, !is_code);
        }
        origins.push(text.len() as u32);
        Ok(Self { code, comments, origins })
    }

    /// Where a range of `code` lies in the text. A gap starts where the token before it ends.
    pub(super) fn original(&self, range: Range<usize>) -> Range<usize> {
        let at = |offset: usize| {
            self.origins.get(offset).or(self.origins.last()).map_or(0, |it| *it as usize)
        };
        at(range.start)..at(range.end)
    }
}

/// Of the literal that `text` starts with, given how many quotes open it. Only a text block can
/// hold a line end.
fn literal_length(text: &[u8], quotes: usize) -> Option<usize> {
    let mut at = quotes;
    loop {
        at += memchr3(text[0], b'\\', b'\n', text.get(at..)?)?;
        match &text[at..] {
            [b'\n', ..] | [b'\\', b'\n' | b'\r', ..] if quotes == 1 => return None,
            [b'\\', ..] => at += 2,
            rest if rest.starts_with(&text[..quotes]) => return Some(at + quotes),
            _ => at += 1,
        }
    }
}
