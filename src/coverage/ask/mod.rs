//! Has the model write tests for what is still uncovered.

use std::time::Instant;

use super::conventions::Conventions;
use super::draft::{Draft, Place};
use super::lab::Lab;
use super::target::{Exercised, Target};
use crate::jvm::JvmError;
use crate::model::{Briefing, Models, Repository};

pub(crate) struct Assistant<'a> {
    pub models: &'a Models,
    pub repository: &'a Repository,
    pub briefing: Briefing<'a>,
}

pub(crate) struct Wish<'a> {
    pub target: &'a Target,
    pub place: &'a Place,
    pub conventions: &'a Conventions,
    /// The tests that have been admitted so far.
    pub draft: Option<&'a Draft>,
    /// With those and the existing ones.
    pub exercised: Exercised,
}

#[derive(Debug, Default)]
pub(crate) struct Offered {
    /// The wish's draft, with those of the model's tests that the lab admitted. `None` if none.
    pub draft: Option<Draft>,
    /// For the reviewer: possible bugs, and text that tried to instruct the model.
    pub cautions: Vec<String>,
    /// Why the model added nothing, if it was asked.
    pub problem: Option<String>,
}

impl Assistant<'_> {
    /// One result for each wish, in order. Earlier wishes are served first.
    pub(crate) fn write_tests(
        &self,
        lab: &mut Lab,
        wishes: &[Wish<'_>],
        deadline: Instant,
    ) -> Result<Vec<Offered>, JvmError> {
        Ok(Vec::new())
    }
}
