//! Scanner findings, and the patches that resolve them.

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    Vec::new()
}
