//! What a build left in its checkout. Files that were there before it never count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{RecordedModule, TestResults};
use crate::toolchain::maven::POM;

/// A checkout as it was before the build.
pub(crate) struct Products {
    top: PathBuf,
    before: BTreeSet<PathBuf>,
}

/// What the build made of one module.
#[derive(Debug, Default)]
pub(crate) struct Made {
    /// From the top of the checkout.
    pub folder: String,
    pub tests: TestResults,
    /// The Java files that were compiled, from the top of the checkout.
    pub compiled: BTreeSet<String>,
    /// The folder of the production classes.
    pub classes: Option<PathBuf>,
    /// What the project's own JaCoCo recorded.
    pub execution_data: Vec<PathBuf>,
}

impl Products {
    /// Also removes Maven's output if it was committed, since it could pass for up to date.
    pub(crate) fn watch(top: &Path) -> Self {
        for pom in files(top).iter().filter(|file| file.ends_with(POM)) {
            let _usually_absent = fs::remove_dir_all(top.join(pom).with_file_name("target"));
        }
        Self { top: top.to_owned(), before: files(top) }
    }

    /// Goes by `recorded` where it can, and else by the files. Fails if a report can't be read.
    pub(crate) fn collect(&self, recorded: &[&RecordedModule]) -> Result<Vec<Made>, String> {
        let after = files(&self.top);
        let made = self.by_module(after.difference(&self.before), recorded);
        let sources = self.before.iter().filter(|file| has_extension(file, "java"));
        let sources = self.by_module(sources, recorded);
        let mut folders: BTreeSet<&Path> = made.keys().copied().collect();
        folders.extend(recorded.iter().map(|module| Path::new(&module.folder)));
        let module = |folder: &Path| {
            let [made, sources] =
                [&made, &sources].map(|it| it.get(folder).map_or(&[][..], |it| it));
            let mut module = self.by_files(made, sources)?;
            module.folder = folder.to_string_lossy().into_owned();
            self.correct(&mut module, recorded);
            Ok(module)
        };
        folders.into_iter().map(module).collect()
    }

    fn by_module<'a>(
        &self,
        files: impl Iterator<Item = &'a PathBuf>,
        recorded: &[&'a RecordedModule],
    ) -> BTreeMap<&'a Path, Vec<&'a Path>> {
        let folders: BTreeSet<&Path> = recorded.iter().map(|it| Path::new(&it.folder)).collect();
        // A module's reports may lie outside its folder.
        let mut claimed = BTreeMap::new();
        for module in recorded {
            let reports = module.tests.iter().flat_map(|tests| &tests.reports);
            claimed.extend(reports.map(|report| (report, Path::new(&module.folder))));
        }
        let is_module = |at: &&Path| {
            if folders.is_empty() {
                self.before.contains(&at.join(POM))
            } else {
                folders.contains(at)
            }
        };
        let mut modules = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            let owner = claimed.get(&self.top.join(file)).copied();
            let owner = owner.or_else(|| file.ancestors().find(is_module));
            modules.entry(owner.unwrap_or(Path::new(""))).or_default().push(file.as_path());
        }
        modules
    }

    fn correct(&self, module: &mut Made, recorded: &[&RecordedModule]) {
        let own = recorded.iter().filter(|it| it.folder == module.folder);
        own.clone()
            .flat_map(|it| &it.own_run)
            .for_each(|(results, _)| module.tests.extend(results));
        let compilations: Vec<_> = own.flat_map(|it| it.compiled(&self.top)).collect();
        if compilations.is_empty() {
            return;
        }
        let sources = compilations.iter().flat_map(|compilation| &compilation.sources);
        module.compiled = sources.filter_map(|source| self.committed(source)).collect();
        let production = compilations.into_iter().find(|compilation| !compilation.is_test);
        let classes = production.and_then(|it| it.output.canonicalize().ok());
        module.classes = classes.filter(|folder| folder.starts_with(&self.top));
    }

    fn by_files(&self, made: &[&Path], sources: &[&Path]) -> Result<Made, String> {
        let mut module = Made::default();
        let mut class_names = BTreeSet::new();
        for &file in made {
            if let Some(folder) = class_folder(file) {
                // The rest of such a folder is resources, which may have any name.
                if has_extension(file, "class") {
                    class_names
                        .extend(file.strip_prefix(folder).map(|it| it.with_extension("java")));
                    let folder = folder.ends_with("classes").then(|| self.top.join(folder));
                    let known = module.classes.take().into_iter().chain(folder);
                    module.classes = known.min_by_key(|folder| folder.components().count());
                }
            } else if TestResults::is_report(file) && !is_copied_resource(file) {
                module.tests.add_report(&self.text(file)).map_err(|cause| {
                    format!("the test report `{}` can't be read: {cause}", file.display())
                })?;
            } else if file.ends_with("inputFiles.lst") {
                let inputs = self.text(file);
                let inputs = inputs.lines().flat_map(|line| Path::new(line).canonicalize());
                module.compiled.extend(inputs.filter_map(|input| self.committed(&input)));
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

    fn committed(&self, file: &Path) -> Option<String> {
        let path = file.strip_prefix(&self.top).ok()?;
        path.to_str().filter(|_| self.before.contains(path)).map(str::to_owned)
    }

    fn text(&self, file: &Path) -> String {
        String::from_utf8_lossy(&fs::read(self.top.join(file)).unwrap_or_default()).into_owned()
    }
}

fn class_folder(file: &Path) -> Option<&Path> {
    file.ancestors().filter(|up| up.ends_with("classes") || up.ends_with("test-classes")).last()
}

fn is_copied_resource(file: &Path) -> bool {
    file.ancestors().any(|up| up.ends_with("build/resources"))
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found == extension)
}

pub(super) fn files(top: &Path) -> BTreeSet<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(top);
    walk.standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != "node_modules");
    let entries = walk.build().flatten();
    entries
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
        .filter_map(|entry| entry.path().strip_prefix(top).ok().map(Path::to_owned))
        .collect()
}
