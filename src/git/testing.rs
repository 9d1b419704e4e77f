//! Small real repositories for unit tests.

use tempfile::TempDir;

use super::{CommitId, Repo};
use crate::finding::Patch;

pub(crate) fn repo() -> (TempDir, Repo) {
    let folder = tempfile::tempdir().unwrap();
    git2::Repository::init_bare(folder.path()).unwrap();
    let repo = Repo::discover(folder.path()).unwrap();
    (folder, repo)
}

pub(crate) fn commit(repo: &Repo, parent: Option<CommitId>, path: &str, text: &str) -> CommitId {
    let patch = Patch::from([(path.to_owned(), text.as_bytes().into())]);
    repo.commit(parent, &patch, "Change a file").unwrap()
}
