//! `[build]` and `[tests]`: how the project is built, and which of its tests are left out.

use std::num::NonZeroU32;
use std::path::{Component, Path};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Globs;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Build {
    /// `None` goes by the project's files.
    pub tool: Option<Tool>,
    /// A program and its arguments, in place of the tool's own launcher.
    pub command: Vec<String>,
    /// Added to every command.
    pub arguments: Vec<String>,
    /// The goals or tasks of the full build, which has the last word.
    pub validate: Option<Vec<String>>,
    pub timeout_minutes: NonZeroU32,
    /// Of a plain folder: what to compile. Empty means every Java file in it.
    pub sources: Globs,
    /// Of a plain folder: its class path. Empty means every jar in it.
    pub jars: Globs,
    /// Of a plain folder's sources.
    pub encoding: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tool {
    Maven,
    Gradle,
    /// Sources and jars, compiled with javac.
    Plain,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tests {
    /// `a.b.Class` or `a.b.Class#method`, with `*`.
    pub exclude: Vec<String>,
    /// JUnit tags or categories, or TestNG groups.
    pub exclude_tags: Vec<String>,
    /// Folders whose modules are compiled, but not tested.
    pub exclude_modules: Vec<String>,
}

impl Build {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_mins(self.timeout_minutes.get().into())
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.validate.as_ref().is_some_and(Vec::is_empty) {
            return Err("`build.validate` is empty. Name a Maven goal, such as \"verify\", or a \
                        Gradle task, such as \"build\"."
                .to_owned());
        }
        if self.command.first().is_some_and(|program| program.trim().is_empty()) {
            return Err("`build.command` must begin with a program, such as \"./mvnw\".".to_owned());
        }
        Ok(())
    }
}

impl Tool {
    pub(crate) fn program(self) -> &'static str {
        match self {
            Self::Maven => "mvn",
            Self::Gradle => "gradle",
            Self::Plain => "javac",
        }
    }
}

impl Tests {
    /// `exclude`, in which a class without a package stands for that name in any package.
    pub(crate) fn qualified_patterns(&self) -> Vec<String> {
        let is_bare = |pattern: &&String| !pattern.contains('.') && !pattern.starts_with('*');
        let anywhere = self.exclude.iter().filter(is_bare).map(|pattern| format!("*.{pattern}"));
        self.exclude.iter().cloned().chain(anywhere).collect()
    }

    /// `exclude_modules`, in which the top of the project is the empty string.
    pub(crate) fn module_folders(&self) -> impl Iterator<Item = &str> {
        let folders = self.exclude_modules.iter();
        let folders = folders.map(|it| it.trim_start_matches("./").trim_end_matches('/'));
        folders.map(|folder| if folder == "." { "" } else { folder })
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let is_name = |name: &str, more: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || more.contains(c))
        };
        let is_pattern = |pattern: &str| {
            let (class, method) = pattern.split_once('#').unwrap_or((pattern, "*"));
            is_name(class, "_$.*") && !class.ends_with(".java") && is_name(method, "_$*")
        };
        let is_folder = |folder: &str| {
            !folder.contains(|c: char| c.is_control() || "*:".contains(c))
                && Path::new(folder).components().all(|it| matches!(it, Component::Normal(_)))
        };
        if let Some(bad) = self.exclude.iter().find(|pattern| !is_pattern(pattern)) {
            return Err(format!(
                "`tests.exclude` can't use `{bad}`. Name a class or a method, such as \
                 \"shop.db.*\" or \"CartTest#pays*\"."
            ));
        }
        if let Some(bad) = self.exclude_tags.iter().find(|tag| !is_name(tag, "_$.-:")) {
            return Err(format!(
                "`tests.exclude_tags` can't use `{bad}`. Give each tag by itself, such as \"docker\"."
            ));
        }
        match self.module_folders().find(|folder| !is_folder(folder)) {
            Some(bad) => Err(format!(
                "`tests.exclude_modules` can't use `{bad}`. Give a module's folder, from the top \
                 of the repository."
            )),
            None => Ok(()),
        }
    }
}

impl Default for Build {
    fn default() -> Self {
        Self {
            tool: None,
            command: Vec::new(),
            arguments: Vec::new(),
            validate: None,
            timeout_minutes: const { NonZeroU32::new(30).unwrap() },
            sources: Globs::default(),
            jars: Globs::default(),
            encoding: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Tests;

    #[test]
    fn exclusions_that_no_build_tool_would_match_are_refused() {
        let check = |text| toml::from_str::<Tests>(text).unwrap().check();
        assert_eq!(check("exclude = ['a.*', 'B#c*']\nexclude_modules = ['./a/b/', '.']"), Ok(()));
        for bad in [
            "exclude = ['**/*IT.java']",
            "exclude = ['A#']",
            "exclude_tags = ['a,b']",
            "exclude_modules = ['../a']",
            "exclude_modules = [':app']",
        ] {
            assert!(check(bad).is_err_and(|problem| problem.contains("can't use")), "{bad}");
        }
    }
}
