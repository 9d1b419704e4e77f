//! One branch's share of a run: propose, prove, commit and publish.

use std::collections::BTreeSet;

use super::candidates::Candidates;
use super::ground::CommitGround;
use super::outside::Others;
use super::plan::{self, Plan};
use super::publish::Publication;
use super::{Report, Run, RunError};
use crate::finding::{Finding, Fingerprint, Outcome, Proposer, Site, Status};
use crate::git::CommitId;
use crate::review::{Facts, Lane, Note};
use crate::rules::Engine;
use crate::scan::{self, Scanner};
use crate::store::state::{BranchRecord, FindingRecord, State};
use crate::telemetry::text::count;
use crate::telemetry::{Step, note};
use crate::verify::{CheckError, Finish, Ground, Sifted, Trial, Validation};

/// What proposes a lane's findings.
pub(super) enum Stages<'a> {
    Rules(&'a Engine),
    Scan(&'a Scanner),
}

/// How an attempt on one plan ended.
enum Attempt {
    Done,
    /// The branch fails without any new patch, for this reason.
    Red(String),
}

impl Stages<'_> {
    fn lane(&self) -> Lane {
        match self {
            Self::Rules(_) => Lane::Refactor,
            Self::Scan(_) => Lane::Fixes,
        }
    }
}

pub(super) fn work(
    run: &Run<'_>,
    stages: &Stages<'_>,
    report: &mut Report,
) -> Result<(), RunError> {
    let job = run.job;
    let branch = job.ledger.branch(&job.family.branch(stages.lane()))?;
    let pull = job.host.map(|host| host.pull_request_from(&branch.name)).transpose()?.flatten();
    let publication = Publication { job, branch: &branch, pull: pull.as_ref() };
    let mut plan = plan::choose(job, &branch, pull.as_ref(), &run.state.declined)?;
    let earlier_outcomes = report.outcomes.len();
    while let Attempt::Red(reason) = attempt(run, stages, &publication, &plan, report)? {
        let Some(instead) = plan.if_red.take() else {
            return Err(CheckError::FailsUnpatched(reason).into());
        };
        note("branch", &format!("{} is red. {reason}", branch.name));
        report.outcomes.truncate(earlier_outcomes);
        plan = Plan { declined: plan.declined, ..*instead };
    }
    if let Some(reason) = plan.blocked {
        report.incomplete = true;
        report.warn(reason);
    }
    Ok(())
}

fn attempt(
    run: &Run<'_>,
    stages: &Stages<'_>,
    publication: &Publication<'_>,
    plan: &Plan,
    report: &mut Report,
) -> Result<Attempt, RunError> {
    let (job, lane) = (run.job, stages.lane());
    let ground = CommitGround::new(job.repo, plan.start)?;
    let trial = if job.repo.differs_only_in_sources(job.base.commit, plan.start)? {
        run.verifier.trial(&ground)
    } else {
        run.verifier.trial_by_build_tool(&ground)
    };
    let formats_files = lane == Lane::Refactor && run.formats_whole_files();
    let formatter = run.formatter(&ground, plan.start, formats_files)?;
    let trial = trial.finishing_with(formatter.as_ref().map(|it| it as &dyn Finish));
    let fixers = if lane == Lane::Refactor { run.fixers(&ground, report)? } else { Vec::new() };
    let left_out: Vec<String> = fixers.iter().flat_map(|it| it.left_out.clone()).collect();
    let others = Others { fixers, formatter: formatter.as_ref().filter(|_| formats_files) };
    let mut candidates = Candidates::new(run, plan);
    let first_outcome = report.outcomes.len();
    let sifted = prove(run, stages, others, &ground, &trial, &mut candidates, report);
    formatter.iter().try_for_each(|it| run.account_for(it, ground.sources(), report))?;
    let sifted = match sifted {
        Err(RunError::Check(CheckError::FailsUnpatched(reason))) => {
            return Ok(Attempt::Red(reason));
        }
        sifted => sifted?,
    };
    report.out_of_time |= sifted.out_of_time;
    left_out.iter().for_each(|line| report.warn(line.clone()));

    let holds_changes = !job.repo.same_files(plan.start, job.base.commit)?;
    let is_due = !sifted.accepted.is_empty() || (holds_changes && publication.is_behind(plan));
    let validation =
        match (is_due || plan.overlaps).then(|| trial.validate(&sifted.tree)).transpose()? {
            Some(Err(reason)) => return Ok(Attempt::Red(reason)),
            passed => passed.and_then(Result::ok).filter(|_| is_due),
        };
    let record =
        validation.as_ref().map(|it| commit(run, plan, &sifted, &candidates, it)).transpose()?;
    if lane == Lane::Refactor && (holds_changes || is_due) {
        let measured = is_due.then(|| trial.coverage(&sifted.tree)).transpose()?;
        report.coverage_after = measured.and_then(|coverage| coverage.ok()?.ratio());
    }

    let accepted = sifted.accepted.iter();
    report
        .outcomes
        .extend(accepted.map(|it| Outcome::accepted(it.finding().clone(), Some(it.proof()))));
    report.outcomes.extend(sifted.dropped.iter().cloned());
    let rejected = sifted.dropped.iter().filter(|outcome| outcome.status == Status::Rejected);
    let failed = rejected.flat_map(|outcome| candidates.fingerprints(&outcome.finding)).collect();
    let change = |state: &mut State| {
        remember(state, &publication.branch.name, plan, record.as_ref(), &failed)
    };

    let unmoved = plan.continues.filter(|_| holds_changes);
    let Some(tip) = record.as_ref().map(|record| record.pushed).or(unmoved) else {
        job.ledger.record(&change)?;
        if !plan.redo.is_empty() && !sifted.out_of_time {
            report.warn(publication.give_up()?);
        }
        return Ok(Attempt::Done);
    };
    let facts = Facts {
        lane,
        base: job.base.commit,
        tip,
        validation: validation.as_ref(),
        coverage: (report.ratio_before(), report.coverage_after.filter(|_| lane == Lane::Refactor)),
        caveats: &[run.verifier.caveats(), left_out].concat(),
        left_out: &report.outcomes[first_outcome..],
    };
    report.branches.push(publication.publish(&facts, &change)?);
    Ok(Attempt::Done)
}

