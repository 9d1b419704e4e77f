//! Deterministic rewrites of Java source. Pure functions of the text and an index.

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    Vec::new()
}
