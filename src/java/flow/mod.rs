//! What code does when it runs: constant values, which statements complete, which variables are
//! assigned, and what has side effects (JLS 14.22, 15.29 and 16).

mod accesses;
mod arithmetic;
mod assignment;
mod completion;
mod constants;
mod effects;
mod literals;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use accesses::Access;
pub(crate) use assignment::{Assignedness, Trace};
pub(super) use constants::Folded;
pub(crate) use effects::Effects;
