//! Reads the literal that starts at a place: a string in any quotes, a text block, a char array.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{ahead, line_end, pattern, run_end};

/// What may stand before a line's text: a diff's sign, a line number, and indentation.
pub(super) const MARGIN: &str = r"[+-]?(?:[ \t]*[0-9]+[|:\t])?[ \t]*";

static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    let space = format!(r"[ \t]*(?:\r?\n{MARGIN})?");
    pattern(&format!(r#"^{space}\+{space}""#))
});
static LINE_START: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^\r?\n{MARGIN}")));

/// What was read, and where to go on.
#[derive(Default)]
pub(super) struct Value {
    pub parts: Vec<Range<usize>>,
    pub end: usize,
}

impl Value {
    pub(super) fn of(range: Range<usize>) -> Self {
        Self { end: range.end, parts: vec![range] }
    }
}

/// With the literals that `+` joins to it. `in_string` says that a plain `"` ends the text at hand.
pub(super) fn quoted(text: &str, at: usize, in_string: bool) -> Option<Value> {
    let rest = &text[at..];
    if rest.starts_with("\\\"") {
        return Some(Value::of(at + 2..run_end(text, at + 2, |it| !b"\\\"\r\n".contains(&it))));
    }
    if rest.starts_with('\'') {
        return Some(until(text, at + 1, if in_string { b"'\"" } else { b"'" }));
    }
    if in_string || !rest.starts_with('"') {
        return None;
    }
    if rest.starts_with("\"\"\"") {
        return Some(lines(text, line_end(text, at), |line, _| !line.starts_with("\"\"\"")));
    }
    let mut value = until(text, at + 1, b"\"");
    while let Some(joint) = JOINT.find(ahead(text, value.end, 200)) {
        let next = until(text, value.end + joint.end(), b"\"");
        value.parts.extend(next.parts);
        value.end = next.end;
    }
    Some(value)
}

/// A literal that is cut off ends with its line.
fn until(text: &str, start: usize, quotes: &[u8]) -> Value {
    let mut is_escaped = false;
    let length = text[start..].bytes().position(|byte| {
        let ends = b"\r\n".contains(&byte) || (!is_escaped && quotes.contains(&byte));
        is_escaped = !is_escaped && byte == b'\\';
        ends
    });
    let end = length.map_or(text.len(), |length| start + length);
    Value { end: text.len().min(end + 1), ..Value::of(start..end) }
}

/// The lines after the line end at `at`, while `belongs` says so of their text and column.
pub(super) fn lines(text: &str, at: usize, belongs: impl Fn(&str, usize) -> bool) -> Value {
    let mut value = Value { parts: Vec::new(), end: at };
    while let Some(margin) = LINE_START.find(ahead(text, value.end, 200)) {
        let start = value.end + margin.end();
        let line = &text[start..line_end(text, start)];
        if !belongs(line, margin.as_str().trim_start_matches(['\r', '\n']).len()) {
            break;
        }
        let (content, is_last) = line.split_once("\"\"\"").map_or((line, false), |it| (it.0, true));
        value.parts.push(start..start + content.trim_end_matches([' ', '\\']).len());
        value.end = start + line.len();
        if is_last {
            break;
        }
    }
    value
}

/// `{'a', 'b'}` gives `a', 'b`, so that its marker stands in quotes too.
pub(super) fn chars(text: &str, at: usize) -> Option<Value> {
    static ARRAY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:new char ?\[\] ?)?\{\s*'((?:\\?[^\n]'\s*,\s*')+\\?[^\n])'"));
    let near = Some(ahead(text, at, 1000)).filter(|near| near.starts_with(['{', 'n']))?;
    let inside = ARRAY.captures(near)?.get(1)?;
    Some(Value::of(at + inside.start()..at + inside.end()))
}

/// Tells whether places, asked about in order, are inside a `"` string of their line.
#[derive(Default)]
pub(super) struct Strings {
    at: usize,
    is_inside: bool,
}

impl Strings {
    pub(super) fn contain(&mut self, text: &str, place: usize) -> bool {
        let bytes = text.as_bytes();
        while self.at < place {
            match bytes[self.at..] {
                [b'\n', ..] => self.is_inside = false,
                [b'\\', b'"' | b'\\', ..] => self.at += 1,
                [b'\'', b'"', b'\'', ..] if !self.is_inside => self.at += 2,
                [b'"', ..] => self.is_inside = !self.is_inside,
                _ => {}
            }
            self.at += 1;
        }
        self.is_inside
    }
}
