//! The `dead-code` stage.

#[cfg(test)]
mod cases;
mod clauses;
mod dropping;
mod tail;
mod values;

pub(super) mod constant_if;
pub(super) mod dead_store;
pub(super) mod duplicate_throws;
pub(super) mod empty_block;
pub(super) mod empty_else;
pub(super) mod empty_finally;
pub(super) mod empty_if;
pub(super) mod empty_initializer;
pub(super) mod empty_statement;
pub(super) mod empty_switch;
pub(super) mod empty_try;
pub(super) mod never_run_loop;
pub(super) mod redundant_field_default;
pub(super) mod redundant_initializer;
pub(super) mod redundant_super_call;
pub(super) mod rethrow_only_catch;
pub(super) mod self_assignment;
pub(super) mod single_pass_loop;
pub(super) mod trailing_break;
pub(super) mod trailing_continue;
pub(super) mod trailing_return;
pub(super) mod unused_label;
pub(super) mod unused_local;
pub(super) mod unused_pattern_variable;
pub(super) mod unused_private_constructor;
pub(super) mod unused_private_field;
pub(super) mod unused_private_method;
pub(super) mod unused_private_type;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &unused_private_type::RULE,
    &unused_private_method::RULE,
    &unused_private_constructor::RULE,
    &unused_private_field::RULE,
    &unused_local::RULE,
    &dead_store::RULE,
    &redundant_initializer::RULE,
    &redundant_field_default::RULE,
    &self_assignment::RULE,
    &unused_pattern_variable::RULE,
    &constant_if::RULE,
    &never_run_loop::RULE,
    &single_pass_loop::RULE,
    &empty_statement::RULE,
    &empty_block::RULE,
    &empty_if::RULE,
    &empty_else::RULE,
    &empty_finally::RULE,
    &empty_try::RULE,
    &empty_initializer::RULE,
    &empty_switch::RULE,
    &trailing_return::RULE,
    &trailing_continue::RULE,
    &trailing_break::RULE,
    &unused_label::RULE,
    &rethrow_only_catch::RULE,
    &redundant_super_call::RULE,
    &duplicate_throws::RULE,
];
