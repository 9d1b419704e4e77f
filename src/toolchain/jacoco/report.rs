//! Coverage per class and line, from JaCoCo's XML.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;

use crate::toolchain::xml;

/// Of the production code that is in the repository. Generated code is left out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Coverage {
    pub classes: Vec<ClassCoverage>,
    pub files: Vec<FileCoverage>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct ClassCoverage {
    pub name: String,
    pub path: String,
    pub lines_covered: usize,
    pub lines_missed: usize,
    /// Both are 0 where there is no build tool.
    #[serde(skip)]
    pub branches_covered: usize,
    #[serde(skip)]
    pub branches_missed: usize,
}

/// Line numbers. A line is covered when any of it ran.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct FileCoverage {
    pub path: String,
    pub covered: Vec<usize>,
    pub missed: Vec<usize>,
}

impl Coverage {
    /// Reads the report of the module that compiled `sources`.
    pub(super) fn parse(report: &str, sources: &BTreeSet<String>) -> Result<Self, String> {
        let mut coverage = Self::default();
        let mut package = String::new();
        // Whether the class or file being read has its source in the repository.
        let mut ours = false;
        xml::read(report, |parent, element| match (parent, element.name()) {
            (_, "package") => package = element.text("name"),
            ("package", "class") => {
                let path = source_of(&package, &element.text("sourcefilename"), sources);
                ours = path.is_some();
                let name = element.text("name").replace('/', ".");
                let class = |path| ClassCoverage { name, path, ..ClassCoverage::default() };
                coverage.classes.extend(path.map(class));
            }
            ("package", "sourcefile") => {
                let path = source_of(&package, &element.text("name"), sources);
                ours = path.is_some();
                let file = |path| FileCoverage { path, covered: Vec::new(), missed: Vec::new() };
                coverage.files.extend(path.map(file));
            }
            ("class", "counter") if ours && element.text("type") == "LINE" => {
                if let Some(class) = coverage.classes.last_mut() {
                    class.lines_covered = element.number("covered");
                    class.lines_missed = element.number("missed");
                }
            }
            ("class", "counter") if ours && element.text("type") == "BRANCH" => {
                if let Some(class) = coverage.classes.last_mut() {
                    class.branches_covered = element.number("covered");
                    class.branches_missed = element.number("missed");
                }
            }
            ("sourcefile", "line") if ours => {
                if let Some(file) = coverage.files.last_mut() {
                    let ran = element.number("ci") > 0;
                    if ran { &mut file.covered } else { &mut file.missed }
                        .push(element.number("nr"));
                }
            }
            _ => {}
        })?;
        coverage.classes.retain(|class| class.lines_covered + class.lines_missed > 0);
        coverage.files.retain(|file| !file.covered.is_empty() || !file.missed.is_empty());
        Ok(coverage)
    }

    /// From each class's name, source and lines, and the lines of each source that ran.
    pub(crate) fn from_lines(
        classes: impl Iterator<Item = (String, String, BTreeSet<usize>)>,
        ran: &BTreeMap<String, BTreeSet<usize>>,
    ) -> Self {
        let split = |path: &str, lines: &BTreeSet<usize>| -> (Vec<usize>, Vec<usize>) {
            lines.iter().partition(|line| ran.get(path).is_some_and(|ran| ran.contains(line)))
        };
        let (mut coverage, mut files) = (Self::default(), BTreeMap::<_, BTreeSet<_>>::new());
        for (name, path, lines) in classes.filter(|(_, _, lines)| !lines.is_empty()) {
            let (covered, missed) = split(&path, &lines);
            files.entry(path.clone()).or_default().extend(lines);
            let (lines_covered, lines_missed) = (covered.len(), missed.len());
            coverage.classes.push(ClassCoverage {
                name,
                path,
                lines_covered,
                lines_missed,
                ..ClassCoverage::default()
            });
        }
        for (path, lines) in files {
            let (covered, missed) = split(&path, &lines);
            coverage.files.push(FileCoverage { path, covered, missed });
        }
        coverage
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.classes.extend(other.classes);
        self.classes.sort_by(|a, b| a.name.cmp(&b.name));
        self.files.extend(other.files);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
    }

    pub(crate) fn lines_covered(&self) -> usize {
        self.files.iter().map(|file| file.covered.len()).sum()
    }

    pub(crate) fn lines(&self) -> usize {
        self.files.iter().map(|file| file.covered.len() + file.missed.len()).sum()
    }

    /// `None` when there is no line to cover.
    pub(crate) fn ratio(&self) -> Option<f64> {
        (self.lines() > 0).then(|| self.lines_covered() as f64 / self.lines() as f64)
    }
}

/// A file is usually in its package's folder, but javac doesn't insist.
fn source_of(package: &str, file: &str, sources: &BTreeSet<String>) -> Option<String> {
    let ending_in = |tail: &Path| -> Vec<&String> {
        sources.iter().filter(|source| Path::new(source).ends_with(tail)).collect()
    };
    if file.is_empty() {
        return None;
    }
    let in_place = ending_in(&Path::new(package).join(file));
    let found = match in_place.into_iter().min_by_key(|source| source.len()) {
        Some(source) => source,
        None => <[_; 1]>::try_from(ending_in(Path::new(file))).ok()?[0],
    };
    Some(found.clone())
}
