//! google-java-format in a warm JVM, which sees nothing of the project but the text it is sent.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::JvmError;
use super::child::{Jvm, Launch, Launcher, Silence};
use crate::telemetry::text::duration;
use crate::toolchain::jdk::Jdk;
use crate::toolchain::project_code::{Access, Door, Trust};

const LIMIT_PER_FILE: Duration = Duration::from_mins(2);
/// The parts of javac with which it parses.
const OPENED: [&str; 7] = ["api", "code", "file", "main", "parser", "tree", "util"];

pub(crate) struct GoogleFormatter {
    // In this order, the JVM ends before its folder goes.
    jvm: Option<Jvm>,
    launcher: Launcher,
    jdk: Jdk,
    jar: PathBuf,
    is_aosp: bool,
    folder: TempDir,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Formatted(String),
    Refused(String),
}

impl GoogleFormatter {
    /// JaCoCo must be installed, since the worker's classes are compiled as one.
    pub(crate) fn new(
        data_dir: &Path,
        door: &Door,
        jdk: Jdk,
        jar: PathBuf,
        is_aosp: bool,
    ) -> Result<Self, JvmError> {
        let launcher = Launcher::new(data_dir, door, Trust::Generated)?;
        let folder = tempfile::Builder::new().prefix("burnish-").tempdir()?;
        Ok(Self { jvm: None, launcher, jdk, jar, is_aosp, folder })
    }

    /// The formatted text, or why this text can't be formatted.
    pub(crate) fn format(&mut self, text: &str) -> Result<Result<String, String>, JvmError> {
        let mut jvm = self.jvm.take().map_or_else(|| self.start(), Ok)?;
        jvm.send(&json!({ "text": text }));
        let reply = match jvm.receive(Instant::now(), LIMIT_PER_FILE)? {
            Ok(reply) => reply,
            Err(Silence::TimedOut) => {
                return Ok(Err(format!("it had not finished after {}", duration(LIMIT_PER_FILE))));
            }
            Err(Silence::Ended(how)) => {
                return Ok(Err(self.launcher.line(&format!("its JVM ended ({how})"), 200)));
            }
        };
        self.jvm = Some(jvm);
        Ok(match reply {
            Reply::Formatted(text) => Ok(text),
            Reply::Refused(why) => Err(self.launcher.line(why.lines().next().unwrap_or(""), 200)),
        })
    }

    fn start(&self) -> Result<Jvm, JvmError> {
        let mut arguments = vec![
            format!("-Dburnish.formatter={}", self.jar.display()),
            format!("-Dburnish.style={}", if self.is_aosp { "AOSP" } else { "GOOGLE" }),
            // A long chain of calls or of `+` nests as deep as it is long.
            "-Xss64m".to_owned(),
        ];
        if self.jdk.release > 8 {
            arguments.extend(OPENED.map(|package| {
                format!("--add-exports=jdk.compiler/com.sun.tools.javac.{package}=ALL-UNNAMED")
            }));
        }
        self.launcher.start(Launch {
            jdk: self.jdk.home.clone(),
            server: "burnish.format.FormatServer",
            arguments,
            class_path: Vec::new(),
            environment: BTreeMap::new(),
            access: Access {
                trust: Trust::Generated,
                working_folder: self.folder.path().to_owned(),
                writable: vec![self.folder.path().to_owned()],
                readable: vec![self.jar.clone()],
            },
        })
    }
}
