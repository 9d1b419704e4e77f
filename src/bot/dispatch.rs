//! Decides what an event deserves, before any build, and starts the run.

use std::collections::BTreeSet;
use std::path::Path;

use super::event::{Event, Request};
use super::fork::{self, Approved};
use super::{backlog, failure_summary, summary};
use crate::config::{self, Config};
use crate::git::{CommitId, Remote, Repo, branch_ref};
use crate::host::{Host, PullRequest, PullRequestState};
use crate::pipeline::{self, Base, Family, Job, Operator, Report, RunError, Scope, is_own_branch};
use crate::review::marker;
use crate::store::ledger::{Delivery, Ledger};
use crate::telemetry::text::count;
use crate::telemetry::{Step, note, warn};
use crate::toolchain::data_dir;

const NO_JAVA_PROPOSED: &str = "This pull request changes no Java file that Burnish looks at.";

pub(crate) struct Bot<'a> {
    pub host: &'a dyn Host,
    pub operator: &'a Operator,
    pub ca_file: Option<&'a Path>,
}

pub(crate) enum Handled {
    /// With the reason. No build ran.
    Skipped(String),
    Ran(Box<Report>),
    /// Nothing was pushed, so each branch's diff comes as text.
    Shown(Box<Report>, Vec<String>),
}

/// The repository as its default branch configures it.
struct Session<'a> {
    bot: &'a Bot<'a>,
    repo: &'a Repo,
    remote: &'a Remote<'a>,
    ledger: &'a Ledger<'a>,
    default_branch: String,
    config: Config,
    /// With the repository's own caches.
    operator: Operator,
}

impl Handled {
    pub(crate) fn report(&self) -> Option<&Report> {
        match self {
            Self::Skipped(_) => None,
            Self::Ran(report) | Self::Shown(report, _) => Some(report),
        }
    }
}

fn skipped(reason: &str) -> Result<Handled, RunError> {
    Ok(Handled::Skipped(reason.to_owned()))
}

impl Bot<'_> {
    pub(crate) fn handle(&self, event: &Event) -> Result<Handled, RunError> {
        match event {
            Event::Ignored(reason) => skipped(reason),
            Event::Push { branch, before, after } => {
                self.open(|it| it.push(branch, *before, *after))
            }
            Event::Backlog { branch } => self.open(|it| it.backlog(branch.as_deref())),
            Event::Refactor(request) => self.answer(request),
        }
    }

    fn answer(&self, request: &Request) -> Result<Handled, RunError> {
        let number = request.pull_request;
        if !self.host.can_write(&request.author)? {
            // One reply for all such comments, so that nobody can make Burnish flood a thread.
            let reason = "Only people with write access to this repository can use `/refactor`.";
            self.host.ensure_comment(number, &marker("denied", number), reason)?;
            return skipped(reason);
        }
        let pull = self.host.pull_request(number)?;
        let handled = refusal(&pull).map_or_else(|| self.obey(request, &pull), skipped);
        let reply = handled.as_ref().map_or_else(|it| failure_summary(&it.to_string()), summary);
        let replied = self.host.ensure_comment(number, &marker("reply", request.comment), &reply);
        let handled = handled?;
        replied?;
        Ok(handled)
    }

    fn obey(&self, request: &Request, pull: &PullRequest) -> Result<Handled, RunError> {
        let approved =
            pull.from_fork.then(|| fork::approve(pull, request.commit, &self.operator.door));
        let approved = match approved.transpose() {
            Ok(approved) => approved,
            Err(reason) => return skipped(&reason),
        };
        if let Err(cause) = self.host.acknowledge(request.comment) {
            warn(&cause.to_string());
        }
        self.open(|session| match approved {
            Some(approved) => session.fork(pull, approved),
            None => session.pull_request(pull),
        })
    }

    fn open(
        &self,
        work: impl FnOnce(&Session<'_>) -> Result<Handled, RunError>,
    ) -> Result<Handled, RunError> {
        let about = self.host.repository()?;
        let repo = &Repo::mirror(&data_dir(), &about.clone_url)?;
        let remote = &Remote::new(repo, &about.clone_url, &about.clone_url)
            .with_token(|| self.host.git_token().map_err(|cause| cause.to_string()))
            .trusting(self.ca_file)?;
        let step = Step::start("branch", "Fetching the repository");
        let Some(tip) = remote.fetch_ref(&branch_ref(&about.default_branch))? else {
            return skipped("The default branch has no commit yet.");
        };
        step.finish(&format!("{} is at {}", about.default_branch, tip.short()));
        let file = repo.read(tip, config::FILE_NAME)?;
        let config = pipeline::configure(file.as_deref(), &self.operator.overrides)?;
        let ledger = &Ledger::new(repo, Some(remote), Delivery::RemoteOnly);
        let caches = data_dir().join("caches").join(repo.git_dir().file_stem().unwrap_or_default());
        let door = self.operator.door.caching_in(caches);
        work(&Session {
            operator: Operator { door, ..self.operator.clone() },
            bot: self,
            repo,
            remote,
            ledger,
            default_branch: about.default_branch,
            config,
        })
    }
}

fn refusal(pull: &PullRequest) -> Option<&'static str> {
    if pull.state != PullRequestState::Open {
        Some("This pull request is no longer open.")
    } else if !pull.from_fork && is_own_branch(&pull.head_branch) {
        Some("This pull request is Burnish's own, and is kept up to date by its regular runs.")
    } else {
        None
    }
}

