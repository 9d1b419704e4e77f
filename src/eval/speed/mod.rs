//! Times `check` and `fix` against parsing alone and against other tools, in one run.

mod openrewrite;
pub(crate) mod parse;
mod pmd;
mod sizes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::Serialize;

use super::measure::{Run, Stopwatch, Timing};
use super::{level_of, no_room, remark_on_build, statistics};
use crate::config::{Config, JavaLevel, Tool};
use crate::store::folder::Folder;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::{Launch, Launcher, log};
use crate::toolchain::jdk::Needs;
use crate::toolchain::project_code::Door;
use crate::verify::CheckError;
use sizes::Part;

const MAVEN_LIMIT: Duration = Duration::from_hours(2);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Peer {
    /// PMD with the matching rules, against `check`
    Pmd,
    /// OpenRewrite's common clean-up, against `fix`. Needs a Maven project
    Openrewrite,
}

pub(crate) struct Plan {
    pub repeats: usize,
    pub peers: Vec<Peer>,
    pub peer_repeats: usize,
    pub with_growth: bool,
    pub seed: u64,
}

#[derive(Serialize)]
pub(crate) struct Results {
    pub threads: usize,
    pub java: Option<u16>,
    /// The whole project comes last.
    pub sizes: Vec<Size>,
    /// The exponents with which time grows with lines.
    pub growth: Option<Growth>,
    pub peers: Vec<Compared>,
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Size {
    pub files: usize,
    pub lines: usize,
    pub changed_files: usize,
    pub parse: Timing,
    pub check: Timing,
    pub fix: Timing,
    pub check_over_parse: f64,
    pub fix_over_parse: f64,
}

#[derive(Serialize)]
pub(crate) struct Growth {
    pub parse: f64,
    pub check: f64,
    pub fix: f64,
}

#[derive(Serialize)]
pub(crate) struct Compared {
    pub name: String,
    /// What it did, which shows that it did something.
    pub work: String,
    pub timing: Timing,
    /// `check` or `fix`.
    pub against: &'static str,
    pub times_faster: f64,
}

struct Bench<'a> {
    folder: &'a Folder,
    config: &'a Config,
    door: &'a Door,
    level: Option<JavaLevel>,
    threads: usize,
    /// Canonical.
    scratch: PathBuf,
    watch: Stopwatch,
}

pub(crate) fn run(
    folder: &Folder,
    config: &Config,
    door: &Door,
    plan: &Plan,
) -> Result<Results, CheckError> {
    let removed_on_drop = tempfile::Builder::new().prefix("burnish-").tempdir().map_err(no_room)?;
    let scratch = removed_on_drop.path().canonicalize().map_err(no_room)?;
    let (level, threads) = (level_of(folder, config), rayon::current_num_threads());
    let bench = Bench { folder, config, door, level, threads, scratch, watch: Stopwatch::new()? };
    let parts = sizes::parts(folder, plan)?;
    if plan.peers.contains(&Peer::Openrewrite) {
        openrewrite::refuse_other_builds(folder)?;
    }

    let sizes = parts.iter().map(|part| bench.time(part, plan.repeats));
    let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
    let (mut peers, mut remarks) = (Vec::new(), remarks(plan));
    if let (Some(whole), Some(ours)) = (parts.last(), sizes.last()) {
        for peer in &plan.peers {
            peers.push(match peer {
                Peer::Pmd => pmd::compare(&bench, whole, ours, plan.peer_repeats, &mut remarks)?,
                Peer::Openrewrite => openrewrite::compare(&bench, whole, ours, plan.peer_repeats)?,
            });
        }
    }
    let (java, growth) = (level.map(|it| it.0), Growth::of(&sizes));
    Ok(Results { threads, java, sizes, growth, peers, remarks })
}

/// What would make the figures mislead.
fn remarks(plan: &Plan) -> Vec<String> {
    let variables = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MAVEN_OPTS"];
    let set = variables.iter().filter(|it| env::var_os(it).is_some() && !plan.peers.is_empty());
    let set = set.map(|name| format!("{name} is set, which may change a peer's speed."));
    remark_on_build().into_iter().chain(set).collect()
}

