//! The `naming` stage.

mod comments;
pub(super) mod constant_name;
pub(super) mod local_name;
pub(super) mod parameter_name;
pub(super) mod private_field_name;
pub(super) mod private_method_name;
mod renaming;
mod spelling;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &constant_name::RULE,
    &private_field_name::RULE,
    &private_method_name::RULE,
    &parameter_name::RULE,
    &local_name::RULE,
];
