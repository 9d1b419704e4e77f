//! Working files for a build, without `.git`.

use std::fs;
use std::path::Path;

use git2::build::CheckoutBuilder;

use super::{CommitId, GitError, Repo};
use crate::finding::Patch;

const SUBMODULE: u32 = 0o160_000;

impl Repo {
    /// Fills the empty `folder` with `commit` and `patch`.
    pub(crate) fn check_out(
        &self,
        commit: CommitId,
        patch: &Patch,
        folder: &Path,
    ) -> Result<(), GitError> {
        let copy = self.borrower(folder, false)?;
        copy.inner.config()?.set_bool("core.autocrlf", false)?;
        let head =
            if patch.is_empty() { commit } else { copy.commit(Some(commit), patch, "Trial")? };
        copy.inner.set_head_detached(head.0)?;
        copy.inner.checkout_head(Some(CheckoutBuilder::new().force()))?;
        fs::remove_dir_all(folder.join(".git"))?;
        self.check_out_submodules(commit, folder)
    }

    /// Only those that the user has: fetching one would contact a host that the repository chose.
    fn check_out_submodules(&self, commit: CommitId, folder: &Path) -> Result<(), GitError> {
        let Some(workdir) = self.workdir() else { return Ok(()) };
        for entry in self.entries(commit)?.into_iter().filter(|entry| entry.mode == SUBMODULE) {
            let Ok(path) = str::from_utf8(&entry.path) else { continue };
            if !workdir.join(path).join(".git").exists() {
                continue;
            }
            let (module, commit) = (Self::discover(&workdir.join(path))?, CommitId(entry.id));
            if module.has(commit) {
                module.check_out(commit, &Patch::new(), &folder.join(path))?;
            }
        }
        Ok(())
    }
}
