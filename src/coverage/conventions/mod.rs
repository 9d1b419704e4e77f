//! How a module's tests are written, and where they go.

mod class_path;
mod habits;
mod import_order;
mod look;
#[cfg(test)]
mod tests;
mod words;

use std::path::Path;
use std::sync::Arc;

pub(super) use class_path::ClassPath;
pub(super) use habits::{Assertions, Framework, Habits, MockSetUp, Prefix, Spelling};
pub(super) use look::Look;

use super::draft::{Draft, Place};
use super::target::Target;
use crate::finding::Snapshot;
use crate::java::{Source, Unit};
use crate::toolchain::build::model::{Compilation, Model};
use crate::toolchain::jdk::Jdk;

/// Enough files to show a habit.
const SAMPLE: usize = 80;

#[derive(Debug, Clone)]
pub(crate) struct Conventions {
    pub has_mockito: bool,
    /// The Java release of the tests.
    pub level: u16,
    pub(super) habits: Habits,
    pub(super) look: Look,
    pub(super) class_path: ClassPath,
    /// From the top of the repository.
    root: String,
}

impl Conventions {
    /// From the module's tests and their class path, or else from the other modules' tests and the
    /// production code. Fails with the reason why no test can be written there.
    pub(crate) fn of(model: &Model, module: usize, sources: &Snapshot) -> Result<Self, String> {
        let no_tests = "The build compiles no tests in its module.";
        let module = model.modules.get(module).ok_or(no_tests)?;
        let compilation = module.compilations.iter().find(|it| it.is_test).ok_or(no_tests)?;
        let root = source_root(compilation, &model.top)
            .ok_or("Its module has no folder for test sources in the repository.")?;
        let all = || model.modules.iter().flat_map(|it| &it.compilations);
        let own_tests = sample([compilation].into_iter(), model, sources);
        let tests = match own_tests.iter().any(habits::has_tests) {
            true => own_tests,
            false => sample(all().filter(|it| it.is_test), model, sources),
        };
        let production =
            sample(module.compilations.iter().filter(|it| !it.is_test), model, sources);
        let class_path = ClassPath::of(compilation);
        let ran = module.test_runs.iter().flat_map(|run| run.passed.keys());
        Ok(Self {
            has_mockito: class_path.has("org.mockito.Mockito"),
            level: level(compilation),
            habits: Habits::of(&tests, &ran.map(String::as_str).collect::<Vec<_>>(), &class_path)?,
            look: Look::of(&tests, &production, option(compilation, &["-encoding"])),
            class_path,
            root,
        })
    }

    /// In the target's package, under a name that the build runs and no file has.
    pub(crate) fn place(&self, target: &Target, sources: &Snapshot) -> Place {
        let simple = target.simple_name();
        let package = target.class.strip_suffix(simple).unwrap_or_default();
        let folder = package.replace('.', "/");
        let is_taken = |name: &str| {
            // Some file systems don't tell upper case from lower.
            let end = format!("/{folder}{name}.java").to_lowercase();
            sources.paths().any(|path| format!("/{}", path.to_lowercase()).ends_with(&end))
                || self.class_path.has(&format!("{package}{name}"))
        };
        let has_tests =
            habits::AFFIXES.iter().any(|(start, end)| is_taken(&format!("{start}{simple}{end}")));
        let (start, end) = self.habits.affixes;
        let middles = ["", "Behaviour", "MoreBehaviour"].map(String::from).into_iter();
        let middles =
            middles.skip(has_tests.into()).chain((2..).map(|it| format!("Behaviour{it}")));
        let mut names = middles.map(|middle| format!("{start}{simple}{middle}{end}"));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        let path = format!("{}/{folder}{name}.java", self.root).trim_start_matches('/').to_owned();
        Place { module: target.module, path, class: format!("{package}{name}") }
    }

    /// The licence header that new files get, with its line end, or nothing.
    pub(crate) fn header(&self) -> &str {
        &self.look.header
    }

    /// The file as it is saved, with the repository's line ends and encoding.
    pub(crate) fn bytes(&self, draft: &Draft) -> Arc<[u8]> {
        self.look.saved(&draft.text).into()
    }
}

/// The one with the most tests, and none in the build's output.
fn source_root(compilation: &Compilation, top: &Path) -> Option<String> {
    let roots = compilation.source_roots.iter().rev().filter_map(|root| {
        let inside = root.strip_prefix(top).ok()?.to_str()?.replace('\\', "/");
        let is_generated = inside.split('/').any(|it| it.starts_with("generated"));
        let files = compilation.sources.iter().filter(|file| file.starts_with(root)).count();
        (!is_generated).then(|| ((files, root.ends_with("java")), inside))
    });
    roots.max_by_key(|(worth, _)| *worth).map(|(_, root)| root)
}

fn sample<'a>(
    compilations: impl Iterator<Item = &'a Compilation>,
    model: &Model,
    sources: &Snapshot,
) -> Vec<Unit> {
    let paths = compilations.flat_map(|it| &it.sources);
    let paths = paths.filter_map(|file| file.strip_prefix(&model.top).ok()?.to_str());
    let mut paths: Vec<&str> = paths.filter(|it| !it.ends_with("-info.java")).collect();
    paths.sort_unstable();
    let spread = paths.iter().step_by(paths.len().div_ceil(SAMPLE).max(1));
    let units = spread.filter_map(|path| {
        Some(Unit::new(Source::parse(sources.get(path)?).ok()?))
            .filter(|it| !it.is_generated_at(path))
    });
    units.collect()
}

fn option<'a>(compilation: &'a Compilation, names: &[&str]) -> Option<&'a str> {
    let words: Vec<&str> = compilation.options.iter().flat_map(|it| it.splitn(2, '=')).collect();
    words.windows(2).rfind(|pair| names.contains(&pair[0])).map(|pair| pair[1])
}

fn level(compilation: &Compilation) -> u16 {
    let stated = option(compilation, &["--release", "-source", "--source"]);
    let stated = stated.and_then(|it| it.strip_prefix("1.").unwrap_or(it).parse().ok());
    stated.or_else(|| Some(Jdk::at(&compilation.jdk)?.release)).unwrap_or(8)
}

/// The commonest value. Of equally common ones, the least.
fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0_usize) += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
