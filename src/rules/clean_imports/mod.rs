//! The `clean-imports` stage.

mod wildcards;

pub(super) mod duplicate_import;
pub(super) mod import_groups;
pub(super) mod import_order;
pub(super) mod needless_qualifier;
pub(super) mod redundant_import;
pub(super) mod unused_import;

/// In the order in which they run.
#[rustfmt::skip]
pub(super) const RULES: &[&super::Rule] = &[
    &unused_import::RULE,
    &duplicate_import::RULE,
    &redundant_import::RULE,
    &needless_qualifier::RULE,
    &import_groups::RULE,
    &import_order::RULE,
];
