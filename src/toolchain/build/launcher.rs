//! Starts a build tool: the configured command, the project's wrapper, or the installed one.

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::log;
use crate::config::Tool;
use crate::telemetry::warn;
use crate::toolchain::gradle;
use crate::toolchain::jdk::{Jdk, Jdks, Needs};
use crate::toolchain::process::{self, ProcessError};
use crate::toolchain::project_code::{Access, Door, Trust};

pub(crate) struct Launcher {
    pub tool: Tool,
    pub door: Door,
    pub jdks: Jdks,
    /// Empty unless the project names its own.
    command: Vec<String>,
    wrapper_works: Cell<bool>,
}

#[derive(Clone)]
pub(crate) struct Launch<'a> {
    /// The top of the checkout, above which no wrapper is looked for.
    pub top: &'a Path,
    /// The folder to build, from `top`.
    pub root: &'a str,
    pub arguments: Vec<String>,
    /// For every JVM that the build starts.
    pub java_option: Option<String>,
    pub needs: Needs,
    pub limit: Duration,
    /// Besides the checkout.
    pub writable: &'a Path,
    /// Besides the JDKs and the installed programs.
    pub readable: Vec<PathBuf>,
}

pub(crate) struct Ended {
    pub passed: bool,
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// With paths from the top of the checkout.
    pub log: String,
}

impl Launcher {
    pub(crate) fn new(tool: Tool, door: Door, command: Vec<String>) -> Self {
        Self { tool, door, jdks: Jdks::installed(), command, wrapper_works: Cell::new(true) }
    }

    pub(crate) fn run(&self, launch: &Launch<'_>) -> Result<Ended, ProcessError> {
        let jdk = self.jdks.best_for(launch.needs);
        if let Some((program, own)) = self.command.split_first() {
            let mut line = match program.contains('/').then(|| launch.top.join(program)) {
                Some(file) if file.is_file() && which::which(&file).is_err() => through_shell(file),
                Some(file) => vec![file.into()],
                None => vec![program.into()],
            };
            line.extend(own.iter().map(OsString::from));
            return self.start(launch, &line, jdk);
        }
        let program = self.tool.program();
        if let Some(wrapper) = self.wrapper(launch).filter(|_| self.wrapper_works.get()) {
            let own = wrapper.parent().filter(|_| self.tool == Tool::Gradle);
            let own = own.map_or(Needs::ANY, gradle::wrapper_needs);
            let fitting = self.jdks.fitting(launch.needs.and(own)).or(self.jdks.fitting(own));
            let mut ended = self.start(launch, &through_shell(wrapper), fitting.or(jdk))?;
            if !ended.passed && fitting.is_none() {
                ended.log = format!("{}{}\n{}", log::ADVICE, self.jdks.lack(own), ended.log);
            }
            if ended.passed || log::tool_started(&ended.log) || which::which(program).is_err() {
                return Ok(ended);
            }
            let cause = log::reason(&ended.log);
            warn(&format!(
                "The project's `{program}w` did not start, so `{program}` is used: {cause}"
            ));
            self.wrapper_works.set(false);
        }
        self.start(launch, &[program.into()], jdk)
    }

    /// Runs `line`, followed by the arguments of `launch`.
    pub(super) fn start(
        &self,
        launch: &Launch<'_>,
        line: &[OsString],
        jdk: Option<&Jdk>,
    ) -> Result<Ended, ProcessError> {
        let program = line.first().cloned().unwrap_or_default();
        let mut readable = launch.readable.clone();
        readable.extend(self.jdks.homes().map(Path::to_owned));
        let access = Access {
            trust: Trust::Project,
            working_folder: launch.top.join(launch.root),
            writable: vec![launch.top.to_owned(), launch.writable.to_owned()],
            readable,
        };
        let mut command = self.door.command(&program, &access)?;
        let flags: &[&str] = match self.tool {
            Tool::Maven => &["-B", "-Dstyle.color=never"],
            Tool::Gradle => &gradle::FLAGS,
            Tool::Plain => &[],
        };
        command.args(line.iter().skip(1)).args(flags).args(&launch.arguments);
        if let Some(jdk) = jdk {
            let mut path = jdk.home.join("bin").into_os_string();
            path.extend([":".into(), env::var_os("PATH").unwrap_or_default()]);
            command.env("JAVA_HOME", &jdk.home).env("PATH", path);
        }
        if let Some(option) = &launch.java_option {
            let own = command.get_envs().find(|(name, _)| *name == "JAVA_TOOL_OPTIONS");
            let own = own.and_then(|(_, value)| value).unwrap_or_default().to_string_lossy();
            let options = format!("{own} \"{option}\"");
            command.env("JAVA_TOOL_OPTIONS", options.trim());
        }
        let output = process::run(&mut command, launch.limit)?;
        let log = self.door.redact(format!("{}\n{}", output.stdout, output.stderr));
        let top = format!("{}/", launch.top.display());
        let (passed, code) = (output.status.success(), output.status.code());
        Ok(Ended { passed, code, log: log.replace(&top, "") })
    }

    fn wrapper(&self, launch: &Launch<'_>) -> Option<PathBuf> {
        let name = format!("{}w", self.tool.program());
        let folders = Path::new(launch.root).ancestors();
        folders.map(|folder| launch.top.join(folder).join(&name)).find(|file| file.is_file())
    }
}

/// A script that was committed from Windows isn't executable.
fn through_shell(script: PathBuf) -> Vec<OsString> {
    vec![if which::which("bash").is_ok() { "bash" } else { "sh" }.into(), script.into()]
}
