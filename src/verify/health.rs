//! `health` and `audit`: one build of the untouched project, which every patch is held against.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::builder::{Builder, Built, Failure, Ground, Recipe};
use super::{CheckError, Trial};
use crate::config::Build;
use crate::telemetry::text::count;
use crate::telemetry::{Step, interrupt, note, warn};
use crate::toolchain::jacoco::{self, Jacoco, Measured};
use crate::toolchain::maven::{TestResults, log};
use crate::toolchain::process::ProcessError;

const NAMED_FAILURES: usize = 20;
const EXECUTION_DATA: &str = "jacoco.exec";

/// A project whose tests pass, and the way in which they were run.
pub(crate) struct Suite {
    pub(super) builder: Builder,
    pub(super) quick: Recipe,
    pub(super) full: Recipe,
    pub(super) tests: TestResults,
    jacoco: Option<Jacoco>,
    compiled: BTreeSet<String>,
    coverage: Measured,
}

impl Suite {
    /// Runs the project's tests, with their coverage if `audit` is set. Fails if they are red.
    pub(crate) fn establish(
        builder: Builder,
        ground: &dyn Ground,
        build: &Build,
        audit: bool,
    ) -> Result<Self, CheckError> {
        let jacoco = if audit { ensure_jacoco(&builder, ground)? } else { None };
        let agent = jacoco
            .as_ref()
            .map(|jacoco| jacoco.agent_option(&builder.spare(EXECUTION_DATA), ground.sources()));

        let step = Step::start("health", "Running the project's tests");
        let (mut quick, built, took) = first_green(&builder, ground, build, agent)?;
        step.finish(&match built.tests.passed() {
            0 => "The project builds, and has no test that runs".to_owned(),
            passed => format!("{} passed", count(passed, "test")),
        });
        // A patch that makes a test hang shouldn't cost the whole of a generous limit.
        quick.limit = quick.limit.min(took * 5 + Duration::from_mins(5));
        let full = recipe(build, &build.validate, None);
        let (tests, compiled) = (built.tests.clone(), built.compiled());
        let coverage = Err(String::new());
        let mut suite = Self { builder, quick, full, tests, jacoco, compiled, coverage };

        suite.coverage = suite.measure(&built)?;
        match &suite.coverage {
            _ if !audit => {}
            Ok(coverage) => {
                let (covered, lines) = (coverage.lines_covered(), coverage.lines());
                let classes = count(coverage.classes.len(), "class");
                note("audit", &format!("Tests run {covered} of {lines} lines in {classes}"));
            }
            Err(why) => note("audit", &format!("Coverage is unknown: {why}")),
        }
        Ok(suite)
    }

    /// Tries patches on `ground`. With `measures`, passing trees get their coverage measured.
    pub(crate) fn trial<'a>(&'a self, ground: &'a dyn Ground, measures: bool) -> Trial<'a> {
        Trial::new(self, ground, measures)
    }

    /// Whether the build compiles `path`. If not, a green build says nothing of a change to it.
    pub(crate) fn compiles(&self, path: &str) -> bool {
        self.compiled.contains(path)
    }

    pub(crate) fn coverage(&self) -> &Measured {
        &self.coverage
    }

    pub(crate) fn launches(&self) -> usize {
        self.builder.launches()
    }

    /// Of the build that has just ended.
    pub(super) fn measure(&self, built: &Built) -> Result<Measured, CheckError> {
        let Some(jacoco) = &self.jacoco else {
            return Ok(Err("JaCoCo is not installed. Run `burnish setup`".to_owned()));
        };
        let data = match self.quick.java_option {
            Some(_) => vec![self.builder.spare(EXECUTION_DATA)],
            None => built.modules.iter().flat_map(|it| it.execution_data.clone()).collect(),
        };
        match jacoco.measure(&data, &built.modules, &self.builder.spare("jacoco.xml")) {
            Err(interrupted @ ProcessError::Interrupted(_)) => Err(interrupted.into()),
            measured => Ok(measured.unwrap_or_else(|cause| Err(cause.to_string()))),
        }
    }
}

fn recipe(build: &Build, goals: &[impl ToString], agent: Option<String>) -> Recipe {
    let mut arguments = build.arguments.clone();
    arguments.extend(agent.as_ref().map(|_| jacoco::SKIP_PROJECTS_AGENT.to_owned()));
    arguments.extend(goals.iter().map(ToString::to_string));
    Recipe { arguments, java_option: agent, limit: build.timeout() }
}

/// A project is red only if it also fails the way its owners build it.
fn first_green(
    builder: &Builder,
    ground: &dyn Ground,
    build: &Build,
    mut agent: Option<String>,
) -> Result<(Recipe, Built, Duration), CheckError> {
    let mut goal = "test";
    loop {
        let (recipe, started) = (recipe(build, &[goal], agent.clone()), Instant::now());
        let built = builder.build(ground, ground.sources(), &recipe)?;
        match &built.failure {
            None => return Ok((recipe, built, started.elapsed())),
            // One module may need another's jar or war.
            Some(Failure::Build(log)) if log::missed_a_dependency(log) && goal == "test" => {
                goal = "package";
            }
            Some(Failure::Build(log))
                if log::missed_a_dependency(log) || log::failed_to_compile(log) =>
            {
                return Err(red(&built));
            }
            Some(Failure::Build(_) | Failure::Tests) if agent.take().is_some() => {
                note("health", "That failed. Trying again without measuring coverage");
            }
            Some(_) => return Err(red(&built)),
        }
    }
}

fn red(built: &Built) -> CheckError {
    let detail = match &built.failure {
        Some(Failure::Build(log)) => format!("{}\n{}", log::excerpt(log), log::remedy(log)),
        Some(Failure::NoResult(why)) => format!(
            "  There is no result: {why}.\nIf it needs longer, raise `build.timeout_minutes` in \
             burnish.toml."
        ),
        _ => {
            let failed = &built.tests.failed;
            let mut lines = vec![format!("{} failed:", count(failed.len(), "test"))];
            lines.extend(failed.iter().take(NAMED_FAILURES).map(|test| format!("  {test}")));
            if failed.len() > NAMED_FAILURES {
                lines.push(format!("  and {} more", failed.len() - NAMED_FAILURES));
            }
            format!("{}\n{}", lines.join("\n"), log::remedy(""))
        }
    };
    CheckError::Broken(format!("The project's own build is red, so nothing was changed.\n{detail}"))
}

fn ensure_jacoco(builder: &Builder, ground: &dyn Ground) -> Result<Option<Jacoco>, CheckError> {
    let data_dir = crate::toolchain::data_dir();
    if let Some(jacoco) = Jacoco::find(&data_dir) {
        return Ok(Some(jacoco));
    }
    let step = Step::start("setup", &format!("Fetching JaCoCo {}", jacoco::VERSION));
    let installed = builder.in_checkout(ground, |maven, top, root| {
        Jacoco::install(&data_dir, maven, which::which("mvn").is_err().then_some((top, root)))
    })?;
    interrupt::check().map_err(ProcessError::from)?;
    match &installed {
        Ok(_) => step.finish("JaCoCo is installed"),
        Err(cause) => warn(&cause.to_string()),
    }
    Ok(installed.ok())
}
