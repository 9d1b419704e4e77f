//! Accepts or rejects patches.

mod check;
mod sift;

pub(crate) use check::{Both, Check, CheckError, Verdict};
pub(crate) use sift::{Sifted, Verified, sift};
