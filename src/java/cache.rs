//! Parses each version of a file once, since stages are asked about much the same tree many times.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::{Home, Project, Setting, Source, SourceError, Unit, in_pool};
use crate::finding::Snapshot;

/// Halving goes back and forth between a few versions of a file. Older ones only take memory.
const VERSIONS_KEPT: usize = 3;

pub(crate) type Parsed = Result<Arc<Unit>, SourceError>;

/// The most recently used comes last.
type Versions = Vec<(Arc<[u8]>, Parsed)>;

#[derive(Default)]
pub(crate) struct Cache {
    files: Mutex<HashMap<String, Versions>>,
    /// Most rules find nothing, so the next is asked about the same tree.
    latest: Mutex<Option<(Snapshot, Arc<Project>)>>,
}

impl Cache {
    /// One cache serves one `level` and one `setting`.
    pub(crate) fn project_of(
        &self,
        tree: &Snapshot,
        level: u16,
        setting: &Setting,
    ) -> Arc<Project> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, project)) = latest().as_ref().filter(|(known, _)| known == tree) {
            return Arc::clone(project);
        }
        let units =
            in_pool(|| self.parse_all(tree)).into_iter().map(|(path, unit)| (path, unit.ok()));
        let project = Arc::new(Project::new(level, setting.clone(), units));
        *latest() = Some((tree.clone(), Arc::clone(&project)));
        project
    }

    /// In order of path.
    pub(crate) fn parse_all<'a>(&self, tree: &'a Snapshot) -> Vec<(&'a str, Parsed)> {
        let files: Vec<_> = tree.files().collect();
        let parse = |bytes| Source::parse(bytes).map(Unit::new).map(Arc::new);
        files
            .into_par_iter()
            .map(|(path, bytes)| (path, self.find_or(path, bytes, || parse(bytes))))
            .collect()
    }

    /// Remembers a version that a rule has written, and returns its bytes.
    pub(crate) fn keep(&self, home: &Home) -> Arc<[u8]> {
        let bytes = home.unit.source.bytes();
        let _parsed = self.find_or(&home.path, bytes, || Ok(Arc::clone(&home.unit)));
        Arc::clone(bytes)
    }

    fn find_or(&self, path: &str, bytes: &Arc<[u8]>, parse: impl FnOnce() -> Parsed) -> Parsed {
        let known = self.with_versions(path, |versions| {
            let same = |(old, _): &(Arc<[u8]>, _)| Arc::ptr_eq(old, bytes) || old == bytes;
            versions.iter().position(same).map(|index| versions.remove(index).1)
        });
        let parsed = known.unwrap_or_else(parse);
        self.with_versions(path, |versions| {
            versions.push((Arc::clone(bytes), parsed.clone()));
            (versions.len() > VERSIONS_KEPT).then(|| versions.remove(0))
        });
        parsed
    }

    fn with_versions<T>(&self, path: &str, action: impl FnOnce(&mut Versions) -> T) -> T {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        action(files.entry(path.to_owned()).or_default())
    }
}
