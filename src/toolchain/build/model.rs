//! What the build tool says about a project: enough to compile it and run its tests without it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

/// Of one build, whose checkout and output stay in place. Every `PathBuf` is absolute.
#[derive(Debug, Clone, Default)]
pub(crate) struct Model {
    /// The top of the built checkout.
    pub top: PathBuf,
    /// The green modules, each after those that it depends on.
    pub modules: Vec<Module>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Module {
    /// Its folder from the top, with forward slashes. Empty for the top itself.
    pub folder: String,
    /// In the order of compilation: production code, then tests and whatever else there is.
    /// A module that could have tests and has none has a test compilation without sources, whose
    /// folders may not exist.
    pub compilations: Vec<Compilation>,
    /// One for each way in which the build runs tests. Empty if it skips them.
    /// A test compilation without sources comes with one in which nothing has passed.
    pub test_runs: Vec<TestRun>,
    /// `None` in a plain folder.
    pub declared: Option<Declared>,
}

/// What the build files come to, with their parents and plugins, where tests are concerned.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Declared {
    /// The module's pom or Gradle script. A script may not exist.
    pub file: PathBuf,
    /// The versions that test libraries get where none is stated, by `group:artifact`.
    pub managed: BTreeMap<String, String>,
    /// Surefire's, or Gradle's.
    pub runner_version: String,
    /// Whether a pom chooses Surefire's version, and not Maven.
    pub is_runner_pinned: bool,
    /// Under Gradle, the options of the task `test`: `JUnit`, `JUnitPlatform` or `TestNG`.
    pub framework: String,
}

impl Declared {
    pub(crate) fn is_of_gradle(&self) -> bool {
        !self.framework.is_empty()
    }
}

/// One run of javac.
#[derive(Debug, Clone, Default)]
pub(crate) struct Compilation {
    pub is_test: bool,
    /// The home of the JDK that compiled it.
    pub jdk: PathBuf,
    pub source_roots: Vec<PathBuf>,
    /// The files that javac was given, those that a plugin generated among them, but none that
    /// an annotation processor wrote.
    pub sources: Vec<PathBuf>,
    /// Where the build put the classes.
    pub output: PathBuf,
    /// Where it put the resources, if not beside the classes.
    pub resources: Vec<PathBuf>,
    /// The jars that the build made of `output`, which other modules' paths may name instead.
    pub jars: Vec<PathBuf>,
    pub class_path: Vec<PathBuf>,
    pub module_path: Vec<PathBuf>,
    /// Empty means that javac looks on the class path.
    pub processor_path: Vec<PathBuf>,
    /// All of javac's other options, such as the Java level, the encoding, `-parameters` and
    /// `--patch-module`. Not `-d`, `-s`, `-h` or the source path.
    pub options: Vec<String>,
    /// What a forked javac got with `-J`.
    pub jvm_arguments: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct TestRun {
    /// The home of the JDK that ran the tests.
    pub jdk: PathBuf,
    pub working_folder: PathBuf,
    /// With the module path's entries, if there were any. Without the build tool's own jars.
    pub class_path: Vec<PathBuf>,
    /// Without any coverage agent, class path or module option.
    pub jvm_arguments: Vec<String>,
    pub properties: BTreeMap<String, String>,
    /// What the build adds to the environment.
    pub environment: BTreeMap<String, String>,
    /// The top-level test classes that ran, with how many of their tests passed, those of nested
    /// classes included. Whatever else stands in for the build must get the same numbers.
    pub passed: BTreeMap<String, usize>,
    /// JUnit tags or categories, or TestNG groups. Empty means all.
    pub included_tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    /// `a.b.Class#method` patterns with `*`, for single tests that the build left out.
    pub excluded_tests: Vec<String>,
}