impl Growth {
    fn of(sizes: &[Size]) -> Option<Self> {
        let of = |timing: fn(&Size) -> &Timing| {
            statistics::exponent(
                sizes.iter().map(|it| (it.lines as f64, timing(it).median_seconds)),
            )
        };
        Some(Self {
            parse: of(|it| &it.parse)?,
            check: of(|it| &it.check)?,
            fix: of(|it| &it.fix)?,
        })
    }
}

impl Bench<'_> {
    /// The three take turns, so that they meet the same load.
    fn time(&self, part: &Part, repeats: usize) -> Result<Size, CheckError> {
        let step = Step::start("eval", &format!("Timing {}", count(part.lines, "line")));
        let program = env::current_exe().map_err(no_room)?;
        let (mut runs, mut changed_files) = (<[Vec<Run>; 3]>::default(), 0);
        for _ in 0..repeats {
            let copy = self.fresh_copy(part)?;
            // Or a build file in a folder above the copy would count as the project's.
            fs::create_dir(copy.join(".git")).map_err(no_room)?;
            let mut parse = Command::new(&program);
            parse.args(["eval", "parse"]).arg(self.list(part, &copy)?);
            runs[0].push(self.watch.measure("Parsing", &mut parse, &[0])?);
            for (name, codes, index) in [("check", &[0, 1][..], 1), ("fix", &[0], 2)] {
                let mut command = Command::new(&program);
                command.args([name, "--profile", "full"]).current_dir(&copy);
                command.args(self.level.map(|it| format!("--java={}", it.0)));
                runs[index].push(self.watch.measure(
                    &format!("`burnish {name}`"),
                    &mut command,
                    codes,
                )?);
            }
            changed_files = self.changed_files(part, &copy);
        }
        step.finish(&format!("Timed {}", count(part.lines, "line")));
        let [parse, check, fix] = runs.map(|runs| Timing::of(&runs));
        Ok(Size {
            files: part.files.len(),
            lines: part.lines,
            changed_files,
            check_over_parse: check.median_seconds / parse.median_seconds,
            fix_over_parse: fix.median_seconds / parse.median_seconds,
            parse,
            check,
            fix,
        })
    }

    /// In place of the last one.
    fn fresh_copy(&self, part: &Part) -> Result<PathBuf, CheckError> {
        let copy = self.scratch.join("project");
        let copied = || {
            if copy.exists() {
                fs::remove_dir_all(&copy)?;
            }
            fs::create_dir(&copy)?;
            self.folder.copy_to(&copy)?;
            part.left_out.iter().try_for_each(|path| fs::remove_file(copy.join(path)))
        };
        copied().map_err(no_room)?;
        Ok(copy)
    }

    /// A file that names the sources in `copy`, each ended by a NUL.
    fn list(&self, part: &Part, copy: &Path) -> Result<PathBuf, CheckError> {
        let names = part.files.iter().map(|path| format!("{}\0", copy.join(path).display()));
        let list = self.scratch.join("files");
        fs::write(&list, names.collect::<String>()).map_err(no_room)?;
        Ok(list)
    }

    fn changed_files(&self, part: &Part, copy: &Path) -> usize {
        let read = |top: &Path, path: &str| fs::read(top.join(path)).ok();
        part.files.iter().filter(|path| read(copy, path) != read(self.folder.root(), path)).count()
    }

    /// Runs Maven in `top`, in the sandbox and with the user's settings.
    fn maven(&self, purpose: &str, top: &Path, arguments: &[&str]) -> Result<(), CheckError> {
        let launcher = Launcher::new(Tool::Maven, self.door.clone(), Vec::new());
        let own = self.config.build.arguments.iter().map(String::as_str);
        let ended = launcher.run(&Launch {
            top,
            root: "",
            arguments: own.chain(arguments.iter().copied()).map(String::from).collect(),
            java_option: None,
            needs: self.level.map_or(Needs::ANY, Needs::to_compile),
            limit: MAVEN_LIMIT,
            writable: top,
            readable: Vec::new(),
        })?;
        ended.passed.then_some(()).ok_or_else(|| {
            let (excerpt, remedy) =
                (log::excerpt(&ended.log), log::remedy(&ended.log, Tool::Maven));
            CheckError::Broken(format!("Maven could not {purpose}:\n{excerpt}\n{remedy}"))
        })
    }
}
