//! The project's own formatter, run in the sandbox on a copy.
//!
//! A launch takes seconds, so one serves every version of a file. The last is put in the file's
//! place, and the others in folders beside it, where they keep their name and match the same globs.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Answer, Project, Tool, Version};
use crate::config::{self, Config};
use crate::finding::{Patch, Snapshot};
use crate::java::Source;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::{Launcher, log};
use crate::toolchain::formatter::{self, Invocation};
use crate::toolchain::jdk::Needs;
use crate::toolchain::process::ProcessError;
use crate::toolchain::scratch::Scratch;
use crate::verify::Ground;

/// Most formatters stop at the first file that they can't read, so each may cost a launch.
const ATTEMPTS: usize = 5;

pub(super) struct Own<'a> {
    ground: &'a dyn Ground,
    config: &'a Config,
    launcher: Launcher,
    /// Empty for `format.command`.
    invocations: Vec<Invocation>,
    /// The build files that have a ratchet, without it.
    unratcheted: Vec<(String, Vec<u8>)>,
    launches: Cell<usize>,
}

/// The versions of each path, the last of which is the one that counts.
type Files<'a> = BTreeMap<&'a str, Vec<&'a Version>>;

impl<'a> Own<'a> {
    pub(super) fn of(project: &Project<'a>) -> Option<Self> {
        let Project { ground, layout, build_files, door, config } = project;
        let (tool, command, invocations) = match &config.format.command[..] {
            [] => {
                let found = formatter::find(layout, build_files, config.format.tool);
                (layout.tool, &config.build.command, Some(found).filter(|it| !it.is_empty())?)
            }
            _ => (config::Tool::Plain, &config.format.command, Vec::new()),
        };
        let unratcheted = build_files.iter().filter_map(|(path, bytes)| {
            Some((path.clone(), formatter::without_ratchet(path, bytes)?))
        });
        Some(Self {
            ground: *ground,
            config,
            launcher: Launcher::new(tool, (*door).clone(), command.clone()),
            invocations,
            unratcheted: unratcheted.collect(),
            launches: Cell::new(0),
        })
    }

    fn lay_out(
        &self,
        files: &Files<'_>,
        unreadable: &BTreeMap<&str, String>,
    ) -> Result<Scratch, String> {
        let copy = Scratch::new(|top| self.ground.lay_out(&Patch::new(), top))?;
        self.unratcheted.iter().try_for_each(|(path, bytes)| copy.write(path, bytes))?;
        unreadable.keys().for_each(|path| copy.remove(path));
        for (path, versions) in files {
            versions.last().map_or(Ok(()), |(_, bytes)| copy.write(path, bytes))?;
            for (number, (_, bytes)) in versions.iter().enumerate().filter(|_| versions.len() > 1) {
                copy.write(&beside(path, number), bytes)?;
            }
        }
        Ok(copy)
    }

    /// The log of the launch that failed, if one did.
    fn run(&self, copy: &Scratch, files: &Files<'_>) -> Result<Option<String>, ProcessError> {
        let mut launches = Vec::new();
        for invocation in &self.invocations {
            let paths = files.keys().copied().filter(|path| invocation.covers(path));
            if paths.clone().next().is_some() {
                let arguments = [self.config.build.arguments.clone(), invocation.arguments(paths)];
                launches.push((invocation.root.as_str(), arguments.concat()));
            }
        }
        launches.extend(self.invocations.is_empty().then(|| ("", Vec::new())));
        let needs = self.config.java.map_or(Needs::ANY, Needs::to_compile);
        for (root, arguments) in launches {
            self.launches.set(self.launches.get() + 1);
            let ended =
                copy.run(&self.launcher, root, arguments, needs, self.config.build.timeout())?;
            if !ended.passed {
                return Ok(Some(ended.log));
            }
        }
        Ok(None)
    }

    fn read(&self, copy: &Scratch, path: &str, versions: &[&Version]) -> Vec<(Version, Answer)> {
        let answer = |at: &str| {
            copy.read(at).map(Into::into).ok_or_else(|| format!("{} did not keep it", self.name()))
        };
        let Some((last, earlier)) = versions.split_last() else { return Vec::new() };
        let mut answers = vec![((*last).clone(), answer(path))];
        // The last is there twice, which shows whether the formatter treats both places alike.
        if copy.read(&beside(path, earlier.len())) == copy.read(path) {
            let earlier = earlier.iter().enumerate();
            answers.extend(earlier.map(|(at, it)| ((*it).clone(), answer(&beside(path, at)))));
        }
        answers
    }

