//! Accepts or rejects patches, and says which proof each has.

mod api_guard;
mod builder;
mod built;
mod check;
mod cold;
mod finish;
mod first_build;
mod flaky;
mod grade;
mod health;
mod new_classes;
mod peer;
mod plain_tests;
mod prover;
mod recipe;
mod sift;
mod standing;
#[cfg(test)]
mod tests;
mod trial;
mod verifier;
mod warm;

pub(crate) use builder::{Builder, Ground};
pub(crate) use check::{Check, CheckError, Verdict};
pub(crate) use finish::Finish;
pub(crate) use grade::{Comparison, Grade};
pub(crate) use health::Suite;
pub(crate) use peer::{CoveredLines, api_change_in_text, is_identical};
pub(crate) use prover::{ByBuild, ByCompiler, Prover};
pub(crate) use sift::{Sifted, Verified, sift};
pub(crate) use trial::{Demands, Trial, Tried, UNMET_RULE, Validation};
pub(crate) use verifier::Verifier;
