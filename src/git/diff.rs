//! The difference between two commits.

use super::{CommitId, GitError, Repo};
use crate::finding::Delta;

impl Repo {
    /// What `commit` changed in its first parent.
    pub(crate) fn delta(&self, commit: CommitId) -> Result<Delta, GitError> {
        self.delta_between(CommitId(self.inner.find_commit(commit.0)?.parent_id(0)?), commit)
    }

    /// Of the files that `new` has added or changed.
    pub(crate) fn delta_between(&self, old: CommitId, new: CommitId) -> Result<Delta, GitError> {
        self.delta_of(old, new, self.changed_paths(old, new)?)
    }

    pub(crate) fn delta_of(
        &self,
        old: CommitId,
        new: CommitId,
        paths: impl IntoIterator<Item = String>,
    ) -> Result<Delta, GitError> {
        let mut delta = Delta::default();
        for path in paths {
            delta.before.extend(self.read(old, &path)?.map(|it| (path.clone(), it.into())));
            delta.after.extend(self.read(new, &path)?.map(|it| (path, it.into())));
        }
        Ok(delta)
    }
}
