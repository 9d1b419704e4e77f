//! The `static-analysis` stage.

pub(super) mod append_char;
pub(super) mod append_concatenation;
pub(super) mod array_brackets;
pub(super) mod big_decimal_double;
pub(super) mod boxed_equality;
pub(super) mod boxing_constructor;
pub(super) mod braces;
pub(super) mod cached_box;
pub(super) mod concatenation_in_loop;
pub(super) mod index_of_char;
pub(super) mod index_of_contains;
pub(super) mod is_empty;
pub(super) mod long_suffix;
pub(super) mod missing_override;
pub(super) mod modifier_order;
pub(super) mod needless_boxing;
pub(super) mod needless_unboxing;
pub(super) mod parse_primitive;
pub(super) mod redundant_modifier;
pub(super) mod string_equality;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &is_empty::RULE,
    &modifier_order::RULE,
    &string_equality::RULE,
    &boxed_equality::RULE,
    &boxing_constructor::RULE,
    &cached_box::RULE,
    &parse_primitive::RULE,
    &needless_boxing::RULE,
    &needless_unboxing::RULE,
    &big_decimal_double::RULE,
    &concatenation_in_loop::RULE,
    &append_concatenation::RULE,
    &append_char::RULE,
    &index_of_contains::RULE,
    &index_of_char::RULE,
    &missing_override::RULE,
    &redundant_modifier::RULE,
    &braces::RULE,
    &array_brackets::RULE,
    &long_suffix::RULE,
];
