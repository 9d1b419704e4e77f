//! What Burnish's Maven extension or Gradle init script saw of one launch.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::TestResults;
use super::model::{Declared, TestRun};
use crate::toolchain::project_code::Door;

const LONGEST: u64 = 256 << 20;

#[derive(Debug, Default)]
pub(crate) struct Record {
    pub modules: Vec<RecordedModule>,
    /// Why it doesn't tell the whole build.
    pub problem: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct RecordedModule {
    /// As its build tool calls it.
    pub id: String,
    /// From the top of the checkout.
    pub folder: String,
    /// The ids of the modules that it depends on.
    pub needs: Vec<String>,
    pub ending: Ending,
    /// Of tests that Burnish ran itself.
    pub own_run: Option<(TestResults, TestRun)>,
    pub(super) compilations: Vec<RecordedCompilation>,
    pub(super) tests: Vec<RecordedTests>,
    /// How tests would be compiled and run, if there were any.
    pub(super) awaited: Option<RecordedCompilation>,
    pub(super) idle: Option<RecordedTests>,
    pub(super) declared: Option<Declared>,
    /// A folder of classes, and a jar of it.
    pub(super) jars: Vec<(PathBuf, PathBuf)>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Unfinished,
    Passed,
    /// With what the tool said.
    Failed(String),
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct RecordedCompilation {
    pub is_test: bool,
    pub jdk: PathBuf,
    pub source_roots: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    /// Javac's command line.
    pub arguments: Vec<String>,
    /// Whether that leaves out what the production code's says too.
    pub extends_production: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct RecordedTests {
    pub jdk: PathBuf,
    pub working_folder: PathBuf,
    pub class_path: Vec<PathBuf>,
    pub jvm_arguments: Vec<String>,
    pub properties: BTreeMap<String, String>,
    pub environment: BTreeMap<String, String>,
    pub reports: Vec<PathBuf>,
    pub included_tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    pub excluded_tests: Vec<String>,
}

#[derive(Deserialize)]
struct Line {
    #[serde(default)]
    module: String,
    #[serde(flatten)]
    entry: Entry,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Entry {
    Module { folder: PathBuf, needs: Vec<String> },
    Passed,
    Failed { text: String },
    Compilation(RecordedCompilation),
    Tests(RecordedTests),
    Awaited(RecordedCompilation),
    Idle(RecordedTests),
    Declared(Declared),
    Jar { output: PathBuf, jar: PathBuf },
    Problem { text: String },
}

impl Record {
    /// Of the build of the checkout `top`. The project's code could have written anything there.
    pub(crate) fn read(exchange: &Path, top: &Path) -> Self {
        let file = exchange.join("record");
        let sound = file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() < LONGEST);
        let text = sound.then(|| fs::read_to_string(file).ok()).flatten().unwrap_or_default();
        let mut record = Self::default();
        for line in text.lines() {
            let line = serde_json::from_str(line);
            let line = line.map_err(|cause| format!("the build's record can't be read: {cause}"));
            if let Err(problem) = line.and_then(|line| record.add(line, top)) {
                record.problem.get_or_insert(problem);
            }
        }
        if record.modules.is_empty() {
            record.problem.get_or_insert("the build tool did not describe the project".into());
        }
        record
    }

    /// Makes what the tool said fit for a pull request.
    pub(crate) fn redact(&mut self, door: &Door, top: &Path) {
        let failures = self.modules.iter_mut().filter_map(|module| match &mut module.ending {
            Ending::Failed(said) => Some(said),
            _ => None,
        });
        for said in failures.chain(&mut self.problem) {
            *said = door.redact(said.replace(&format!("{}/", top.display()), ""));
        }
    }

    fn add(&mut self, Line { module: id, entry }: Line, top: &Path) -> Result<(), String> {
        match (entry, self.modules.iter_mut().find(|module| module.id == id)) {
            (Entry::Problem { text }, _) => return Err(text),
            (Entry::Module { folder, needs }, None) => {
                let folder = folder.canonicalize().unwrap_or(folder);
                let outside = |_| format!("the module `{id}` is outside the repository");
                let folder = folder.strip_prefix(top).map_err(outside)?.to_string_lossy().into();
                self.modules.push(RecordedModule { id, folder, needs, ..Default::default() });
            }
            (Entry::Module { .. }, Some(_)) | (_, None) => {}
            (Entry::Passed, Some(module)) => module.ending = Ending::Passed,
            (Entry::Failed { text }, Some(module)) => module.ending = Ending::Failed(text),
            // A plugin may run the lifecycle a second time.
            (Entry::Compilation(it), Some(module)) if module.compilations.contains(&it) => {}
            (Entry::Compilation(it), Some(module)) => module.compilations.push(it),
            (Entry::Tests(it), Some(module)) => module.tests.push(it),
            (Entry::Awaited(it), Some(module)) => _ = module.awaited.get_or_insert(it),
            (Entry::Idle(it), Some(module)) => _ = module.idle.get_or_insert(it),
            (Entry::Declared(it), Some(module)) => _ = module.declared.get_or_insert(it),
            (Entry::Jar { output, jar }, Some(module)) => module.jars.push((output, jar)),
        }
        Ok(())
    }
}
