//! Failures that get lost.

pub(super) mod empty_catch;
pub(super) mod finally;
pub(super) mod interrupt;
pub(super) mod restoring;
