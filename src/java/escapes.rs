//! Unicode escapes. The compiler reads them before anything else (JLS 3.3), so one can spell
//! part of a name, close a string or end a comment.

use std::collections::HashMap;

use super::offsets::Offsets;

#[derive(Default)]
pub(super) struct Escapes {
    pub offsets: Offsets,
    /// How the file spells the characters beyond ASCII that it escapes.
    spellings: HashMap<char, Box<str>>,
}

impl Escapes {
    /// The text as the compiler sees it. Surrogates and control characters stay escaped: they
    /// only occur in literals and comments.
    pub(super) fn translate(raw: String) -> (String, Self) {
        let mut escapes = Self::default();
        let (mut text, mut done) = (String::new(), 0);
        for start in memchr::memmem::find_iter(raw.as_bytes(), "\\u") {
            let backslashes = raw[..start].bytes().rev().take_while(|byte| *byte == b'\\').count();
            let Some((meant, length)) = escape(&raw[start..]) else { continue };
            if backslashes % 2 == 1 || (meant.is_control() && !meant.is_ascii_whitespace()) {
                continue;
            }
            text.push_str(&raw[done..start]);
            text.push(meant);
            done = start + length;
            escapes.offsets.align(text.len(), done);
            if !meant.is_ascii() {
                escapes.spellings.entry(meant).or_insert_with(|| raw[start..done].into());
            }
        }
        if done == 0 {
            return (raw, escapes);
        }
        text.push_str(&raw[done..]);
        (text, escapes)
    }

    /// Spells new text as the file does, so that code which an edit moves keeps its escapes.
    pub(super) fn restore(&self, text: &str) -> String {
        let mut raw = String::with_capacity(text.len());
        for character in text.chars() {
            match self.spellings.get(&character) {
                Some(spelling) => raw.push_str(spelling),
                None => raw.push(character),
            }
        }
        raw
    }
}

/// The character and the length of the escape that `text` starts with.
fn escape(text: &str) -> Option<(char, usize)> {
    let rest = text[1..].trim_start_matches('u');
    let digits = rest.get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let meant = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    Some((meant, text.len() - rest.len() + digits.len()))
}
