//! The compiler's own copy of the sources, taken before any test runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::JvmError;
use super::layout::{self, Layout, Slot};
use crate::finding::Patch;

/// Files by the path of their copy.
type Files = BTreeMap<PathBuf, Arc<[u8]>>;

pub(super) struct Sources {
    base: Files,
    /// What the folder holds on top of `base`.
    patched: Files,
    /// For each slot, the files that the build compiled.
    given: Vec<BTreeSet<PathBuf>>,
    /// Files under a source root that the build leaves out.
    left_out: BTreeSet<PathBuf>,
    /// Files that a plugin wrote.
    generated: BTreeSet<PathBuf>,
}

impl Sources {
    pub(super) fn copy(layout: &Layout) -> Result<Self, JvmError> {
        let mut base = Files::new();
        let (mut given, mut left_out, mut generated) =
            (Vec::new(), BTreeSet::new(), BTreeSet::new());
        let top = layout.model.top.canonicalize()?;
        fs::create_dir_all(layout.tree())?;
        for slot in &layout.slots {
            let compilation = &slot.compilation;
            let build_folder = build_folder(layout, slot);
            for source in &compilation.sources {
                // Burnish reads it from outside the sandbox, on the word of the build.
                if !source.canonicalize()?.starts_with(&top) {
                    let reason = format!("{} is outside the project", source.display());
                    return Err(JvmError::Unfaithful(reason));
                }
                base.insert(layout.copy_of(source), fs::read(source)?.into());
                if build_folder.as_ref().is_some_and(|folder| source.starts_with(folder)) {
                    generated.insert(layout.copy_of(source));
                }
            }
            given.push(compilation.sources.iter().map(|it| layout.copy_of(it)).collect());
            for root in compilation.source_roots.iter().filter(|it| is_within(it, &top)) {
                left_out.extend(layout::files_in(root).map(|file| layout.copy_of(&file)));
                fs::create_dir_all(layout.copy_of(root))?;
            }
            copy_inputs(layout, slot, &top)?;
        }
        left_out.retain(|file| !base.contains_key(file));
        base.iter().try_for_each(|(path, bytes)| write(path, bytes))?;
        Ok(Self { base, patched: Files::new(), given, left_out, generated })
    }

    /// Makes the copy the model's sources plus `patch`, and gives the files that this changed.
    pub(super) fn switch(
        &mut self,
        layout: &Layout,
        patch: &Patch,
    ) -> Result<Vec<PathBuf>, JvmError> {
        let mut wanted = Files::new();
        for (path, bytes) in patch {
            let plain = Path::new(path).components().all(|it| matches!(it, Component::Normal(_)));
            if !plain || !path.ends_with(".java") {
                return Err(JvmError::Unfaithful(format!("{path} isn't a Java source")));
            }
            let copy = layout.tree().join(path);
            if self.base.get(&copy) != Some(bytes) {
                wanted.insert(copy, Arc::clone(bytes));
            }
        }
        let paths: BTreeSet<&PathBuf> = wanted.keys().chain(self.patched.keys()).collect();
        let differs = |path: &&PathBuf| wanted.get(*path) != self.patched.get(*path);
        let changed: Vec<PathBuf> = paths.into_iter().filter(differs).cloned().collect();
        for path in &changed {
            match wanted.get(path).or_else(|| self.base.get(path)) {
                Some(bytes) => write(path, bytes)?,
                None => layout::remove(path)?,
            }
            match wanted.get(path) {
                Some(bytes) => self.patched.insert(path.clone(), Arc::clone(bytes)),
                None => self.patched.remove(path),
            };
        }
        Ok(changed)
    }

    /// Whether the build would give this file to that compilation.
    pub(super) fn belongs(&self, layout: &Layout, slot: usize, copy: &Path) -> bool {
        if self.base.contains_key(copy) || self.left_out.contains(copy) {
            return self.given[slot].contains(copy);
        }
        // A test root may lie inside a production root.
        let depth = |slot: &Slot| {
            let roots = slot.compilation.source_roots.iter().map(|root| layout.copy_of(root));
            roots.filter(|root| copy.starts_with(root)).map(|root| root.iter().count()).max()
        };
        let own = depth(&layout.slots[slot]);
        own.is_some() && own == layout.slots.iter().filter_map(depth).max()
    }

    /// The path from the top, if the copy is of one of the repository's files.
    pub(super) fn name(&self, layout: &Layout, copy: &str) -> Option<String> {
        let inside = Path::new(copy).strip_prefix(layout.tree()).ok()?;
        (!self.generated.contains(Path::new(copy))).then(|| inside.to_string_lossy().into_owned())
    }
}

/// Such as `target` or `build`.
fn build_folder(layout: &Layout, slot: &Slot) -> Option<PathBuf> {
    let module = layout.model.top.join(&layout.model.modules[slot.module].folder);
    let inside = slot.compilation.output.strip_prefix(&module).ok()?;
    Some(module.join(inside.iter().next()?))
}

fn is_within(path: &Path, top: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.starts_with(top))
}

/// What else of the checkout the compiler reads: jars, resources and Lombok's settings.
fn copy_inputs(layout: &Layout, slot: &Slot, top: &Path) -> io::Result<()> {
    let it = &slot.compilation;
    let folders: BTreeSet<&Path> =
        it.sources.iter().flat_map(|it| it.ancestors().skip(1)).collect();
    let settings = folders.into_iter().map(|folder| folder.join("lombok.config"));
    let entries = [&it.class_path, &it.module_path, &it.processor_path].into_iter().flatten();
    for input in entries.filter(|it| layout.slot_of(it).is_none()).cloned().chain(settings) {
        let copy = layout.copy_of(&input);
        if !is_within(&input, top) || copy.exists() {
            continue;
        }
        if input.is_dir() {
            layout::copy_tree(&input, &copy, |_| true)?;
        } else if input.is_file() {
            layout::copy_file(&input, &copy)?;
        }
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.ancestors().any(Path::is_symlink) {
        return Err(io::Error::other(format!("{} has become a link", path.display())));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
