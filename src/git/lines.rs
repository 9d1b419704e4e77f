//! Follows one commit's changed lines into the diff of the whole branch.

use std::ops::Range;

use git2::DiffOptions;

use super::{CommitId, GitError, Repo};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    Old,
    New,
}

/// A removed line of the old version, or an added line of the new one. From 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DiffLine {
    pub version: Version,
    pub line: usize,
}

/// Lines from 1 that were replaced, and those that replace them. One of the two may be empty.
struct Hunk {
    old: Range<usize>,
    new: Range<usize>,
}

impl Repo {
    /// The lines of `path` that `commit` changed and that still show in the diff from `base` to
    /// `tip`, in the file's order. A replacement is given by its new lines, if any are left.
    pub(crate) fn lines_in_branch_diff(
        &self,
        commit: CommitId,
        path: &str,
        base: CommitId,
        tip: CommitId,
    ) -> Result<Vec<DiffLine>, GitError> {
        let parent = CommitId(self.inner.find_commit(commit.0)?.parent_id(0)?);
        let whole = self.hunks(base, tip, path)?;
        let forward = self.hunks(commit, tip, path)?;
        let backward = self.hunks(parent, base, path)?;
        let mut lines = Vec::new();
        for hunk in self.hunks(parent, commit, path)? {
            let before = lines.len();
            let added = hunk.new.filter_map(|line| follow(&forward, line));
            let added = added.filter(|line| whole.iter().any(|hunk| hunk.new.contains(line)));
            lines.extend(added.map(|line| DiffLine { version: Version::New, line }));
            if lines.len() == before {
                let gone = hunk.old.filter_map(|line| follow(&backward, line));
                let gone = gone.filter(|line| whole.iter().any(|hunk| hunk.old.contains(line)));
                lines.extend(gone.map(|line| DiffLine { version: Version::Old, line }));
            }
        }
        Ok(lines)
    }

    fn hunks(&self, old: CommitId, new: CommitId, path: &str) -> Result<Vec<Hunk>, GitError> {
        let old = self.read(old, path)?.unwrap_or_default();
        let new = self.read(new, path)?.unwrap_or_default();
        let mut options = DiffOptions::new();
        options.context_lines(0).interhunk_lines(0).indent_heuristic(true);
        let patch = git2::Patch::from_buffers(&old, None, &new, None, Some(&mut options))?;
        // Git numbers an empty range by the line before it.
        let range = |start: u32, length: u32| {
            let start = start as usize + usize::from(length == 0);
            start..start + length as usize
        };
        (0..patch.num_hunks())
            .map(|index| {
                let (hunk, _) = patch.hunk(index)?;
                let old = range(hunk.old_start(), hunk.old_lines());
                Ok(Hunk { old, new: range(hunk.new_start(), hunk.new_lines()) })
            })
            .collect()
    }
}

/// Where `line` is after `hunks`: at its replacement if it was rewritten, nowhere if removed.
fn follow(hunks: &[Hunk], line: usize) -> Option<usize> {
    match hunks.iter().rfind(|hunk| hunk.old.start <= line) {
        None => Some(line),
        Some(hunk) if line >= hunk.old.end => Some(hunk.new.end + (line - hunk.old.end)),
        Some(hunk) => {
            Some(hunk.new.start + (line - hunk.old.start).min(hunk.new.len().checked_sub(1)?))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{DiffLine, Version};
    use crate::git::testing::{commit, repo};

    #[test]
    fn lines_are_numbered_as_the_whole_branch_shows_them() {
        let (_folder, repo) = repo();
        let base = commit(&repo, None, "A", "a\nb\nc\nd\ne\nf\n");
        let rewrite = commit(&repo, Some(base), "A", "a\nb\nc\nd\ne\nF\n");
        let first_cut = commit(&repo, Some(rewrite), "A", "b\nc\nd\ne\nF\n");
        let tip = commit(&repo, Some(first_cut), "A", "b\nd\ne\nF\n");

        let lines = |commit| repo.lines_in_branch_diff(commit, "A", base, tip).unwrap();
        assert_eq!(lines(rewrite), [DiffLine { version: Version::New, line: 4 }]);
        assert_eq!(lines(first_cut), [DiffLine { version: Version::Old, line: 1 }]);
        assert_eq!(lines(tip), [DiffLine { version: Version::Old, line: 3 }]);
    }

    #[test]
    fn a_reverted_change_has_no_line() {
        let (_folder, repo) = repo();
        let base = commit(&repo, None, "A", "a\nb\n");
        let change = commit(&repo, Some(base), "A", "a\nB\n");
        let revert = commit(&repo, Some(change), "A", "a\nb\n");
        assert_eq!(repo.lines_in_branch_diff(change, "A", base, revert).unwrap(), []);
    }
}
