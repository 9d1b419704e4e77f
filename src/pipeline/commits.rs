//! One commit for each verified patch, made from blobs and never from a build's files.

use std::collections::BTreeSet;

use super::plan::Plan;
use super::{Job, Run, RunError};
use crate::coverage::dependencies;
use crate::finding::{Fingerprint, Stage};
use crate::git::CommitId;
use crate::review::Note;
use crate::store::state::{BranchRecord, FindingRecord};
use crate::verify::{Validation, Verified};

pub(super) struct Commits<'a> {
    job: &'a Job<'a>,
    plan: &'a Plan,
    is_public: bool,
    pub tip: CommitId,
    findings: Vec<FindingRecord>,
    /// Of the branch's findings from the `coverage` stage, earlier runs' too.
    groundwork: Vec<Note>,
}

impl<'a> Commits<'a> {
    pub(super) fn on(run: &'a Run<'a>, plan: &'a Plan) -> Result<Self, RunError> {
        let (job, is_public) = (run.job, run.is_public);
        let log = job.repo.log(job.base.commit, plan.start)?;
        let notes = log.iter().filter_map(|(_, message)| Note::parse(message));
        let groundwork = notes.filter(|note| note.is_of(Stage::Coverage)).collect();
        Ok(Self { job, plan, is_public, tip: plan.start, findings: plan.kept.clone(), groundwork })
    }

    pub(super) fn add(
        &mut self,
        verified: &Verified,
        validation: &Validation,
        sites: BTreeSet<Fingerprint>,
    ) -> Result<(), RunError> {
        let is_groundwork = verified.finding().stage == Stage::Coverage;
        let needs = |other: &&Note| match is_groundwork {
            true => other.rule.ends_with(dependencies::RULE),
            false => verified.grade().tests().any(|class| {
                let file = format!("/{}.java", class.replace('.', "/"));
                other.evidence.iter().any(|site| site.path.ends_with(&file))
            }),
        };
        let needed: Vec<&Note> = self.groundwork.iter().filter(needs).collect();
        let note = Note::of(verified, validation, &needed, self.is_public);
        let builds_on = needed.into_iter().map(|it| it.id.clone()).collect();
        self.tip =
            self.job.repo.commit(Some(self.tip), verified.patch(), &note.commit_message())?;
        self.findings.push(FindingRecord {
            id: note.id.clone(),
            commit: self.tip,
            sites,
            builds_on,
        });
        self.groundwork.extend(is_groundwork.then_some(note));
        Ok(())
    }

    pub(super) fn holds_build_edit(&self) -> bool {
        self.groundwork.iter().any(|note| note.rule.ends_with(dependencies::RULE))
    }

    pub(super) fn record(self) -> BranchRecord {
        let (base, shared) = (self.job.base.commit, self.plan.shared);
        BranchRecord { pushed: self.tip, base, shared, findings: self.findings }
    }
}
