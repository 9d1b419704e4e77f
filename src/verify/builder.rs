//! One build of one tree, in a fresh folder, so that no earlier build can affect it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::CheckError;
use crate::finding::{Patch, Snapshot};
use crate::telemetry::text::{duration, shorten};
use crate::toolchain::maven::{Launch, Maven, Module, Products, TestResults, log};
use crate::toolchain::process::ProcessError;

/// A version of the whole project, on which patches are tried.
pub(crate) trait Ground {
    fn sources(&self) -> &Snapshot;

    /// Writes every file, with `patch` applied, into the empty `folder`.
    fn lay_out(&self, patch: &Patch, folder: &Path) -> Result<(), String>;
}

pub(crate) struct Builder {
    maven: Maven,
    /// The folders of the poms to build.
    roots: Vec<String>,
    /// Canonical, as Maven reports paths.
    scratch: PathBuf,
    _removed_on_drop: TempDir,
    launches: Cell<usize>,
}

#[derive(Clone)]
pub(super) struct Recipe {
    pub arguments: Vec<String>,
    pub java_option: Option<String>,
    pub limit: Duration,
}

pub(super) struct Built {
    pub failure: Option<Failure>,
    pub tests: TestResults,
    pub modules: Vec<Module>,
}

pub(super) enum Failure {
    Tests,
    /// With the log.
    Build(String),
    /// With the reason.
    NoResult(String),
}

impl Builder {
    pub(crate) fn new(maven: Maven, roots: Vec<String>) -> Result<Self, CheckError> {
        let folder = tempfile::Builder::new().prefix("burnish-").tempdir().map_err(no_room)?;
        let scratch = folder.path().canonicalize().map_err(no_room)?;
        Ok(Self { maven, roots, scratch, _removed_on_drop: folder, launches: Cell::new(0) })
    }

    pub(super) fn launches(&self) -> usize {
        self.launches.get()
    }

    /// A name outside the checkout, which is free again before each build.
    pub(super) fn spare(&self, name: &str) -> PathBuf {
        self.scratch.join("build").join(name)
    }

    /// Lays `ground` out, and gives `work` Maven, the checkout and the first pom's folder.
    pub(super) fn in_checkout<T>(
        &self,
        ground: &dyn Ground,
        work: impl FnOnce(&Maven, &Path, &str) -> T,
    ) -> Result<T, CheckError> {
        let top = self.lay_out(ground, &Patch::new())?;
        Ok(work(&self.maven, &top, self.roots.first().map_or("", String::as_str)))
    }

    fn lay_out(&self, ground: &dyn Ground, patch: &Patch) -> Result<PathBuf, CheckError> {
        let (build, top) = (self.scratch.join("build"), self.spare("project"));
        if build.exists() && fs::remove_dir_all(&build).is_err() {
            // A test may have left something that can't be deleted, but it can be moved.
            let aside = self.scratch.join(format!("left-by-{}", self.launches()));
            fs::rename(&build, aside).map_err(no_room)?;
        }
        fs::create_dir_all(&top).map_err(no_room)?;
        ground.lay_out(patch, &top).map_err(CheckError::Broken)?;
        Ok(top)
    }

    pub(super) fn build(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
        recipe: &Recipe,
    ) -> Result<Built, CheckError> {
        let top = self.lay_out(ground, &tree.changes_since(ground.sources()))?;
        let products = Products::watch(&top);
        let mut failure = None;
        for root in &self.roots {
            failure = failure.map_or_else(|| self.launch(&top, root, recipe), |it| Ok(Some(it)))?;
        }
        let modules = products.collect().unwrap_or_else(|cause| {
            failure.get_or_insert(Failure::NoResult(cause));
            Vec::new()
        });
        let mut tests = TestResults::default();
        modules.iter().for_each(|module| tests.extend(&module.tests));
        // Redacted first, since a secret that was cut short would no longer be recognised.
        for failure in &mut tests.failed {
            let redacted = self.maven.door().redact(std::mem::take(failure));
            *failure = shorten(&redacted.split_whitespace().collect::<Vec<_>>().join(" "), 300);
        }
        let failure = if tests.failed.is_empty() { failure } else { Some(Failure::Tests) };
        Ok(Built { failure, tests, modules })
    }

    fn launch(
        &self,
        top: &Path,
        root: &str,
        recipe: &Recipe,
    ) -> Result<Option<Failure>, CheckError> {
        self.launches.set(self.launches() + 1);
        let Recipe { arguments, java_option, limit } = recipe.clone();
        let launch = Launch { top, root, arguments, java_option: java_option.as_deref(), limit };
        match self.maven.run(&launch) {
            Ok(ended) => {
                tracing::debug!(log = ended.log, "Maven ended");
                Ok((!ended.passed).then_some(Failure::Build(ended.log)))
            }
            Err(ProcessError::TimedOut { limit, .. }) => {
                let limit = duration(limit);
                Ok(Some(Failure::NoResult(format!("it had not finished after {limit}"))))
            }
            Err(other) => Err(other.into()),
        }
    }
}

impl Built {
    /// Why it failed, in one line.
    pub(super) fn reason(&self) -> Option<String> {
        Some(match self.failure.as_ref()? {
            Failure::Tests => {
                let more = match self.tests.failed.len() {
                    0 | 1 => String::new(),
                    failed => format!(" (and {} more)", failed - 1),
                };
                format!("A test failed: {}{more}", self.tests.failed.first()?)
            }
            Failure::Build(log) => format!("The build failed: {}", log::reason(log)),
            Failure::NoResult(why) => format!("The build gave no result: {why}."),
        })
    }

    pub(super) fn compiled(&self) -> BTreeSet<String> {
        self.modules.iter().flat_map(|module| module.compiled.iter().cloned()).collect()
    }
}

fn no_room(cause: std::io::Error) -> CheckError {
    CheckError::Broken(format!(
        "A folder for the build could not be made: {cause}.\nFree some space, or set TMPDIR."
    ))
}
