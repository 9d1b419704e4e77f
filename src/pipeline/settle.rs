//! Learns from pull requests that have ended on branches which this run doesn't work on.

use std::collections::BTreeSet;

use super::{Job, RunError, plan};
use crate::git::branch_ref;
use crate::review::Lane;
use crate::store::ledger::Standing;
use crate::store::state::State;

/// The state, with what maintainers have declined in those pull requests.
pub(super) fn settled_state(job: &Job<'_>) -> Result<State, RunError> {
    let mut state = job.ledger.state()?;
    let Some((host, remote)) = job.host.zip(job.ledger.remote()) else { return Ok(state) };
    let own = [Lane::Fixes, Lane::Refactor].map(|lane| job.family.branch(lane));
    let others: Vec<_> = state.branches.iter().filter(|(name, _)| !own.contains(name)).collect();
    if others.is_empty() {
        return Ok(state);
    }
    let refs: Vec<String> = others.iter().map(|(name, _)| branch_ref(name)).collect();
    let tips = remote.list(&refs.iter().map(String::as_str).collect::<Vec<_>>())?;

    let (mut declined, mut ended) = (BTreeSet::new(), Vec::new());
    for (name, record) in others {
        let standing =
            Standing { tip: tips.get(&branch_ref(name)).copied(), record: Some(record.clone()) };
        let pull = if record.findings.is_empty() { None } else { host.pull_request_from(name)? };
        let pull = pull.filter(|pull| plan::has_ended(job, &standing, pull));
        declined.extend(pull.iter().flat_map(|pull| plan::declined_by(pull, &standing)));
        if pull.is_some() || standing.tip.is_none() {
            ended.push((name.clone(), record.clone(), standing.tip.is_some()));
        }
    }
    let change = |state: &mut State| {
        state.declined.extend(declined.iter().cloned());
        for (name, record, exists) in &ended {
            match state.branches.get_mut(name).filter(|now| *now == record) {
                // While the branch exists, its record tells whose commits it holds.
                Some(record) if *exists => record.findings.clear(),
                Some(_) => drop(state.branches.remove(name)),
                None => {}
            }
        }
    };
    if !ended.is_empty() {
        job.ledger.record(&change)?;
    }
    change(&mut state);
    Ok(state)
}
