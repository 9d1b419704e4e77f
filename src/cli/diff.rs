//! Prints changes as a patch.

use std::io::IsTerminal;

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use super::{Failure, output};
use crate::finding::{Patch, Snapshot};

pub(super) fn of(before: &Snapshot, patch: &Patch) -> Vec<u8> {
    let mut diff = Vec::new();
    for (path, new) in patch {
        let old = before.get(path).map_or(&[][..], |bytes| bytes);
        diff.extend(format!("--- {}\n+++ {}\n", label("a", path), label("b", path)).bytes());
        diff.extend(hunks(old, new));
    }
    diff
}

/// A pipe gets the files' own bytes, so that the patch applies. A terminal gets harmless text.
pub(super) fn print(diff: &[u8]) -> Result<(), Failure> {
    if std::io::stdout().is_terminal() {
        output::text(String::from_utf8_lossy(diff).trim_end())
    } else {
        output::bytes(diff)
    }
}

/// A file's name as git writes it, so that none can pass for a line of the patch.
fn label(side: &str, path: &str) -> String {
    if path.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
        let escape = |byte: u8| match byte {
            b'"' | b'\\' | ..0x20 | 0x7f.. => format!("\\{byte:03o}"),
            _ => char::from(byte).to_string(),
        };
        format!("\"{side}/{}\"", path.bytes().map(escape).collect::<String>())
    } else if path.contains(' ') {
        format!("{side}/{path}\t")
    } else {
        format!("{side}/{path}")
    }
}

fn hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] =
        [old, new].map(|bytes| bytes.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let mut text = Vec::new();
    for hunk in
        similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), 3)
    {
        text.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            text.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            text.extend(change.value());
            if !change.value().ends_with(b"\n") {
                text.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    text
}