impl Session<'_> {
    fn push(
        &self,
        branch: &str,
        before: Option<CommitId>,
        after: CommitId,
    ) -> Result<Handled, RunError> {
        if branch != self.default_branch && !self.config.action.branches.matches(branch) {
            return skipped("The push is not to the default branch, or one in `action.branches`.");
        }
        if self.remote.fetch_ref(&branch_ref(branch))? != Some(after) {
            return skipped("A later push has superseded this one.");
        }
        let seen = self.ledger.state()?.seen.remove(branch);
        let forked_at = self.remote.fetch_ref(&branch_ref(&self.default_branch))?;
        let forked_at = forked_at.filter(|_| branch != self.default_branch);
        let forked_at = forked_at.and_then(|default| self.repo.merge_base(default, after));
        // After a forced push the earlier commits may be gone from the host.
        let exists =
            |commit: &CommitId| self.repo.has(*commit) || self.remote.fetch(*commit).is_ok();
        let Some(since) = [seen, before, forked_at].into_iter().flatten().find(exists) else {
            return self.backlog(Some(branch));
        };
        let files = self.sources_among(self.repo.changed_paths(since, after)?);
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
        let report = self.run(branch, after, Family::of(branch, &self.default_branch), files)?;
        if !report.incomplete {
            mark(after)?;
        }
        Ok(Handled::Ran(report))
    }

    fn backlog(&self, branch: Option<&str>) -> Result<Handled, RunError> {
        let branch = branch.unwrap_or(&self.default_branch);
        let Some(tip) = self.remote.fetch_ref(&branch_ref(branch))? else {
            return skipped("The branch no longer exists.");
        };
        let reached = self.ledger.state()?.backlog.remove(branch);
        let all = self.sources_among(self.repo.paths(tip)?);
        let size = self.config.action.backlog_files;
        let (files, Some(last)) = backlog::next_files(&all, reached.as_deref(), size) else {
            return skipped("The branch has no Java file that Burnish looks at.");
        };
        let report = self.run(branch, tip, Family::of(branch, &self.default_branch), files)?;
        if !report.out_of_time {
            self.ledger
                .record(&|state| drop(state.backlog.insert(branch.to_owned(), last.clone())))?;
        }
        Ok(Handled::Ran(report))
    }

    fn pull_request(&self, pull: &PullRequest) -> Result<Handled, RunError> {
        let head = self.remote.fetch_ref(&branch_ref(&pull.head_branch))?;
        let base = self.remote.fetch_ref(&branch_ref(&pull.base_branch))?;
        let Some((head, base)) = head.zip(base) else {
            return skipped("One of this pull request's branches no longer exists.");
        };
        let files = self.proposed_sources(base, head)?;
        if files.is_empty() {
            return skipped(NO_JAVA_PROPOSED);
        }
        self.run(&pull.head_branch, head, Family::PullRequest(pull.number), files).map(Handled::Ran)
    }

    fn fork(&self, pull: &PullRequest, approved: Approved) -> Result<Handled, RunError> {
        let Approved { commit, door } = approved;
        let head = self.remote.fetch_ref(&format!("refs/pull/{}/head", pull.number))?;
        let base = self.remote.fetch_ref(&branch_ref(&pull.base_branch))?;
        let Some((head, base)) = head.zip(base) else {
            return skipped("One of this pull request's branches no longer exists.");
        };
        if head != commit {
            return skipped(&fork::superseded(commit, &head.to_string()));
        }
        let files = self.proposed_sources(base, head)?;
        if files.is_empty() {
            return skipped(NO_JAVA_PROPOSED);
        }
        note("branch", &format!("Looking at {} of a fork", count(files.len(), "file")));
        let job = Job {
            repo: self.repo,
            ledger: &Ledger::new(self.repo, None, Delivery::Nowhere),
            base: Base { commit, branch: None },
            family: Family::PullRequest(pull.number),
            scope: Scope::Files(files),
            host: None,
            opens_pull_requests: false,
            operator: &Operator { door, retry: Vec::new(), ..self.operator.clone() },
        };
        let report = pipeline::run(&job, &self.config)?;
        let diffs = report.branches.iter().map(|branch| self.repo.unified_diff(commit, branch.tip));
        let diffs = diffs.collect::<Result<_, _>>()?;
        Ok(Handled::Shown(Box::new(report), diffs))
    }

    fn proposed_sources(
        &self,
        base: CommitId,
        head: CommitId,
    ) -> Result<BTreeSet<String>, RunError> {
        let forked_at = self.repo.merge_base(base, head).unwrap_or(base);
        Ok(self.sources_among(self.repo.changed_paths(forked_at, head)?))
    }

    fn sources_among(&self, paths: impl IntoIterator<Item = String>) -> BTreeSet<String> {
        let wanted = |path: &String| path.ends_with(".java") && self.config.paths.allow(path);
        paths.into_iter().filter(wanted).collect()
    }

    fn run(
        &self,
        branch: &str,
        commit: CommitId,
        family: Family,
        files: BTreeSet<String>,
    ) -> Result<Box<Report>, RunError> {
        note("branch", &format!("Looking at {} of {branch}", count(files.len(), "file")));
        let job = Job {
            repo: self.repo,
            ledger: self.ledger,
            base: Base { commit, branch: Some(branch.to_owned()) },
            family,
            scope: Scope::Files(files),
            host: Some(self.bot.host),
            opens_pull_requests: true,
            operator: &self.operator,
        };
        pipeline::run(&job, &self.config).map(Box::new)
    }
}
