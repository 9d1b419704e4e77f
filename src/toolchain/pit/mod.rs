//! Mutation testing with PIT.
#![allow(dead_code)]

use serde::{Deserialize, Serialize};

/// One small fault in a method.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Mutant {
    /// A binary name.
    pub class: String,
    /// With its descriptor, as in `total(Ljava/util/List;)I`.
    pub method: String,
    pub line: usize,
    /// The simple name of one of PIT's default mutators, such as `MathMutator`.
    pub mutator: String,
    /// From 0, among those that are equal in all of the above, in the order of instructions.
    pub ordinal: usize,
}
