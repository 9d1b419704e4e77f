//! What several rules need, and the semantic model doesn't answer.

pub(super) mod branches;
pub(super) mod condition;
pub(super) mod fixed_type;
pub(super) mod indentation;
pub(super) mod null_tests;
pub(super) mod phrase;
pub(super) mod statements;
pub(super) mod substitution;
pub(super) mod synthetic;
