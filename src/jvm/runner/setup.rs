//! Sets up a JVM and a class loader as the build would for its tests.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::jvm::child::{Launch, Launcher};
use crate::jvm::facts::TestUnit;
use crate::jvm::layout::{Layout, Slot};
use crate::jvm::{JvmError, Stand};
use crate::toolchain::build::model::TestRun;
use crate::toolchain::project_code::{Access, Trust};

pub(super) struct Setup<'a> {
    layout: &'a Layout,
    pub run: &'a TestRun,
    isolated: bool,
    /// The compilations on the class path, in its order.
    pub slots: Vec<&'a Slot>,
    /// The build's, with our classes in place of its own.
    class_path: Vec<PathBuf>,
}

impl<'a> Setup<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        unit: &TestUnit,
        isolated: bool,
    ) -> Result<Self, JvmError> {
        let run = layout.model.modules.get(unit.module).and_then(|it| it.test_runs.get(unit.run));
        let run = run.ok_or_else(|| JvmError::Failed("the build has no such test run".into()))?;
        let entries = run.class_path.iter();
        let slots = entries.clone().filter_map(|entry| layout.slot_of(entry)).collect();
        let mapped =
            entries.flat_map(|it| layout.for_tests(it).unwrap_or_else(|| vec![it.clone()]));
        let class_path = mapped.collect();
        Ok(Self { layout, run, isolated, slots, class_path })
    }

    /// For its first test run.
    pub(super) fn of_module(layout: &'a Layout, module: usize) -> Result<Self, JvmError> {
        let any = TestUnit { module, run: 0, classes: Vec::new(), needs_spring: false };
        Self::new(layout, &any, false)
    }

    pub(super) fn launch(&self, launcher: &Launcher) -> Result<Launch, JvmError> {
        let (layout, run) = (self.layout, self.run);
        let scratch = layout.shared.join("scratch");
        fs::create_dir_all(&scratch)?;
        // A build may hand a secret on to its tests, which generated ones mustn't get.
        let may_know = |value: &String| {
            launcher.trust == Trust::Project || launcher.door.redact(value.clone()) == *value
        };
        let mut arguments = run.jvm_arguments.clone();
        arguments.extend(run.properties.iter().map(|(name, value)| format!("-D{name}={value}")));
        arguments.retain(may_know);
        arguments.push(format!("-Dburnish.scratch={}", scratch.display()));
        let mut environment = run.environment.clone();
        environment.retain(|_, value| may_know(value));

        // The system's loader keeps the libraries warm. It sees the project's resources only.
        let lasting = |entry: &PathBuf| match self.slots.iter().find(|it| it.tested == *entry) {
            Some(slot) => slot.resources.clone(),
            None => entry.clone(),
        };
        let outside = self.class_path.iter().filter(|entry| {
            !entry.starts_with(&layout.model.top) && !entry.starts_with(&layout.shared)
        });
        Ok(Launch {
            jdk: run.jdk.clone(),
            server: "burnish.test.TestServer",
            arguments,
            class_path: self.class_path.iter().map(lasting).collect(),
            environment,
            access: Access {
                trust: launcher.trust,
                working_folder: run.working_folder.clone(),
                writable: vec![layout.model.top.clone(), layout.shared.clone()],
                readable: outside.chain([&layout.pristine]).cloned().collect(),
            },
        })
    }

    pub(super) fn stand(&self, launcher: &Launcher, module: usize) -> Result<Stand, JvmError> {
        let Launch { jdk, arguments, class_path, environment, access, .. } =
            self.launch(launcher)?;
        let mut slots = self.slots.clone();
        slots.sort_by_key(|slot| slot.module != module);
        let folders = |is_test| {
            let chosen = slots.iter().filter(|slot| slot.compilation.is_test == is_test);
            chosen.map(|slot| slot.tested.clone()).collect()
        };
        Ok(Stand {
            jdk,
            jvm_arguments: arguments,
            environment,
            class_path: self.class_path.clone(),
            libraries: class_path,
            production: folders(false),
            tests: folders(true),
            access,
        })
    }

    pub(super) fn request(&self, classes: &[String], stop_at_first_failure: bool) -> Value {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let fresh = self.class_path.iter().filter(|entry| self.isolated || entry.is_dir());
        json!({
            "classes": classes,
            "stop_at_first_failure": stop_at_first_failure,
            "isolated": self.isolated,
            "class_path": self.class_path.iter().map(text).collect::<Vec<_>>(),
            "fresh_path": fresh.map(text).collect::<Vec<_>>(),
            "project_folders": self.slots.iter().map(|it| text(&it.tested)).collect::<Vec<_>>(),
            "copies": [text(&self.layout.pristine)],
            "included_tags": self.run.included_tags,
            "excluded_tags": self.run.excluded_tags,
            "excluded_tests": self.run.excluded_tests,
        })
    }
}
