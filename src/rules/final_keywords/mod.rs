//! The `final-keywords` stage.

mod constness;
pub(super) mod final_field;
pub(super) mod final_local;
pub(super) mod final_parameter;
mod keyword;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &final_field::RULE,
    &final_local::RULE,
    &final_parameter::RULE,
];
