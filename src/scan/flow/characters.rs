//! Which characters do harm where, and which of them a regular expression lets through.

use regex::Regex;

use super::Danger;

/// A bit for each character of ASCII.
pub(super) type Characters = u128;

pub(super) const ALL: Characters = Characters::MAX;

/// Java's classes that the `regex` crate spells otherwise.
const CLASSES: [(&str, &str); 11] = [
    (r"\R", r"[\r\n]"),
    (r"\v", r"[\n-\r]"),
    (r"\p{Cntrl}", "[[:cntrl:]]"),
    (r"\p{Alnum}", "[[:alnum:]]"),
    (r"\p{Alpha}", "[[:alpha:]]"),
    (r"\p{Digit}", "[0-9]"),
    (r"\p{XDigit}", "[[:xdigit:]]"),
    (r"\p{Punct}", "[[:punct:]]"),
    (r"\p{Print}", "[[:print:]]"),
    (r"\<", "<"),
    (r"\>", ">"),
];

impl Danger {
    /// Text without any of these is harmless.
    pub(super) fn characters(self) -> Option<Characters> {
        Some(of(match self {
            Self::Sql => "'\"\\;()= \t\r\n",
            Self::Command => "'\"\\;&|`$<>() \t\r\n",
            Self::Path | Self::ArchivePath => "/\\",
            Self::Ldap => "\\*()",
            Self::XPath => "'\"[]()=|/*",
            Self::Html | Self::Session => "<>\"",
            Self::Log | Self::Header => "\r\n",
            Self::Address => ":/\\.@",
            Self::Regex => "\\[{(*+?|",
            Self::Code => ".$#%{(<['\";",
            Self::Objects => return None,
        }))
    }

    /// The character with which the others are escaped.
    fn escape(self) -> Characters {
        if matches!(self, Self::Ldap | Self::Regex) { of("\\") } else { 0 }
    }

    /// Which of `found` are dealt with when each becomes `replacement`.
    pub(super) fn replaced(self, found: Characters, replacement: &str) -> Characters {
        let harmful = self.characters().unwrap_or(ALL) & !self.escape();
        if of(replacement) & harmful == 0 { found & (!of(replacement) | self.escape()) } else { 0 }
    }
}

pub(super) fn of(text: &str) -> Characters {
    text.bytes().filter(u8::is_ascii).fold(0, |all, it| all | 1 << it)
}

pub(super) fn all_where(test: impl Fn(char) -> bool) -> Characters {
    (0..128_u8).filter(|it| test(char::from(*it))).fold(0, |all, it| all | 1 << it)
}

/// Nothing, unless `text` is one character.
pub(super) fn single(text: &str) -> Characters {
    if text.len() == 1 { of(text) } else { 0 }
}

/// Those that `pattern` finds wherever they stand.
pub(super) fn found_by(pattern: &str) -> Characters {
    let Some(pattern) = compiled(pattern) else { return 0 };
    all_where(|it| {
        let samples = [format!("{it}"), format!("a{it}b"), format!("{it}{it}{it}0 {it}")];
        samples.iter().all(|sample| !pattern.replace_all(sample, "").contains(it))
    })
}

/// Those that no text has which matches all of `pattern`.
pub(super) fn excluded_by(pattern: &str) -> Characters {
    let allowed = |atom: &str| match atom {
        "." => Some(if pattern.contains("(?") { ALL } else { !of("\r\n") }),
        _ if !atom.starts_with(['[', '\\']) => Some(of(atom)),
        _ => compiled(&format!("^{atom}$"))
            .map(|atom| all_where(|it| atom.is_match(it.encode_utf8(&mut [0; 4])))),
    };
    let all =
        atoms(pattern).and_then(|all| all.into_iter().map(allowed).collect::<Option<Vec<_>>>());
    all.map_or(0, |all| !all.into_iter().fold(0, |all, it| all | it))
}

/// The parts of a pattern that each stand for a character.
fn atoms(pattern: &str) -> Option<Vec<&str>> {
    let (mut rest, mut found) = (pattern, Vec::new());
    while let Some(first) = rest.chars().next() {
        let through = |ends: &[char]| rest.find(ends).map(|at| at + 1);
        let (length, is_atom) = match first {
            '[' => (class_length(rest)?, true),
            '\\' => match rest.chars().nth(1)? {
                'p' | 'P' => (through(&['}'])?, true),
                'A' | 'z' | 'Z' | 'b' | 'B' => (2, false),
                other => (1 + other.len_utf8(), true),
            },
            '{' => (through(&['}'])?, false),
            '(' if rest.starts_with("(?") => (through(&[':', ')', '=', '!', '>'])?, false),
            '(' | ')' | '|' | '*' | '+' | '?' | '^' | '$' => (1, false),
            other => (other.len_utf8(), true),
        };
        let (atom, after) = rest.split_at_checked(length)?;
        found.extend(is_atom.then_some(atom));
        rest = after;
    }
    Some(found)
}

fn class_length(text: &str) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0_usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'[' => depth += 1,
            b']' if depth <= 1 => return Some(at + 1),
            b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn compiled(java: &str) -> Option<Regex> {
    let pieces = java.split(r"\\").map(|piece| {
        CLASSES.iter().fold(piece.to_owned(), |all, (theirs, ours)| all.replace(theirs, ours))
    });
    Regex::new(&pieces.collect::<Vec<_>>().join(r"\\")).ok()
}
