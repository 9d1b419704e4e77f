//! Names and quotations as the dossier keeps them.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::redact::{for_document, pattern};
use crate::telemetry::text::shorten;

const LONGEST_QUOTATION: usize = 600;

pub(crate) fn simple_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Of a top-level type. Empty for the unnamed package.
pub(crate) fn package_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(package, _)| package)
}

/// "1 class", "2 classes", "3 dependencies".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|_| number != 1) {
        Some(stem) => format!("{number} {stem}ies"),
        None => crate::telemetry::text::count(number, noun),
    }
}

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}

/// Text of the repository or a model, on one line and without its secrets.
pub(super) fn quoted(text: &str) -> String {
    let hidden = for_document(text);
    let line = without_signatures(&hidden).split_whitespace().collect::<Vec<_>>().join(" ");
    shorten(&line, LONGEST_QUOTATION)
}

/// A marker's signature differs from one process to the next, and a dossier must not.
pub(crate) fn without_signatures(text: &str) -> Cow<'_, str> {
    static SIGNED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(REDACTED:[A-Z_\\]+):[0-9a-f]{8}"));
    SIGNED.replace_all(text, "$1")
}
