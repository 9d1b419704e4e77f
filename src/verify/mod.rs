//! Accepts or rejects patches.

mod builder;
mod built;
mod check;
mod first_build;
mod health;
mod recipe;
mod sift;
mod standing;
mod trial;

pub(crate) use builder::{Builder, Ground};
pub(crate) use check::{Both, Check, CheckError, Verdict};
pub(crate) use health::Suite;
pub(crate) use sift::{Sifted, Verified, sift};
pub(crate) use trial::{Trial, Validation};
