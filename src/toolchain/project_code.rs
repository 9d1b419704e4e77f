//! The one door for processes that run the project's code. None of Burnish's secrets pass it.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::process::{self, Output, ProcessError};

/// What a build needs to find its tools, its locale and its way to the network.
const ORDINARY: &[&str] = &[
    "PATH",
    "HOME",
    "USER",
    "LOGNAME",
    "LANG",
    "LANGUAGE",
    "TZ",
    "TMPDIR",
    "CI",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "M2_HOME",
    "MAVEN_HOME",
    "MAVEN_OPTS",
    "MAVEN_ARGS",
    "MAVEN_USER_HOME",
    "MVNW_REPOURL",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "CURL_CA_BUNDLE",
    "DOCKER_HOST",
];
const ORDINARY_PREFIXES: [&str; 2] = ["LC_", "JAVA_HOME"];
/// Shorter values, such as `true`, would blank out ordinary words of a log.
const SHORTEST_SECRET: usize = 8;

#[derive(Debug, Clone, Default)]
pub(crate) struct Door {
    passed: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{0} can't be passed to the build, because it is Burnish's own.\n\
     Give the build a credential of its own, under another name."
)]
pub(crate) struct OwnVariable(String);

/// Whose code a process runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    /// The project's: it has the network, the dependency cache and what the operator passes in.
    Project,
    /// Generated: it may only read the dependency cache, and has a loopback of its own.
    Generated,
}

/// What one process may touch, besides the system's programs. Paths mean the same inside.
#[derive(Debug, Clone)]
pub(crate) struct Access {
    pub trust: Trust,
    pub working_folder: PathBuf,
    pub writable: Vec<PathBuf>,
    /// Such as a JDK, or a tool of Burnish's.
    pub readable: Vec<PathBuf>,
}

impl Door {
    /// A command to which the caller adds arguments and variables, and which it then starts
    /// with `process::run` or in a process group of its own.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>, access: &Access) -> Result<Command, ProcessError> {
        hide_own_environment();
        let mut command = Command::new(program);
        let allowed = env::vars_os().filter(|(name, _)| self.allows(&name.to_string_lossy()));
        command.current_dir(&access.working_folder).env_clear().envs(allowed);
        Ok(command)
    }

    /// `passed` names the variables that the operator lets the build see.
    pub(crate) fn new(passed: Vec<String>) -> Result<Self, OwnVariable> {
        match passed.iter().find(|name| *name == "GITHUB_TOKEN" || name.starts_with("BURNISH_")) {
            Some(name) => Err(OwnVariable(name.clone())),
            None => Ok(Self { passed }),
        }
    }

    /// Runs `program` in `folder`, as `prepare` sets it up. Passed values are blanked in its
    /// output, which may be quoted in a pull request.
    pub(crate) fn run(
        &self,
        program: impl AsRef<OsStr>,
        folder: &Path,
        limit: Duration,
        prepare: impl FnOnce(&mut Command),
    ) -> Result<Output, ProcessError> {
        hide_own_environment();
        let mut command = Command::new(program);
        let allowed = env::vars_os().filter(|(name, _)| self.allows(&name.to_string_lossy()));
        prepare(command.current_dir(folder).env_clear().envs(allowed));
        let Output { status, stdout, stderr } = process::run(&mut command, limit)?;
        Ok(Output { status, stdout: self.redact(stdout), stderr: self.redact(stderr) })
    }

    pub(crate) fn redact(&self, text: String) -> String {
        let values = self.passed.iter().filter_map(|name| env::var(name).ok());
        let secrets = values.filter(|value| value.len() >= SHORTEST_SECRET);
        secrets.fold(text, |text, secret| text.replace(&secret, "***"))
    }

    fn allows(&self, name: &str) -> bool {
        ORDINARY.iter().any(|ordinary| ordinary.eq_ignore_ascii_case(name))
            || ORDINARY_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || self.passed.iter().any(|passed| passed == name)
    }
}

/// Otherwise a build could read the token from `/proc/PID/environ`.
fn hide_own_environment() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{DumpableBehavior, set_dumpable_behavior};
        let _always_allowed = set_dumpable_behavior(DumpableBehavior::NotDumpable);
    }
}
