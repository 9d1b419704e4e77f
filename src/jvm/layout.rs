//! The workbench's own folders, which stand in for the build's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::JvmError;
use crate::toolchain::build::model::{Compilation, Model};

pub(super) struct Layout {
    pub model: Model,
    /// Every compilation of every module, in order.
    pub slots: Vec<Slot>,
    /// The compiler's sources and classes, which tests can't reach.
    pub private: PathBuf,
    /// The classes and resources that tests run on.
    pub shared: PathBuf,
    /// The build's resources alone, which nothing changes.
    pub pristine: PathBuf,
    _removed_on_drop: TempDir,
}

/// One compilation's folders.
pub(super) struct Slot {
    pub module: usize,
    pub compilation: Compilation,
    pub classes: PathBuf,
    pub generated: PathBuf,
    pub tested: PathBuf,
    pub resources: PathBuf,
}

impl Layout {
    pub(super) fn new(model: &Model) -> Result<Self, JvmError> {
        let folder = tempfile::Builder::new().prefix("burnish-worker-").tempdir()?;
        let root = folder.path().canonicalize()?;
        let [private, shared, pristine] = ["private", "shared", "pristine"].map(|it| root.join(it));
        [&private, &shared, &pristine].into_iter().try_for_each(fs::create_dir)?;
        let mut slots: Vec<Slot> = Vec::new();
        for (index, module) in model.modules.iter().enumerate() {
            for compilation in &module.compilations {
                if slots.iter().any(|slot| slot.compilation.output == compilation.output) {
                    let reason = "two runs of the compiler write into one folder";
                    return Err(JvmError::Unfaithful(reason.into()));
                }
                // Libraries tell test classes from others by this name.
                let name = if compilation.is_test { "test-classes" } else { "classes" };
                let place = format!("{}/target/{name}", slots.len());
                let slot = Slot {
                    module: index,
                    compilation: compilation.clone(),
                    classes: private.join(&place),
                    generated: private.join(format!("{}/generated", slots.len())),
                    tested: shared.join(&place),
                    resources: pristine.join(&place),
                };
                copy_tree(&compilation.output, &slot.resources, |file| !is_class(file))?;
                slots.push(slot);
            }
        }
        let layout = Self {
            model: model.clone(),
            slots,
            private,
            shared,
            pristine,
            _removed_on_drop: folder,
        };
        layout.refuse_other_compilers()?;
        Ok(layout)
    }

    /// The compilation whose classes a path's entry holds.
    pub(super) fn slot_of(&self, entry: &Path) -> Option<&Slot> {
        let made = |it: &Compilation| it.output == entry || it.jars.iter().any(|jar| jar == entry);
        self.slots.iter().find(|slot| made(&slot.compilation))
    }

    /// Where the compiler's copies of the checkout's files are.
    pub(super) fn tree(&self) -> PathBuf {
        self.private.join("tree")
    }

    /// The compiler's copy of a file.
    pub(super) fn copy_of(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.model.top) {
            Ok(inside) if inside.iter().all(|part| part != "..") => self.tree().join(inside),
            _ => {
                let parts = path.iter().filter(|part| !matches!(part.to_str(), Some("/" | "..")));
                parts.fold(self.private.join("outside"), |copy, part| copy.join(part))
            }
        }
    }

    /// What the compiler reads in place of an entry of the build's paths.
    pub(super) fn for_compiler(&self, entry: &Path) -> PathBuf {
        match self.slot_of(entry) {
            Some(slot) => slot.classes.clone(),
            None if entry.starts_with(&self.model.top) => self.copy_of(entry),
            None => entry.to_owned(),
        }
    }

    /// The folders that tests read in place of an entry, if it is the project's.
    pub(super) fn for_tests(&self, entry: &Path) -> Option<Vec<PathBuf>> {
        let slot = self.slot_of(entry)?;
        let packed = slot.compilation.resources.iter().filter(|_| slot.compilation.output != entry);
        Some([&slot.tested].into_iter().chain(packed).cloned().collect())
    }

    /// Kotlin's or Groovy's classes would stay as they are, whatever a patch does to those they use.
    fn refuse_other_compilers(&self) -> Result<(), JvmError> {
        let runs = self.model.modules.iter().flat_map(|module| &module.test_runs);
        for entry in runs.flat_map(|run| &run.class_path) {
            let Ok(shown) = entry.strip_prefix(&self.model.top) else { continue };
            let known = self.slot_of(entry).is_some()
                || self.slots.iter().any(|slot| slot.compilation.resources.contains(entry));
            if !known && entry.is_dir() && files_in(entry).any(|file| is_class(&file)) {
                let reason = format!("the classes in {} don't come from javac", shown.display());
                return Err(JvmError::Unfaithful(reason));
            }
        }
        Ok(())
    }
}

fn is_class(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "class")
}

/// Follows no link, since a build could point one at a secret.
pub(super) fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    let files = entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    files.map(ignore::DirEntry::into_path)
}

pub(super) fn copy_tree(from: &Path, to: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
    fs::create_dir_all(to)?;
    if from.is_symlink() {
        return Ok(());
    }
    for file in files_in(from).filter(|file| wanted(file)) {
        copy_file(&file, &to.join(file.strip_prefix(from).unwrap_or(&file)))?;
    }
    Ok(())
}

pub(super) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::copy(from, to).map(drop)
}

/// Makes `to` what `from` is: a copy, or absent. Both are `inside` their folders, in which the
/// project's code may have put links that lead out.
pub(super) fn mirror(from: &Path, to: &Path, inside: &Path) -> io::Result<()> {
    let (source, target) = (from.join(inside), to.join(inside));
    let linked = |path: &Path| path.ancestors().any(Path::is_symlink);
    if linked(&source)
        || linked(&target)
        || inside.is_absolute()
        || inside.iter().any(|it| it == "..")
    {
        return Err(io::Error::other(format!("{} leads out of its folder", inside.display())));
    }
    remove(&target)?;
    if source.is_file() { copy_file(&source, &target) } else { Ok(()) }
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    removed
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}
