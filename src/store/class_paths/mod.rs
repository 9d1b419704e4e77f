//! The jars that a project is compiled against.

mod memory;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use memory::Memory;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::class_files::{self, Opened};
use crate::finding::Snapshot;
use crate::java::library::{ClassFiles, Dependencies, Library};
use crate::telemetry::warn;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ClassPaths {
    /// One for each compilation. An entry is absolute, or starts at the top of the project.
    pub paths: BTreeSet<Vec<PathBuf>>,
    /// Whether a build gave them, and compiled every Java file.
    pub is_complete: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "`--class-path` names {}, which could not be opened: {cause}.\n\
     Give jars and class folders with `:` between them, or `@FILE` for the file that \
     `mvn dependency:build-classpath -Dmdep.outputFile=FILE` writes.",
    path.display()
)]
pub(crate) struct MissingEntry {
    path: PathBuf,
    cause: io::Error,
}

impl ClassPaths {
    /// As `java` takes a class path, or `@FILE` for a file that holds one.
    pub(crate) fn parse(text: &str) -> Result<Self, MissingEntry> {
        let missing = |path: &str| {
            let path = PathBuf::from(path);
            |cause| MissingEntry { path, cause }
        };
        let text = match text.strip_prefix('@') {
            Some(file) => fs::read_to_string(file).map_err(missing(file))?,
            None => text.to_owned(),
        };
        let mut path = Vec::new();
        for entry in text.split([':', '\n', '\r']).filter(|entry| !entry.trim().is_empty()) {
            path.extend(expand(entry).map_err(missing(entry))?);
        }
        Ok(Self { paths: [path].into(), is_complete: false })
    }

    /// Jars in no known order, so that none hides another.
    pub(crate) fn unordered(jars: impl Iterator<Item = PathBuf>) -> Self {
        Self { paths: jars.map(|jar| vec![jar]).collect(), is_complete: false }
    }

    /// Leaves out what was compiled from `sources`, which may have changed since.
    pub(crate) fn open(&self, top: &Path, sources: &Snapshot) -> Library {
        let paths = self.paths.iter().map(|path| path.iter().map(|it| top.join(it)).collect());
        let paths: Vec<Vec<PathBuf>> = paths.collect();
        let (opened, all_were_read) = open_all(paths.iter().flatten().cloned().collect());
        let own = SourceNames::of(sources);
        let (mut jars, mut places, mut companions) =
            (Vec::new(), FxHashMap::default(), FxHashMap::default());
        for (path, opened) in opened {
            if !own.made(&*opened.files) {
                tracing::debug!(path = %path.display(), "a dependency");
                places.insert(path.clone(), jars.len());
                jars.push(opened.files);
            }
            companions.insert(path, opened.companions);
        }
        let searched = |path: Vec<PathBuf>| {
            let entries = with_companions(path, &companions);
            entries.iter().filter_map(|entry| places.get(entry).copied()).collect()
        };
        let paths = paths.into_iter().map(searched).collect();
        Library::new(Dependencies::new(jars, paths, self.is_complete && all_were_read))
    }
}

/// `lib/*` stands for the jars in `lib`.
fn expand(entry: &str) -> io::Result<Vec<PathBuf>> {
    let Some(folder) = entry.strip_suffix('*').filter(|it| it.is_empty() || it.ends_with('/'))
    else {
        return Ok(vec![fs::canonicalize(entry)?]);
    };
    let files = fs::read_dir(Path::new(".").join(folder).canonicalize()?)?;
    let mut files = files.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| is_jar(file));
    files.sort();
    Ok(files)
}

pub(crate) fn is_jar(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"))
}

/// With the companions of each, and whether all could be read.
fn open_all(mut waiting: BTreeSet<PathBuf>) -> (Vec<(PathBuf, Opened)>, bool) {
    let (mut all, mut seen, mut all_were_read) = (Vec::new(), waiting.clone(), true);
    while !waiting.is_empty() {
        let round = std::mem::take(&mut waiting).into_par_iter();
        for (opened, path) in round.map(|it| (class_files::open(&it), it)).collect::<Vec<_>>() {
            match opened {
                Ok(opened) => {
                    let new = opened.companions.iter().filter(|it| seen.insert(it.to_path_buf()));
                    waiting.extend(new.cloned());
                    all.push((path, opened));
                }
                // Maven lists poms and native libraries too.
                Err(_) if path.is_file() && !is_jar(&path) => {}
                Err(cause) => {
                    warn(&format!("The types in {} are unknown: {cause}.", path.display()));
                    all_were_read = false;
                }
            }
        }
    }
    (all, all_were_read)
}

/// The compiler searches a jar's companions right after it.
fn with_companions(
    mut waiting: Vec<PathBuf>,
    companions: &FxHashMap<PathBuf, Vec<PathBuf>>,
) -> Vec<PathBuf> {
    let (mut searched, mut seen) = (Vec::new(), BTreeSet::new());
    waiting.reverse();
    while let Some(entry) = waiting.pop() {
        if seen.insert(entry.clone()) {
            waiting.extend(companions.get(&entry).into_iter().flatten().rev().cloned());
            searched.push(entry);
        }
    }
    searched
}

/// The paths of the project's Java files without `.java`, by their last part.
struct SourceNames<'a>(FxHashMap<&'a str, Vec<&'a str>>);

impl<'a> SourceNames<'a> {
    fn of(sources: &'a Snapshot) -> Self {
        let mut names = FxHashMap::<_, Vec<_>>::default();
        for path in sources.paths().filter_map(|path| path.strip_suffix(".java")) {
            names.entry(last_part(path)).or_default().push(path);
        }
        Self(names)
    }

    /// By most of its classes, since a project may also keep its own copy of a few from a library.
    fn made(&self, files: &dyn ClassFiles) -> bool {
        let paths = files.paths();
        let classes = paths.iter().filter_map(|path| path.strip_suffix(".class"));
        let top_level: Vec<&str> = classes.filter(|class| !class.contains(['$', '-'])).collect();
        let has_source = |class: &&&str| {
            let mut alike = self.0.get(last_part(class)).into_iter().flatten();
            alike.any(|source| Path::new(source).ends_with(class))
        };
        top_level.iter().filter(has_source).count() * 2 > top_level.len()
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests;
