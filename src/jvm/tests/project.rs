//! Builds small projects with the `javac` command, and describes them as a build tool would.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use crate::finding::Patch;
use crate::jvm::facts::{TestUnit, UnitRun};
use crate::jvm::layout::files_in;
use crate::jvm::{JvmError, Workbench};
use crate::toolchain::build::model::{Compilation, Model, Module, TestRun};
use crate::toolchain::jacoco::Jacoco;
use crate::toolchain::project_code::{Door, Trust};

pub(crate) struct Project {
    pub model: Model,
    jdk: PathBuf,
    jars: Vec<PathBuf>,
    _folder: TempDir,
}

impl Project {
    pub(crate) fn new(jdk: &Path, libraries: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        for (path, text) in files {
            fs::create_dir_all(top.join(path).parent().unwrap()).unwrap();
            fs::write(top.join(path), text).unwrap();
        }
        let model = Model { top, ..Model::default() };
        Self { model, jdk: jdk.to_owned(), jars: jars(libraries), _folder: folder }
    }

    /// Builds `folder/main` and `folder/test`, against all modules so far.
    pub(crate) fn module(mut self, folder: &str, adjust: impl Fn(&mut Compilation)) -> Self {
        let root = self.model.top.join(folder);
        let earlier = self.model.modules.iter().map(|it| it.compilations[0].output.clone());
        let mut class_path: Vec<PathBuf> = earlier.chain(self.jars.clone()).collect();
        let mut module = Module { folder: folder.into(), ..Module::default() };
        for side in ["main", "test"].into_iter().filter(|side| root.join(side).is_dir()) {
            let is_java = |file: &PathBuf| file.extension().is_some_and(|it| it == "java");
            let mut compilation = Compilation {
                is_test: side == "test",
                jdk: self.jdk.clone(),
                source_roots: vec![root.join(side)],
                sources: files_in(&root.join(side)).filter(is_java).collect(),
                output: root.join("target").join(side),
                class_path: class_path.clone(),
                options: ["-g", "-encoding", "UTF-8"].map(String::from).into(),
                ..Compilation::default()
            };
            adjust(&mut compilation);
            javac(&compilation);
            class_path.insert(0, compilation.output.clone());
            module.compilations.push(compilation);
        }
        let jdk = self.jdk.clone();
        let jvm_arguments = vec!["-ea".into()];
        module.test_runs.push(TestRun {
            jdk,
            working_folder: root,
            class_path,
            jvm_arguments,
            ..TestRun::default()
        });
        self.model.modules.push(module);
        self
    }

    pub(crate) fn open(&self) -> Result<Workbench, JvmError> {
        self.open_as(Trust::Project)
    }

    pub(crate) fn open_as(&self, trust: Trust) -> Result<Workbench, JvmError> {
        let door = Door::for_tests();
        ensure_jacoco(&door);
        Workbench::open_with(&data_dir(), &door, &self.model, trust)
    }

    /// Replaces text in files, each given by its path, the old text and the new.
    pub(super) fn patch(&self, edits: &[(&str, &str, &str)]) -> Patch {
        let mut patch = Patch::new();
        for (path, old, new) in edits {
            let text = match patch.get(*path) {
                Some(bytes) => String::from_utf8(bytes.to_vec()).unwrap(),
                None => fs::read_to_string(self.model.top.join(path)).unwrap_or_default(),
            };
            assert!(text.contains(old), "{path} has no {old}");
            patch.insert(path.to_string(), text.replacen(old, new, 1).as_bytes().into());
        }
        patch
    }
}

pub(crate) fn ensure_jacoco(door: &Door) {
    if Jacoco::find(&data_dir()).is_none() {
        Jacoco::install(&data_dir(), door, None).unwrap();
    }
}

pub(super) fn unit(bench: &Workbench, class: &str) -> TestUnit {
    let found = bench.units().into_iter().find(|unit| unit.classes.iter().any(|it| it == class));
    found.unwrap_or_else(|| panic!("{class} isn't among {:?}", bench.units()))
}

pub(super) fn run(bench: &mut Workbench, class: &str) -> UnitRun {
    bench.run(&unit(bench, class), Duration::from_mins(5), false).unwrap()
}

/// The one on the `PATH`.
pub(crate) fn default_jdk() -> PathBuf {
    let javac = which::which("javac").unwrap().canonicalize().unwrap();
    javac.ancestors().nth(2).unwrap().to_owned()
}

pub(super) fn data_dir() -> PathBuf {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/data");
    env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from)
}

pub(crate) fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&said));
}

fn javac(it: &Compilation) {
    fs::create_dir_all(&it.output).unwrap();
    let mut javac = Command::new(it.jdk.join("bin/javac"));
    javac.arg("-J-XX:TieredStopAtLevel=1").args(&it.options).arg("-d").arg(&it.output);
    for (option, path) in [
        ("-classpath", &it.class_path),
        ("--module-path", &it.module_path),
        ("-processorpath", &it.processor_path),
    ] {
        if !path.is_empty() {
            javac.arg(option).arg(env::join_paths(path).unwrap());
        }
    }
    succeed(javac.args(&it.sources));
}

/// The jars of `group:artifact:version` and of what those need, fetched once.
pub(crate) fn jars(libraries: &[&str]) -> Vec<PathBuf> {
    let shelf = data_dir().join("test-jars");
    let folder = shelf.join(libraries.join("+").replace(':', "_"));
    if libraries.is_empty() {
        return Vec::new();
    }
    if !folder.is_dir() {
        fs::create_dir_all(&shelf).unwrap();
        let staging = tempfile::tempdir_in(&shelf).unwrap();
        let dependencies = libraries.iter().map(|library| {
            let [group, artifact, version] = library.split(':').collect::<Vec<_>>()[..] else {
                panic!("{library} isn't group:artifact:version")
            };
            format!(
                "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
                 <version>{version}</version></dependency>"
            )
        });
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a\
             </artifactId><version>1</version><dependencies>{}</dependencies></project>",
            dependencies.collect::<String>()
        );
        fs::write(staging.path().join("pom.xml"), pom).unwrap();
        let goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";
        succeed(Command::new("mvn").current_dir(&staging).args(["-q", "-B", goal]));
        let _another_test_was_first = fs::rename(staging.path().join("target/dependency"), &folder);
    }
    let mut jars: Vec<PathBuf> = files_in(&folder).collect();
    jars.sort();
    jars
}
