//! The code that a run looks at.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::finding::{Hunk, Snapshot};
use crate::git::{CommitId, GitError, Repo};
use crate::java::Source;
use crate::java::touched::members_around;

/// By file, from 1.
pub(super) type Lines = BTreeMap<String, BTreeSet<usize>>;

#[derive(Debug, Clone)]
pub(crate) enum Scope {
    /// Empty for the whole repository.
    Under(String),
    Files(BTreeSet<String>),
    /// Their lines in the base commit.
    Members(Lines),
}

impl Scope {
    /// The members of `files` that `head` has touched since `forked_at`.
    pub(crate) fn touched(
        repo: &Repo,
        [forked_at, head]: [CommitId; 2],
        files: BTreeSet<String>,
    ) -> Result<Self, GitError> {
        let delta = repo.delta_of(forked_at, head, files)?;
        let mut touched = Lines::new();
        for (path, bytes) in &delta.after {
            let hunks = Hunk::between(bytes, delta.before.get(path).map_or(&[][..], |it| it));
            let mut lines: BTreeSet<usize> =
                hunks.iter().flat_map(|it| it.old.start + 1..=it.old.end).collect();
            if let Ok(source) = Source::parse(bytes) {
                // Where lines only went, the member is touched if it goes on around the gap.
                let gaps = hunks.iter().filter(|it| it.old.is_empty()).map(|it| it.old.start);
                let is_inside =
                    |above: &usize| members_around(&source, &[*above, above + 1].into()).len() == 1;
                lines.extend(gaps.filter(is_inside));
                lines = members_around(&source, &lines).into_iter().flatten().collect();
            }
            touched.insert(path.clone(), lines);
        }
        Ok(Self::Members(touched))
    }

    pub(super) fn contains(&self, path: &str) -> bool {
        match self {
            Self::Under(folder) => Path::new(path).starts_with(folder),
            Self::Files(files) => files.contains(path),
            Self::Members(lines) => lines.contains_key(path),
        }
    }

    /// Of the files that are in scope only in part, as `tree` numbers them.
    pub(super) fn lines_in(&self, tree: &Snapshot, base: &Snapshot) -> Lines {
        let Self::Members(at_base) = self else { return Lines::new() };
        let earlier = tree.lines_in(base);
        let moved = |(path, lines): (&String, &BTreeSet<usize>)| {
            let length = tree.get(path).map_or(0, |it| it.split(|byte| *byte == b'\n').count());
            (
                path.clone(),
                (1..=length).filter(|it| lines.contains(&earlier.at(path, *it))).collect(),
            )
        };
        at_base.iter().map(moved).collect()
    }
}
