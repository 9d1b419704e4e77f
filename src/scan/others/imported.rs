//! Findings from SARIF files. They describe one tree, and no patch makes them go.

use std::collections::BTreeMap;
use std::path::Path;

use super::claim::{Claim, Start};
use super::sarif;
use crate::finding::{Snapshot, Unread};
use crate::telemetry::text::count;

#[derive(Default)]
pub(super) struct Imported {
    described: Snapshot,
    claims: BTreeMap<String, Vec<Claim>>,
    pub unread: Vec<Unread>,
}

impl Imported {
    /// Gives warnings. `tree` is the project at `root`, and the same for every file.
    pub(super) fn add(
        &mut self,
        name: &str,
        bytes: &[u8],
        root: &Path,
        tree: &Snapshot,
    ) -> Result<Vec<String>, String> {
        let mut reading = sarif::read(bytes, root, tree).map_err(|problem| {
            format!("{name} is not SARIF 2.1.0: {problem}.\nHave the scanner write that format.")
        })?;
        self.described = tree.clone();
        self.unread.append(&mut reading.unread);
        for (path, mut claims) in reading.claims {
            let text = tree.get(&path).map_or(&[][..], |bytes| &bytes[..]);
            let ends = |end: u8| text.iter().filter(|byte| **byte == end).count();
            let (lines, all) = (ends(b'\n').max(ends(b'\r')) + 1, claims.len());
            claims.retain(|claim| match claim.at {
                Start::Line { line, .. } => line <= lines,
                Start::Offset(offset) => offset <= text.len(),
            });
            reading.unmatched += all - claims.len();
            self.claims.entry(path).or_default().append(&mut claims);
        }
        let left_out = [
            (reading.outside, "outside the project"),
            (reading.unmatched, "at no line of the project's Java files"),
        ];
        let left_out = left_out.into_iter().filter(|(results, _)| *results > 0);
        let left_out = left_out.map(|(results, place)| {
            format!("Left out {} of {name} {place}.", count(results, "result"))
        });
        let troubles =
            reading.troubles.first().map(|it| format!("{name} may be incomplete. {it}."));
        Ok(left_out.chain(troubles).collect())
    }

    /// Those on lines that `tree` still has, at their places there.
    pub(super) fn in_file(&self, tree: &Snapshot, path: &str) -> Vec<Claim> {
        let Some(claims) = self.claims.get(path) else { return Vec::new() };
        if tree.get(path) == self.described.get(path) {
            return claims.clone();
        }
        let now = self.described.kept_lines(tree, path);
        let moved = claims.iter().filter_map(|claim| {
            let Start::Line { line, .. } = claim.at else { return None };
            let at = Start::Line { line: *now.get(&line)?, column: None };
            Some(Claim { at, ..claim.clone() })
        });
        moved.collect()
    }
}
