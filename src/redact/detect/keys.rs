//! Private keys in PEM form. Each line is a secret of its own, so whatever quotes, escapes,
//! indents or numbers the lines stays in place.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{ahead, behind, pattern, run_end};
use crate::redact::secret::{Kind, Secret};

/// The most that stands between two lines of a key: the headers of an encrypted one.
const GAP: usize = 200;
const FULL_LINE: usize = 16;

/// The last alternative is how an RSA or DSA key begins, in PKCS #1 and #8.
static EDGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern("(?:BEGIN|END)[A-Z0-9 ]{0,24} PRIVATE KEY(?: BLOCK)?|MII[A-Za-z0-9+/]{3}IBA[AD]")
});

pub(super) fn find(text: &str) -> Vec<Secret> {
    if !text.contains("PRIVATE KEY") && !text.contains("MII") {
        return Vec::new();
    }
    let mut lines = Vec::new();
    let (mut from, mut is_open) = (0, false);
    for edge in EDGE.find_iter(text) {
        let (is_end, is_body) = (edge.as_str().starts_with('E'), edge.as_str().starts_with('M'));
        lines.extend(lines_between(text, from..edge.start(), is_open, is_end));
        (from, is_open) = (if is_body { edge.start() } else { edge.end() }, !is_end);
    }
    lines.extend(lines_between(text, from..text.len(), is_open, false));
    lines.into_iter().map(|line| Kind::PrivateKey.at(line)).collect()
}

/// A key that is cut off has only one edge, and reaches as far as its lines follow each other.
fn lines_between(text: &str, span: Range<usize>, opens: bool, closes: bool) -> Vec<Range<usize>> {
    if !opens && !closes {
        return Vec::new();
    }
    let runs = runs(text, span.clone());
    let is_full = |run: &Range<usize>| run.len() >= FULL_LINE;
    let chain = |runs: &mut dyn Iterator<Item = &Range<usize>>, mut edge: usize| {
        let near = runs.take_while(|run| {
            let is_near = run.start.abs_diff(edge).min(run.end.abs_diff(edge)) <= GAP;
            if is_full(run) {
                edge = if run.start >= edge { run.end } else { run.start };
            }
            is_near
        });
        near.cloned().collect::<Vec<_>>()
    };
    let mut first = if opens { chain(&mut runs.iter(), span.start) } else { Vec::new() };
    if closes && first.len() == runs.len() {
        return first;
    }
    // Of the short runs, only the one after the last full line can be the key's.
    let length = first.iter().rposition(is_full).map_or(0, |last| last + 2);
    first.truncate(length);
    let mut last = if closes { chain(&mut runs.iter().rev(), span.end) } else { Vec::new() };
    last.truncate(last.iter().rposition(is_full).map_or(0, |first| first + 1));
    first.into_iter().chain(last).collect()
}

fn runs(text: &str, span: Range<usize>) -> Vec<Range<usize>> {
    let within = &text[..span.end];
    let (mut runs, mut at) = (Vec::new(), span.start);
    while let Some(&byte) = within.as_bytes().get(at) {
        let starts_diff_line = byte == b'+' && within[..at].ends_with('\n');
        if !is_base64(byte) || starts_diff_line {
            let next = within.as_bytes().get(at + 1);
            at += if byte == b'\\' && next.is_some_and(|it| b"nrt".contains(it)) { 2 } else { 1 };
            continue;
        }
        let run = at..run_end(within, at, is_base64);
        at = run.end;
        if is_key_line(text, &run) {
            runs.push(run);
        }
    }
    runs
}

fn is_key_line(text: &str, run: &Range<usize>) -> bool {
    let (before, line, after) =
        (behind(text, run.start, 2), &text[run.clone()], ahead(text, run.end, 6));
    if (before.ends_with('.') && before != "..") || after.starts_with('(') {
        return false;
    }
    let ends = ["\"", "'", "\\", "\r", "\n", "-----", " -----", "<", "&#", "…", "..."];
    let is_whole = after.is_empty() || ends.iter().any(|end| after.starts_with(end));
    let capitals = line.bytes().filter(|byte| !byte.is_ascii_lowercase()).count();
    match line.len() {
        FULL_LINE.. => is_whole || capitals * 3 >= line.len(),
        _ => {
            is_whole
                && line.bytes().any(|byte| byte.is_ascii_alphanumeric())
                && !line.starts_with("//")
        }
    }
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}
