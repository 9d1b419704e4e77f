//! One finding that formats whole files, with a site for each.

use super::{Formatter, RULE};
use crate::changes::{Lines, Piece, is_handwritten};
use crate::finding::{
    Effect, Finding, Fingerprinter, Patch, Proposal, Proposer, Site, Snapshot, Stage,
};
use crate::telemetry::text::count;

impl Proposer for Formatter<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let files: Vec<_> = (tree.files())
            .filter(|(path, _)| self.config.paths.allow(path) && wanted(&site_of(path)))
            .filter(|(path, bytes)| is_handwritten(path, bytes))
            .collect();
        self.learn(files.iter().map(|(path, bytes)| ((*path).into(), (*bytes).clone())).collect());

        let name = self.tool.name();
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for (path, bytes) in files {
            let lines = Lines::of(bytes);
            let pieces = unless_ignored(&lines, self.pieces(path, bytes).unwrap_or_default());
            let Some(first) = pieces.first() else { continue };
            let changed = pieces.iter().map(|piece| piece.old.len().max(1)).sum();
            let message = format!("{name} changes {}", count(changed, "line"));
            sites.push(Site { line: first.old.start + 1, message, ..site_of(path) });
            patch.insert(path.to_owned(), lines.with(&pieces));
        }
        let why = match self.tool.is_the_projects() {
            true => format!("These files are not as {name} writes them, which the project uses."),
            false => format!(
                "One layout for all files, that of {name}, keeps later diffs to what they change. \
                 Only white space and the wrapping of comments differ."
            ),
        };
        let finding = Finding {
            stage: Stage::Format,
            rule: RULE.to_owned(),
            title: "Format the Java sources".to_owned(),
            why,
            effect: Effect::KeepsBehaviour,
            sites,
            cautions: Vec::new(),
            flaw: None,
            rework: None,
        };
        (!patch.is_empty()).then_some(Proposal { finding, patch })
    }
}

/// A decision not to format a file outlives every edit to it.
fn site_of(path: &str) -> Site {
    let fingerprint = Fingerprinter::new(path).next(RULE, "", "");
    Site { path: path.to_owned(), line: 1, fingerprint, message: String::new() }
}

/// Pieces that change code may belong together, as when an import moves. So they go together.
fn unless_ignored(lines: &Lines<'_>, mut pieces: Vec<Piece>) -> Vec<Piece> {
    let keeps_code = pieces.iter().any(|piece| !piece.is_layout && lines.is_ignored(&piece.old));
    pieces.retain(|piece| !lines.is_ignored(&piece.old) && (piece.is_layout || !keeps_code));
    pieces
}
