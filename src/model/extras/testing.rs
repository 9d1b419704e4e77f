//! What the extras' tests share.

use std::fs;
use std::path::{Path, PathBuf};

use crate::java::Setting;
use crate::model::context::Repository;

pub(super) fn repository(files: &[(&str, &str)]) -> Repository {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes()));
    Repository::new(files.collect(), 17, Setting::default())
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder is read");
    entries.map(|entry| entry.expect("the entry is read").path()).collect()
}

/// The text of all files in `folder`.
pub(super) fn stored(folder: &Path) -> String {
    let bytes = files_in(folder).into_iter().flat_map(|file| fs::read(file).expect("it is read"));
    String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned()
}

pub(super) fn password() -> String {
    ["fake", "Pw7", "q9Zr2x"].concat()
}
