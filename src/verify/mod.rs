//! Accepts or rejects patches.

mod check;

pub(crate) use check::{Check, CheckError, Verdict};
