//! The names of classes in prose, and whether a repository has them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::Repository;
use crate::redact::pattern;

/// Words that can only be meant as a class: `TaxTable`, `Tax#rate`, `Tax.java`, or `Tax` as code.
pub(super) fn certain_classes_in(text: &str) -> BTreeSet<String> {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?-u)\b([A-Z]\w*[a-z0-9][A-Z][a-z]\w*)|\b([A-Z]\w+)(?:#|\.java\b|\.[a-z]\w*\(| class\b)|`([A-Z][a-z]\w*)",
        )
    });
    let names = CLASS.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    names.map(|name| name.as_str().to_owned()).collect()
}

/// Every word that could be one.
pub(super) fn classes_in(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned).collect()
}

/// Those of `names` that the repository's code declares or uses. A comment doesn't count.
pub(super) fn known_to(repository: &Repository, mut names: BTreeSet<String>) -> BTreeSet<String> {
    let mut known = BTreeSet::new();
    for source in repository.project.homes().iter().map(|home| &home.unit.source) {
        if names.iter().any(|name| source.text().contains(name.as_str())) {
            let identifiers = source.root().descendants().filter(|it| it.kind().is_identifier());
            known.extend(identifiers.filter_map(|it| names.take(it.text())));
        }
    }
    known
}
