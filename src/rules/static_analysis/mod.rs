//! The `static-analysis` stage.

pub(super) mod is_empty;
pub(super) mod modifier_order;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &is_empty::RULE,
    &modifier_order::RULE,
];
