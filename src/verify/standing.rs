//! Which modules of the untouched project are green, and why the others are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::built::{Built, Failure, RootBuild};
use super::recipe::Root;
use crate::toolchain::build::model::Model;
use crate::toolchain::build::{Ending, RecordedModule, TestResults, describe};

#[derive(Default)]
pub(super) struct Standing {
    /// By folder.
    pub skipped: BTreeMap<String, Skipped>,
    green: BTreeSet<String>,
}

pub(super) struct Skipped {
    /// A sentence that names the module.
    pub why: String,
    /// `None` if it only depends on a red module.
    pub failure: Option<Failure>,
}

impl Standing {
    pub(super) fn of(built: &Built) -> Self {
        let mut standing = Self::default();
        for root in &built.roots {
            standing.judge(root, built);
        }
        standing
    }

    fn judge(&mut self, root: &RootBuild, built: &Built) {
        let modules = &root.record.modules;
        let tests_in = |inside: &dyn Fn(&str) -> bool| {
            let mut tests = TestResults::default();
            let own = built.modules.iter().filter(|made| inside(&made.folder));
            own.for_each(|made| tests.extend(&made.tests));
            tests
        };
        let is_explained = match &root.failure {
            None => true,
            Some(Failure::NoResult(_)) => false,
            Some(_) => modules.iter().any(|module| matches!(module.ending, Ending::Failed(_))),
        };
        if modules.is_empty() || !is_explained {
            // Nothing tells its modules apart, so they stand or fall together.
            let is_below = |folder: &str| Path::new(folder).starts_with(&root.folder);
            self.add(&root.folder, root.failure.clone(), &tests_in(&is_below));
            return;
        }
        for module in modules {
            let failure = match &module.ending {
                Ending::Failed(said) => Some(Failure::Build(said.clone())),
                _ => None,
            };
            self.add(&module.folder, failure, &tests_in(&|folder| folder == module.folder));
        }
        while let Some((dependent, red)) = self.dependent_on_skipped(modules) {
            let (name, red) = (name(dependent), name(red));
            self.skip(dependent, format!("{name} depends on {red}, which is skipped."), None);
        }
        for module in modules.iter().filter(|module| module.ending == Ending::Unfinished) {
            let why = format!("The build ended before {} was finished.", name(&module.folder));
            self.skip(&module.folder, why, None);
        }
    }

    fn add(&mut self, folder: &str, failure: Option<Failure>, tests: &TestResults) {
        match if tests.failed.is_empty() { failure } else { Some(Failure::Tests) } {
            None => drop(self.green.insert(folder.to_owned())),
            Some(failure) => {
                let why = format!("{} is red without any patch. ", name(folder));
                self.skip(folder, why + &failure.reason(tests), Some(failure));
            }
        }
    }

    fn skip(&mut self, folder: &str, mut why: String, failure: Option<Failure>) {
        if let Some(first) = why.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.green.remove(folder);
        self.skipped.entry(folder.to_owned()).or_insert(Skipped { why, failure });
    }

    fn dependent_on_skipped<'a>(
        &self,
        modules: &'a [RecordedModule],
    ) -> Option<(&'a str, &'a str)> {
        let is_skipped = |module: &&RecordedModule| self.skipped.contains_key(&module.folder);
        modules.iter().filter(|module| !is_skipped(module)).find_map(|module| {
            let red = modules.iter().filter(is_skipped).find(|it| module.needs.contains(&it.id))?;
            Some((module.folder.as_str(), red.folder.as_str()))
        })
    }

    /// Why the module that holds `path` is skipped, if it is.
    pub(super) fn why_skipped(&self, path: &str) -> Option<&str> {
        let folders = Path::new(path).ancestors().filter_map(Path::to_str);
        let outside_green = folders.take_while(|folder| !self.green.contains(*folder));
        outside_green.filter_map(|folder| self.skipped.get(folder)).map(|it| it.why.as_str()).next()
    }

    /// The roots that have a green module, each without its other modules.
    pub(super) fn roots(&self, built: &Built) -> Vec<Root> {
        let root = |root: &RootBuild| {
            let (skipped, green): (Vec<_>, Vec<_>) =
                root.record.modules.iter().partition(|it| self.why_skipped(&it.folder).is_some());
            let skipped = skipped.iter().map(|module| module.id.clone()).collect();
            (!green.is_empty() || self.green.contains(&root.folder))
                .then(|| Root { folder: root.folder.clone(), skipped })
        };
        built.roots.iter().filter_map(root).collect()
    }

    /// Of the green modules. Fails with the reason.
    pub(super) fn model(&self, built: &Built) -> Result<Model, String> {
        let mut model = Model { top: built.top.clone(), modules: Vec::new() };
        for root in &built.roots {
            let modules = root.record.modules.iter();
            let green: Vec<_> = modules.filter(|it| self.green.contains(&it.folder)).collect();
            let counts = !green.is_empty() || self.green.contains(&root.folder);
            if let Some(problem) = root.record.problem.as_ref().filter(|_| counts) {
                return Err(problem.clone());
            }
            describe(&mut model, &green)?;
        }
        let runs = model.modules.iter().flat_map(|module| &module.test_runs);
        let described: usize = runs.flat_map(|run| run.passed.values()).sum();
        if described < built.tests.passed() {
            return Err("a plugin that Burnish can't read runs some of the tests".to_owned());
        }
        Ok(model)
    }
}

fn name(folder: &str) -> String {
    if folder.is_empty() { "the top module".to_owned() } else { format!("the module `{folder}`") }
}
