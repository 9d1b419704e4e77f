//! Keys and tokens that their issuers made recognisable, and those in HTTP headers.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;

use super::{behind, pattern, values};
use crate::redact::secret::{Kind, Secret};

const SHAPES: [&str; 19] = [
    "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}",
    "LTAI[A-Za-z0-9]{12,}",
    "AKID[A-Za-z0-9]{24,}",
    "(?:AIza|GOCSPX-)[A-Za-z0-9_-]{24,}",
    r"(?:ya29\.|SG\.|hvs\.)[A-Za-z0-9_-]{20}[A-Za-z0-9_.-]*",
    "gh[pousr]_[A-Za-z0-9][A-Za-z0-9_.-]{15,}",
    "github_pat_[A-Za-z0-9_]{20,}",
    "gl(?:pat|rt|dt|ptt)-[A-Za-z0-9_.-]{16,}",
    "(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}",
    "sk-[A-Za-z0-9_-]{20,}",
    "[sr]k_(?:live|test)_[A-Za-z0-9]{10,}",
    "(?:whsec|npm|hf|gsk|shpat|shpss|dop_v1|sq[apu])_[A-Za-z0-9]{28,}",
    "(?:pypi-AgE|dckr_pat_)[A-Za-z0-9_-]{20,}",
    "AKCp[A-Za-z0-9]{40,}",
    "(?:SK|dapi|key-)[0-9a-f]{32,}",
    "eyJ[A-Za-z0-9_-]{10}[A-Za-z0-9_.-]*",
    r"hooks\.slack\.com/services/[A-Za-z0-9/]{20,}",
    "[Bb]earer [A-Za-z0-9._~+/=-]{8,}",
    "Basic [A-Za-z0-9+/=]{8,}",
];

static SHAPE: LazyLock<Regex> = LazyLock::new(|| pattern(&SHAPES.join("|")));

pub(super) fn find(text: &str) -> Vec<Secret> {
    // Most lines of a report have no word this long, and never need the pattern.
    let is_break = |byte: &u8| !byte.is_ascii_graphic() || b"\"`(),:".contains(byte);
    let has_long_word = text.as_bytes().split(is_break).any(|word| word.len() >= 14);
    if !has_long_word && !text.contains("earer ") && !text.contains("Basic ") {
        return Vec::new();
    }
    let (mut found, mut from) = (Vec::new(), 0);
    for hit in SHAPE.find_iter(text) {
        let before = behind(text, hit.start(), 2);
        let in_word = before.ends_with(|c: char| c.is_ascii_alphanumeric());
        if in_word && !before.starts_with('\\') && hit.start() > from {
            continue;
        }
        let whole = hit.as_str().trim_end_matches('.');
        from = hit.start() + whole.len();
        found.extend(secret_part(whole).map(|(kind, part)| kind.at(from - part.len()..from)));
    }
    found
}

/// The end of `shape` that is secret.
fn secret_part(shape: &str) -> Option<(Kind, &str)> {
    match shape.split_once(' ').or_else(|| shape.split_once("/services/")) {
        Some(("Basic", pair)) => {
            let decoded = BASE64_STANDARD.decode(pair).ok()?;
            str::from_utf8(&decoded).ok()?.contains(':').then_some((Kind::Token, pair))
        }
        Some((_, token)) => values::looks_issued(token).then_some((Kind::Token, token)),
        None if shape.starts_with("eyJ") => shape.contains('.').then_some((Kind::Token, shape)),
        // Such as the style sheet class `sk-fading-circle-container`.
        None if shape.starts_with("sk-") && shape.split('-').all(is_word) => None,
        None => Some((Kind::ApiKey, shape)),
    }
}

fn is_word(part: &str) -> bool {
    part.len() < 16 && part.bytes().all(|byte| byte.is_ascii_lowercase())
}
