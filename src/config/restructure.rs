//! `[restructure]`: when code is worth restructuring, and how much of it one branch takes.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Restructure {
    /// `guard-clauses` takes an `if` that is nested this deep or more.
    pub nesting: NonZeroUsize,
    /// `method-extract` takes a method of more lines than this.
    pub method_lines: NonZeroUsize,
    /// `ctrl-lean` takes a handler with this many statements of business logic or more.
    pub controller_statements: NonZeroUsize,
    /// `flow-refactor` takes a method of this cognitive complexity or more.
    pub complexity: NonZeroUsize,
    /// `dry-check` takes clones of this many tokens or more.
    pub clone_tokens: NonZeroUsize,
    /// The most patches of each stage on one branch.
    pub patch_limit: usize,
    pub second_opinion: SecondOpinion,
}

/// Which patches a model reviews.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SecondOpinion {
    ModelWritten,
    All,
    Off,
}

impl Default for Restructure {
    fn default() -> Self {
        let at_least_one = |value| NonZeroUsize::new(value).unwrap_or(NonZeroUsize::MIN);
        Self {
            nesting: at_least_one(3),
            method_lines: at_least_one(30),
            controller_statements: at_least_one(3),
            complexity: at_least_one(10),
            clone_tokens: at_least_one(50),
            patch_limit: 5,
            second_opinion: SecondOpinion::ModelWritten,
        }
    }
}
