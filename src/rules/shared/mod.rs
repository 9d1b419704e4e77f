//! What several rules need, and the semantic model doesn't answer.

pub(super) mod anonymous;
pub(super) mod appending;
pub(super) mod boxing;
pub(super) mod branches;
pub(super) mod characters;
pub(super) mod closing;
pub(super) mod columns;
pub(super) mod condition;
pub(super) mod fixed_type;
pub(super) mod for_each;
pub(super) mod foreign_code;
pub(super) mod functions;
pub(super) mod identity;
pub(super) mod indentation;
pub(super) mod intent;
pub(super) mod jdk_calls;
pub(super) mod members;
pub(super) mod null_tests;
pub(super) mod operands;
pub(super) mod phrase;
pub(super) mod spelling;
pub(super) mod statements;
pub(super) mod substitution;
pub(super) mod swaps;
pub(super) mod switch_arms;
pub(super) mod synthetic;
