//! The `coverage` stage's share of a branch: tests go on first, so that refactorings stand on them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::candidates::Candidates;
use super::commits::Commits;
use super::ground::CommitGround;
use super::{Report, Run, RunError, prepare};
use crate::coverage::target::{self, Target};
use crate::coverage::{self, Request, TestClass, Written, dependencies, without_tests};
use crate::finding::{Fingerprint, Outcome, Proposal, Proposer, Snapshot, Stage, Status};
use crate::jvm::JvmError;
use crate::telemetry::note;
use crate::toolchain::java_level;
use crate::toolchain::project_code::Trust;
use crate::verify::{Builder, CheckError, Finish, Ground, Validation, Verifier};

/// A style check that refuses every test class would otherwise cost a build for each.
const TIME_TO_BLAME: Duration = Duration::from_mins(5);

#[derive(Default)]
pub(super) struct Groundwork {
    /// Of the branch, where the base's doesn't know its build.
    pub verifier: Option<Verifier>,
    /// Of the last commit, if any was made.
    pub validation: Option<Validation>,
    /// Searches that aren't worth making again.
    pub attempts: BTreeSet<Fingerprint>,
    pub failed: BTreeSet<Fingerprint>,
}

/// By file, the lines that some refactoring may change only if tests run them.
pub(super) type Needs = BTreeMap<String, BTreeSet<usize>>;

pub(super) struct Layer<'a> {
    pub run: &'a Run<'a>,
    pub candidates: &'a Candidates<'a>,
    pub needs: &'a Needs,
    pub report: &'a mut Report,
    pub done: Groundwork,
}

