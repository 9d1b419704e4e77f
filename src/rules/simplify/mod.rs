//! The `simplify` stage.

pub(super) mod boolean_assignment;
pub(super) mod boolean_comparison;
pub(super) mod boolean_identity;
pub(super) mod boolean_return;
pub(super) mod boolean_ternary;
pub(super) mod collapsible_if;
pub(super) mod compound_assignment;
pub(super) mod double_negation;
pub(super) mod else_after_jump;
pub(super) mod else_if;
pub(super) mod for_to_while;
pub(super) mod if_to_ternary;
pub(super) mod needless_block;
pub(super) mod needless_cast;
pub(super) mod needless_parentheses;
pub(super) mod negated_comparison;
pub(super) mod negated_ternary;
pub(super) mod null_check_before_instanceof;
pub(super) mod redundant_null_check;
pub(super) mod return_directly;
pub(super) mod same_branches;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &boolean_comparison::RULE,
    &boolean_identity::RULE,
    &boolean_ternary::RULE,
    &double_negation::RULE,
    &negated_comparison::RULE,
    &null_check_before_instanceof::RULE,
    &redundant_null_check::RULE,
    &same_branches::RULE,
    &boolean_return::RULE,
    &boolean_assignment::RULE,
    &negated_ternary::RULE,
    &needless_cast::RULE,
    &needless_parentheses::RULE,
    &compound_assignment::RULE,
    &return_directly::RULE,
    &for_to_while::RULE,
    &needless_block::RULE,
    &else_if::RULE,
    &collapsible_if::RULE,
    &if_to_ternary::RULE,
    &else_after_jump::RULE,
];
