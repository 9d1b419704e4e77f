//! Deterministic rewrites of Java source. Pure functions of the text and an index.
//!
//! Each rule is one file in its stage's folder. The doc comment of its `check` is its entry in
//! `docs/rules.md`, and the example there runs as a test.

mod cache;
mod condition;
mod engine;
mod pass;
mod rule;
mod settle;
#[cfg(test)]
mod testing;

mod clean_imports {
    pub(super) mod duplicate_import;
    pub(super) mod import_order;
    pub(super) mod redundant_import;
    pub(super) mod unused_import;
}

mod dead_code {
    pub(super) mod unused_local;
    pub(super) mod unused_private_method;
}

mod simplify {
    pub(super) mod boolean_comparison;
    pub(super) mod boolean_return;
}

mod modernize {
    pub(super) mod diamond;
    pub(super) mod pattern_instanceof;
}

mod static_analysis {
    pub(super) mod is_empty;
    pub(super) mod modifier_order;
}

use clean_imports::unused_import;
pub(crate) use engine::Engine;
use rule::{Change, Context, Rule, is_habit, is_ignored, quote};

/// In the order in which they run.
const ALL: &[&Rule] = &[
    &unused_import::RULE,
    &clean_imports::duplicate_import::RULE,
    &clean_imports::redundant_import::RULE,
    &clean_imports::import_order::RULE,
    &dead_code::unused_private_method::RULE,
    &dead_code::unused_local::RULE,
    &simplify::boolean_comparison::RULE,
    &simplify::boolean_return::RULE,
    &modernize::diamond::RULE,
    &modernize::pattern_instanceof::RULE,
    &static_analysis::is_empty::RULE,
    &static_analysis::modifier_order::RULE,
];

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    ALL.iter().map(|rule| rule.name).collect()
}
