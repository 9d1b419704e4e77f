//! Makes committed findings again on another commit, or without some of them, and proves them again.
//!
//! A patch is carried over as it is where it can be, so that what a maintainer has read stays, and
//! no model is needed. A rule's or an engine's patch that doesn't fit is derived again.

mod again;

use std::collections::BTreeSet;

use super::ground::CommitGround;
use super::{Job, RunError, gate, outside, prepare, setting};
use crate::config::Config;
use crate::coverage::dependencies;
use crate::finding::{Effect, Finding, Fingerprint, Patch, Proof, Proposer, Stage};
use crate::git::CommitId;
use crate::restructure::Workshop;
use crate::review::{Item, Note, message};
use crate::rules::Engine;
use crate::store::state::FindingRecord;
use crate::telemetry::text::excerpt;
use crate::verify::{CheckError, Demands, Finish, Ground, Validation, Verifier};
use again::{Again, Makers};

const DOES_NOT_FIT: &str = "Its patch no longer fits the code.";
const NEEDS_THE_BUILD_EDIT: &str = "It needs the test dependencies, which are gone.";

pub(super) struct Replay<'a> {
    pub job: &'a Job<'a>,
    pub config: &'a Config,
    pub start: CommitId,
    pub items: &'a [Item],
    /// The sites to leave out.
    pub unwanted: &'a BTreeSet<Fingerprint>,
}

/// One commit for each finding that holds, on the start.
pub(super) struct Line {
    pub tip: CommitId,
    pub findings: Vec<FindingRecord>,
    /// Ids, each with the reason in plain text.
    pub withdrawn: Vec<(String, String)>,
    pub validation: Validation,
    pub verifier: Verifier,
    /// The start with the findings as their records had them, from which people's own changes show.
    pub former: CommitId,
    /// The ids of those that it lacks, since they stand on a person's change.
    pub unfit: Vec<String>,
}

/// The tests of a line, which go on first so that refactorings stand on them.
struct Groundwork {
    tip: CommitId,
    findings: Vec<FindingRecord>,
    withdrawn: Vec<(String, String)>,
}

