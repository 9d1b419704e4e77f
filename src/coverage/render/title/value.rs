//! Says in a word or two what a value is like.

use crate::coverage::render::english::{last_words, phrase};
use crate::coverage::render::tree;
use crate::coverage::render::types::{is_primitive, simple_name, unboxed};
use crate::jvm::explorer::case::Expression;

const MOST_WORDS: usize = 4;
/// What the explorer writes where any text will do.
pub(super) const FILLERS: [&str; 7] = ["alpha", "beta", "gamma", "delta", "omega", "sigma", "abc"];

/// Each of its phrases can stand before a noun, or after "is".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Likeness {
    /// Such as "negative". Empty if nothing can be said.
    pub kind: String,
    /// Such as "minus 5". Empty if it would be hard to read.
    pub exact: String,
    /// Whether it is an edge that code often treats apart.
    pub is_edge: bool,
}

fn edge(kind: &str) -> Likeness {
    Likeness { kind: kind.to_owned(), exact: String::new(), is_edge: true }
}

fn usual(kind: &str, exact: String) -> Likeness {
    Likeness { kind: kind.to_owned(), exact, is_edge: false }
}

pub(super) fn likeness(value: &Expression) -> Likeness {
    let value = tree::uncast(value);
    if let Some(elements) = tree::elements(value) {
        let is_optional =
            matches!(value, Expression::StaticCall { owner, .. } if owner == "java.util.Optional");
        return match elements {
            [] => edge("empty"),
            [_] if is_optional => usual("present", String::new()),
            [_] => usual("single", String::new()),
            _ => usual("multiple", String::new()),
        };
    }
    match (value, tree::arguments(value)) {
        (Expression::Null, _) => edge("null"),
        (Expression::Literal { ty, value }, _) => match ty.as_str() {
            "boolean" => usual(value, String::new()),
            "char" => {
                value.parse().ok().and_then(char::from_u32).map(character).unwrap_or_default()
            }
            "java.lang.String" => text(value),
            _ => number(value),
        },
        (Expression::StaticField { name, .. }, _) => match name.as_str() {
            "ZERO" => edge("zero"),
            "MAX_VALUE" => edge("largest"),
            "MIN_VALUE" => edge("smallest"),
            "ONE" | "TEN" => usual("positive", phrase(name)),
            _ => usual(last_words(&phrase(name), MOST_WORDS), String::new()),
        },
        (Expression::Class { ty }, _) => usual(&phrase(simple_name(ty)), String::new()),
        (
            Expression::New { ty, .. } | Expression::StaticCall { owner: ty, .. },
            [Expression::Literal { value, .. }],
        ) if ty.starts_with("java.math.") => number(value),
        (Expression::New { ty, .. } | Expression::StaticCall { owner: ty, .. }, [only])
            if is_primitive(unboxed(ty))
                || ty.starts_with("java.lang.String")
                || ty.starts_with("java.io.") =>
        {
            likeness(only)
        }
        (Expression::Call { target, method, .. }, _)
            if method == "getBytes" || method == "toCharArray" =>
        {
            likeness(target)
        }
        _ => Likeness::default(),
    }
}

fn number(text: &str) -> Likeness {
    let Ok(number) = text.parse::<f64>() else { return Likeness::default() };
    let is_round = number.fract() == 0.0 && number.abs() < 1e6;
    let exact = match number.abs() {
        _ if !is_round => String::new(),
        size @ ..=3.0 => ["zero", "one", "two", "three"][size as usize].to_owned(),
        size => size.to_string(),
    };
    match text {
        _ if number.is_nan() => edge("nan"),
        _ if number.is_infinite() => edge("infinite"),
        "2147483647" | "9223372036854775807" => edge("largest"),
        "-2147483648" | "-9223372036854775808" => edge("smallest"),
        _ if number == 0.0 => edge("zero"),
        _ if number < 0.0 && is_round => {
            Likeness { exact: format!("minus {exact}"), ..edge("negative") }
        }
        _ if number < 0.0 => edge("negative"),
        _ => usual("positive", exact),
    }
}

fn character(letter: char) -> Likeness {
    const NAMES: [(char, &str); 22] = [
        (' ', "space"),
        ('\t', "tab"),
        ('\n', "line feed"),
        ('\r', "carriage return"),
        ('\0', "nul"),
        (',', "comma"),
        ('.', "dot"),
        (';', "semicolon"),
        (':', "colon"),
        ('"', "quote"),
        ('\'', "apostrophe"),
        ('\\', "backslash"),
        ('/', "slash"),
        ('-', "hyphen"),
        ('_', "underscore"),
        ('=', "equals sign"),
        ('#', "hash"),
        ('%', "percent"),
        ('+', "plus"),
        ('*', "asterisk"),
        ('?', "question mark"),
        ('@', "at sign"),
    ];
    match NAMES.iter().find(|(it, _)| *it == letter) {
        Some((_, name)) => usual(name, String::new()),
        None if letter.is_ascii_digit() => usual("digit", letter.to_string()),
        None if letter.is_ascii_uppercase() => usual("upper case", phrase(&letter.to_string())),
        None if letter.is_ascii_lowercase() => usual("lower case", letter.to_string()),
        None if letter.is_ascii() => usual("symbol", String::new()),
        None => usual("non ascii", String::new()),
    }
}

fn text(text: &str) -> Likeness {
    let words = phrase(text);
    let is_readable =
        words.split(' ').count() <= MOST_WORDS && words.len() <= 28 && text.is_ascii();
    let exact = if is_readable { words } else { String::new() };
    let mut letters = text.chars();
    match (letters.next(), letters.next()) {
        (None, _) => edge("empty"),
        _ if text.trim().is_empty() => edge("blank"),
        (Some(only), None) if !only.is_alphanumeric() => character(only),
        _ if !text.is_ascii() => usual("non ascii", exact),
        _ if text.len() > 60 => usual("long", exact),
        _ if text.parse::<i64>().is_ok() => usual("numeric", exact),
        _ if text.trim() != text => usual("padded", exact),
        _ if text.contains(['\n', '\r']) => usual("multiline", exact),
        _ => usual("", exact),
    }
}
