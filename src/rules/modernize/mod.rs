//! The `modernize` stage.

pub(super) mod any_match;
pub(super) mod diamond;
pub(super) mod empty_collection;
pub(super) mod list_sort;
pub(super) mod objects_equals;
pub(super) mod optional_is_empty;
pub(super) mod path_of;
pub(super) mod pattern_instanceof;
pub(super) mod rounding_mode;
pub(super) mod standard_charsets;
pub(super) mod static_box_method;
pub(super) mod string_builder;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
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
];
