//! What a benchmark needs to hold the worker against the build tool.

use std::collections::BTreeMap;
use std::time::Duration;

use super::builder::Ground;
use super::recipe::Recipe;
use super::{CheckError, Verdict, Verifier};
use crate::finding::Snapshot;

/// For each file and line that tests run: whether one of those tests starts a Spring context.
pub(crate) type CoveredLines = BTreeMap<String, BTreeMap<usize, bool>>;

impl Verifier {
    /// Of production code. Starts the worker and maps the tests, or says why that can't be done.
    pub(crate) fn covered_lines(&self) -> Result<Result<CoveredLines, String>, CheckError> {
        let covered = self.with_warm(|warm| {
            warm.ensure_map(None)?;
            let production = warm.base_output.classes.values().filter(|class| !class.is_test);
            let mut covered: CoveredLines =
                production.filter_map(|it| Some((it.source.clone()?, BTreeMap::new()))).collect();
            for (unit, reach) in warm.base_runs() {
                for (path, ran) in &reach.lines {
                    let Some(lines) = covered.get_mut(path) else { continue };
                    ran.iter()
                        .for_each(|line| *lines.entry(*line).or_default() |= unit.needs_spring);
                }
            }
            Ok(covered)
        })?;
        Ok(covered.ok_or_else(|| self.remarks().join(" ")))
    }

    /// The command with which a developer runs the tests, and its verdict on `tree`.
    pub(crate) fn plain_tests(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
    ) -> Result<(String, Verdict), CheckError> {
        let mut recipe = self.suite().quick.clone();
        recipe.agent = None;
        Ok((recipe.command_line(), self.once(ground, tree, &recipe)?))
    }

    /// The full build's verdict, with no second opinion.
    pub(crate) fn full_build(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
        limit: Option<Duration>,
    ) -> Result<Verdict, CheckError> {
        let mut recipe = self.suite().full.clone();
        recipe.limit = limit.unwrap_or(recipe.limit);
        self.once(ground, tree, &recipe)
    }

    fn once(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
        recipe: &Recipe,
    ) -> Result<Verdict, CheckError> {
        let built = self.suite().builder.build(ground, tree, recipe)?;
        Ok(built.reason().map_or(Verdict::Pass, Verdict::Fail))
    }
}