impl Replay<'_> {
    pub(super) fn run(&self) -> Result<Line, RunError> {
        let (job, config) = (self.job, self.config);
        let (Groundwork { mut tip, mut findings, mut withdrawn }, verifier) =
            self.green_groundwork()?;
        let ground = CommitGround::new(job.repo, tip)?;
        let setting = setting::of_commit(job, config, verifier.suite(), ground.sources())?;
        let makers = &Makers {
            engine: Engine::new(config, setting.clone()),
            workshop: Workshop::new(config, setting, ground.sources(), |path| {
                config.paths.allow(path)
            }),
        };
        let others = self.items.iter().filter(|it| !is_groundwork(it) && self.is_wanted(it));
        let again = others.map(|item| Again::new(job.repo, makers, item, self.unwanted));
        let again = again.collect::<Result<Vec<_>, _>>()?;
        let item_of =
            |finding: &Finding| again.iter().find(|it| it.is_behind(finding)).map(|it| it.item);
        let least_proof = |finding: &Finding| least_proof(config, finding, item_of(finding));
        let formatter = outside::formatter(job, config, &ground, tip, false)?;
        let trial = verifier
            .trial(&ground)
            .finishing_with(formatter.as_ref().map(|it| it as &dyn Finish))
            .demanding(Demands { least_proof: Some(&least_proof), keeps_coverage: false });
        let proposers: Vec<&dyn Proposer> = again.iter().map(|it| it as &dyn Proposer).collect();
        let sifted = trial.prove(&proposers, &|_| true, None)?;
        let validation = trial.validate(&sifted.tree)?.map_err(CheckError::FailsUnpatched)?;
        drop(trial);

        for verified in &sifted.accepted {
            let Some(item) = item_of(verified.finding()) else { continue };
            let note = item.note.proven_again(verified, &validation);
            tip = self.commit(tip, &note, verified.patch())?;
            let mut record = self.record(item, tip);
            record.prove_again(verified.proof(), tip);
            findings.push(record);
        }
        for lost in again.iter().filter(|it| findings.iter().all(|held| held.id != it.item.note.id))
        {
            let dropped = sifted.dropped.iter().find(|it| lost.is_behind(&it.finding));
            let reason = dropped.and_then(|it| it.reason.as_deref()).unwrap_or(DOES_NOT_FIT);
            withdrawn.push((lost.item.note.id.clone(), excerpt(reason, 400)));
        }
        let (former, unfit) = self.former(makers)?;
        drop(formatter);
        Ok(Line { tip, findings, withdrawn, validation, verifier, former, unfit })
    }

    fn is_wanted(&self, item: &Item) -> bool {
        item.record.sites.keys().any(|site| !self.unwanted.contains(site))
    }

    /// Tests of a later run may use what an earlier refactoring made, and so can't go first.
    fn green_groundwork(&self) -> Result<(Groundwork, Verifier), RunError> {
        let early = self.items.iter().take_while(|it| is_groundwork(it)).count();
        let (mut red, mut tried) = (String::new(), None);
        for usable in [self.items.len(), early, 0] {
            let groundwork = self.groundwork(usable, &red)?;
            if tried.replace(groundwork.findings.len()) == Some(groundwork.findings.len()) {
                continue;
            }
            let ground = CommitGround::new(self.job.repo, groundwork.tip)?;
            match prepare::verifier(self.job, self.config, &ground) {
                Err(RunError::Check(CheckError::Broken(why) | CheckError::FailsUnpatched(why))) => {
                    red = why
                }
                verifier => return Ok((groundwork, verifier?)),
            }
        }
        Err(CheckError::Broken(red).into())
    }

    /// Of the first `usable` items. `red` is why the others are not.
    fn groundwork(&self, usable: usize, red: &str) -> Result<Groundwork, RunError> {
        let mut done = Groundwork { tip: self.start, findings: Vec::new(), withdrawn: Vec::new() };
        let wanted =
            self.items.iter().enumerate().filter(|(_, it)| is_groundwork(it) && self.is_wanted(it));
        let wanted: Vec<_> = wanted.collect();
        for &(position, item) in &wanted {
            let is_gone = |id: &String| {
                self.items.iter().any(|it| it.note.id == *id)
                    && done.findings.iter().all(|it| it.id != *id)
            };
            let is_in_vain = is_build_edit(item) && wanted.iter().all(|(_, it)| is_build_edit(it));
            let patch = match () {
                () if position >= usable => {
                    Err(format!("The build fails with it. {}", excerpt(red, 300)))
                }
                () if is_in_vain => Err("No test that needs it is left.".to_owned()),
                () if item.record.builds_on.iter().any(is_gone) => {
                    Err(NEEDS_THE_BUILD_EDIT.to_owned())
                }
                () => self.carried(item, done.tip)?.ok_or_else(|| DOES_NOT_FIT.to_owned()),
            };
            match patch {
                Ok(patch) => {
                    done.tip = self.commit(done.tip, &item.note, &patch)?;
                    done.findings.push(self.record(item, done.tip));
                }
                Err(reason) => done.withdrawn.push((item.note.id.clone(), reason)),
            }
        }
        Ok(done)
    }

    fn carried(&self, item: &Item, onto: CommitId) -> Result<Option<Patch>, RunError> {
        let (repo, mut whole) = (self.job.repo, Patch::new());
        for commit in &item.commits {
            let read = |path: &str| {
                whole.get(path).cloned().or_else(|| Some(repo.read(onto, path).ok()??.into()))
            };
            let Some(patch) = repo.delta(*commit)?.onto(read) else { return Ok(None) };
            whole.extend(patch);
        }
        Ok(Some(whole).filter(|it| !it.is_empty()))
    }

    fn former(&self, makers: &Makers<'_>) -> Result<(CommitId, Vec<String>), RunError> {
        let (repo, mut patch, mut unfit) = (self.job.repo, Patch::new(), Vec::new());
        let mut tree = repo.sources(self.start)?;
        for item in self.items.iter().filter(|it| !it.record.is_left_out()) {
            let own = match is_groundwork(item) {
                true => self.carried(item, self.start)?,
                false => Again::new(repo, makers, item, &item.record.omitted)?
                    .propose(&tree, &|_| true)
                    .map(|it| it.patch),
            };
            unfit.extend(own.is_none().then(|| item.note.id.clone()));
            own.iter().filter(|_| !is_build_edit(item)).for_each(|own| tree.apply(own));
            patch.extend(own.into_iter().flatten());
        }
        Ok((repo.commit(Some(self.start), &patch, "The findings as they were\n")?, unfit))
    }

    fn commit(&self, parent: CommitId, note: &Note, patch: &Patch) -> Result<CommitId, RunError> {
        Ok(self.job.repo.commit(
            Some(parent),
            patch,
            &message::of_finding(&self.config.review, note),
        )?)
    }

    fn record(&self, item: &Item, commit: CommitId) -> FindingRecord {
        let omitted =
            item.record.sites.keys().filter(|it| self.unwanted.contains(it)).cloned().collect();
        FindingRecord { commit, omitted, withdrawn: false, ..item.record.clone() }
    }
}

fn is_groundwork(item: &Item) -> bool {
    item.note.is_of(Stage::Coverage)
}

fn is_build_edit(item: &Item) -> bool {
    item.note.rule.ends_with(dependencies::RULE)
}

fn least_proof(config: &Config, finding: &Finding, item: Option<&Item>) -> Proof {
    let is_by_a_model =
        item.is_some_and(|it| it.note.is_by_a_model() || !it.record.revised_for.is_empty());
    let least = gate::least_proof(config, finding);
    if is_by_a_model && finding.effect == Effect::KeepsBehaviour {
        least.min(Proof::Compared)
    } else {
        least
    }
}
