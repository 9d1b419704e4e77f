//! Whether the value under a secret's name is one, or a placeholder, a message or another name.

use std::ops::Range;

use heck::ToSnakeCase;

use super::names::{Certainty, Name};
use crate::redact::secret::{Kind, Secret};

const NOTHING: [&str; 14] = [
    "null",
    "true",
    "false",
    "none",
    "nil",
    "yes",
    "no",
    "on",
    "off",
    "string",
    "required",
    "optional",
    "undefined",
    "redacted",
];
const SUBJECTS: [&str; 6] = ["password", "passwd", "secret", "token", "key", "credential"];
const SCHEMES: [&str; 4] = ["Bearer ", "Basic ", "token ", "Token "];
/// A longer value is no name of anything.
const LONGEST_NAME: usize = 100;

/// The part of the value at `range` that is secret.
pub(super) fn secret(text: &str, mut range: Range<usize>, name: &Name) -> Option<Secret> {
    // In `${DB_PASSWORD:hunter2}` it is the default.
    while let Some(inside) =
        text[range.clone()].strip_prefix("${").and_then(|it| it.strip_suffix('}'))
    {
        let default = inside.split_once(':')?.1;
        range = range.end - 1 - default.strip_prefix('-').unwrap_or(default).len()..range.end - 1;
    }
    let scheme = SCHEMES.iter().find(|scheme| text[range.clone()].starts_with(**scheme));
    range.start += scheme.map_or(0, |scheme| scheme.len());
    let value = &text[range.clone()];
    let fits = match name.certainty {
        Certainty::Sure => !is_message(value),
        Certainty::Likely if name.kind == Kind::Password => {
            looks_issued(value) || looks_chosen(value)
        }
        Certainty::Likely => looks_issued(value),
        Certainty::Possible => looks_random(value),
    };
    (fits && !is_placeholder(value) && !is_name(value, name)).then(|| name.kind.at(range))
}

pub(super) fn is_placeholder(value: &str) -> bool {
    let value = value.trim();
    let wrapped =
        [("{", "}"), ("<", ">"), ("@", "@"), ("%", "%"), ("[", "]"), ("$(", ")"), ("&lt;", "&gt;")];
    let is_variable = |name: &str| {
        name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
            || name.bytes().all(|byte| byte.is_ascii_digit())
            || is_about_secrets(name)
                && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
    };
    !value.chars().any(|c| c.is_alphanumeric() && !matches!(c, 'x' | 'X'))
        || ["${", "#{", "{{"].iter().any(|opening| value.contains(opening))
        || wrapped.iter().any(|(open, close)| value.starts_with(open) && value.ends_with(close))
        || value.strip_prefix(['$', ':']).is_some_and(is_variable)
        || matches!(value, "%s" | "%d" | "?1" | "?2" | "\\n")
        || value.starts_with("<REDACTED")
        || value.starts_with("your ")
        || NOTHING.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// Unlike the words, operators and names that are a parser's tokens.
pub(super) fn looks_issued(value: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"()<>{}[]\\,;".contains(&byte);
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    let is_phrase = value.len() >= 12 && value.contains(['-', '_']) && has(u8::is_ascii_lowercase);
    value.bytes().all(is_plain)
        && !value.starts_with(['-', '/'])
        && !value.contains("://")
        && ((value.len() >= 8 && is_mixed)
            || is_phrase
            || (value.len() >= 20 && !value.contains('.')))
}

/// As a password rule would have it.
pub(super) fn looks_chosen(value: &str) -> bool {
    value.len() >= 6 && value.contains(|c: char| c.is_ascii_digit()) && !value.contains(' ')
}

/// Words have long runs of letters, which generated keys break up with digits.
fn looks_random(value: &str) -> bool {
    let changes =
        value.as_bytes().windows(2).filter(|it| it[0].is_ascii_digit() != it[1].is_ascii_digit());
    value.len() >= 16
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=_-".contains(&byte))
        && changes.count() >= 3.max(value.len() / 12)
}

fn is_message(value: &str) -> bool {
    if !value.contains(' ') {
        return !value.chars().any(|c| c.is_ascii_alphanumeric()) && value.chars().count() <= 4
            || ["classpath:", "file:", "http://", "https://"]
                .iter()
                .any(|it| value.starts_with(it));
    }
    let is_sentence =
        value.starts_with(char::is_uppercase) || value.ends_with(['.', ':', '?', ' ']);
    let words = value.split_whitespace().count();
    let is_prose = is_sentence || words > 6 || value.to_ascii_lowercase().contains("password");
    value.contains(['%', '{'])
        || is_prose && (words > 3 || !value.contains(|c: char| c.is_ascii_digit()))
}

/// `PASSWORD = "password"`, `SECRET = "app.jwt.secret"`, `TOKEN = "X-Auth-Token"`
fn is_name(value: &str, name: &Name) -> bool {
    if value.len() > LONGEST_NAME
        || !value.bytes().all(|it| it.is_ascii_alphabetic() || b"._-/".contains(&it))
    {
        return false;
    }
    let is_variable = value.contains('_') && value == value.to_ascii_uppercase();
    let is_qualified = value.contains(['.', '/']) || value.starts_with("X-") || is_variable;
    let repeats =
        value.to_snake_case().split('_').all(|word| name.words.split('_').any(|it| it == word));
    (repeats || is_qualified) && is_about_secrets(value)
        || repeats && name.certainty != Certainty::Sure
}

fn is_about_secrets(value: &str) -> bool {
    let value = value.to_ascii_lowercase();
    SUBJECTS.iter().any(|subject| value.contains(subject))
}
