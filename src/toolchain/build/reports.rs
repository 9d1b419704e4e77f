//! Test results from the XML of Surefire, Failsafe and Gradle, which tells failures that the exit code hides.

use std::collections::BTreeMap;
use std::path::Path;

use crate::toolchain::xml;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TestResults {
    /// Counted by class, since the names of parameterised tests may vary from run to run.
    passed: BTreeMap<String, usize>,
    /// Each test's name and its whole message.
    pub failed: Vec<String>,
}

impl TestResults {
    pub(crate) fn new(passed: BTreeMap<String, usize>, failed: Vec<String>) -> Self {
        Self { passed, failed }
    }

    pub(super) fn is_report(file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("TEST-") && name.ends_with(".xml")
    }

    /// How many tests passed, with those of nested classes.
    pub(crate) fn by_top_level_class(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for (class, count) in &self.passed {
            *counts.entry(class.split('$').next().unwrap_or(class).to_owned()).or_default() +=
                count;
        }
        counts
    }

    pub(super) fn add_report(&mut self, report: &str) -> Result<(), String> {
        // Class, name, and whether it still counts as passed.
        let mut cases: Vec<(String, String, bool)> = Vec::new();
        xml::read(report, |parent, element| match (parent, element.name(), cases.last_mut()) {
            (_, "testcase", _) => {
                cases.push((element.text("classname"), element.text("name"), true))
            }
            ("testcase", "skipped", Some((_, _, passed))) => *passed = false,
            ("testcase", "failure" | "error", Some((class, name, passed))) if *passed => {
                *passed = false;
                let mut said = element.text("message");
                if said.trim().is_empty() {
                    said = element.text("type");
                }
                let test = format!("{class}.{name}");
                self.failed.push(format!("`{}`: {said}", test.trim_matches('.')));
            }
            _ => {}
        })?;
        for (class, _, _) in cases.into_iter().filter(|(_, _, passed)| *passed) {
            *self.passed.entry(class).or_default() += 1;
        }
        Ok(())
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        for (class, count) in &other.passed {
            *self.passed.entry(class.clone()).or_default() += count;
        }
        self.failed.extend(other.failed.iter().cloned());
    }

    pub(crate) fn passed(&self) -> usize {
        self.passed.values().sum()
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        self.passed.keys().map(String::as_str)
    }

    /// A class that passes fewer tests than in `earlier`.
    pub(crate) fn class_with_fewer_than<'a>(&self, earlier: &'a Self) -> Option<&'a str> {
        let fewer = |(class, count): &(&String, &usize)| self.passed.get(*class) < Some(*count);
        earlier.passed.iter().find(fewer).map(|(class, _)| class.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::TestResults;

    fn results(cases: &str) -> TestResults {
        let mut results = TestResults::default();
        results.add_report(&format!("<testsuite>{cases}</testsuite>")).unwrap();
        results
    }

    #[test]
    fn a_test_that_passed_on_a_rerun_has_passed() {
        let results = results(
            r#"<testcase classname="A" name="flaky"><flakyFailure message="once"/></testcase>
               <testcase classname="A" name="off"><skipped/></testcase>
               <testcase classname="A" name="bad"><failure message="1 &lt; 2"/><rerunFailure/></testcase>"#,
        );
        assert_eq!(
            (results.passed(), &results.failed[..]),
            (1, &["`A.bad`: 1 < 2".to_owned()][..])
        );
    }

    #[test]
    fn a_test_that_no_longer_runs_is_noticed() {
        let before = results(r#"<testcase classname="A" name="f"/>"#);
        let after = results(r#"<testcase classname="A" name="f"><skipped/></testcase>"#);
        assert_eq!(after.class_with_fewer_than(&before), Some("A"));
        assert_eq!(before.class_with_fewer_than(&after), None);
    }

    #[test]
    fn a_report_that_was_cut_short_is_no_result() {
        assert!(TestResults::default().add_report("<testsuite><testcase name='f'/>").is_err());
        assert!(TestResults::default().add_report("").is_err());
    }
}
