//! The user's working files, which change together or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tempfile::NamedTempFile;

/// `None` for a file that doesn't exist.
pub(super) type Content = Option<Arc<[u8]>>;

pub(super) struct WorkingFiles<'a> {
    /// With no link in it.
    pub top: &'a Path,
}

#[derive(Debug, Clone)]
pub(super) struct Edit {
    pub path: String,
    pub old: Content,
    pub new: Content,
}

/// How a working file's lines end, compared with git's copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Same,
    Crlf,
    Lf,
}

impl Ends {
    /// `None` if they differ in more than that.
    pub(super) fn between(stored: &Content, working: &Content) -> Option<Self> {
        [Self::Same, Self::Crlf, Self::Lf].into_iter().find(|it| it.given_to(stored) == *working)
    }

    pub(super) fn given_to(self, stored: &Content) -> Content {
        let end: &[u8] = match self {
            Self::Same => return stored.clone(),
            Self::Crlf => b"\r\n",
            Self::Lf => b"\n",
        };
        let mut bytes = Vec::new();
        for line in stored.as_ref()?.split_inclusive(|byte| *byte == b'\n') {
            let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
            bytes.extend(text.unwrap_or(line));
            bytes.extend(text.map_or(&[][..], |_| end));
        }
        Some(bytes.into())
    }
}

impl WorkingFiles<'_> {
    pub(super) fn read(&self, path: &str) -> io::Result<Content> {
        match fs::read(self.place(path)?) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read?.into())),
        }
    }

    /// Every new file is on the disk before the first takes its place. The error is for the user.
    pub(super) fn write(&self, edits: &[Edit]) -> Result<(), String> {
        let failed = |edit: &Edit, cause: io::Error| {
            format!(
                "{} could not be written: {cause}. No file was changed.\nMend that, and try again.",
                edit.path
            )
        };
        let staged = edits.iter().map(|edit| self.stage(edit).map_err(|cause| failed(edit, cause)));
        let staged: Vec<_> = staged.collect::<Result<_, _>>()?;
        for (done, (edit, (place, file))) in edits.iter().zip(staged).enumerate() {
            let moved = match file {
                Some(file) => file.persist(place).map(drop).map_err(|it| it.error),
                None => fs::remove_file(place),
            };
            if let Err(cause) = moved {
                self.undo(&edits[..done])?;
                return Err(failed(edit, cause));
            }
        }
        Ok(())
    }

    pub(super) fn undo(&self, edits: &[Edit]) -> Result<(), String> {
        for Edit { path, old, new } in edits {
            let back = Edit { path: path.clone(), old: new.clone(), new: old.clone() };
            self.write(&[back]).map_err(|_| {
                format!("A patch was written in part, and {path} could not be put back.\nSee `git diff`.")
            })?;
        }
        Ok(())
    }

    fn stage(&self, edit: &Edit) -> io::Result<(PathBuf, Option<NamedTempFile>)> {
        if self.read(&edit.path)? != edit.old {
            return Err(io::Error::other("it was edited just now"));
        }
        let place = self.place(&edit.path)?;
        let Some(bytes) = &edit.new else { return Ok((place, None)) };
        let folder = place.parent().unwrap_or(self.top);
        fs::create_dir_all(folder)?;
        // The umask applies to these, as to any new file.
        let mut file = tempfile::Builder::new()
            .prefix(".burnish-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        if let Ok(old) = fs::metadata(&place) {
            // Only root may give a file away, and only root is likely to edit someone else's.
            let _not_allowed = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok((place, Some(file)))
    }

    /// Where `path` leads. A link is followed only to another working file.
    fn place(&self, path: &str) -> io::Result<PathBuf> {
        let outside = || io::Error::other("it leads out of the working files");
        let mut place = self.top.to_owned();
        for part in Path::new(path).components() {
            let Component::Normal(name) = part else { return Err(outside()) };
            place.push(name);
            if place.is_symlink() {
                place = place.canonicalize().map_err(|_| outside())?;
            }
        }
        let within = place.strip_prefix(self.top).map_err(|_| outside())?;
        if within.iter().any(|name| name.eq_ignore_ascii_case(".git")) {
            return Err(outside());
        }
        // Reading a pipe or a device would never end.
        if place.exists() && !place.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(place)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::{Content, Edit, Ends, WorkingFiles};

    fn content(text: &str) -> Content {
        Some(text.as_bytes().into())
    }

    fn edit(path: &str, old: Content) -> Edit {
        Edit { path: path.to_owned(), old, new: content("new") }
    }

    #[test]
    fn one_file_that_cannot_be_written_stops_all() {
        let scratch = tempfile::tempdir().unwrap();
        let (top, outside) = (&scratch.path().canonicalize().unwrap().join("top"), scratch.path());
        fs::create_dir_all(top.join(".git")).unwrap();
        fs::write(top.join("A"), "old").unwrap();
        fs::set_permissions(top.join("A"), Permissions::from_mode(0o750)).unwrap();
        symlink(outside, top.join("out")).unwrap();
        symlink(outside.join("B"), top.join("dangling")).unwrap();
        let files = WorkingFiles { top };

        for path in ["out/B", "dangling", "../B", ".git/B", "A/B", "A"] {
            assert!(files.write(&[edit("A", content("old")), edit(path, None)]).is_err(), "{path}");
            assert_eq!(files.read("A").unwrap(), content("old"));
            assert!(!outside.join("B").exists());
        }
        assert_eq!(fs::read_dir(top).unwrap().count(), 4, "a temporary file is left");

        let edits = [edit("A", content("old")), edit("deep/er/B", None)];
        files.write(&edits).unwrap();
        assert_eq!(files.read("deep/er/B").unwrap(), content("new"));
        assert_eq!(top.join("A").metadata().unwrap().permissions().mode() & 0o777, 0o750);
        files.undo(&edits).unwrap();
        assert_eq!(
            (files.read("A").unwrap(), files.read("deep/er/B").unwrap()),
            (content("old"), None)
        );
    }

    #[test]
    fn line_ends_alone_are_no_change() {
        let between = |stored, working| Ends::between(&content(stored), &content(working));
        assert_eq!(between("a\r\nb\n", "a\r\nb\n"), Some(Ends::Same));
        assert_eq!(between("a\nb", "a\r\nb"), Some(Ends::Crlf));
        assert_eq!(between("a\r\n", "a\n"), Some(Ends::Lf));
        assert_eq!(between("a\n", "a \r\n"), None);
    }
}
