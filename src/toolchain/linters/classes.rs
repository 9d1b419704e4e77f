//! The class files that SpotBugs reads: a build's, with changed sources compiled over them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::launch::{Launch, joined, no_room, text};
use crate::config::JavaLevel;
use crate::finding::{Patch, Snapshot};
use crate::java::Source;
use crate::toolchain::build::model::{Compilation, Model};
use crate::toolchain::jdk::{Jdk, Jdks, Needs};

/// Of javac's options, those that decide the language. The first three take a value.
const LEVELS: [&str; 3] = ["--release", "-source", "-target"];
const SWITCHES: [&str; 4] = ["--release=", "--enable-preview", "-proc:", "-A"];

pub(crate) struct Classes {
    pub(super) units: Vec<Unit>,
    /// The build's checkout, if there was a build.
    pub(super) top: Option<PathBuf>,
}

/// What one run of javac compiles.
pub(super) struct Unit {
    /// As they were when `output` was made.
    pub sources: Snapshot,
    /// `None` if nothing is compiled yet.
    pub output: Option<PathBuf>,
    pub class_path: Vec<PathBuf>,
    pub jdk: Jdk,
    options: Vec<String>,
}

/// A unit's classes after a change.
pub(super) struct Compiled {
    pub folder: PathBuf,
    /// The changed files that don't compile, with the error. They keep their old classes.
    pub refused: Vec<(String, String)>,
}

impl Classes {
    /// `sources` are those that were built.
    pub(crate) fn of_build(model: &Model, sources: &Snapshot) -> Self {
        let top = model.top.canonicalize().unwrap_or_else(|_| model.top.clone());
        let compilations = model.modules.iter().flat_map(|module| &module.compilations);
        let units = compilations.filter_map(|it| Unit::of(it, &top, sources)).collect();
        Self { units, top: Some(top) }
    }

    /// For a project that javac alone compiles. `None` without a JDK.
    pub(crate) fn of_sources(sources: &Snapshot, level: Option<JavaLevel>) -> Option<Self> {
        let jdk = Jdks::installed().best_for(level.map_or(Needs::ANY, Needs::to_compile))?.clone();
        let level = level.into_iter().flat_map(|it| ["-source".to_owned(), it.0.to_string()]);
        let options = level.chain(["-proc:none".to_owned()]).collect();
        let unit =
            Unit { sources: sources.clone(), output: None, class_path: Vec::new(), jdk, options };
        Some(Self { units: vec![unit], top: None })
    }
}

impl Unit {
    fn of(compilation: &Compilation, top: &Path, all: &Snapshot) -> Option<Self> {
        // A build's home folder links to the caches, and another launch has another home.
        let real = |path: &PathBuf| path.canonicalize().ok();
        let sources = compilation.sources.iter().filter_map(real).filter_map(|file| {
            let path = file.strip_prefix(top).ok()?.to_str()?;
            Some((path.to_owned(), Arc::clone(all.get(path)?)))
        });
        let mut options = Vec::new();
        let mut given = compilation.options.iter();
        while let Some(option) = given.next() {
            if LEVELS.contains(&option.as_str()) {
                options.extend([option].into_iter().chain(given.next()).cloned());
            } else if SWITCHES.iter().any(|start| option.starts_with(start)) {
                options.push(option.clone());
            }
        }
        let processors: Vec<PathBuf> = compilation.processor_path.iter().filter_map(real).collect();
        if !processors.is_empty() {
            options.extend(["-processorpath".to_owned(), joined(&processors, ":")]);
        }
        let class_path = compilation.module_path.iter().chain(&compilation.class_path);
        Some(Self {
            sources: sources.collect(),
            output: Some(real(&compilation.output).filter(|it| it.starts_with(top))?),
            class_path: class_path.filter_map(real).collect(),
            jdk: Jdk::at(&compilation.jdk)?,
            options,
        })
    }

