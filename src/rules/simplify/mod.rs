//! The `simplify` stage.

pub(super) mod boolean_comparison;
pub(super) mod boolean_return;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &boolean_comparison::RULE,
    &boolean_return::RULE,
];
