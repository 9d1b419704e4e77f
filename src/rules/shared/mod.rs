//! What several rules need, and the semantic model doesn't answer.

pub(super) mod condition;
