//! Reads from a failure which new test classes must go, since halving them costs a build a step.

use super::Trial;
use crate::finding::{Proposal, Snapshot, Stage, Status};
use crate::verify::check::Culprit;
use crate::verify::new_classes;

/// How JaCoCo's plugins for Maven and Gradle say that one is broken.
const COVERAGE_RULES: [&str; 3] =
    ["Coverage checks have not been met", "Rule violated for", "CoverageVerification"];

const FAILED_TEST: &str = "A test failed: ";

pub(crate) const UNMET_RULE: &str = "The build has a coverage rule of its own, which it checks \
    once there are tests, and the new ones don't meet it. Lower that rule, or switch it off in \
    `build.arguments`.";

pub(super) fn is_coverage_rule(reason: &str) -> bool {
    COVERAGE_RULES.iter().any(|words| reason.contains(words))
}

impl Trial<'_> {
    /// None, unless `tree` only adds tests: any other change could be what makes a test fail.
    pub(super) fn failing_new_tests(
        &self,
        tree: &Snapshot,
        proposals: &[Proposal],
        reason: &str,
    ) -> Vec<Culprit> {
        let ground = self.ground.sources();
        if proposals.iter().any(|it| it.finding.stage != Stage::Coverage)
            || tree.changes_since(ground).keys().any(|path| ground.get(path).is_some())
        {
            return Vec::new();
        }
        if is_coverage_rule(reason) {
            // Fewer tests would not meet it either.
            let refused = |it: &Proposal| (it.finding.clone(), Status::Reported, UNMET_RULE.into());
            return proposals.iter().map(refused).collect();
        }
        if !reason.starts_with(FAILED_TEST) {
            return Vec::new();
        }
        // The reason names only the first, and a build may know more.
        let others = self.cold.failures(&self.finished(tree));
        let mut failures: Vec<_> = others.iter().map(|it| format!("{FAILED_TEST}{it}")).collect();
        failures.push(reason.to_owned());
        let culprit = |proposal: &Proposal| {
            let classes = new_classes::in_files(proposal.patch.values());
            let is_own =
                |it: &&String| classes.iter().any(|class| new_classes::is_named_in(it, class));
            let failure = failures.iter().find(is_own)?;
            Some((proposal.finding.clone(), Status::Rejected, failure.clone()))
        };
        proposals.iter().filter_map(culprit).collect()
    }
}
