//! Parses each version of a file once, since rules are asked about much the same tree many times.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use crate::finding::Snapshot;
use crate::java::{Source, SourceError, Unit};

/// Halving goes back and forth between a few versions of a file. Older ones only take memory.
const VERSIONS_KEPT: usize = 3;

pub(super) type Parsed = Result<Arc<Unit>, SourceError>;

/// The most recently used comes last.
type Versions = Vec<(Arc<[u8]>, Parsed)>;

#[derive(Default)]
pub(super) struct Cache(Mutex<HashMap<String, Versions>>);

impl Cache {
    /// In order of path.
    pub(super) fn parse_all<'a>(&self, tree: &'a Snapshot) -> Vec<(&'a str, Parsed)> {
        let files: Vec<_> = tree.files().collect();
        files.into_par_iter().map(|(path, bytes)| (path, self.parse(path, bytes))).collect()
    }

    pub(super) fn parse(&self, path: &str, bytes: &Arc<[u8]>) -> Parsed {
        let known = self.with_versions(path, |versions| {
            let same = |(old, _): &(Arc<[u8]>, _)| Arc::ptr_eq(old, bytes) || old == bytes;
            versions.iter().position(same).map(|index| versions.remove(index).1)
        });
        let parsed = known.unwrap_or_else(|| Source::parse(bytes).map(Unit::new).map(Arc::new));
        self.with_versions(path, |versions| {
            versions.push((Arc::clone(bytes), parsed.clone()));
            (versions.len() > VERSIONS_KEPT).then(|| versions.remove(0))
        });
        parsed
    }

    fn with_versions<T>(&self, path: &str, action: impl FnOnce(&mut Versions) -> T) -> T {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        action(files.entry(path.to_owned()).or_default())
    }
}
