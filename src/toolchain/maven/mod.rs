//! Runs Maven, by the project's wrapper if it has one.

pub(crate) mod log;
mod products;
mod surefire;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use products::{Module, Products};
pub(crate) use surefire::TestResults;

use super::process::{Output, ProcessError};
use super::project_code::Door;
use crate::telemetry::warn;

pub(crate) const POM: &str = "pom.xml";

pub(crate) struct Maven {
    door: Door,
    wrapper_works: Cell<bool>,
}

pub(crate) struct Launch<'a> {
    /// The top of the checkout, above which no wrapper is looked for.
    pub top: &'a Path,
    /// The folder of the pom to build, from `top`.
    pub root: &'a str,
    pub arguments: Vec<String>,
    /// For every JVM that the build starts.
    pub java_option: Option<&'a str>,
    pub limit: Duration,
}

pub(crate) struct Ended {
    pub passed: bool,
    /// With paths from the top of the checkout.
    pub log: String,
}

impl Maven {
    pub(crate) fn new(door: Door) -> Self {
        Self { door, wrapper_works: Cell::new(true) }
    }

    pub(crate) fn door(&self) -> &Door {
        &self.door
    }

    pub(crate) fn run(&self, launch: &Launch<'_>) -> Result<Ended, ProcessError> {
        if let Some(wrapper) = wrapper(launch).filter(|_| self.wrapper_works.get()) {
            let ended = self.start(launch, Some(&wrapper))?;
            if ended.passed || log::maven_started(&ended.log) || which::which("mvn").is_err() {
                return Ok(ended);
            }
            let cause = log::reason(&ended.log);
            warn(&format!("The project's `mvnw` did not start, so `mvn` is used: {cause}"));
            self.wrapper_works.set(false);
        }
        self.start(launch, None)
    }

    fn start(&self, launch: &Launch<'_>, wrapper: Option<&Path>) -> Result<Ended, ProcessError> {
        // Through a shell, since a wrapper committed from Windows isn't executable.
        let program = match wrapper {
            None => "mvn",
            Some(_) if which::which("bash").is_ok() => "bash",
            Some(_) => "sh",
        };
        let folder = launch.top.join(launch.root);
        let Output { status, stdout, stderr } =
            self.door.run(program, &folder, launch.limit, |command| {
                command.args(wrapper).args(["-B", "-Dstyle.color=never"]).args(&launch.arguments);
                if let Some(option) = launch.java_option {
                    let own = std::env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
                    command.env("JAVA_TOOL_OPTIONS", format!("{own} {option}").trim());
                }
            })?;
        let top = format!("{}/", launch.top.display());
        Ok(Ended { passed: status.success(), log: format!("{stdout}\n{stderr}").replace(&top, "") })
    }
}

fn wrapper(launch: &Launch<'_>) -> Option<PathBuf> {
    let folders = Path::new(launch.root).ancestors();
    folders.map(|folder| launch.top.join(folder).join("mvnw")).find(|file| file.is_file())
}

/// The folders of the topmost poms among `paths`. The top of the project is the empty string.
pub(crate) fn roots(paths: &[String]) -> Vec<String> {
    let folders: Vec<&Path> = paths.iter().filter_map(|path| pom_folder(path)).collect();
    let topmost = |folder: &&&Path| !folder.ancestors().skip(1).any(|up| folders.contains(&up));
    folders.iter().filter(topmost).map(|folder| folder.to_string_lossy().into_owned()).collect()
}

fn pom_folder(path: &str) -> Option<&Path> {
    let path = Path::new(path);
    path.parent().filter(|_| path.file_name().is_some_and(|name| name == POM))
}

#[cfg(test)]
mod tests {
    use super::roots;

    #[test]
    fn a_module_is_built_through_its_parent() {
        let paths = ["a/pom.xml", "a/b/pom.xml", "ab/pom.xml", "c/my-pom.xml"].map(String::from);
        assert_eq!(roots(&paths), ["a", "ab"]);
        assert_eq!(roots(&["pom.xml", "a/pom.xml"].map(String::from)), [""]);
    }
}
