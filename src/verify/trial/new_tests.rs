//! Grades the steps that only add test classes. They need no map, and no compilation of their own.

use std::collections::{BTreeMap, BTreeSet};

use super::Trial;
use crate::finding::Snapshot;
use crate::verify::grade::Grade;
use crate::verify::warm::{Trouble, Warm};

impl Trial<'_> {
    /// For each step from one of `trees` to the next, `None` if it does anything else.
    pub(super) fn grades_of_new_tests(
        &self,
        warm: &mut Warm,
        trees: &[Snapshot],
    ) -> Result<Vec<Option<Grade>>, Trouble> {
        let only_added = |(old, new): (&Snapshot, &Snapshot)| {
            let paths: Vec<String> = new.changes_since(old).into_keys().collect();
            (!paths.is_empty() && paths.iter().all(|it| old.get(it).is_none())).then_some(paths)
        };
        let steps: Vec<_> = trees.iter().zip(trees.iter().skip(1)).map(only_added).collect();
        let none = vec![None; steps.len()];
        let Some(last) = trees.last().filter(|_| steps.iter().any(Option::is_some)) else {
            return Ok(none);
        };
        let Ok(output) = warm.compile(last)? else { return Ok(none) };
        let known = self.passed.borrow().as_ref().filter(|it| it.0 == *last).map(|it| it.1.clone());
        let runs = match known {
            Some(runs) => runs,
            None => warm.test(last, &output, None)?.unwrap_or_default(),
        };
        let passed: BTreeSet<_> = runs.iter().flat_map(|(unit, _)| &unit.classes).collect();
        let mut tests_in: BTreeMap<&String, Vec<&String>> = BTreeMap::new();
        for (id, class) in output.classes.iter().filter(|(_, it)| it.is_test && it.has_tests) {
            class.source.iter().for_each(|path| tests_in.entry(path).or_default().push(&id.name));
        }
        let grade = |paths: Option<Vec<String>>| {
            let classes = paths?.iter().map(|it| tests_in.get(it)).collect::<Option<Vec<_>>>()?;
            let classes: BTreeSet<String> =
                classes.into_iter().flatten().map(|it| (*it).clone()).collect();
            Some(match classes.iter().find(|class| !passed.contains(class)) {
                Some(class) => Grade::Compiled(format!("Only the build tool ran `{class}`.")),
                None => Grade::Tested(classes),
            })
        };
        Ok(steps.into_iter().map(grade).collect())
    }
}
