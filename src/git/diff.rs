//! The difference between two commits, as text.

use git2::DiffFormat;

use super::{CommitId, GitError, Repo};

impl Repo {
    pub(crate) fn unified_diff(&self, old: CommitId, new: CommitId) -> Result<String, GitError> {
        let tree = |commit: CommitId| self.inner.find_commit(commit.0)?.tree();
        let diff = self.inner.diff_tree_to_tree(Some(&tree(old)?), Some(&tree(new)?), None)?;
        let mut text = String::new();
        diff.print(DiffFormat::Patch, |_, _, line| {
            text.extend(Some(line.origin()).filter(|sign| " +-".contains(*sign)));
            text.push_str(&String::from_utf8_lossy(line.content()));
            true
        })?;
        Ok(text)
    }
}
