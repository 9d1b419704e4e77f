//! The little grammar that names need. A phrase is lower-case words with spaces between.

use heck::ToSnakeCase;

/// What the names of methods often start with.
const VERBS: &str = "accept add append apply build cancel charge check clear close commit compare convert copy \
    create debit credit delete dispatch distinguish emit execute expose flush handle have hold ignore insert keep \
    list load log merge notify open persist post print process publish push put record refund register \
    reject release remove report reserve reset return rollback run save schedule send set show start stop store \
    submit throw update validate write";

/// The words of a name or a text. Whatever is not ASCII parts them.
pub(super) fn phrase(name: &str) -> String {
    let plain: String =
        name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { ' ' }).collect();
    plain.to_snake_case().replace('_', " ")
}

pub(super) fn first_word(phrase: &str) -> (&str, &str) {
    phrase.split_once(' ').unwrap_or((phrase, ""))
}

pub(super) fn last_words(phrase: &str, count: usize) -> &str {
    phrase.rmatch_indices(' ').nth(count - 1).map_or(phrase, |(at, _)| &phrase[at + 1..])
}

/// A name's last words, which don't start in the middle of a thought.
pub(super) fn brief(phrase: &str) -> &str {
    if phrase.split(' ').count() <= 5 {
        return phrase;
    }
    let end = last_words(phrase, 3);
    match first_word(end) {
        (word, rest) if is_link(word) => rest,
        _ => end,
    }
}

/// Whether a phrase can neither start nor end with it.
pub(super) fn is_link(word: &str) -> bool {
    "a an and as at by for from in of on or the to with".split(' ').any(|it| it == word)
}

pub(super) fn is_verb(word: &str) -> bool {
    VERBS.split(' ').any(|verb| verb == word)
}

/// A noun's plural, or a verb's third person.
pub(super) fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        _ if word == "be" => "is".to_owned(),
        _ if word == "have" => "has".to_owned(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh", "do"].iter().any(|end| word.ends_with(end)) => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

/// The known verb whose third person `word` is.
pub(super) fn infinitive(word: &str) -> Option<&'static str> {
    VERBS.split(' ').chain(["be", "do"]).find(|verb| with_s(verb) == word)
}

/// `total` for `getTotal`.
pub(super) fn property(accessor: &str) -> String {
    let phrase = phrase(accessor);
    match first_word(&phrase) {
        ("get" | "set" | "is" | "with", rest) if !rest.is_empty() => rest.to_owned(),
        _ => phrase,
    }
}
