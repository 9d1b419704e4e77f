//! A throwaway copy of the project, for a tool that edits files in place.
//!
//! The repository and the tool may both put links in it, so none is ever followed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::build::{Ended, Launch, Launcher};
use super::jdk::Needs;
use super::process::ProcessError;

/// Twice the largest Java file that Burnish reads.
const LARGEST_FILE: u64 = 16 << 20;

pub(crate) struct Scratch {
    /// Canonical.
    top: PathBuf,
    _removed_on_drop: TempDir,
}

impl Scratch {
    /// `lay_out` fills an empty folder. Fails with the cause and the remedy.
    pub(crate) fn new(lay_out: impl FnOnce(&Path) -> Result<(), String>) -> Result<Self, String> {
        let folder = tempfile::Builder::new().prefix("burnish-").tempdir().map_err(no_room)?;
        let top = folder.path().canonicalize().map_err(no_room)?.join("project");
        fs::create_dir(&top).map_err(no_room)?;
        lay_out(&top)?;
        Ok(Self { top, _removed_on_drop: folder })
    }

    pub(crate) fn top(&self) -> &Path {
        &self.top
    }

    /// `None` unless it is a regular file of a sane size, with no link on the way to it.
    pub(crate) fn read(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.top.join(path);
        let found = fs::symlink_metadata(&file).ok()?;
        if !found.is_file() || found.len() > LARGEST_FILE || !is_direct(&file) {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(file).ok()?.take(LARGEST_FILE).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Makes the file's folders, and follows no link on the way.
    pub(crate) fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        if self.read(path).as_deref() == Some(bytes) {
            return Ok(());
        }
        let file = self.top.join(path);
        let folder = file.parent().unwrap_or(&self.top);
        let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
        for new in missing.into_iter().rev().filter(|it| it.parent().is_some_and(is_direct)) {
            let _may_be_a_dangling_link = fs::create_dir(new);
        }
        if !is_direct(folder) {
            return Err(format!("{path} lies behind a symbolic link.\nExclude it with `paths`."));
        }
        self.remove(path);
        File::create_new(file).and_then(|mut new| new.write_all(bytes)).map_err(no_room)
    }

    pub(crate) fn remove(&self, path: &str) {
        let file = self.top.join(path);
        if file.parent().is_some_and(is_direct) {
            let _may_be_gone = fs::remove_file(file);
        }
    }

    /// A digest of each file. Links, and files too large to read, all have the same.
    pub(crate) fn contents(&self) -> BTreeMap<String, Option<[u8; 32]>> {
        let walk = ignore::WalkBuilder::new(&self.top).standard_filters(false).build();
        let files = walk.flatten().filter(|it| it.file_type().is_some_and(|kind| !kind.is_dir()));
        let paths = files.filter_map(|entry| {
            Some(entry.path().strip_prefix(&self.top).ok()?.to_string_lossy().into_owned())
        });
        let digest = |path: &str| self.read(path).map(|bytes| Sha256::digest(bytes).into());
        paths.map(|path| (path.clone(), digest(&path))).collect()
    }

    /// Starts `launcher` in the folder `root`, in the sandbox and with the project's access.
    pub(crate) fn run(
        &self,
        launcher: &Launcher,
        root: &str,
        arguments: Vec<String>,
        needs: Needs,
        limit: Duration,
    ) -> Result<Ended, ProcessError> {
        launcher.run(&Launch {
            top: &self.top,
            root,
            arguments,
            java_option: None,
            needs,
            limit,
            writable: &self.top,
            readable: Vec::new(),
        })
    }
}

fn is_direct(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == path)
}

fn no_room(cause: io::Error) -> String {
    format!("A copy of the project could not be made: {cause}.\nFree some space, or set TMPDIR.")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::Scratch;

    #[test]
    fn no_link_leads_out_of_the_copy() {
        let outside = tempfile::tempdir().unwrap();
        let secret = outside.path().join("A.java");
        fs::write(&secret, "secret").unwrap();
        let scratch = Scratch::new(|top| {
            symlink(outside.path(), top.join("folder")).unwrap();
            symlink(&secret, top.join("A.java")).unwrap();
            Ok(())
        })
        .unwrap();

        assert_eq!((scratch.read("A.java"), scratch.read("folder/A.java")), (None, None));
        assert!(scratch.write("folder/A.java", b"ours").is_err());
        assert!(scratch.write("folder/new/A.java", b"ours").is_err());
        scratch.remove("folder/A.java");
        scratch.write("A.java", b"ours").unwrap();

        assert_eq!(scratch.read("A.java").unwrap(), b"ours");
        assert_eq!(fs::read_to_string(secret).unwrap(), "secret");
        assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
    }
}
