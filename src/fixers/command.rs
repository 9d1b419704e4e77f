//! Runs a fixer in the sandbox on a copy, and reads what it did there.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Fixer, Rewrite};
use crate::changes::{has_lost_encoding, is_handwritten};
use crate::config::{self, Config, Tool};
use crate::finding::Patch;
use crate::java::Source;
use crate::telemetry::Step;
use crate::telemetry::text::{count, duration};
use crate::toolchain::build::{Ended, Launcher, log};
use crate::toolchain::jdk::Needs;
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::Door;
use crate::toolchain::scratch::Scratch;
use crate::verify::Ground;

const NAMED_FILES: usize = 3;

pub(crate) struct Launch<'a> {
    pub ground: &'a dyn Ground,
    pub door: &'a Door,
    pub config: &'a Config,
    pub deadline: Option<Instant>,
}

/// Fails with the cause and the remedy. Nothing is taken from a command that failed.
pub(crate) fn run<'a>(config: &'a config::Fixer, launch: &Launch<'_>) -> Result<Fixer<'a>, String> {
    let step = Step::start("fixers", &format!("Running {}", config.name));
    let sources = launch.ground.sources();
    let copy = Scratch::new(|top| launch.ground.lay_out(&Patch::new(), top))?;
    // Git's filters may have made other bytes of them.
    sources.files().try_for_each(|(path, bytes)| copy.write(path, bytes))?;
    let before = copy.contents();
    start(config, launch, &copy)?;
    let after = copy.contents();

    let mut left = BTreeMap::<&str, Vec<&str>>::new();
    let mut rewrites = Vec::new();
    for (path, _) in before.iter().filter(|(path, digest)| after.get(*path) != Some(digest)) {
        let Some(old) = sources.get(path) else {
            left.entry("that Burnish can't verify, as only Java sources are compared")
                .or_default()
                .push(path);
            continue;
        };
        let why = match copy.read(path).map(Arc::<[u8]>::from) {
            _ if !launch.config.paths.allow(path) => continue,
            _ if !is_handwritten(path, old) => "of generated code or resources",
            None => "that it deleted, moved or made a link",
            Some(new) if has_lost_encoding(old, &new) => "whose encoding it did not keep",
            Some(new) if Source::parse(&new).is_err() => "that it left with a syntax error",
            Some(new) => {
                rewrites.extend(Rewrite::between(&config.name, path, old, &new));
                continue;
            }
        };
        left.entry(why).or_default().push(path);
    }
    for path in after.keys().filter(|path| !before.contains_key(*path) && is_new_source(path)) {
        left.entry("that it added").or_default().push(path);
    }

    let places = rewrites.iter().map(|it: &Rewrite| it.sites().count()).sum();
    step.finish(&format!(
        "It changed {} in {}",
        count(places, "place"),
        count(rewrites.len(), "file")
    ));
    let left_out =
        left.into_iter().map(|(why, paths)| left_out(&config.name, why, &paths)).collect();
    Ok(Fixer { config, rewrites, left_out })
}

fn start(config: &config::Fixer, launch: &Launch<'_>, copy: &Scratch) -> Result<(), String> {
    let launcher = Launcher::new(Tool::Plain, launch.door.clone(), config.command.clone());
    let needs = launch.config.java.map_or(Needs::ANY, Needs::to_compile);
    let left = launch.deadline.map(|end| end.saturating_duration_since(Instant::now()));
    let limit = config.timeout().min(left.unwrap_or(Duration::MAX));
    let (name, file) = (&config.name, config::FILE_NAME);
    let is_success = |code| config.success_codes.iter().any(|it| i32::from(*it) == code);
    let problem = match copy.run(&launcher, "", Vec::new(), needs, limit) {
        Ok(Ended { code: Some(code), .. }) if is_success(code) => return Ok(()),
        Ok(Ended { code: Some(code), log, .. }) => format!(
            "ended with exit code {code}: {}\nRepair its command, or add {code} to its \
             `success_codes` in {file}.",
            log::reason(&log)
        ),
        Ok(Ended { log, .. }) => format!("was stopped: {}", log::reason(&log)),
        Err(ProcessError::TimedOut { limit, .. }) => format!(
            "had not finished after {}.\nRaise its `timeout_minutes` in {file}, or the run's \
             own limit if that is shorter.",
            duration(limit)
        ),
        Err(ProcessError::Unstartable { cause, .. }) => format!(
            "could not start `{}`: {cause}.\nInstall it, or correct `command` in {file}. A script \
             must be committed, and named by its path, as in \"./fix.sh\".",
            config.command.first().map_or("", String::as_str)
        ),
        Err(interrupted @ ProcessError::Interrupted(_)) => return Err(interrupted.to_string()),
    };
    Err(format!("The fixer `{name}` {problem}"))
}

/// A command that builds the project leaves many new files, which are no changes to it.
fn is_new_source(path: &str) -> bool {
    let outer = path.split('/').take_while(|folder| *folder != "src");
    let is_output = |folder: &str| matches!(folder, "target" | "build") || folder.starts_with('.');
    (path.ends_with(".java") || path.split('/').any(|folder| folder == "src"))
        && !outer.into_iter().any(is_output)
}

fn left_out(name: &str, why: &str, paths: &[&str]) -> String {
    let named: Vec<String> = paths
        .iter()
        .take(NAMED_FILES)
        .map(|path| format!("`{}`", path.replace('`', "'")))
        .collect();
    let more = if paths.len() > NAMED_FILES { " and others" } else { "" };
    let files = count(paths.len(), "file");
    format!("Of `{name}`'s work, Burnish left out {files} {why}: {}{more}.", named.join(", "))
}
