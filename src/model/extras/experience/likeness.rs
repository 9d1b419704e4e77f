//! How alike two messages from a compiler or a checker are, whatever code they are about.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        // The line of code that javac repeats above its caret.
        r"(?m:^.*\n[ \t]*\^[ \t]*$)",
        r"\S*\.java\b\S*",
        r"\S*[/\\][\w.-]+[/\\]\S*",
        r#""[^"\n]*"|`[^`\n]*`"#,
        // What kind of thing was thrown is the problem itself.
        r"(?:[\w$]+\.)*(?<thrown>\w+(?:Exception|Error))\b",
        r"\b(?<kind>variable|method|class|constructor|package|field|type) [\w$.]+(?:\([^)\n]*\))?",
        r"[\w$]+(?:[.#][\w$]+)+|\w*[a-z0-9][A-Z]\w*|\w*[_$0-9]\w*",
        r"[ <(,][A-Z][a-z]+\b",
    ];
    Regex::new(&parts.join("|")).expect("the pattern is valid")
});

/// A message without its paths, numbers and names.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Gist(Vec<String>);

impl Gist {
    pub(super) fn of(message: &str) -> Self {
        let general = PARTICULARS.replace_all(message, |found: &Captures<'_>| {
            let kept = found.name("thrown").or(found.name("kind"));
            format!(" {} ", kept.map_or("", |word| word.as_str()))
        });
        Self(words(&general).map(str::to_lowercase).filter(|word| word != "error").collect())
    }

    /// From 0 to 100.
    pub(super) fn likeness(&self, other: &Self) -> usize {
        shared(&self.phrases(), &other.phrases())
    }

    fn phrases(&self) -> BTreeSet<&[String]> {
        self.0.windows(1).chain(self.0.windows(2)).collect()
    }
}

/// From 0 to 100, names included.
pub(super) fn literal_likeness(left: &str, right: &str) -> usize {
    let [left, right] = [left, right].map(|text| {
        words(text).filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect()
    });
    shared(&left, &right)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn shared<T: Ord>(left: &BTreeSet<T>, right: &BTreeSet<T>) -> usize {
    (200 * left.intersection(right).count()).checked_div(left.len() + right.len()).unwrap_or(0)
}
