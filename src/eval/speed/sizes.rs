//! A quarter, a half and all of a project's sources.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::Plan;
use crate::eval::lines_in;
use crate::store::folder::Folder;
use crate::verify::CheckError;

pub(super) struct Part {
    pub files: Vec<String>,
    pub left_out: Vec<String>,
    pub lines: usize,
}

/// Each holds the one before it. Folders are taken in a random order, so packages stay whole.
pub(super) fn parts(folder: &Folder, plan: &Plan) -> Result<Vec<Part>, CheckError> {
    let mut folders: BTreeMap<Option<PathBuf>, Vec<(String, usize)>> = BTreeMap::new();
    for path in folder.paths().flatten().filter(|path| path.ends_with(".java")) {
        let bytes = folder.read(&path).map_err(|cause| CheckError::Broken(cause.to_string()))?;
        let files = folders.entry(Path::new(&path).parent().map(Path::to_owned)).or_default();
        files.push((path, lines_in(&bytes.unwrap_or_default())));
    }
    let mut folders: Vec<_> = folders.into_values().collect();
    Rng::with_seed(plan.seed).shuffle(&mut folders);
    let files = folders.concat();
    let all: usize = files.iter().map(|(_, lines)| lines).sum();
    if all == 0 {
        return Err(CheckError::Broken(format!(
            "There is no Java code in {}.\nName a checkout of a Java project.",
            folder.root().display()
        )));
    }
    let part = |divisor: &usize| {
        let mut part = Part { files: Vec::new(), left_out: Vec::new(), lines: 0 };
        for (path, lines) in files.iter().cloned() {
            if *divisor == 1 || part.lines * divisor < all {
                part.lines += lines;
                part.files.push(path);
            } else {
                part.left_out.push(path);
            }
        }
        part.files.sort();
        part
    };
    let divisors: &[usize] = if plan.with_growth { &[4, 2, 1] } else { &[1] };
    let mut parts: Vec<Part> = divisors.iter().map(part).collect();
    parts.dedup_by_key(|part| part.files.len());
    Ok(parts)
}
