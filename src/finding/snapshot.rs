//! A project's Java sources in memory, and changes to them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use similar::{DiffOp, DiffTag};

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

    /// For each line of the file at `path` that `earlier` has too, its number there. From 1.
    pub(crate) fn kept_lines(&self, earlier: &Self, path: &str) -> BTreeMap<usize, usize> {
        let same = self
            .compare(earlier, path)
            .into_iter()
            .flatten()
            .filter(|op| op.tag() == DiffTag::Equal);
        same.flat_map(|op| op.new_range().zip(op.old_range()))
            .map(|(new, old)| (new + 1, old + 1))
            .collect()
    }

    /// The lines of `earlier`'s file that this tree changes or puts something beside. From 1.
    pub(crate) fn touched_lines(&self, earlier: &Self, path: &str) -> BTreeSet<usize> {
        let lines =
            self.compare(earlier, path).into_iter().flatten().map(|op| match op.as_tag_tuple() {
                (DiffTag::Equal, ..) => 0..0,
                (DiffTag::Insert, old, _) => old.start..old.start + 2,
                (_, old, _) => old.start + 1..old.end + 1,
            });
        lines.flatten().collect()
    }

    fn compare(&self, earlier: &Self, path: &str) -> Option<Vec<DiffOp>> {
        let [old, new] = [earlier.get(path)?, self.get(path)?].map(|bytes| {
            bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).collect::<Vec<_>>()
        });
        Some(similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new))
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
            *last = (path.to_owned(), self.later.compare(self.earlier, path).unwrap_or_default());
        }
        let index = line.saturating_sub(1);
        last.1.iter().find(|op| op.new_range().contains(&index)).map_or(line, |op| {
            let within = (index - op.new_range().start).min(op.old_range().len().max(1) - 1);
            op.old_range().start + within + 1
        })
    }
}

impl<Bytes: Into<Arc<[u8]>>> FromIterator<(String, Bytes)> for Snapshot {
    fn from_iter<I: IntoIterator<Item = (String, Bytes)>>(files: I) -> Self {
        Self { files: files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect() }
    }
}
