//! The `modernize` stage.

pub(super) mod diamond;
pub(super) mod pattern_instanceof;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &diamond::RULE,
    &pattern_instanceof::RULE,
];
