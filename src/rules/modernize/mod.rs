//! The `modernize` stage.

pub(super) mod diamond;
pub(super) mod pattern_instanceof;
pub(super) mod rounding_mode;
pub(super) mod static_box_method;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &diamond::RULE,
    &pattern_instanceof::RULE,
    &static_box_method::RULE,
    &rounding_mode::RULE,
];
