//! The project that a chat is about, and its repository if it has one.

use std::path::{Path, PathBuf};

use super::bench::Bench;
use super::working::WorkingFiles;
use crate::cli::Failure;
use crate::git::Repo;
use crate::pipeline::{Base, RunError, is_own_branch};
use crate::review::Queue;
use crate::review::desk::Desk;
use crate::store::folder::Folder;
use crate::store::ledger::{Delivery, Ledger, LedgerError};
use crate::telemetry::note;

pub(super) struct Place {
    /// In a repository it is all of that, so that every path starts where a finding's does.
    pub folder: Folder,
    /// What the user named.
    pub named: PathBuf,
    /// Or why there is none, with the remedy.
    repo: Result<Repo, String>,
}

impl Place {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let project = Folder::open(path)?;
        let named = path.canonicalize().map_err(Failure::usage)?;
        let found = Repo::discover(&named).map_err(|cause| cause.to_string()).and_then(|repo| {
            let bare = "The repository has no working files.\nClone it, and chat in the clone.";
            let top =
                Folder::open(repo.workdir().ok_or(bare)?).map_err(|cause| cause.to_string())?;
            Ok((repo, top))
        });
        Ok(match found {
            Ok((repo, folder)) => Self { folder, named, repo: Ok(repo) },
            Err(why) => Self { folder: project, named, repo: Err(why) },
        })
    }

    pub(super) fn repo(&self) -> Result<&Repo, Failure> {
        self.repo
            .as_ref()
            .map_err(|why| Failure::usage(format!("Runs and their findings need git. {why}")))
    }

    /// Of its memory.
    pub(super) fn identity(&self) -> String {
        let top = self.repo.as_ref().ok().and_then(Repo::workdir);
        top.unwrap_or(self.folder.root()).to_string_lossy().into_owned()
    }

    pub(super) fn ledger(&self) -> Result<Ledger<'_>, Failure> {
        Ok(Ledger::new(self.repo()?, None, Delivery::Local))
    }

    pub(super) fn working_files(&self) -> WorkingFiles<'_> {
        WorkingFiles { top: self.folder.root() }
    }

    /// Merging a branch takes all that it holds, which ends its review.
    pub(super) fn queues(&self) -> Result<Vec<Queue>, Failure> {
        let repo = self.repo()?;
        let mut queues = Queue::all(repo, &self.ledger()?).map_err(RunError::from)?;
        if let Ok((head, _)) = repo.head() {
            queues.retain(|queue| !repo.contains(head, queue.tip));
        }
        Ok(queues)
    }

    /// Read anew for each use, since another process may have changed the queue.
    pub(super) fn bench(&self) -> Result<Bench<'_>, Failure> {
        Ok(Bench::new(self.repo()?, self.working_files(), self.queues()?)?)
    }

    pub(super) fn at_the_desk<T>(
        &self,
        bench: &Bench<'_>,
        work: impl FnOnce(&Desk<'_>) -> Result<T, LedgerError>,
    ) -> Result<T, Failure> {
        let desk = Desk { repo: self.repo()?, ledger: &self.ledger()?, queues: &bench.queues };
        Ok(work(&desk).map_err(RunError::from)?)
    }

    /// Where work starts. It says so, and whether that leaves something out.
    pub(super) fn base(&self) -> Result<Base, Failure> {
        let repo = self.repo()?;
        let (commit, branch) = repo.head()?;
        let name = branch.as_deref().unwrap_or("HEAD");
        if is_own_branch(name) {
            return Err(Failure::usage(format!(
                "{name} is Burnish's own branch.\nSwitch to the branch that you want improved."
            )));
        }
        let left_out =
            if repo.has_uncommitted_changes() { "; uncommitted changes are left out" } else { "" };
        note("branch", &format!("{name} is at {}{left_out}", commit.short()));
        Ok(Base { commit, branch })
    }
}