fn prove(
    run: &Run<'_>,
    stages: &Stages<'_>,
    mut others: Others<'_>,
    ground: &dyn Ground,
    trial: &Trial<'_>,
    candidates: &mut Candidates<'_>,
    report: &mut Report,
) -> Result<Sifted, RunError> {
    let (tree, deadline) = (ground.sources(), run.job.operator.deadline);
    match stages {
        Stages::Rules(engine) => {
            let unread = engine.unread(tree).into_iter();
            report.unread.extend(unread.filter(|file| candidates.in_scope(&file.path)));
            let files = tree.paths().filter(|path| candidates.in_scope(path)).count();
            candidates.survey(&others.in_order_with(engine.proposers()), tree, report);
            let rules = count(engine.proposers().len(), "rule");
            note("rules", &format!("Ran {rules} on {}", count(files, "file")));
            let wanted = |site: &Site| candidates.wants(site);
            let mut unproven = Vec::new();
            for fixer in &mut others.fixers {
                unproven.extend(fixer.hold_to_proof(trial, tree, &wanted, deadline)?);
            }
            let mut singles = engine.behaviour_changes(tree, &wanted);
            let waiting =
                singles.split_off(candidates.room_for_behaviour_changes()?.min(singles.len()));
            report.outcomes.extend(over_the_limit(waiting.into_iter().map(|it| it.finding)));
            let follow_ups = engine.follow_ups(tree, &candidates.unwanted());
            let mut rules = engine.safe_proposers();
            rules.extend(follow_ups.iter().map(|turn| turn as &dyn Proposer));
            // They come last, so that no safe change builds on one that may be discarded.
            rules.extend(singles.iter().map(|single| single as &dyn Proposer));
            let mut sifted = trial.prove(&others.in_order_with(rules), &wanted, None, deadline)?;
            sifted.out_of_time |= unproven.iter().any(|it| it.status == Status::Skipped);
            sifted.dropped.extend(unproven);
            Ok(sifted)
        }
        Stages::Scan(scanner) => {
            let step = Step::start("scan", "Running Semgrep");
            let scanned = scanner.scan(tree, &|path| candidates.in_scope(path))?;
            step.finish(&count(scanned.findings.len(), "finding"));
            report.unread.extend(scanned.unread);
            let mut fixers = Vec::new();
            for finding in scanned.findings {
                match scan::fixer(tree, &finding) {
                    Some(fixer) => fixers.push(fixer),
                    None => {
                        let reason = scan::why_unfixed(tree, &finding);
                        report.outcomes.push(Outcome::not_applied(
                            finding,
                            Status::Reported,
                            reason,
                        ));
                    }
                }
            }
            let proposers: Vec<&dyn Proposer> = fixers.iter().map(AsRef::as_ref).collect();
            candidates.survey(&proposers, tree, report);
            let mut rescan = scanner.rescan(tree);
            let wanted = |site: &Site| candidates.wants(site);
            Ok(trial.prove(&proposers, &wanted, Some(&mut rescan), deadline)?)
        }
    }
}

/// One outcome for each rule.
fn over_the_limit(singles: impl Iterator<Item = Finding>) -> Vec<Outcome> {
    let reason =
        "The branch has as many behaviour changes as `rules.behaviour_change_limit` allows.";
    let mut all: Vec<Outcome> = Vec::new();
    for single in singles {
        match all.iter_mut().find(|it| it.finding.rule == single.rule) {
            Some(same) => same.finding.sites.extend(single.sites),
            None => all.push(Outcome::not_applied(single, Status::Skipped, reason)),
        }
    }
    all
}

/// One commit for each verified patch, made from blobs and never from a build's files.
fn commit(
    run: &Run<'_>,
    plan: &Plan,
    sifted: &Sifted,
    candidates: &Candidates<'_>,
    validation: &Validation,
) -> Result<BranchRecord, RunError> {
    let mut findings = plan.kept.clone();
    let mut tip: CommitId = plan.start;
    for verified in &sifted.accepted {
        let note = Note::of(verified, validation);
        tip = run.job.repo.commit(Some(tip), verified.patch(), &note.commit_message())?;
        let sites = candidates.fingerprints(verified.finding());
        findings.push(FindingRecord { id: note.id, commit: tip, sites });
    }
    Ok(BranchRecord { pushed: tip, base: run.job.base.commit, shared: plan.shared, findings })
}

fn remember(
    state: &mut State,
    branch: &str,
    plan: &Plan,
    record: Option<&BranchRecord>,
    failed: &BTreeSet<Fingerprint>,
) {
    state.declined.extend(plan.declined.iter().cloned());
    if let Some(record) = record {
        for site in record.sites() {
            state.failures.remove(site);
        }
        state.branches.insert(branch.to_owned(), record.clone());
    }
    for site in failed {
        let failures = state.failures.entry(site.clone()).or_default();
        *failures = failures.saturating_add(1);
    }
}