    /// Its classes if its files among `texts` had those texts. It works in the launch's folder.
    pub(super) fn compile(&self, launch: &Launch<'_>, texts: &Patch) -> Result<Compiled, String> {
        let mut tree = self.sources.clone();
        let own = texts.iter().filter(|(path, _)| self.sources.get(path).is_some());
        tree.apply(&own.map(|(path, bytes)| (path.clone(), Arc::clone(bytes))).collect());
        let mut changed = tree.changes_since(&self.sources);
        let (old, new) = (launch.folder.join("old"), launch.folder.join("new"));
        let old = match &self.output {
            Some(output) => output.clone(),
            None => {
                let all = self.sources.changes_since(&Snapshot::default());
                if let Some(errors) = self.javac(launch, &all, &old, None)? {
                    let error =
                        errors.lines().find(|it| it.contains("error: ")).unwrap_or_default();
                    return Err(format!(
                        "It needs classes, and the sources don't compile: {}\n\
                         Mend that, or give the project a build file or its jars.",
                        brief(error)
                    ));
                }
                old
            }
        };
        let mut refused = Vec::new();
        while !changed.is_empty() {
            let Some(errors) = self.javac(launch, &changed, &new, Some(&old))? else {
                fill_in(&new, &old).map_err(no_room)?;
                return Ok(Compiled { folder: new, refused });
            };
            let errors: Vec<&str> = errors.lines().filter(|it| it.contains("error: ")).collect();
            let of = |path: &str| errors.iter().find(|it| it.starts_with(&format!("src/{path}:")));
            let is_any_named = changed.keys().any(|path| of(path).is_some());
            changed.retain(|path, _| {
                let error = of(path).or(errors.first()).copied().unwrap_or("javac failed");
                let stays = is_any_named && of(path).is_none();
                refused.extend((!stays).then(|| (path.clone(), brief(error))));
                stays
            });
        }
        Ok(Compiled { folder: old, refused })
    }

    /// What javac said, if it failed.
    fn javac(
        &self,
        launch: &Launch<'_>,
        files: &Patch,
        output: &Path,
        rest: Option<&PathBuf>,
    ) -> Result<Option<String>, String> {
        let _none_at_first = fs::remove_dir_all(output);
        fs::create_dir(output).map_err(no_room)?;
        let output = output.to_owned();
        let class_path = joined([&output].into_iter().chain(rest).chain(&self.class_path), ":");
        let fixed = ["-g", "-nowarn", "-implicit:none", "-encoding", "UTF-8", "-classpath"];
        let mut arguments: Vec<String> = fixed.map(String::from).into();
        arguments.extend([class_path, "-d".into(), text(&output)]);
        arguments.extend(self.options.iter().cloned());
        // All is compiled on the class path, where a module's declaration has no place.
        for (path, bytes) in files.iter().filter(|(path, _)| !path.ends_with("module-info.java")) {
            let decoded = Source::parse(bytes)
                .map_or_else(|_| String::from_utf8_lossy(bytes).into(), |it| it.text().to_owned());
            launch.write(&format!("src/{path}"), decoded.trim_start_matches('\u{feff}'))?;
            arguments.push(format!("src/{path}"));
        }
        let ended = launch.run(&self.jdk, "javac", &launch.folder, &arguments)?;
        Ok((!ended.status.success()).then_some(ended.stderr))
    }
}

fn brief(error: &str) -> String {
    crate::telemetry::text::excerpt(error.strip_prefix("src/").unwrap_or(error), 300)
}

/// Copies the classes of `old` that `new` has no successor of. Nested ones go with their outermost.
fn fill_in(new: &Path, old: &Path) -> std::io::Result<()> {
    let outermost = |file: &PathBuf| {
        let name = text(file.file_stem().unwrap_or_default());
        file.with_file_name(name.split('$').next().unwrap_or_default())
    };
    let fresh: BTreeSet<PathBuf> = classes_in(new).iter().map(outermost).collect();
    for file in classes_in(old).iter().filter(|it| !fresh.contains(&outermost(it))) {
        let copy = new.join(file);
        // An annotation processor ran here, and may have left a link.
        if copy
            .ancestors()
            .take_while(|it| *it != new.parent().unwrap_or(new))
            .any(Path::is_symlink)
        {
            return Err(std::io::Error::other("the compiler left a link among them"));
        }
        fs::create_dir_all(copy.parent().unwrap_or(new))?;
        fs::copy(old.join(file), copy)?;
    }
    Ok(())
}

fn classes_in(folder: &Path) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    let files = walk.filter(|it| it.file_type().is_some_and(|kind| kind.is_file()));
    let paths = files.filter_map(|it| Some(it.path().strip_prefix(folder).ok()?.to_owned()));
    paths.filter(|path| path.extension().is_some_and(|it| it == "class")).collect()
}
