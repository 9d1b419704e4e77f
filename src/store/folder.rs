//! A project as a plain folder, for the commands that work in place.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::config;
use crate::finding::{Patch, Snapshot, Unread};

/// Files that mark the top of a project or of one of its modules.
const BUILD_FILES: [&str; 4] = ["pom.xml", "build.gradle", "build.gradle.kts", "build.xml"];

pub(crate) struct Folder {
    root: PathBuf,
    /// The file or folder that the user named, from `root`. Empty for all of it.
    target: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderError {
    #[error("{} could not be opened: {cause}.\nName a Java file or a folder.", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} was not changed: {cause}.\nMake it and its folder writable, then run again.")]
    Unwritable { path: String, cause: io::Error },
    #[error("{path} was edited while Burnish worked, so it was left alone. Run again.")]
    ChangedMeanwhile { path: String },
}

impl Folder {
    /// Opens the project that holds `path`, since a file's names depend on its neighbours.
    pub(crate) fn open(path: &Path) -> Result<Self, FolderError> {
        let unreadable = |cause| FolderError::Unreadable { path: path.to_owned(), cause };
        let named = path.canonicalize().map_err(unreadable)?;
        let nearest = if named.is_dir() { &named } else { named.parent().unwrap_or(&named) };
        let root = project_root(nearest).to_owned();
        let target = named.strip_prefix(&root).unwrap_or(Path::new("")).to_owned();
        Ok(Self { root, target })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Whether `path` is, or lies in, what the user named.
    pub(crate) fn is_target(&self, path: &str) -> bool {
        Path::new(path).starts_with(&self.target)
    }

    /// `path` as the user can open it from where they stand, on one line.
    pub(crate) fn shown(&self, path: &str) -> String {
        let file = self.root.join(path);
        let here = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
        file.strip_prefix(here).unwrap_or(&file).to_string_lossy().replace('\n', "\u{fffd}")
    }

    /// The bytes of a file, or `None` if there is no such file.
    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>, FolderError> {
        let path = self.root.join(path);
        match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| FolderError::Unreadable { path, cause }),
        }
    }

    /// Every regular file, but for ignored ones, hidden folders and build output.
    pub(crate) fn paths(&self) -> impl Iterator<Item = Result<String, Unread>> {
        let walk = ignore::WalkBuilder::new(&self.root)
            .parents(false)
            .require_git(false)
            .git_global(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|entry| entry.depth() == 0 || !is_build_output(entry.path()))
            .build();
        walk.filter_map(|entry| match entry {
            Err(cause) => Some(Err(Unread { path: ".".to_owned(), reason: cause.to_string() })),
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                let path = entry.path().strip_prefix(&self.root).ok()?;
                match path.to_str() {
                    Some(path) => Some(Ok(path.to_owned())),
                    None => (path.extension()? == "java").then(|| {
                        Err(Unread {
                            path: path.to_string_lossy().into_owned(),
                            reason: "its name is not valid UTF-8".to_owned(),
                        })
                    }),
                }
            }
            Ok(_) => None,
        })
    }

    /// The Java sources, and those that could not be read.
    pub(crate) fn sources(&self) -> (Snapshot, Vec<Unread>) {
        let (mut files, mut unread) = (Vec::new(), Vec::new());
        for path in self.paths() {
            match path {
                Ok(path) if path.ends_with(".java") => match fs::read(self.root.join(&path)) {
                    Ok(bytes) => files.push((path, bytes)),
                    Err(cause) => unread.push(Unread { path, reason: cause.to_string() }),
                },
                Ok(_) => {}
                Err(missed) => unread.push(missed),
            }
        }
        (files.into_iter().collect(), unread)
    }

    /// Saves `patch`, which was derived from `before`. Each file is replaced whole or not at all.
    pub(crate) fn write(&self, before: &Snapshot, patch: &Patch) -> Result<(), FolderError> {
        for (path, bytes) in patch {
            if self.read(path)?.as_deref() != before.get(path).map(AsRef::as_ref) {
                return Err(FolderError::ChangedMeanwhile { path: path.clone() });
            }
            replace(&self.root.join(path), bytes)
                .map_err(|cause| FolderError::Unwritable { path: path.clone(), cause })?;
        }
        Ok(())
    }
}

/// The nearest folder with a `burnish.toml`, or else the top of the nearest build.
fn project_root(start: &Path) -> &Path {
    let mut within_repository = Vec::new();
    for folder in start.ancestors() {
        within_repository.push(folder);
        if folder.join(".git").exists() {
            break;
        }
    }
    let configured = within_repository.iter().find(|at| at.join(config::FILE_NAME).is_file());
    let builds = within_repository.iter().skip_while(|at| !has_build_file(at));
    configured.or(builds.take_while(|at| has_build_file(at)).last()).unwrap_or(&start)
}

fn has_build_file(folder: &Path) -> bool {
    BUILD_FILES.iter().any(|name| folder.join(name).is_file())
}

/// A Java package may be called `target` or `build` too, but it has no build file beside it.
fn is_build_output(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == "target" || name == "build")
        && path.parent().is_some_and(has_build_file)
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let old = fs::metadata(file)?;
    let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(Path::new(".")))?;
    new.write_all(bytes)?;
    // Only root may give a file away, and only root is likely to edit someone else's.
    let _not_allowed = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    new.as_file().set_permissions(old.permissions())?;
    new.persist(file).map(drop).map_err(|failed| failed.error)
}
