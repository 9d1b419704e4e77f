//! The untouched checkout: built, tested, and compiled in the worker.

use tempfile::TempDir;

use super::compiler::Compiler;
use crate::config::{Config, Tool};
use crate::eval::jdk_module::JdkModule;
use crate::eval::no_room;
use crate::finding::{Patch, Snapshot};
use crate::jvm::JvmError;
use crate::store::folder::Folder;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::toolchain::build::Layout;
use crate::toolchain::build::model::Model;
use crate::toolchain::data_dir;
use crate::toolchain::jacoco::Jacoco;
use crate::toolchain::project_code::Door;
use crate::verify::{Builder, CheckError, Ground, Suite};

#[derive(Default)]
pub(super) struct Baseline {
    pub build: String,
    pub model: Option<Model>,
    /// `None` if only the build tool can compile the project.
    pub compiler: Option<Compiler>,
    pub remarks: Vec<String>,
    /// A JDK's module has none.
    suite: Option<Suite>,
    _copy: Option<TempDir>,
}

impl Baseline {
    pub(super) fn establish(
        folder: &Folder,
        ground: &dyn Ground,
        config: &Config,
        door: &Door,
    ) -> Result<Self, CheckError> {
        if Jacoco::find(&data_dir()).is_none() {
            Jacoco::install(&data_dir(), door, None)
                .map_err(|cause| CheckError::Broken(cause.to_string()))?;
        }
        let layout = Layout::of(&folder.paths().flatten().collect::<Vec<_>>(), config.build.tool);
        match JdkModule::find(folder, config.java).filter(|_| layout.tool == Tool::Plain) {
            Some(module) => Self::of_module(&module, ground, door),
            None => Self::of_project(layout, ground, config, door),
        }
    }

    fn of_module(module: &JdkModule, ground: &dyn Ground, door: &Door) -> Result<Self, CheckError> {
        let copy = tempfile::Builder::new().prefix("burnish-").tempdir().map_err(no_room)?;
        let top = copy.path().canonicalize().map_err(no_room)?;
        ground.lay_out(&Patch::new(), &top).map_err(CheckError::Broken)?;
        let model = module.model(&top, ground.sources());
        let build = format!("module {} of JDK {}", module.name, module.jdk.release);
        let compiler = Compiler::open(door, &model, ground.sources())?.map_err(|cause| {
            let cause = match cause {
                JvmError::Unfaithful(error) => error,
                other => other.to_string(),
            };
            CheckError::Broken(format!(
                "The sources don't compile as {build}: {cause}\n\
                 Install the JDK that they come from, and name its release with --java."
            ))
        })?;
        let (model, compiler) = (Some(model), Some(compiler));
        Ok(Self { build, model, compiler, _copy: Some(copy), ..Self::default() })
    }

    fn of_project(
        layout: Layout,
        ground: &dyn Ground,
        config: &Config,
        door: &Door,
    ) -> Result<Self, CheckError> {
        let build = match layout.tool {
            Tool::Maven => "Maven",
            Tool::Gradle => "Gradle",
            Tool::Plain => "javac",
        };
        let suite = Suite::establish(Builder::new(door.clone(), layout, config)?, ground, false)?;
        let compiler = match suite.model() {
            Ok(model) => {
                Compiler::open(door, model, ground.sources())?.map_err(|it| it.to_string())
            }
            Err(why) => Err(format!("The build did not describe the project: {why}")),
        };
        let mut remarks = suite.caveats();
        remarks.extend(compiler.as_ref().err().map(|why| {
            format!(
                "Only the build tool compiled it, so no edit is judged, and the API is compared \
                 as text. {why}"
            )
        }));
        Ok(Self {
            build: build.to_owned(),
            model: suite.model().ok().cloned(),
            compiler: compiler.ok(),
            remarks,
            suite: Some(suite),
            _copy: None,
        })
    }

    pub(super) fn tests(&self) -> usize {
        self.suite.as_ref().map_or(0, Suite::tests_passed)
    }

    /// Each test that fails on `tree`, or else why the project's own build does.
    pub(super) fn complaints(
        &self,
        ground: &dyn Ground,
        tree: &Snapshot,
    ) -> Result<Vec<String>, CheckError> {
        let Some(suite) = &self.suite else { return Ok(Vec::new()) };
        let step = Step::start("eval", "Running the project's tests on the result");
        let complaints = suite.complaints(ground, tree)?;
        step.finish(&match complaints.len() {
            0 => format!("{} passed again", count(self.tests(), "test")),
            failures => count(failures, "failure"),
        });
        Ok(complaints)
    }
}
