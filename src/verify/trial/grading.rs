//! Gathers what grading needs: each tree's classes, and what tests ran of the last.

use std::time::Instant;

use super::Trial;
use crate::finding::Snapshot;
use crate::verify::CheckError;
use crate::verify::grade::{Grade, Observed, Version};
use crate::verify::warm::{Runs, Trouble, Warm};

pub(super) const BY_BUILD_TOOL: &str =
    "The build tool doesn't show whether a test runs the change.";

impl Trial<'_> {
    /// Of each step from one of `trees` to the next. The first is the ground's, and the last passed.
    pub(super) fn grades(
        &self,
        trees: &[Snapshot],
        deadline: Option<Instant>,
    ) -> Result<Vec<Grade>, CheckError> {
        let steps = trees.len().saturating_sub(1);
        let graded = if steps == 0 {
            None
        } else {
            self.with_warm(|warm| {
                let of_tests = self.grades_of_new_tests(warm, trees)?;
                if let Some(all) = of_tests.iter().cloned().collect() {
                    return Ok(all);
                }
                let others = self.grade_in(warm, trees, deadline)?;
                Ok(of_tests
                    .into_iter()
                    .zip(others)
                    .map(|(it, other)| it.unwrap_or(other))
                    .collect())
            })?
        };
        Ok(graded.unwrap_or_else(|| vec![Grade::Compiled(BY_BUILD_TOOL.to_owned()); steps]))
    }

    fn grade_in(
        &self,
        warm: &mut Warm,
        trees: &[Snapshot],
        deadline: Option<Instant>,
    ) -> Result<Vec<Grade>, Trouble> {
        let mut outputs = vec![self.start_output(warm)?];
        for tree in trees.iter().skip(1) {
            outputs.push(warm.compile(tree)?);
        }
        let versions: Vec<Option<Version<'_>>> = trees
            .iter()
            .zip(&outputs)
            .map(|(tree, output)| Some(Version { tree, output: output.as_ref().ok()? }))
            .collect();
        let steps = || versions.windows(2).map(|pair| pair[0].zip(pair[1]));
        let mut grades: Vec<Option<Grade>> = steps()
            .map(|step| step.and_then(|(old, new)| Grade::if_identical(&old, &new)))
            .collect();

        if let Some(last) = versions.last().copied().flatten().filter(|_| grades.contains(&None))
            && let Some(runs) = self.runs_of(warm, &last, deadline)?
        {
            let base = Observed::new(
                Version { tree: &warm.footing.tree, output: &warm.footing.output },
                warm.base_runs(),
            );
            let last = Observed::new(last, runs.iter().map(|(unit, reach)| (unit, reach)))
                .carry_over(&base);
            for (grade, step) in grades.iter_mut().zip(steps()).filter(|(grade, _)| grade.is_none())
            {
                *grade = step.map(|(old, new)| Grade::by_tests(&old, &new, &base, &last));
            }
        }
        let unknown =
            || Grade::Compiled("Burnish could not find out whether a test runs it.".to_owned());
        Ok(grades.into_iter().map(|grade| grade.unwrap_or_else(unknown)).collect())
    }

    /// `None` if time is up, or if tests fail in the worker that passed in the full build.
    fn runs_of(
        &self,
        warm: &mut Warm,
        last: &Version<'_>,
        deadline: Option<Instant>,
    ) -> Result<Option<Runs>, Trouble> {
        match warm.ensure_map(deadline) {
            Err(Trouble::Stop(CheckError::OutOfTime)) => return Ok(None),
            mapped => mapped?,
        }
        match self.passed.take() {
            Some((tree, runs)) if tree == *last.tree => Ok(Some(runs)),
            _ => Ok(warm.test(last.tree, last.output, deadline)?.ok()),
        }
    }
}
