//! A project's Java sources in memory, and changes to them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use similar::DiffOp;

use super::Site;

/// The new bytes of each changed file, by its path from the project's root.
pub(crate) type Patch = BTreeMap<String, Arc<[u8]>>;

/// Every Java source of a project, as the bytes that were saved. Clones share the bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Snapshot {
    files: BTreeMap<String, Arc<[u8]>>,
}

impl Snapshot {
    pub(crate) fn get(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path)
    }

    /// In order of path.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub(crate) fn apply(&mut self, patch: &Patch) {
        self.files.extend(patch.clone());
    }

    /// The patch that leads from `earlier` to this tree.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Patch {
        self.files
            .iter()
            .filter(|(path, bytes)| {
                !earlier.get(path).is_some_and(|old| Arc::ptr_eq(old, bytes) || old == *bytes)
            })
            .map(|(path, bytes)| (path.clone(), Arc::clone(bytes)))
            .collect()
    }

    pub(crate) fn lines_in<'a>(&'a self, earlier: &'a Self) -> EarlierLines<'a> {
        EarlierLines { later: self, earlier, last: RefCell::default() }
    }
}

/// Tells where the lines of a tree stood in an earlier one.
pub(crate) struct EarlierLines<'a> {
    later: &'a Snapshot,
    earlier: &'a Snapshot,
    /// Sites come in order of path, so one comparison serves all of a file's.
    last: RefCell<(String, Vec<DiffOp>)>,
}

impl EarlierLines<'_> {
    /// The nearest line, if that of `site` is new.
    pub(crate) fn of(&self, site: &Site) -> usize {
        self.at(&site.path, site.line)
    }

    pub(crate) fn at(&self, path: &str, line: usize) -> usize {
        let mut last = self.last.borrow_mut();
        if last.0 != path {
            *last = (path.to_owned(), self.compare(path).unwrap_or_default());
        }
        let index = line.saturating_sub(1);
        last.1.iter().find(|op| op.new_range().contains(&index)).map_or(line, |op| {
            let within = (index - op.new_range().start).min(op.old_range().len().max(1) - 1);
            op.old_range().start + within + 1
        })
    }

    fn compare(&self, path: &str) -> Option<Vec<DiffOp>> {
        let [old, new] = [self.earlier.get(path)?, self.later.get(path)?].map(|bytes| {
            bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).collect::<Vec<_>>()
        });
        Some(similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new))
    }
}

impl<Bytes: Into<Arc<[u8]>>> FromIterator<(String, Bytes)> for Snapshot {
    fn from_iter<I: IntoIterator<Item = (String, Bytes)>>(files: I) -> Self {
        Self { files: files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect() }
    }
}
