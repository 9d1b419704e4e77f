//! What git knows of the working files. It only reads them.

use std::path::Path;

use git2::{AttrCheckFlags, AttrValue, Delta, DiffOptions};

use super::{CommitId, GitError, Repo};

impl Repo {
    /// Whether they are `commit`'s files. Of those that it lacks, only Java sources count.
    pub(crate) fn has_working_files_of(&self, commit: CommitId) -> Result<bool, GitError> {
        let mut options = DiffOptions::new();
        options.include_untracked(true).recurse_untracked_dirs(true);
        options.ignore_submodules(true).ignore_filemode(true);
        let diff =
            self.inner.diff_tree_to_workdir(Some(&self.tree(commit)?), Some(&mut options))?;
        let is_source = |path: Option<&[u8]>| path.is_some_and(|path| path.ends_with(b".java"));
        Ok(diff
            .deltas()
            .all(|it| it.status() == Delta::Untracked && !is_source(it.new_file().path_bytes())))
    }

    /// Whether a checkout would end the lines of a text file at `path` with CRLF.
    pub(crate) fn checks_out_crlf(&self, path: &str) -> bool {
        let attribute = |name| {
            let value = self.inner.get_attr(Path::new(path), name, AttrCheckFlags::default());
            AttrValue::from_string(value.ok().flatten())
        };
        let config = self.inner.config().ok();
        let setting = |name| config.as_ref().and_then(|it| it.get_string(name).ok());
        match (attribute("text"), attribute("eol")) {
            (AttrValue::False, _) => false,
            (_, AttrValue::String(end)) => end == "crlf",
            _ if config
                .as_ref()
                .is_some_and(|it| it.get_bool("core.autocrlf").unwrap_or(false)) =>
            {
                true
            }
            (AttrValue::Unspecified, _) => false,
            _ => {
                setting("core.eol").is_some_and(|it| it == "crlf")
                    && setting("core.autocrlf").is_none_or(|it| it != "input")
            }
        }
    }
}
