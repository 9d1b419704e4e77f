//! Formats what other stages have written, and nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Formatter, Version};
use crate::changes::{Lines, Piece};
use crate::finding::{Patch, Snapshot};
use crate::verify::Finish;

impl Finish for Formatter<'_> {
    fn finish(&self, trees: &[Snapshot]) -> Vec<Snapshot> {
        let before = std::iter::once(self.start).chain(trees);
        let steps: Vec<Patch> =
            trees.iter().zip(before).map(|(it, old)| it.changes_since(old)).collect();
        let written: Vec<Version> = steps.iter().flat_map(Patch::clone).collect();
        let last: BTreeMap<_, _> = written.iter().cloned().collect();
        let originals: Vec<Version> = (last.keys())
            .filter_map(|path| Some((path.clone(), Arc::clone(self.start.get(path)?))))
            .collect();
        self.learn([originals.clone(), written].concat());
        // These two decide what is validated, so they are worth a launch of their own.
        self.learn(last.into_iter().collect());
        self.learn(originals);

        let mut tree = self.start.clone();
        let finished = steps.into_iter().map(|mut step| {
            for (path, bytes) in &mut step {
                *bytes = self.finished(path, bytes).unwrap_or_else(|| Arc::clone(bytes));
            }
            tree.apply(&step);
            tree.clone()
        });
        finished.collect()
    }
}

impl Formatter<'_> {
    fn finished(&self, path: &str, bytes: &Arc<[u8]>) -> Option<Arc<[u8]>> {
        let (lines, pieces) = (Lines::of(bytes), self.pieces(path, bytes)?);
        let Some(original) = self.start.get(path) else { return Some(lines.with(&pieces)) };
        // If it was formatted before, all that the formatter now does follows from the change.
        if self.tool.has_ratchet() || self.pieces(path, original)?.is_empty() {
            return Some(lines.with(&pieces));
        }
        let changed = lines.changed_since(&Lines::of(original));
        let is_ours = |piece: &Piece| {
            piece.is_layout
                && changed.iter().any(|lines| piece.touches(lines))
                && !lines.is_ignored(&piece.old)
        };
        // Among lines that aren't formatted, new code had better match them than the formatter.
        let runs = pieces.chunk_by(|a, b| a.old.end == b.old.start);
        let is_indented_alike = |run: &[Piece]| {
            let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
            let old = run.first().and_then(|piece| lines.get(piece.old.clone()).first().copied());
            let new = run.first().map(|piece| &piece.new[..]);
            old.zip(new).is_none_or(|(old, new)| {
                old.trim_ascii().is_empty() || old.get(..indent(old)) == new.get(..indent(new))
            })
        };
        let runs = runs.filter(|run| run.iter().all(is_ours) && is_indented_alike(run));
        Some(lines.with(runs.flatten()))
    }
}
