//! The `modernize` stage.

pub(super) mod any_match;
pub(super) mod arrow_switch;
pub(super) mod close_in_finally;
pub(super) mod diamond;
pub(super) mod empty_collection;
pub(super) mod enhanced_for;
pub(super) mod expression_lambda;
pub(super) mod iterator_loop;
pub(super) mod lambda;
pub(super) mod list_sort;
pub(super) mod method_reference;
pub(super) mod multi_catch;
pub(super) mod objects_equals;
pub(super) mod optional_is_empty;
pub(super) mod path_of;
pub(super) mod pattern_instanceof;
pub(super) mod rounding_mode;
pub(super) mod standard_charsets;
pub(super) mod static_box_method;
pub(super) mod string_builder;
pub(super) mod switch_expression;
pub(super) mod text_block;
pub(super) mod try_with_resources;
pub(super) mod var;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &switch_expression::RULE,
    &arrow_switch::RULE,
    &enhanced_for::RULE,
    &iterator_loop::RULE,
    &try_with_resources::RULE,
    &close_in_finally::RULE,
    &multi_catch::RULE,
    &lambda::RULE,
    &expression_lambda::RULE,
    &method_reference::RULE,
    &diamond::RULE,
    &pattern_instanceof::RULE,
    &static_box_method::RULE,
    &rounding_mode::RULE,
    &standard_charsets::RULE,
    &objects_equals::RULE,
    &optional_is_empty::RULE,
    &empty_collection::RULE,
    &path_of::RULE,
    &list_sort::RULE,
    &any_match::RULE,
    &string_builder::RULE,
    &text_block::RULE,
    &var::RULE,
];
