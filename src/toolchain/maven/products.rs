//! What a build left in its checkout. Files that were there before it never count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{POM, TestResults};

/// A checkout as it was before the build.
pub(crate) struct Products {
    top: PathBuf,
    before: BTreeSet<PathBuf>,
}

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub tests: TestResults,
    /// The Java files that were compiled, from the top of the checkout.
    pub compiled: BTreeSet<String>,
    /// The folder of the production classes.
    pub classes: Option<PathBuf>,
    /// What the project's own JaCoCo recorded.
    pub execution_data: Vec<PathBuf>,
}

impl Products {
    /// Also removes build output that was committed, which could pass for up to date.
    pub(crate) fn watch(top: &Path) -> Self {
        for pom in files(top).iter().filter(|file| file.ends_with(POM)) {
            let _usually_absent = fs::remove_dir_all(top.join(pom).with_file_name("target"));
        }
        Self { top: top.to_owned(), before: files(top) }
    }

    /// Fails if a test report can't be read.
    pub(crate) fn collect(&self) -> Result<Vec<Module>, String> {
        let after = files(&self.top);
        let made = self.by_module(after.difference(&self.before));
        let sources = self.by_module(self.before.iter().filter(|file| has_extension(file, "java")));
        let none = Vec::new();
        made.iter().map(|(at, made)| self.module(made, sources.get(at).unwrap_or(&none))).collect()
    }

    fn by_module<'a>(
        &self,
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> BTreeMap<&'a Path, Vec<&'a Path>> {
        let mut modules = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            if let Some(at) = file.ancestors().find(|at| self.before.contains(&at.join(POM))) {
                modules.entry(at).or_default().push(file.as_path());
            }
        }
        modules
    }

    fn module(&self, made: &[&Path], sources: &[&Path]) -> Result<Module, String> {
        let mut module = Module::default();
        let mut class_names = BTreeSet::new();
        for &file in made {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if let Some(folder) = class_folder(file) {
                // The rest of such a folder is resources, which may have any name.
                if has_extension(file, "class") {
                    class_names
                        .extend(file.strip_prefix(folder).map(|it| it.with_extension("java")));
                    let folder = folder.ends_with("classes").then(|| self.top.join(folder));
                    let known = module.classes.take().into_iter().chain(folder);
                    module.classes = known.min_by_key(|folder| folder.components().count());
                }
            } else if name.starts_with("TEST-") && name.ends_with(".xml") {
                module.tests.add_report(&self.text(file)).map_err(|cause| {
                    format!("the test report `{}` can't be read: {cause}", file.display())
                })?;
            } else if name == "inputFiles.lst" {
                let inputs = self.text(file);
                let inputs = inputs.lines().map(|line| Path::new(line).canonicalize());
                let inputs = inputs.flatten().filter_map(|input| {
                    let path = input.strip_prefix(&self.top).ok()?;
                    path.to_str().filter(|_| self.before.contains(path)).map(str::to_owned)
                });
                module.compiled.extend(inputs);
            } else if has_extension(file, "exec") {
                module.execution_data.push(self.top.join(file));
            }
        }
        // Only Maven's own compiler plugin lists its inputs, and only when it is incremental.
        if module.compiled.is_empty() {
            let built = sources.iter().filter(|source| {
                source
                    .ancestors()
                    .flat_map(|up| source.strip_prefix(up))
                    .any(|tail| class_names.contains(tail))
            });
            module.compiled =
                built.filter_map(|source| source.to_str().map(str::to_owned)).collect();
        }
        Ok(module)
    }

    fn text(&self, file: &Path) -> String {
        String::from_utf8_lossy(&fs::read(self.top.join(file)).unwrap_or_default()).into_owned()
    }
}

fn class_folder(file: &Path) -> Option<&Path> {
    file.ancestors().filter(|up| up.ends_with("classes") || up.ends_with("test-classes")).last()
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found == extension)
}

fn files(top: &Path) -> BTreeSet<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(top);
    walk.standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != "node_modules");
    let entries = walk.build().flatten();
    entries
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
        .filter_map(|entry| entry.path().strip_prefix(top).ok().map(Path::to_owned))
        .collect()
}
