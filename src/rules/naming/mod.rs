//! The `naming` stage.

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
];
