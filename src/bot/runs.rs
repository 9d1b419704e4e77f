//! The runs on a branch: which files a push or the schedule looks at, and how they split by module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::backlog;
use super::dispatch::{Handled, skipped};
use super::session::Session;
use crate::config::Config;
use crate::git::{CommitId, branch_ref};
use crate::pipeline::{self, Family, Job, Report, RunError, Scope};
use crate::telemetry::note;
use crate::telemetry::text::count;

const MODULE_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];

impl Session<'_> {
    pub(super) fn push(
        &self,
        branch: &str,
        before: Option<CommitId>,
        after: CommitId,
    ) -> Result<Handled, RunError> {
        if branch != self.default_branch && !self.config()?.action.branches.matches(branch) {
            return skipped("The push is not to the default branch, or one in `action.branches`.");
        }
        if self.remote.fetch_ref(&branch_ref(branch))? != Some(after) {
            return skipped("A later push has superseded this one.");
        }
        let seen = self.ledger.state()?.seen.remove(branch);
        let forked_at = self.default_tip.filter(|_| branch != self.default_branch);
        let forked_at = forked_at.and_then(|default| self.repo.merge_base(default, after));
        // After a forced push the earlier commits may be gone from the host.
        let exists = |commit: &CommitId| {
            self.ledger.bring(*commit);
            self.repo.has(*commit)
        };
        let Some(since) = [seen, before, forked_at].into_iter().flatten().find(exists) else {
            return self.backlog(Some(branch));
        };
        let files = self.sources_among(self.repo.changed_paths(since, after)?)?;
        if files.is_empty() {
            return skipped("No Java file that Burnish looks at has changed since its last run.");
        }
        let mark = |commit| {
            self.ledger.record(&|state| {
                state.seen.insert(branch.to_owned(), commit);
            })
        };
        // Marked first, so that the next push makes up for a run that fails.
        mark(since)?;
        let report = self.run_unasked(branch, after, files)?;
        if !report.incomplete {
            mark(after)?;
        }
        Ok(Handled::Ran(report))
    }

    pub(super) fn backlog(&self, branch: Option<&str>) -> Result<Handled, RunError> {
        let branch = branch.unwrap_or(&self.default_branch);
        let Some(tip) = self.remote.fetch_ref(&branch_ref(branch))? else {
            return skipped("The branch no longer exists, or has no commit yet.");
        };
        let reached = self.ledger.state()?.backlog.remove(branch);
        let all = self.sources_among(self.repo.paths(tip)?)?;
        let size = self.config()?.action.backlog_files;
        let (files, Some(last)) = backlog::next_files(&all, reached.as_deref(), size) else {
            return skipped("The branch has no Java file that Burnish looks at.");
        };
        let report = self.run_unasked(branch, tip, files)?;
        if !report.out_of_time {
            self.ledger
                .record(&|state| drop(state.backlog.insert(branch.to_owned(), last.clone())))?;
        }
        Ok(Handled::Ran(report))
    }

    fn run_unasked(
        &self,
        branch: &str,
        commit: CommitId,
        mut files: BTreeSet<String>,
    ) -> Result<Box<Report>, RunError> {
        let config = self.config()?;
        let waiting = self.ledger.state()?.waiting.remove(branch).unwrap_or_default();
        files.extend(waiting.into_iter().take(config.action.backlog_files.get()));
        let family = Family::of(branch, &self.default_branch);
        self.run_on_branch(&self.job(branch, commit, family, Scope::Files(files)), config)
    }

    /// One run, or with `review.per_module` one for each module.
    pub(super) fn run_on_branch(
        &self,
        job: &Job<'_>,
        config: &Config,
    ) -> Result<Box<Report>, RunError> {
        let branch = job.base.branch.as_deref().unwrap_or_default();
        let mut modules = BTreeMap::new();
        if let Scope::Files(files) = &job.scope {
            note("branch", &format!("Looking at {} of {branch}", count(files.len(), "file")));
            if config.review.per_module {
                modules = by_module(files, &self.repo.paths(job.base.commit)?);
            }
        }
        let of_module = |(folder, files): (String, BTreeSet<String>)| {
            let family = job.family.clone();
            let family =
                if folder.is_empty() { family } else { Family::Module(Box::new(family), folder) };
            Job { family, scope: Scope::Files(files), ..job.clone() }
        };
        let mut jobs = modules.into_iter().map(of_module);
        let mut report = pipeline::run(&jobs.next().unwrap_or_else(|| job.clone()), config)?;
        for job in jobs {
            if report.out_of_time {
                let Scope::Files(files) = job.scope else { continue };
                self.ledger.record(&|state| state.requeue(branch, files.clone()))?;
            } else {
                report.absorb(pipeline::run(&job, config)?);
            }
        }
        if branch == self.default_branch {
            self.track(Some(&report.outcomes))?;
        }
        Ok(Box::new(report))
    }
}

/// A file's module is the nearest folder with a build file.
fn by_module(files: &BTreeSet<String>, all_paths: &[String]) -> BTreeMap<String, BTreeSet<String>> {
    let build_files = all_paths
        .iter()
        .map(Path::new)
        .filter(|it| MODULE_FILES.iter().any(|name| it.ends_with(name)));
    let folders: BTreeSet<&Path> = build_files.filter_map(Path::parent).collect();
    let mut modules = BTreeMap::<String, BTreeSet<String>>::new();
    for file in files {
        let folder =
            Path::new(file).ancestors().find(|it| folders.contains(it)).and_then(Path::to_str);
        modules.entry(folder.unwrap_or_default().to_owned()).or_default().insert(file.clone());
    }
    modules
}
