//! Accepts or rejects patches.

mod builder;
mod check;
mod health;
mod sift;
mod trial;

pub(crate) use builder::{Builder, Ground};
pub(crate) use check::{Both, Check, CheckError, Verdict};
pub(crate) use health::Suite;
pub(crate) use sift::{Sifted, Verified, sift};
pub(crate) use trial::{Trial, Validation};
