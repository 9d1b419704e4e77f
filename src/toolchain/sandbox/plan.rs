//! All that the guard needs to confine one launch. It travels as an argument, so holds no secret.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use serde::{Deserialize, Serialize};

use super::guard::Stage;
use super::view::View;
use super::{Limits, Mechanism, bubblewrap};

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::toolchain) struct Plan {
    pub(super) mechanism: Mechanism,
    pub(super) view: View,
    pub(super) network: bool,
    pub(super) working_folder: PathBuf,
    pub(super) temporary: PathBuf,
    pub(super) home: Option<PathBuf>,
    pub(super) java_options: String,
    pub limits: Limits,
}

impl Plan {
    /// Starts `program` under the guard, with the arguments that the caller adds.
    pub(in crate::toolchain) fn command(&self, program: &OsStr) -> io::Result<Command> {
        // A unit test's executable has no guard in it.
        let mut command = if cfg!(test) {
            self.confined(program)?
        } else {
            Stage::Front.command(self, program)?
        };
        command.current_dir(&self.working_folder);
        Ok(command)
    }

    /// The plan and the program of a command that `command` made.
    pub(in crate::toolchain) fn of(command: &Command) -> Option<(Self, &OsStr)> {
        let arguments: Vec<&OsStr> = command.get_args().take(4).collect();
        let [stage, _parent, plan, program] = arguments[..] else { return None };
        Stage::named(stage)?;
        Some((serde_json::from_slice(plan.as_encoded_bytes()).ok()?, program))
    }

    pub(super) fn confined(&self, program: &OsStr) -> io::Result<Command> {
        match &self.mechanism {
            Mechanism::Bubblewrap(bwrap) => Ok(bubblewrap::command(bwrap, self, program)),
            Mechanism::Landlock => Stage::Landlock.command(self, program),
            Mechanism::None => Ok(Command::new(program)),
        }
    }

    /// What leads tools to the private folders. The guard sets them, after the caller's own.
    pub(in crate::toolchain) fn variables(&self) -> Vec<(&'static str, OsString)> {
        let mut java_options = env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default();
        java_options.push(format!(" {}", self.java_options));
        let temporary = match self.mechanism {
            Mechanism::Bubblewrap(_) => Path::new("/tmp"),
            _ => &self.temporary,
        };
        let mut variables = vec![("JAVA_TOOL_OPTIONS", java_options), ("TMPDIR", temporary.into())];
        if let Some(home) = &self.home {
            variables.extend([
                ("HOME", home.into()),
                ("MAVEN_USER_HOME", home.join(".m2").into()),
                ("GRADLE_USER_HOME", home.join(".gradle").into()),
            ]);
        }
        variables
    }
}
