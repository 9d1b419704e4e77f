//! Files in the data folder that only their owner can read.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::telemetry::interrupt;

const LOCK_POLL: Duration = Duration::from_millis(10);
const LOCK_PATIENCE: Duration = Duration::from_secs(30);

/// Where one repository's vectors, repairs and conversations are kept.
pub(crate) fn folder_for(data_dir: &Path, repository_identity: &str) -> PathBuf {
    let folder = data_dir.join("memory").join(name_for(repository_identity));
    // Whoever writes there tries again, and reports the failure.
    let _ = make_folder(&folder);
    folder
}

/// A file name that tells nothing of `identity`, which may be an address with credentials.
pub(super) fn name_for(identity: &str) -> String {
    hex::encode(&Sha256::digest(identity)[..16])
}

fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A reader sees the old bytes or the new ones, whenever the writer ends.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    make_folder(folder)?;
    let mut new = tempfile::NamedTempFile::new_in(folder)?;
    new.write_all(bytes)?;
    new.persist(file).map(drop).map_err(|failed| failed.error)
}

/// The system releases the lock when its holder ends, however that happens.
pub(crate) fn lock(file: &Path) -> io::Result<File> {
    make_folder(file.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
    let file = File::create(file)?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause),
            Err(TryLockError::WouldBlock) if start.elapsed() > LOCK_PATIENCE => {
                return Err(io::Error::other("another process keeps it locked"));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_POLL),
        }
        interrupt::check().map_err(io::Error::other)?;
    }
}

/// Removes the files whose names start with `prefix` and that nobody has written for `age`.
pub(super) fn sweep(folder: &Path, prefix: &str, age: Duration) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|facts| facts.modified());
        let is_old = written.is_ok_and(|time| time.elapsed().is_ok_and(|since| since > age));
        if is_old && entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::{folder_for, replace};

    #[test]
    fn each_repository_has_a_folder_that_only_its_owner_reads() {
        let data = tempfile::tempdir().expect("a folder is made");
        let folder = folder_for(data.path(), "../../shop");
        replace(&folder.join("file"), b"text").expect("the file is written");

        assert_eq!(folder.parent(), Some(&*data.path().join("memory")));
        assert_ne!(folder, folder_for(data.path(), "../../bank"));
        for path in [folder.join("file"), folder] {
            assert_eq!(path.metadata().expect("it exists").permissions().mode() & 0o077, 0);
        }
    }
}
