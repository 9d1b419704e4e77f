//! `burnish scan --fix`: proves patches on a copy, and writes them in place.

use std::collections::HashMap;

use crate::cli::{Failure, operator};
use crate::config::Config;
use crate::finding::{Outcome, Snapshot, Status};
use crate::pipeline::FolderProject;
use crate::scan::{Found, Patching, Scanner};
use crate::store::folder::Folder;
use crate::telemetry::interrupt;

/// What became of each finding, in their order, and the error that stopped the work, if one did.
pub(super) fn apply(
    folder: &Folder,
    config: &Config,
    scanner: &Scanner,
    tree: &Snapshot,
    found: &[Found],
) -> (Vec<Outcome>, Result<(), Failure>) {
    let patching = Patching { scanner, tree, room: usize::MAX };
    let (mut remedies, mut outcomes) = patching.remedies(found);
    let mut prove = || -> Result<Vec<Outcome>, Failure> {
        if remedies.is_empty() {
            return Ok(Vec::new());
        }
        let project = FolderProject::of(folder, tree, config);
        let door = project.has_build().then(|| operator::door(Some(folder.root()))).transpose()?;
        let mut decided = Vec::new();
        let sifted = project.with_prover(config, door, |prover, why_unprovable| {
            remedies.retain(|remedy| {
                let Some(why) = why_unprovable(&remedy.found().site().path) else { return true };
                decided.push(Outcome::not_applied(
                    remedy.found().finding.clone(),
                    Status::Skipped,
                    why,
                ));
                false
            });
            patching.prove(&remedies, prover)
        })?;
        interrupt::check()?;
        folder.write(tree, &sifted.tree.changes_since(tree))?;
        let accepted = sifted.accepted.iter();
        decided
            .extend(accepted.map(|it| Outcome::accepted(it.finding().clone(), Some(it.proof()))));
        Ok(decided.into_iter().chain(sifted.dropped).collect())
    };
    let stop = prove().map(|decided| outcomes.extend(decided));
    let mut by_id: HashMap<String, Outcome> =
        outcomes.into_iter().map(|it| (it.finding.id(), it)).collect();
    let in_order = found.iter().map(|it| match by_id.remove(&it.finding.id()) {
        // A patch may have moved its line.
        Some(mut outcome) => {
            outcome.finding.sites.clone_from(&it.finding.sites);
            outcome
        }
        None => Outcome::not_applied(
            it.finding.clone(),
            Status::Skipped,
            "An error stopped the fixing.",
        ),
    });
    (in_order.collect(), stop)
}
