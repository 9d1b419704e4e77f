//! A commit as the ground on which patches are tried.

use std::path::Path;

use crate::finding::{Patch, Snapshot};
use crate::git::{CommitId, GitError, Repo};
use crate::verify::Ground;

pub(super) struct CommitGround<'a> {
    repo: &'a Repo,
    commit: CommitId,
    sources: Snapshot,
    /// Of build files.
    edit: Patch,
}

impl<'a> CommitGround<'a> {
    pub(super) fn new(repo: &'a Repo, commit: CommitId) -> Result<Self, GitError> {
        Ok(Self { repo, commit, sources: repo.sources(commit)?, edit: Patch::new() })
    }

    pub(super) fn with(self, edit: &Patch) -> Self {
        Self { edit: edit.clone(), ..self }
    }

    pub(super) fn commit(&self) -> CommitId {
        self.commit
    }
}

impl Ground for CommitGround<'_> {
    fn sources(&self) -> &Snapshot {
        &self.sources
    }

    fn has(&self, patch: &Patch) -> bool {
        self.edit == *patch
    }

    fn lay_out(&self, patch: &Patch, folder: &Path) -> Result<(), String> {
        let patch: Patch = self.edit.clone().into_iter().chain(patch.clone()).collect();
        self.repo.check_out(self.commit, &patch, folder).map_err(|cause| cause.to_string())
    }
}
