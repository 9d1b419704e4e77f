//! What benchmarks need of the verifier's parts.

use std::collections::BTreeMap;
use std::time::Duration;

use super::builder::Ground;
use super::grade::{Grade, Version};
use super::recipe::Recipe;
use super::{CheckError, Suite, Verdict, Verifier, api_guard};
use crate::config::Api;
use crate::finding::Snapshot;
use crate::jvm::facts::Output;

/// For each file and line that tests run: whether one of those tests starts a Spring context.
pub(crate) type CoveredLines = BTreeMap<String, BTreeMap<usize, bool>>;

/// Whether the step from one tree and its classes to another has the proof `identical`.
pub(crate) fn is_identical(old: (&Snapshot, &Output), new: (&Snapshot, &Output)) -> bool {
    let [old, new] = [old, new].map(|(tree, output)| Version { tree, output });
    Grade::if_identical(&old, &new).is_some()
}

/// What the API guard says when it has no class files.
pub(crate) fn api_change_in_text(api: &Api, old: &Snapshot, new: &Snapshot) -> Option<String> {
    api_guard::by_sources(api, old, new, |path| path.contains("src/test/"))
}

impl Suite {
    pub(crate) fn tests_passed(&self) -> usize {
        self.tests.passed()
    }

    /// Each test that fails on `tree`, or else why the build does. Empty if all pass again.
    pub(crate) fn complaints(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
    ) -> Result<Vec<String>, CheckError> {
        let mut recipe = self.quick.clone();
        (recipe.must_pass, recipe.keeps_going) = (self.tests.clone(), true);
        let built = self.builder.build(ground, tree, &recipe)?;
        Ok(match &built.tests.failed[..] {
            [] => built.reason().into_iter().collect(),
            failed => failed.to_vec(),
        })
    }
}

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
