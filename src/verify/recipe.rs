//! One way to build the project.

use std::time::Duration;

use super::Builder;
use crate::config::{Build, Tool};
use crate::toolchain::build::TestResults;
use crate::toolchain::jacoco::{self, Agent};
use crate::toolchain::jdk::Needs;
use crate::toolchain::maven;

#[derive(Clone)]
pub(super) struct Recipe {
    tool: Tool,
    /// The program and the arguments that the project configured, if this build uses them.
    command: Vec<String>,
    arguments: Vec<String>,
    pub goals: Vec<String>,
    pub roots: Vec<Root>,
    pub agent: Option<Agent>,
    pub needs: Needs,
    pub limit: Duration,
    /// Whether the other modules are still built after one has failed.
    pub keeps_going: bool,
    /// The tests without which the build doesn't count as passed.
    pub must_pass: TestResults,
}

/// A folder in which the build tool is launched.
#[derive(Clone)]
pub(super) struct Root {
    pub folder: String,
    /// The ids of its modules that are left out.
    pub skipped: Vec<String>,
}

impl Recipe {
    /// Runs the tests of every module, whatever fails.
    pub(super) fn health(builder: &Builder, agent: Option<Agent>) -> Self {
        let (config, layout) = (&builder.config, &builder.layout);
        let root = |folder: &String| Root { folder: folder.clone(), skipped: Vec::new() };
        // A plain folder's own command is its full build, and gets the arguments.
        let is_kept_for_later = layout.tool == Tool::Plain && !config.build.command.is_empty();
        let now = |own: &Vec<String>| if is_kept_for_later { Vec::new() } else { own.clone() };
        Self {
            tool: layout.tool,
            command: now(&config.build.command),
            arguments: now(&config.build.arguments),
            goals: if layout.tool == Tool::Plain { Vec::new() } else { vec!["test".to_owned()] },
            roots: layout.roots.iter().map(root).collect(),
            agent,
            needs: config.java.map_or(Needs::ANY, Needs::to_compile),
            limit: config.build.timeout(),
            keeps_going: true,
            must_pass: TestResults::default(),
        }
    }

    /// The full build of the same modules. The tool's usual one must pass all of `tests`, while
    /// other goals are the repository's choice, and may run others.
    pub(super) fn full(&self, build: &Build, tests: &TestResults) -> Self {
        let usual = match self.tool {
            Tool::Maven => vec!["verify".to_owned()],
            Tool::Gradle => vec!["build".to_owned()],
            Tool::Plain => Vec::new(),
        };
        let goals = build.validate.clone().unwrap_or_else(|| usual.clone());
        let is_usual = goals == usual && build.command == self.command;
        Self {
            command: build.command.clone(),
            arguments: build.arguments.clone(),
            goals,
            must_pass: if is_usual { tests.clone() } else { TestResults::default() },
            agent: None,
            ..self.clone()
        }
    }

    /// Whether Burnish itself compiles and tests.
    pub(super) fn is_plain(&self) -> bool {
        self.tool == Tool::Plain && self.command.is_empty()
    }

    pub(super) fn arguments_for(&self, root: &Root) -> Vec<String> {
        let mut arguments = self.arguments.clone();
        match self.tool {
            Tool::Maven => {
                arguments.extend(self.agent.as_ref().map(|_| jacoco::SKIP_PROJECTS_AGENT.into()));
                arguments.extend(self.keeps_going.then(|| "--fail-at-end".to_owned()));
                arguments.extend(maven::skipping(&root.skipped));
            }
            Tool::Gradle => arguments.extend(self.keeps_going.then(|| "--continue".to_owned())),
            Tool::Plain => {}
        }
        [arguments, self.goals.clone()].concat()
    }

    /// As a person would type it, without what Burnish adds for its own ends.
    pub(super) fn command_line(&self) -> String {
        let program = match &self.command[..] {
            [] => vec![self.tool.program().to_owned()],
            own => own.to_vec(),
        };
        [program, self.arguments.clone(), self.goals.clone()].concat().join(" ")
    }
}
