//! One folder for all of a process's temporary files, which the next removes if this one is killed.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = "burnish-";
/// Locked while its process lives. The system releases the lock, however that ends.
const OWNER: &str = "burnish.lock";

pub(crate) struct Claim {
    folder: TempDir,
    _released_on_drop: File,
}

/// Temporary files go into it from now on, so it must outlive them. If it can't be made, whoever
/// needs the next temporary file says why.
pub(crate) fn claim() -> Option<Claim> {
    let parent = std::env::temp_dir();
    sweep(&parent);
    let claim = Claim::in_folder(&parent).ok()?;
    tempfile::env::override_temp_dir(claim.folder.path()).ok()?;
    Some(claim)
}

impl Claim {
    fn in_folder(parent: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder =
            tempfile::Builder::new().prefix(PREFIX).permissions(private).tempdir_in(parent)?;
        // It gets its name once it is locked, so that no sweep finds it free.
        let owner = tempfile::NamedTempFile::new_in(folder.path())?;
        owner.as_file().lock()?;
        let owner = owner.persist(folder.path().join(OWNER)).map_err(|failed| failed.error)?;
        Ok(Self { folder, _released_on_drop: owner })
    }
}

fn sweep(parent: &Path) {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == user);
        if is_ours
            && let Ok(owner) = File::options().write(true).open(entry.path().join(OWNER))
            && owner.try_lock().is_ok()
        {
            let _costs_only_space = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Claim, OWNER, sweep};

    #[test]
    fn only_the_folders_of_ended_processes_are_swept() {
        let parent = tempfile::tempdir().unwrap();
        let living = Claim::in_folder(parent.path()).unwrap();
        let [killed, unclaimed, foreign, link] =
            ["burnish-a", "burnish-data", "other", "burnish-b"].map(|it| parent.path().join(it));
        for folder in [&killed, &unclaimed, &foreign] {
            fs::create_dir_all(folder.join("project")).unwrap();
        }
        for folder in [&killed, &foreign] {
            fs::write(folder.join(OWNER), "").unwrap();
        }
        std::os::unix::fs::symlink(&foreign, &link).unwrap();

        sweep(parent.path());

        assert!(!killed.exists());
        assert!(
            living.folder.path().exists() && unclaimed.exists() && link.join("project").exists()
        );
    }
}
