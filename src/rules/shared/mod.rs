//! What several rules need, and the semantic model doesn't answer.

pub(super) mod condition;
pub(super) mod indentation;
pub(super) mod statements;
