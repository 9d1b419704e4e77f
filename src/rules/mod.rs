//! Deterministic rewrites of Java source. Pure functions of the text and an index.
//!
//! Each rule is one file in its stage's folder. The doc comment of its `check` is its entry in
//! the reference under `docs/rules/`, and the example there runs as a test.

mod change;
mod clean_imports;
mod context;
mod dead_code;
mod engine;
mod final_keywords;
mod habit;
mod modernize;
mod naming;
mod rule;
pub(crate) mod shared;
mod simplify;
mod static_analysis;
#[cfg(test)]
mod testing;

#[cfg(test)]
pub(crate) use testing::{compile_and_run, path_of};

/// What nearly every rule uses.
mod prelude {
    pub(super) use super::change::{Change, quote};
    pub(super) use super::context::Context;
    pub(super) use super::habit::{Habit, Tally};
    pub(super) use super::rule::Rule;
    pub(super) use crate::config::{RuleOption, Value};
    pub(super) use crate::finding::Stage;
    pub(super) use crate::java::symbols::{Constant, Flags, Primitive, Type};
    pub(super) use crate::java::syntax::{Kind, Node, Precedence, Role};
    pub(super) use crate::java::{Access, Edit, Effects, Variable, layout};
}

use crate::config::KnownRule;
pub(crate) use engine::{Called, Engine, is_ignored};
use rule::Rule;

/// In the order in which they run.
fn all() -> impl Iterator<Item = &'static Rule> + Clone {
    let stages = [
        clean_imports::RULES,
        final_keywords::RULES,
        naming::RULES,
        dead_code::RULES,
        simplify::RULES,
        modernize::RULES,
        static_analysis::RULES,
    ];
    stages.into_iter().flatten().copied()
}

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    all().map(|rule| rule.name).collect()
}

pub(crate) fn known() -> impl Iterator<Item = KnownRule<'static>> {
    all().map(|rule| KnownRule { name: rule.name, options: rule.options })
}

/// What other tools call the safe rules, such as `pmd:UnusedPrivateMethod`.
pub(crate) fn aliases() -> Vec<&'static str> {
    all()
        .filter(|rule| rule.effect == crate::finding::Effect::KeepsBehaviour)
        .flat_map(|rule| rule.also)
        .copied()
        .collect()
}
