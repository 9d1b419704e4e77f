//! Proposes a rule's fix for one finding, wherever other patches have moved its code.

use std::sync::Arc;

use super::found::Found;
use super::rule::{Declined, Fix, Repair, Spot};
use super::scanner::Scanner;
use crate::finding::{Patch, Proposal, Proposer, Site, Snapshot};
use crate::java::{File, Source, Unit, layout, unused_imports};

const NO_FIX: Declined = Declined::unsure("Burnish has no automatic fix for this rule.");
const UNSAVED: Declined = Declined::unsure("The fix can't be saved in this file.");
pub(super) const GENERATED: Declined =
    Declined::harmful("A tool wrote this file, and would undo the patch.");
const UNPROVABLE: Declined = Declined::harmful(
    "It comes from a SARIF file, and Burnish can't run that scanner to prove a patch.",
);
pub(super) const MOVED: Declined = Declined::unsure("Another patch changed this code. Scan again.");

pub(crate) struct Fixer<'a> {
    scanner: &'a Scanner,
    scanned: &'a Snapshot,
    found: &'a Found,
}

impl Scanner {
    /// Fails if the finding has no fix that is sure to be right. `scanned` is where it was found.
    pub(crate) fn fixer<'a>(
        &'a self,
        scanned: &'a Snapshot,
        found: &'a Found,
    ) -> Result<Fixer<'a>, Declined> {
        if self.ask(scanned, &found.site().path, |file| file.home.is_generated()) == Some(true) {
            return Err(GENERATED);
        }
        if !found.can_be_rescanned() {
            return Err(UNPROVABLE);
        }
        let fixer = Fixer { scanner: self, scanned, found };
        fixer.derive(scanned)?;
        Ok(fixer)
    }
}

impl Fixer<'_> {
    fn derive(&self, tree: &Snapshot) -> Result<Proposal, Declined> {
        let (rule, anchor) = self.found.ours.as_ref().ok_or(NO_FIX)?;
        let (fix, site) = (rule.fix.ok_or(NO_FIX)?, self.found.site());
        let kept = tree.kept_lines(self.scanned, &site.path);
        let fixed = self.scanner.ask(tree, &site.path, |file| {
            let spot = anchor.find(file.source(), &|line| kept.get(&line).copied()).ok_or(MOVED)?;
            Ok::<_, Declined>((file.source().line_of(spot.at.start()), apply(fix, file, spot)?))
        });
        let (line, (bytes, cautions)) = fixed.ok_or(MOVED)??;
        let mut finding = self.found.finding.only(&Site { line, ..site.clone() });
        finding.cautions.extend(cautions);
        Ok(Proposal { finding, patch: Patch::from([(site.path.clone(), bytes)]) })
    }
}

impl Proposer for Fixer<'_> {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        wanted(self.found.site()).then(|| self.derive(tree).ok())?
    }
}

/// The file's new bytes, and the repair's cautions.
pub(super) fn apply<'a>(
    fix: Fix,
    file: &File<'a>,
    spot: Spot<'a>,
) -> Result<(Arc<[u8]>, Vec<String>), Declined> {
    let Repair { edits, imports, cautions } = fix(file, spot)?;
    let mut unit = Unit::new(file.source().with(&edits).ok_or(UNSAVED)?);
    for name in &imports {
        if let Some(edit) = unit.importing(name) {
            unit = Unit::new(unit.source.with(&[edit]).ok_or(UNSAVED)?);
        }
    }
    Ok((Arc::clone(without_orphans(file, unit).ok_or(UNSAVED)?.bytes()), cautions))
}

/// Removes the single imports that `before` used and `after` doesn't.
fn without_orphans(before: &File<'_>, after: Unit) -> Option<Source> {
    let home = before.project.guest(&before.home.path, Arc::new(after));
    let after = File::new(before.project, &home);
    let orphans = unused_imports::orphans(before, &after, unused_imports::is_unnamed);
    let edits = orphans.iter().map(|it| layout::remove(after.source(), it.range())).collect();
    after.source().with(&layout::close_gaps(after.source(), edits))
}
