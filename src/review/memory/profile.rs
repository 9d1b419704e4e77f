//! The facts about a repository that code can tell, with no model.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::java::Home;
use crate::model::Repository;
use crate::telemetry::text::{count, excerpt};

const MOST_LISTED: usize = 10;
const LONGEST_NAME: usize = 100;
const BUILD_FILES: [(&str, &str); 3] =
    [("pom.xml", "Maven"), ("build.gradle", "Gradle"), ("build.gradle.kts", "Gradle")];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Profile {
    java: u16,
    build_tools: BTreeSet<String>,
    sources: usize,
    test_sources: usize,
    /// These three have the largest or most used first.
    packages: Vec<String>,
    libraries: Vec<String>,
    pub classes: Vec<String>,
}

impl Profile {
    pub(super) fn of(repository: &Repository) -> Self {
        let written = || repository.project.homes().iter().filter(|home| !home.is_generated());
        let (tests, main): (Vec<&Home>, Vec<&Home>) = written().partition(|home| home.is_test());
        let own: BTreeSet<_> = written().map(|home| root_of(&home.unit.package)).collect();
        let imports =
            written().flat_map(|home| &home.unit.imports).map(|(_, it)| root_of(&it.name));
        let libraries = imports.filter(|root| !own.contains(root) && !root.starts_with("java."));
        let has = |name: &str| repository.files.paths().any(|path| file_name(path) == name);
        let class = |home: &&Home| {
            (
                file_name(&home.path).trim_end_matches(".java").to_owned(),
                home.unit.source.text().len(),
            )
        };
        Self {
            java: repository.project.level,
            build_tools: BUILD_FILES
                .iter()
                .filter(|it| has(it.0))
                .map(|it| it.1.to_owned())
                .collect(),
            sources: main.len(),
            test_sources: tests.len(),
            packages: heaviest(main.iter().map(|home| (home.unit.package.to_string(), 1))),
            libraries: heaviest(libraries.map(|root| (root, 1))),
            classes: heaviest(main.iter().map(class)),
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Enough of a package to tell whose it is: `org.junit`, or `org.apache.commons`.
fn root_of(name: &str) -> String {
    let is_shared = ["org.apache.", "com.google.", "com.github.", "io.github."]
        .iter()
        .any(|it| name.starts_with(it));
    let packages = name.split('.').take_while(|part| !part.starts_with(char::is_uppercase));
    packages.take(if is_shared { 3 } else { 2 }).collect::<Vec<_>>().join(".")
}

fn heaviest(weighed: impl Iterator<Item = (String, usize)>) -> Vec<String> {
    let mut weights = BTreeMap::<String, usize>::new();
    for (name, weight) in weighed.filter(|(name, _)| !name.is_empty()) {
        *weights.entry(name).or_default() += weight;
    }
    let mut all: Vec<_> = weights.into_iter().collect();
    all.sort_by_key(|(_, weight)| Reverse(*weight));
    all.iter().take(MOST_LISTED).map(|(name, _)| excerpt(name, LONGEST_NAME)).collect()
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tools: String = self.build_tools.iter().map(|tool| format!(", {tool}")).collect();
        let (sources, tests) =
            (count(self.sources, "source"), count(self.test_sources, "test source"));
        write!(formatter, "Java {}{tools}, {sources}, {tests}", self.java)?;
        let lists = [
            ("Packages", &self.packages),
            ("Libraries", &self.libraries),
            ("Largest classes", &self.classes),
        ];
        let mut lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        lists.try_for_each(|(title, names)| write!(formatter, "\n{title}: {}", names.join(", ")))
    }
}