impl Layer<'_> {
    /// Fails with `FailsUnpatched` if the branch is red without new tests.
    pub(super) fn lay(mut self, commits: &mut Commits<'_>) -> Result<Groundwork, RunError> {
        let (run, job) = (self.run, self.run.job);
        if !run.config.enables(Stage::Coverage, target::RULE) {
            return Ok(self.done);
        }
        let open = self.open_targets();
        if open.is_empty() {
            return Ok(self.done);
        }
        let mut ground = CommitGround::new(job.repo, commits.tip)?;
        if !job.repo.same_files(commits.tip, job.base.commit)? {
            self.done.verifier =
                Some(self.establish(&ground)?.map_err(CheckError::FailsUnpatched)?);
        }
        let mut edit = self.dependencies_for(&open, &ground)?;
        if let Some(proposal) = edit.take() {
            let edited = CommitGround::new(job.repo, commits.tip)?.with(&proposal.patch);
            match self.establish(&edited)? {
                Ok(verifier) => {
                    self.retire(Some(verifier));
                    (ground, edit) = (edited, Some(proposal));
                }
                Err(reason) => {
                    self.reject(Outcome::not_applied(proposal.finding, Status::Rejected, reason))
                }
            }
        }
        let written = self.write(&open, &ground, commits)?;
        self.prove(&written.classes, edit.as_ref(), &ground, commits)?;
        if edit.is_some() && self.done.validation.is_none() {
            self.retire(None);
        }
        Ok(self.done)
    }

    fn verifier(&self) -> &Verifier {
        self.done.verifier.as_ref().unwrap_or(self.run.verifier)
    }

    fn retire(&mut self, successor: Option<Verifier>) {
        let retired = std::mem::replace(&mut self.done.verifier, successor);
        self.report.build_launches += retired.map_or(0, |it| it.suite().launches());
    }

    fn targets(&self, verifier: &Verifier) -> Result<Vec<Target>, String> {
        let suite = verifier.suite();
        let coverage =
            suite.coverage().as_ref().map_err(|why| format!("coverage is unknown: {why}"))?;
        let model = suite.model().map_err(|why| format!("the build was not described: {why}"))?;
        let is_needed = |file: &&crate::toolchain::jacoco::FileCoverage| {
            self.needs
                .get(&file.path)
                .is_some_and(|lines| file.missed.iter().any(|it| lines.contains(it)))
        };
        let needed =
            coverage.files.iter().filter(is_needed).map(|file| file.path.clone()).collect();
        Ok(target::choose(coverage, model, verifier.base(), &needed, &self.run.config.coverage))
    }

    /// By the base's figures, so that a run with nothing new to do launches no build for them.
    fn open_targets(&mut self) -> Vec<Target> {
        let mut targets = self.targets(self.run.verifier).unwrap_or_else(|why| {
            self.report
                .skip(format!("No tests were written, because {}.", why.trim_end_matches('.')));
            Vec::new()
        });
        targets.retain(|target| {
            let site = target.site();
            if !self.candidates.in_scope(&site.path) || self.candidates.is_committed(&site) {
                return false;
            }
            let was_tried = self
                .run
                .state
                .searched
                .contains(&self.attempt(target, target.before.covered.len()));
            let in_vain = was_tried.then_some("An earlier run found no further test of this code.");
            let why_not = self.candidates.held_back(&site).or(in_vain);
            self.report
                .outcomes
                .extend(why_not.map(|why| without_tests(target, Status::Skipped, why)));
            why_not.is_none()
        });
        targets
    }

    fn attempt(&self, target: &Target, covered: usize) -> Fingerprint {
        target.attempt(self.run.verifier.base(), covered, self.run.models.for_tests().as_deref())
    }

    /// The inner error says why `ground` is red.
    fn establish(
        &mut self,
        ground: &CommitGround<'_>,
    ) -> Result<Result<Verifier, String>, RunError> {
        let Run { job, config, verifier: of_base, .. } = self.run;
        let layout = prepare::build_roots(job, config, ground.sources())?;
        let builder = Builder::new(job.operator.door.clone(), layout, config)?;
        let reason = match Verifier::establish(builder, ground, Trust::Project) {
            Ok(verifier) => {
                let known = of_base.suite().caveats();
                match verifier.suite().caveats().into_iter().find(|it| !known.contains(it)) {
                    None => return Ok(Ok(verifier)),
                    Some(newly_red) => newly_red,
                }
            }
            Err(CheckError::Broken(reason) | CheckError::FailsUnpatched(reason)) => reason,
            Err(other) => return Err(other.into()),
        };
        self.report.build_launches += 1;
        Ok(Err(crate::telemetry::text::excerpt(&reason.replace('\n', " "), 400)))
    }

    fn dependencies_for(
        &mut self,
        targets: &[Target],
        ground: &CommitGround<'_>,
    ) -> Result<Option<Proposal>, RunError> {
        let may_edit = self.run.config.enables(Stage::Coverage, dependencies::RULE);
        let Some(model) = self.verifier().suite().model().ok().filter(|_| may_edit) else {
            return Ok(None);
        };
        let is_build_file =
            |path: &str| java_level::is_build_file(path) || path.ends_with(".versions.toml");
        let files: Snapshot =
            self.run.job.repo.files(ground.commit(), is_build_file)?.into_iter().collect();
        let mocking =
            targets.iter().filter(|it| dependencies::wants_mocks(&it.path, ground.sources()));
        let (modules, mocking) =
            (targets.iter().map(|it| it.module).collect(), mocking.map(|it| it.module).collect());
        let edit = dependencies::edit(model, &files, &modules, &mocking).unwrap_or_else(|why| {
            self.report.skip(format!("No test dependencies were added. {why}"));
            None
        });
        let Some(edit) = edit else { return Ok(None) };
        let Some(why) = edit.finding.sites.iter().find_map(|site| self.candidates.decided(site))
        else {
            return Ok(Some(edit));
        };
        self.report.outcomes.push(Outcome::not_applied(edit.finding, Status::Skipped, why));
        Ok(None)
    }

    fn write(
        &mut self,
        open: &[Target],
        ground: &CommitGround<'_>,
        commits: &Commits<'_>,
    ) -> Result<Written, RunError> {
        let (run, verifier) = (self.run, self.verifier());
        let mut targets = self.targets(verifier).unwrap_or_default();
        targets.retain(|target| open.iter().any(|it| it.path == target.path));
        let Some(model) = verifier.suite().model().ok().filter(|_| !targets.is_empty()) else {
            return Ok(Written::default());
        };
        let written = run.with_assistant(commits.tip, verifier.suite(), |assistant| {
            coverage::write_tests(
                &Request {
                    door: &run.job.operator.door,
                    model,
                    sources: ground.sources(),
                    config: &run.config.coverage,
                    targets,
                    deadline: run.job.operator.deadline,
                },
                assistant,
            )
        })?;
        let mut written = match written {
            Err(JvmError::Process(cause)) => return Err(CheckError::from(cause).into()),
            Err(cause) => Written {
                warnings: vec![format!("No tests were written. {cause}")],
                ..Written::default()
            },
            Ok(written) => written,
        };
        written.warnings.drain(..).for_each(|warning| self.report.skip(warning));
        self.report.incomplete |= written.out_of_time;
        self.report.mutation_time += written.measuring;
        self.report.outcomes.append(&mut written.skipped);
        for (target, why) in &written.fruitless {
            self.report.outcomes.push(without_tests(target, Status::Reported, why));
            let at_base = open.iter().filter(|it| it.path == target.path);
            let attempts: Vec<_> =
                at_base.map(|it| self.attempt(it, it.before.covered.len())).collect();
            self.done.attempts.extend(attempts);
        }
        Ok(written)
    }

    fn prove(
        &mut self,
        classes: &[TestClass],
        edit: Option<&Proposal>,
        ground: &CommitGround<'_>,
        commits: &mut Commits<'_>,
    ) -> Result<(), RunError> {
        if classes.is_empty() {
            return Ok(());
        }
        let formatter = self.run.formatter(ground, ground.commit(), false)?;
        let trial = self
            .verifier()
            .trial(ground)
            .finishing_with(formatter.as_ref().map(|it| it as &dyn Finish));
        let proposers: Vec<&dyn Proposer> = classes.iter().map(|it| it as &dyn Proposer).collect();
        let patience = Instant::now() + self.run.config.coverage.time().max(TIME_TO_BLAME);
        let deadline = self.run.job.operator.deadline.map_or(patience, |end| end.min(patience));
        let proven =
            trial.prove(&proposers, &|_| true, None, Some(deadline)).and_then(|mut sifted| {
                let validation = (!sifted.accepted.is_empty())
                    .then(|| trial.validate(&sifted.tree))
                    .transpose()?;
                if let Some(edit) = edit {
                    trial.accept_edit_of_ground(edit, &mut sifted)?;
                }
                Ok((sifted, validation.and_then(Result::ok)))
            });
        drop(trial);
        formatter
            .iter()
            .try_for_each(|it| self.run.account_for(it, &Snapshot::default(), self.report))?;
        let (sifted, validation) = match (proven, edit) {
            (Err(CheckError::FailsUnpatched(reason)), Some(edit)) => {
                self.reject(Outcome::not_applied(
                    edit.finding.clone(),
                    Status::Rejected,
                    reason.replace('\n', " "),
                ));
                return Ok(());
            }
            (proven, _) => proven?,
        };
        self.report.incomplete |= sifted.out_of_time;
        sifted.dropped.into_iter().for_each(|outcome| self.reject(outcome));
        let Some(validation) = validation else { return Ok(()) };
        for verified in &sifted.accepted {
            let finding = verified.finding();
            commits.add(
                verified,
                &validation,
                finding.sites.iter().map(|it| it.fingerprint.clone()).collect(),
            )?;
            self.report.outcomes.push(Outcome::accepted(finding.clone(), Some(verified.proof())));
            if let Some(class) = classes.iter().find(|class| class.is_behind(finding)) {
                self.done.attempts.insert(self.attempt(&class.target, class.score.lines.after));
                self.report.scores.push(class.score.clone());
            }
        }
        note(
            "coverage",
            &format!(
                "The full build passes with {}",
                crate::telemetry::text::count(self.report.scores.len(), "new test class")
            ),
        );
        self.done.validation = Some(validation);
        Ok(())
    }

    fn reject(&mut self, outcome: Outcome) {
        if outcome.status == Status::Rejected {
            self.done.failed.extend(outcome.finding.sites.iter().map(|it| it.fingerprint.clone()));
        }
        self.report.outcomes.push(outcome);
    }
}
