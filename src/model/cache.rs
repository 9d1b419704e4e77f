//! Answers on disk, by a hash of all that shapes them. Prompts are not stored.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::backend::Reply;

/// Its last part is the format's version.
const FOLDER: &str = "model/answers/1";
const LARGEST_BYTES: u64 = 256 << 20;

pub(super) struct Cache {
    folder: PathBuf,
    pruned: Once,
}

impl Cache {
    pub(super) fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join(FOLDER), pruned: Once::new() }
    }

    pub(super) fn key(content: &impl Serialize) -> Option<String> {
        Some(hex::encode(Sha256::digest(serde_json::to_vec(content).ok()?)))
    }

    /// A damaged entry is a miss.
    pub(super) fn get(&self, key: &str) -> Option<Reply> {
        let file = File::open(self.folder.join(key)).ok()?;
        let _only_orders_pruning = file.set_modified(SystemTime::now());
        serde_json::from_reader(io::BufReader::new(file)).ok()
    }

    /// A failure costs only time.
    pub(super) fn put(&self, key: &str, reply: &Reply) {
        self.pruned.call_once(|| self.prune(LARGEST_BYTES));
        let write = || -> io::Result<()> {
            DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
            let file = tempfile::NamedTempFile::new_in(&self.folder)?;
            fs::write(file.path(), serde_json::to_vec(reply)?)?;
            file.persist(self.folder.join(key)).map(drop).map_err(|failed| failed.error)
        };
        if let Err(cause) = write() {
            tracing::debug!(%cause, "an answer was not cached");
        }
    }

    /// Keeps those that were used last.
    fn prune(&self, mut room: u64) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries
            .filter_map(|entry| {
                let about = entry.metadata().ok()?;
                Some((about.modified().ok()?, about.len().next_multiple_of(4096), entry.path()))
            })
            .collect();
        entries.sort_unstable_by(|a, b| b.cmp(a));
        for (_, bytes, path) in entries {
            match room.checked_sub(bytes) {
                Some(left) => room = left,
                None => drop(fs::remove_file(path)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::time::{Duration, UNIX_EPOCH};

    use super::{Cache, Reply};

    #[test]
    fn keeps_what_was_used_last_and_misses_what_is_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        for (second, key) in (1..).zip(["a", "b", "c"]) {
            cache.put(key, &Reply { text: key.to_owned(), ..Reply::default() });
            let file = File::open(cache.folder.join(key)).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        assert_eq!(cache.get("a").unwrap().text, "a");
        cache.prune(2 * 4096);
        assert_eq!(["a", "b", "c"].map(|key| cache.get(key).is_some()), [true, false, true]);
        fs::write(cache.folder.join("a"), "{").unwrap();
        assert!(cache.get("a").is_none());
    }
}