    fn failure(&self, cause: &str) -> String {
        format!(
            "{} failed: {cause}\nRepair it, or choose another under `[format]` in {}.",
            self.name(),
            config::FILE_NAME
        )
    }
}

impl Tool for Own<'_> {
    fn name(&self) -> String {
        let names: BTreeSet<&str> =
            self.invocations.iter().flat_map(|it| it.names.clone()).collect();
        if names.is_empty() {
            "`format.command`".into()
        } else {
            Vec::from_iter(names).join(" with ")
        }
    }

    fn format(&self, versions: &[Version]) -> Result<Vec<(Version, Answer)>, String> {
        if !self.invocations.is_empty() && self.launcher.jdks.best_for(Needs::ANY).is_none() {
            return Err(format!(
                "{} can't run. {}",
                self.name(),
                self.launcher.jdks.lack(Needs::ANY)
            ));
        }
        let step = Step::start("format", &format!("Running {}", self.name()));
        let mut files = Files::new();
        versions.iter().for_each(|version| files.entry(&version.0).or_default().push(version));
        let mut unreadable = BTreeMap::new();
        for attempt in 1.. {
            let copy = self.lay_out(&files, &unreadable)?;
            let log = self.run(&copy, &files).map_err(|cause| match cause {
                ProcessError::Unstartable { program, cause } => {
                    self.failure(&format!("`{program}` could not be run: {cause}."))
                }
                other => self.failure(&other.to_string()),
            })?;
            let Some(log) = log else {
                step.finish(&format!("Looked at {}", count(files.len(), "file")));
                let read =
                    files.iter().flat_map(|(path, versions)| self.read(&copy, path, versions));
                let left = versions.iter().filter_map(|version| {
                    Some((version.clone(), Err(String::clone(unreadable.get(&*version.0)?))))
                });
                return Ok(read.chain(left).collect());
            };
            let (mut blamed, reason) = (suspects(&log, self.ground.sources()), log::reason(&log));
            blamed.retain(|path| !unreadable.contains_key(path));
            if attempt < ATTEMPTS && files.values().any(|versions| versions.len() > 1) {
                // It may compile the sources, and so take offence at the other versions.
                files.values_mut().for_each(|all| drop(all.drain(..all.len().saturating_sub(1))));
            } else if attempt < ATTEMPTS && !blamed.is_empty() {
                for path in blamed {
                    files.remove(path);
                    unreadable.insert(path, format!("{} can't read it: {reason}", self.name()));
                }
            } else {
                return Err(self.failure(&reason));
            }
        }
        Ok(Vec::new())
    }

    fn covers(&self, path: &str) -> bool {
        self.invocations.is_empty() || self.invocations.iter().any(|it| it.covers(path))
    }

    fn is_the_projects(&self) -> bool {
        true
    }

    fn has_ratchet(&self) -> bool {
        !self.unratcheted.is_empty()
    }

    fn build_launches(&self) -> usize {
        if self.invocations.is_empty() { 0 } else { self.launches.get() }
    }
}

fn beside(path: &str, number: usize) -> String {
    match path.rsplit_once('/') {
        Some((folder, name)) => format!("{folder}/burnish_{number}/{name}"),
        None => format!("burnish_{number}/{path}"),
    }
}

/// The files that a failed launch complains of, and those that it will once it gets to them.
fn suspects<'a>(log: &str, sources: &'a Snapshot) -> Vec<&'a str> {
    let warnings = log.lines().filter(|line| line.starts_with("[WARN") && line.contains("Failed"));
    let complaints = log::excerpt(log) + &warnings.collect::<String>();
    let is_named = |path: &str| {
        // It may name them from their module's folder.
        let path = path.rfind("/src/").map_or(path, |at| &path[at + 1..]);
        let mut places = complaints.match_indices(path);
        places.any(|(at, _)| !complaints[..at].ends_with(char::is_alphanumeric))
    };
    let files = sources.files();
    files
        .filter(|(path, bytes)| is_named(path) || Source::parse(bytes).is_err())
        .map(|it| it.0)
        .collect()
}
