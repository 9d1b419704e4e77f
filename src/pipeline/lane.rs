//! One branch's share of a run: propose, prove, commit and publish.

use std::collections::BTreeSet;

use super::candidates::Candidates;
use super::commits::Commits;
use super::ground::CommitGround;
use super::groundwork::{Groundwork, Layer};
use super::outside::Others;
use super::plan::{self, Plan};
use super::publish::Publication;
use super::{Report, Run, RunError, gate};
use crate::finding::{Finding, Fingerprint, Outcome, Proposer, Site, Status};
use crate::review::{Facts, Lane};
use crate::rules::Engine;
use crate::scan::{self, Scanner};
use crate::store::state::{BranchRecord, State};
use crate::telemetry::text::count;
use crate::telemetry::{Step, note};
use crate::verify::{CheckError, Demands, Finish, Ground, Sifted, Trial};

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
        report.scores.clear();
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
    let mut groundwork = Groundwork::default();
    let done = build_up(run, stages, publication, plan, &mut groundwork, report);
    if let Some(own) = &groundwork.verifier {
        report.build_launches += own.suite().launches();
        own.remarks().into_iter().for_each(|remark| report.warn(remark));
    }
    match done {
        Err(RunError::Check(CheckError::FailsUnpatched(reason))) => Ok(Attempt::Red(reason)),
        done => done.map(|()| Attempt::Done),
    }
}

fn build_up(
    run: &Run<'_>,
    stages: &Stages<'_>,
    publication: &Publication<'_>,
    plan: &Plan,
    groundwork: &mut Groundwork,
    report: &mut Report,
) -> Result<(), RunError> {
    let (job, lane, first_outcome) = (run.job, stages.lane(), report.outcomes.len());
    let mut ground = CommitGround::new(job.repo, plan.start)?;
    let (mut candidates, mut commits) = (Candidates::new(run, plan), Commits::on(job, plan)?);
    let mut fixers = Vec::new();
    if let Stages::Rules(engine) = stages {
        fixers = run.fixers(&ground, report)?;
        let proposers: Vec<_> =
            fixers.iter().map(|it| it as &dyn Proposer).chain(engine.safe_proposers()).collect();
        let needs = &run.needs(&proposers, ground.sources(), &|site| candidates.wants(site));
        let layer =
            Layer { run, candidates: &candidates, needs, report, done: Groundwork::default() };
        *groundwork = layer.lay(&mut commits)?;
        if commits.tip != plan.start {
            ground = CommitGround::new(job.repo, commits.tip)?;
        }
    }

    let verifier = groundwork.verifier.as_ref().unwrap_or(run.verifier);
    let is_known = groundwork.verifier.is_some()
        || job.repo.differs_only_in_sources(job.base.commit, commits.tip)?;
    let trial =
        if is_known { verifier.trial(&ground) } else { verifier.trial_by_build_tool(&ground) };
    let formats_files = lane == Lane::Refactor && run.formats_whole_files();
    let formatter = run.formatter(&ground, commits.tip, formats_files)?;
    let least_proof = |finding: &Finding| gate::least_proof(run.config, finding);
    let demands = Demands {
        least_proof: Some(&least_proof as _)
            .filter(|_| lane == Lane::Refactor && run.demands_tests()),
        // On a shared branch a person's commit may be what lowered it.
        keeps_coverage: lane == Lane::Refactor && !plan.shared,
    };
    let trial =
        trial.finishing_with(formatter.as_ref().map(|it| it as &dyn Finish)).demanding(demands);
    if lane == Lane::Refactor {
        candidates.close_gate(run.closed_gate(|| trial.coverage(ground.sources()))?);
    }
    let left_out: Vec<String> = fixers.iter().flat_map(|it| it.left_out.clone()).collect();
    let others = Others { fixers, formatter: formatter.as_ref().filter(|_| formats_files) };
    let sifted = prove(run, stages, others, &ground, &trial, &mut candidates, report);
    formatter.iter().try_for_each(|it| run.account_for(it, ground.sources(), report))?;
    let sifted = sifted?;
    report.out_of_time |= sifted.out_of_time;
    left_out.iter().for_each(|line| report.warn(line.clone()));

    let holds_changes = !job.repo.same_files(plan.start, job.base.commit)?;
    let has_news = !sifted.accepted.is_empty() || groundwork.validation.is_some();
    let is_due = has_news || (holds_changes && publication.is_behind(plan));
    let validation = match groundwork.validation.clone().filter(|_| sifted.accepted.is_empty()) {
        None if is_due || plan.overlaps => {
            Some(trial.validate(&sifted.tree)?.map_err(CheckError::FailsUnpatched)?)
                .filter(|_| is_due)
        }
        of_the_tests => of_the_tests,
    };
    for (verified, validation) in
        sifted.accepted.iter().zip(std::iter::repeat(&validation).map_while(Option::as_ref))
    {
        commits.add(verified, validation, candidates.fingerprints(verified.finding()))?;
    }
    let record = validation.is_some().then(|| commits.record());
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
    let failed = rejected.flat_map(|outcome| candidates.fingerprints(&outcome.finding));
    let failed = failed.chain(groundwork.failed.iter().cloned()).collect();
    let change = |state: &mut State| {
        state.searched.extend(groundwork.attempts.iter().cloned());
        remember(state, &publication.branch.name, plan, record.as_ref(), &failed)
    };

    let unmoved = plan.continues.filter(|_| holds_changes);
    let Some(tip) = record.as_ref().map(|record| record.pushed).or(unmoved) else {
        job.ledger.record(&change)?;
        if !plan.redo.is_empty() && !sifted.out_of_time {
            report.warn(publication.give_up()?);
        }
        return Ok(());
    };
    let facts = Facts {
        lane,
        base: job.base.commit,
        tip,
        validation: validation.as_ref(),
        coverage: (report.ratio_before(), report.coverage_after.filter(|_| lane == Lane::Refactor)),
        aims: &run.config.coverage,
        caveats: &[verifier.caveats(), left_out].concat(),
        left_out: &report.outcomes[first_outcome..],
    };
    report.branches.push(publication.publish(&facts, &change)?);
    Ok(())
}

fn prove(
    run: &Run<'_>,
    stages: &Stages<'_>,
    others: Others<'_>,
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
            let mut singles = engine.behaviour_changes(tree, &wanted);
            let waiting =
                singles.split_off(candidates.room_for_behaviour_changes()?.min(singles.len()));
            report.outcomes.extend(over_the_limit(waiting.into_iter().map(|it| it.finding)));
            let follow_ups = engine.follow_ups(tree, &candidates.unwanted());
            let mut rules = engine.safe_proposers();
            rules.extend(follow_ups.iter().map(|turn| turn as &dyn Proposer));
            // They come last, so that no safe change builds on one that may be discarded.
            rules.extend(singles.iter().map(|single| single as &dyn Proposer));
            Ok(trial.prove(&others.in_order_with(rules), &wanted, None, deadline)?)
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
