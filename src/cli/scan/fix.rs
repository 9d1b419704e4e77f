//! `burnish scan --fix`: proves patches on a copy, and writes them in place.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cli::{Failure, operator};
use crate::config::Config;
use crate::finding::{Outcome, Snapshot, Status};
use crate::model::{Models, Repository};
use crate::pipeline::{FolderProject, ModelChoice, asking};
use crate::scan::{Agent, Found, Patching, Scanner};
use crate::store::folder::Folder;
use crate::telemetry::interrupt;

pub(super) struct Fixed {
    /// What became of each finding, in their order.
    pub outcomes: Vec<Outcome>,
    pub model_calls: u64,
    /// The error that stopped the work, if one did.
    pub stop: Result<(), Failure>,
}

pub(super) fn apply(
    folder: &Folder,
    config: &Config,
    scanner: &Scanner,
    tree: &Snapshot,
    found: &[Found],
    model: Option<&ModelChoice>,
) -> Fixed {
    let patching = Patching { scanner, tree, room: usize::MAX };
    let mut work = patching.workload(found);
    let (mut outcomes, mut helper) = (std::mem::take(&mut work.settled), None);
    let prove = || -> Result<Vec<Outcome>, Failure> {
        if let Some(model) = model.filter(|it| it.is_required || work.wants_a_model()) {
            helper = connect(model, folder, config)?;
        }
        if helper.is_none() {
            work.wait_for_a_model();
            outcomes.append(&mut work.settled);
        }
        if work.is_done() {
            return Ok(Vec::new());
        }
        let project = FolderProject::of(folder, tree, config);
        let door = project.has_build().then(|| operator::door(Some(folder.root()))).transpose()?;
        let sifted = project.with_prover(config, door, |prover, why_unprovable| {
            work.skip(why_unprovable);
            let may_edit = |path: &str| {
                folder.is_target(path) && config.paths.allow(path) && why_unprovable(path).is_none()
            };
            let agent = helper
                .as_ref()
                .map(|(models, repository)| Agent::new(models, repository, &may_edit, None));
            patching.prove(work, agent.as_ref(), prover)
        })?;
        interrupt::check()?;
        folder.write(tree, &sifted.tree.changes_since(tree))?;
        let accepted = sifted.accepted.iter();
        let accepted = accepted.map(|it| Outcome::accepted(it.finding().clone(), Some(it.proof())));
        Ok(accepted.chain(sifted.dropped).collect())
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
    let model_calls = helper.map_or(0, |(models, _)| models.tally().calls);
    Fixed { outcomes: in_order.collect(), model_calls, stop }
}

/// The models, and the folder as they may see it. `None` if none can write patches.
fn connect(
    model: &ModelChoice,
    folder: &Folder,
    config: &Config,
) -> Result<Option<(Models, Repository)>, Failure> {
    let Some(models) = model.connect()?.filter(Agent::has_a_model) else { return Ok(None) };
    let skills = asking::skills_of(folder).map_err(Failure::usage)?;
    let repository = asking::repository_of(folder, config, None);
    Ok(Some((models.serving(skills, Arc::clone(&repository.secrets)), repository)))
}
