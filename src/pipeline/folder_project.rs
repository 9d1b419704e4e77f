//! Proves patches to a plain folder with its own build, which runs on a copy.

use std::fs;
use std::path::Path;

use crate::config::{Config, Tool};
use crate::finding::{Patch, Snapshot};
use crate::format::{Formatter, Project};
use crate::store::folder::Folder;
use crate::telemetry::warn;
use crate::toolchain::build::Layout;
use crate::toolchain::java_level;
use crate::toolchain::javac::Javac;
use crate::toolchain::project_code::{Door, Trust};
use crate::verify::{Builder, ByBuild, ByCompiler, CheckError, Finish, Ground, Prover, Verifier};

pub(crate) struct FolderProject<'a> {
    folder: &'a Folder,
    sources: &'a Snapshot,
    layout: Layout,
}

impl<'a> FolderProject<'a> {
    pub(crate) fn of(folder: &'a Folder, sources: &'a Snapshot, config: &Config) -> Self {
        let layout = Layout::of(&folder.paths().flatten().collect::<Vec<_>>(), config.build.tool);
        Self { folder, sources, layout }
    }

    /// Whether it has a build file or libraries, without which javac alone can judge it.
    pub(crate) fn has_build(&self) -> bool {
        (self.layout.tool != Tool::Plain && !self.layout.roots.is_empty())
            || self.folder.paths().flatten().any(|path| path.ends_with(".jar"))
    }

    pub(crate) fn verifier(
        &self,
        config: &Config,
        door: Door,
        trust: Trust,
    ) -> Result<Verifier, CheckError> {
        Verifier::establish(Builder::new(door, self.layout.clone(), config)?, self, trust)
    }

    /// See `Formatter::of`.
    pub(crate) fn formatter<'f>(
        &'f self,
        config: &'f Config,
        door: &'f Door,
        impose: bool,
    ) -> Option<Formatter<'f>> {
        let paths = self.folder.paths().flatten().filter(|path| java_level::is_build_file(path));
        let read = |path: String| self.folder.read(&path).ok()?.map(|bytes| (path, bytes));
        let (layout, build_files) = (self.layout.clone(), paths.filter_map(read).collect());
        Formatter::of(Project { ground: self, layout, build_files, door, config }, impose)
    }

    /// Without a `door`, javac alone judges. `work` may also ask why a file's patches can't be proven.
    pub(crate) fn with_prover<T>(
        &self,
        config: &Config,
        door: Option<Door>,
        work: impl FnOnce(&dyn Prover, &dyn Fn(&str) -> Option<String>) -> Result<T, CheckError>,
    ) -> Result<T, CheckError> {
        let Some(door) = door else {
            let javac =
                Javac::find(config.java).map_err(|it| CheckError::Broken(it.to_string()))?;
            return work(&ByCompiler { javac: &javac, start: self.sources }, &|_| None);
        };
        let verifier = self.verifier(config, door.clone(), Trust::Project)?;
        let formatter = self.formatter(config, &door, false);
        let trial =
            verifier.trial(self).finishing_with(formatter.as_ref().map(|it| it as &dyn Finish));
        let why_unprovable = |path: &str| verifier.suite().why_unprovable(path).map(str::to_owned);
        let done = work(&ByBuild { trial: &trial, deadline: None }, &why_unprovable)?;
        formatter.iter().filter_map(Formatter::failure).for_each(|cause| warn(&cause));
        verifier.remarks().iter().for_each(|remark| warn(remark));
        Ok(done)
    }
}

impl Ground for FolderProject<'_> {
    fn sources(&self) -> &Snapshot {
        self.sources
    }

    fn lay_out(&self, patch: &Patch, copy: &Path) -> Result<(), String> {
        let patched = || {
            self.folder.copy_to(copy)?;
            patch.iter().try_for_each(|(path, bytes)| {
                // Removed first, since the copy may be read-only.
                fs::remove_file(copy.join(path)).and_then(|()| fs::write(copy.join(path), bytes))
            })
        };
        patched().map_err(|cause| {
            format!(
                "The project could not be copied for its build: {cause}.\n\
                 Make its files readable, or set TMPDIR to a folder with room."
            )
        })
    }
}
