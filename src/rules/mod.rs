//! Deterministic rewrites of Java source. Pure functions of the text and an index.

mod cache;
mod engine;
mod pass;
mod rule;
mod settle;

mod duplicate_import;
mod import_order;
mod redundant_import;
mod unused_import;

pub(crate) use engine::Engine;
use rule::{Change, Context, Rule};

/// In the order in which they run.
const ALL: &[&Rule] =
    &[&unused_import::RULE, &duplicate_import::RULE, &redundant_import::RULE, &import_order::RULE];

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    ALL.iter().map(|rule| rule.name).collect()
}
