//! Values that may be `null` where they must not be.

pub(super) mod constructor;
pub(super) mod equals;
mod habits;
mod sources;
