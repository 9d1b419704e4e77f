//! The `dead-code` stage.

pub(super) mod unused_local;
pub(super) mod unused_private_method;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &unused_private_method::RULE,
    &unused_local::RULE,
];
