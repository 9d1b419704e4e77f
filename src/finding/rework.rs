//! What a restructuring's finding has beyond any other.

use std::fmt;

use serde::Serialize;

use super::Fingerprint;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rework {
    /// Such as `Cart.total(int)`.
    pub symbol: String,
    /// It changes when the code in question does, which a site's fingerprint doesn't.
    pub code: Fingerprint,
    /// Empty until there is a patch. The first is what the patch set out to improve.
    pub figures: Vec<Figure>,
    pub author: Author,
}

/// A measure of the code, before and after a patch. Less is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Figure {
    /// A noun in lower case, such as "nesting".
    pub measure: &'static str,
    pub before: usize,
    pub after: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "author", content = "model")]
pub(crate) enum Author {
    #[default]
    Engine,
    /// The engine made the edit, and this model chose among its options or gave a name.
    Advised(String),
    /// This model wrote code or words.
    Model(String),
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} → {}", self.measure, self.before, self.after)
    }
}
