//! The `static-analysis` stage.

pub(super) mod append_char;
pub(super) mod append_concatenation;
pub(super) mod array_brackets;
pub(super) mod array_equals;
pub(super) mod array_hash_code;
pub(super) mod array_to_string;
pub(super) mod big_decimal_double;
pub(super) mod boxed_equality;
pub(super) mod boxing_constructor;
pub(super) mod braces;
pub(super) mod cached_box;
pub(super) mod concatenation_in_loop;
pub(super) mod equals_null;
pub(super) mod index_of_char;
pub(super) mod index_of_contains;
pub(super) mod is_empty;
pub(super) mod literal_first_equals;
pub(super) mod long_suffix;
pub(super) mod lost_cause;
pub(super) mod missing_override;
pub(super) mod modifier_order;
pub(super) mod nan_comparison;
pub(super) mod needless_boxing;
pub(super) mod needless_substring_end;
pub(super) mod needless_to_string;
pub(super) mod needless_unboxing;
pub(super) mod overflow_before_widening;
pub(super) mod parse_primitive;
pub(super) mod redundant_modifier;
pub(super) mod regex_literal;
pub(super) mod static_via_instance;
pub(super) mod string_constructor;
pub(super) mod string_equality;
pub(super) mod unthrown_exception;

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
    &literal_first_equals::RULE,
    &string_constructor::RULE,
    &needless_to_string::RULE,
    &needless_substring_end::RULE,
    &regex_literal::RULE,
    &array_to_string::RULE,
    &array_equals::RULE,
    &array_hash_code::RULE,
    &nan_comparison::RULE,
    &overflow_before_widening::RULE,
    &unthrown_exception::RULE,
    &lost_cause::RULE,
    &static_via_instance::RULE,
    &equals_null::RULE,
];
