//! Publishes a run's commits into a world that may have moved meanwhile: if the branch, its base or
//! the decisions have, the commits are made again on what is there now, proven again, and pushed.

use std::collections::BTreeSet;

use super::plan::{self, Plan};
use super::publish::Publication;
use super::replay::Replay;
use super::{Base, BranchReport, Job, RunError};
use crate::git::{CommitId, branch_ref};
use crate::review::{Facts, Queue};
use crate::store::ledger::{Change, LedgerError};
use crate::store::state::{BranchRecord, State};
use crate::telemetry::{note, warn};
use crate::verify::CheckError;

const ATTEMPTS: usize = 4;
/// On a busy base there is always a newer commit. A branch that is merely behind can be merged.
const TIMES_TO_FOLLOW_THE_BASE: usize = 2;

pub(super) struct Landed {
    /// `None` if nothing was left to publish.
    pub report: Option<BranchReport>,
    /// Ids, each with the reason.
    pub withdrawn: Vec<(String, String)>,
}

pub(super) fn land(
    publication: &Publication<'_>,
    facts: &Facts<'_>,
    record: BranchRecord,
    change: Change<'_>,
) -> Result<Landed, RunError> {
    Landing { change, attempt: 0 }.land(publication, facts, record)
}

#[derive(Clone, Copy)]
struct Landing<'a> {
    change: Change<'a>,
    attempt: usize,
}

impl Landing<'_> {
    fn land(
        self,
        publication: &Publication<'_>,
        facts: &Facts<'_>,
        record: BranchRecord,
    ) -> Result<Landed, RunError> {
        let (job, name) = (publication.job, &publication.branch.name);
        let publish = || {
            let report = publication.publish(facts, Some(record.clone()), self.change)?;
            Ok(Landed { report: Some(report), withdrawn: Vec::new() })
        };
        if job.ledger.destination().is_none() || self.attempt + 1 == ATTEMPTS {
            return publish();
        }
        let (base, state) = (base_now(job)?, job.ledger.state()?);
        // A discard of what the branch held before is for the mend that follows.
        let pushed = publication.branch.remote.as_ref().and_then(|it| it.tip);
        let mut new = record
            .findings
            .iter()
            .filter(|it| !pushed.is_some_and(|tip| job.repo.contains(tip, it.commit)));
        let is_overruled = new.any(|it| it.lags_behind(&state.declined));
        if is_overruled {
            note(
                "publish",
                "A decision was made meanwhile, so the branch is made and proven again",
            );
        } else if base != job.base.commit && self.attempt < TIMES_TO_FOLLOW_THE_BASE {
            note(
                "publish",
                &format!("The base has moved to {}, so the branch follows", base.short()),
            );
            match self.again(publication, facts, &record, base) {
                Err(RunError::Check(CheckError::Broken(why) | CheckError::FailsUnpatched(why))) => {
                    warn(&format!(
                        "{name} stays on the earlier base, since the new one is red. {why}"
                    ));
                }
                landed => return landed,
            }
        }
        match if is_overruled { Err(LedgerError::Moved(name.clone()).into()) } else { publish() } {
            Err(RunError::Ledger(LedgerError::Moved(_))) => {
                self.again(publication, facts, &record, base)
            }
            landed => landed,
        }
    }

    fn again(
        self,
        old: &Publication<'_>,
        facts: &Facts<'_>,
        built: &BranchRecord,
        base: CommitId,
    ) -> Result<Landed, RunError> {
        old.check_still_open()?;
        let (config, name) = (old.config, &old.branch.name);
        let job = &Job { base: Base { commit: base, ..old.job.base.clone() }, ..old.job.clone() };
        job.reach("Something has moved meanwhile, so the findings are proven again.")?;
        let (branch, mut state) = (job.ledger.branch(name)?, job.ledger.state()?);
        let pull = job.host.map(|host| host.pull_request_from(name)).transpose()?.flatten();
        let publication = Publication { job, config, branch: &branch, pull: pull.as_ref() };
        let mut plan = plan::choose(job, config, &branch, pull.as_ref(), &state)?;
        if let Some(reason) = plan.blocked {
            return Err(RunError::Unable(reason));
        }
        let ours = Queue::of(job.repo, name, built.pushed, built, &state)?.items;
        plan.ending.apply(&mut state);
        let (plan, line) = loop {
            let held = plan.kept.iter().flat_map(|it| it.sites.keys());
            let unwanted: BTreeSet<_> =
                held.chain(&state.declined).chain(state.snoozed.keys()).cloned().collect();
            let mut items = ours.clone();
            items.retain(|item| plan.kept.iter().all(|it| it.id != item.note.id));
            let replay =
                Replay { job, config, start: plan.start, items: &items, unwanted: &unwanted };
            match (replay.run(), plan.if_red.take()) {
                (
                    Err(RunError::Check(CheckError::Broken(_) | CheckError::FailsUnpatched(_))),
                    Some(instead),
                ) => {
                    plan = Plan { ending: plan.ending, ..*instead };
                }
                (line, _) => break (plan, line?),
            }
        };
        let mut findings = line.findings;
        for finding in &mut findings {
            // What another run has put on the branch is that one's, and was not discarded.
            let is_others =
                |site: &_| finding.omitted.contains(site) && !state.declined.contains(site);
            finding.sites.retain(|site, _| !is_others(site));
            finding.omitted.retain(|site| state.declined.contains(site));
        }
        let withdrawn =
            ours.iter().filter(|it| line.withdrawn.iter().any(|(id, _)| *id == it.note.id));
        let paths: Vec<String> =
            withdrawn.flat_map(|it| it.record.sites.values()).map(|it| it.path.clone()).collect();
        let change = |state: &mut State| {
            (self.change)(state);
            plan.ending.apply(state);
            job.base.branch.iter().for_each(|branch| state.requeue(branch, paths.clone()));
        };
        if findings.is_empty() && plan.continues.is_none() {
            job.ledger.record(&change)?;
            return Ok(Landed { report: None, withdrawn: line.withdrawn });
        }
        let findings = [plan.kept.clone(), findings].concat();
        let record = BranchRecord { pushed: line.tip, base, shared: plan.shared, findings };
        let facts = Facts {
            base,
            tip: line.tip,
            validation: Some(&line.validation),
            coverage: None,
            ..*facts
        };
        drop(line.verifier);
        let next = Landing { change: &change, attempt: self.attempt + 1 };
        let mut landed = next.land(&publication, &facts, record)?;
        landed.withdrawn.extend(line.withdrawn);
        Ok(landed)
    }
}

fn base_now(job: &Job<'_>) -> Result<CommitId, RunError> {
    let Some((remote, branch)) = job.ledger.destination().zip(job.base.branch.as_deref()) else {
        return Ok(job.base.commit);
    };
    remote.fetch_ref(&branch_ref(branch))?.ok_or_else(|| {
        RunError::Unable(format!(
            "{branch} was deleted while Burnish worked, so nothing was pushed."
        ))
    })
}
