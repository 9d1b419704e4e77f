//! Which classes get tests, and in what order.

use std::collections::BTreeSet;
use std::path::Path;

use crate::config;
use crate::finding::{Fingerprint, Fingerprinter, Site, Snapshot};
use crate::java::syntax::{Node, Role};
use crate::java::{Source, Unit};
use crate::toolchain::build::model::Model;
use crate::toolchain::jacoco::{Coverage, FileCoverage};

pub(crate) const RULE: &str = "missing-tests";

#[derive(Debug, Clone)]
pub(crate) struct Target {
    /// An index into `Model::modules`.
    pub module: usize,
    pub path: String,
    /// The qualified name of the file's top-level class.
    pub class: String,
    /// Where that is declared.
    pub line: usize,
    /// What existing tests run of the file.
    pub before: Exercised,
    /// Whether a refactoring waits for tests of it.
    pub is_needed: bool,
    /// It doesn't change with the code, so tests that were declined stay so. It does once they
    /// are merged, so that more may follow.
    pub fingerprint: Fingerprint,
}

/// What some tests run of one source file, as JaCoCo counts it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Exercised {
    pub covered: BTreeSet<usize>,
    pub missed: BTreeSet<usize>,
    /// Covered lines with a branch that is not.
    pub partly: BTreeSet<usize>,
    pub branches_covered: usize,
    pub branches: usize,
}

/// The files in `needed` first, and then those with the most to gain. A project that meets its
/// target gets only the needed ones.
pub(crate) fn choose(
    coverage: &Coverage,
    model: &Model,
    sources: &Snapshot,
    needed: &BTreeSet<String>,
    config: &config::Coverage,
) -> Vec<Target> {
    let is_project_short = coverage.ratio().is_some_and(|ratio| !config.is_met_by(ratio));
    let is_short = |file: &FileCoverage| {
        let lines = file.covered.len() + file.missed.len();
        is_project_short && !config.is_met_by(file.covered.len() as f64 / lines.max(1) as f64)
    };
    let files = coverage.files.iter().filter(|file| needed.contains(&file.path) || is_short(file));
    let mut targets: Vec<Target> = files
        .filter_map(|file| Target::of(file, model, sources, needed.contains(&file.path)))
        .collect();
    targets.sort_by_key(|it| (!it.is_needed, std::cmp::Reverse(it.before.missed.len())));
    targets
}

impl Target {
    fn of(file: &FileCoverage, model: &Model, sources: &Snapshot, is_needed: bool) -> Option<Self> {
        let path = &file.path;
        let unit = Unit::new(Source::parse(sources.get(path)?).ok()?);
        let stem = Path::new(path).file_stem()?.to_str()?;
        let types = || unit.source.root().parts().filter(|it| it.kind().is_type_declaration());
        let names = || types().filter_map(|it| it.get(Role::Name));
        let name: Node<'_> = names().find(|name| name.text() == stem).or_else(|| names().next())?;
        let absolute = model.top.join(path);
        let module = model.modules.iter().position(|module| {
            module.compilations.iter().any(|it| !it.is_test && it.sources.contains(&absolute))
        })?;
        let dot = if unit.package.is_empty() { "" } else { "." };
        let [covered, missed] =
            [&file.covered, &file.missed].map(|it| it.iter().copied().collect());
        let class = format!("{}{dot}{}", unit.package, name.text());
        let tests = sources.paths().filter(|other| is_test_of(other, &class)).count();
        (!unit.is_generated_at(path)).then(|| Self {
            fingerprint: Fingerprinter::new(path).next(RULE, &class, &tests.to_string()),
            module,
            path: path.clone(),
            class,
            line: unit.source.line_of(name.start()),
            before: Exercised { covered, missed, ..Exercised::default() },
            is_needed,
        })
    }

    pub(crate) fn simple_name(&self) -> &str {
        self.class.rsplit('.').next().unwrap_or_default()
    }

    pub(crate) fn is_tested_by(&self, path: &str) -> bool {
        is_test_of(path, &self.class)
    }

    pub(crate) fn site(&self) -> Site {
        let (missed, lines) = (self.before.missed.len(), self.before.lines());
        Site {
            path: self.path.clone(),
            line: self.line,
            fingerprint: self.fingerprint.clone(),
            message: format!(
                "No test runs {missed} of the {lines} lines of `{}`",
                self.simple_name()
            ),
        }
    }

    /// Names a search from `covered` lines of this very code, which would only find the same again.
    pub(crate) fn attempt(
        &self,
        sources: &Snapshot,
        covered: usize,
        may_mock: bool,
    ) -> Fingerprint {
        let code = sources.get(&self.path).map(|bytes| String::from_utf8_lossy(bytes));
        let how = format!("{} {covered} {may_mock} {}", self.class, env!("CARGO_PKG_VERSION"));
        Fingerprinter::new(&self.path).next(RULE, &how, &code.unwrap_or_default())
    }
}

/// Going by its name.
fn is_test_of(path: &str, class: &str) -> bool {
    let Some(name) = path.rsplit('/').next().filter(|name| name.contains("Test")) else {
        return false;
    };
    let (package, simple) = class.rsplit_once('.').unwrap_or(("", class));
    let suffix = name.strip_prefix(simple).unwrap_or_default();
    (suffix.starts_with("Test") || suffix.starts_with("Behaviour"))
        && Path::new(path).parent().is_some_and(|it| it.ends_with(package.replace('.', "/")))
}

impl Exercised {
    pub(crate) fn lines(&self) -> usize {
        self.covered.len() + self.missed.len()
    }

    /// The build may run tests that the lab can't.
    pub(super) fn also_covering(mut self, lines: &BTreeSet<usize>) -> Self {
        self.covered.extend(self.missed.extract_if(.., |line| lines.contains(line)));
        self
    }
}
