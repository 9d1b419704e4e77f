//! The same sources under each real build tool must give the same model.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Builder, Ground, NOT_COMPILED, Suite};
use crate::config::{Config, Overrides};
use crate::finding::{Patch, Snapshot};
use crate::toolchain::build::Layout;
use crate::toolchain::build::model::Module;
use crate::toolchain::project_code::Door;

/// Folders of `tests/cases/builds`, laid over one another.
struct Case {
    files: Snapshot,
    sources: Snapshot,
}

impl Case {
    fn of(layers: &[&str]) -> Self {
        let mut files = Vec::new();
        for layer in layers {
            let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/builds").join(layer);
            for entry in ignore::Walk::new(&top).flatten().filter(|it| it.path().is_file()) {
                let path = entry.path().strip_prefix(&top).unwrap().to_str().unwrap();
                files.push((path.to_owned(), fs::read(entry.path()).unwrap()));
            }
        }
        let sources = files.iter().filter(|(path, _)| path.ends_with(".java")).cloned().collect();
        Self { files: files.into_iter().collect(), sources }
    }

    fn suite(&self) -> Suite {
        let file = self.files.get("burnish.toml").map(|bytes| &bytes[..]);
        let config = Config::load(file, &Overrides::default(), &[]).unwrap();
        let layout = Layout::of(&self.files.paths().map(str::to_owned).collect::<Vec<_>>(), None);
        let tools = tempfile::tempdir().unwrap();
        let mut builder = Builder::new(Door::for_tests(), layout, &config).unwrap();
        builder.tools = tools.path().to_owned();
        Suite::establish(builder, self, false).unwrap_or_else(|cause| panic!("{cause}"))
    }
}

impl Ground for Case {
    fn sources(&self) -> &Snapshot {
        &self.sources
    }

    fn lay_out(&self, _: &Patch, folder: &Path) -> Result<(), String> {
        for (path, bytes) in self.files.files() {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), bytes).unwrap();
        }
        Ok(())
    }
}

fn names(paths: &[PathBuf]) -> Vec<&str> {
    paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect()
}

fn assert_awaits_tests(top: &Path, module: &Module, root: &str) {
    let ([main, test], [run]) = (&module.compilations[..], &module.test_runs[..]) else {
        panic!("{module:#?}")
    };
    assert!(test.is_test && test.sources.is_empty() && run.passed.is_empty());
    assert_eq!(test.source_roots, [top.join(root)]);
    assert_eq!([&test.jdk, &run.jdk], [&main.jdk; 2]);
    assert!(run.class_path.contains(&test.output), "{module:#?}");
    for path in [&test.class_path, &run.class_path] {
        assert!(path.contains(&main.output), "{module:#?}");
        assert!(names(path).iter().any(|name| name.starts_with("junit")), "{module:#?}");
    }
    assert_eq!(run.working_folder, top.join(&module.folder));
    assert!(run.jvm_arguments.contains(&"-ea".to_owned()));
}

fn assert_described(suite: &Suite) {
    assert_eq!(suite.launches(), 1);
    let why = |path| suite.why_unprovable(path).unwrap_or_default();
    assert_eq!(
        why("red/src/main/java/shop/red/Stock.java").split('`').take(3).collect::<String>(),
        "The module red is red without any patch. A test failed: "
    );
    assert!(why("report/src/main/java/shop/report/Report.java").contains("on the module `red`"));
    assert_eq!(why("app/src/templates/Fee.java"), NOT_COMPILED);
    assert_eq!(why("legacy/src/main/java/shop/legacy/Fax.java"), "");
    assert_eq!(suite.caveats().len(), 5, "{:#?}", suite.caveats());

    let model = suite.model().unwrap();
    let place = |folder| model.modules.iter().position(|module| module.folder == folder);
    assert!(place("core") < place("app"));
    assert_eq!([place("red"), place("report")], [None; 2]);
    let [core, app, legacy] =
        ["core", "app", "legacy"].map(|it| &model.modules[place(it).unwrap()]);
    assert!(legacy.test_runs.is_empty());
    assert_eq!(names(&core.compilations[0].sources), ["module-info.java", "Tax.java"]);
    assert_awaits_tests(&model.top, core, "core/src/test/java");
    assert!(core.compilations[1].options.join(" ").contains("--release 17"), "{core:#?}");
    assert_eq!(core.test_runs[0].excluded_tags, ["docker"]);
    assert!(core.declared.as_ref().unwrap().file.starts_with(model.top.join("core")));

    let [main, test] = &app.compilations[..] else { panic!("{app:#?}") };
    assert_eq!([main.is_test, test.is_test], [false, true]);
    assert!(main.jdk.join("bin/javac").is_file());
    assert!(main.output.join("shop/app/Cart.class").is_file());
    assert!(["Cart.java", "Fee.java"].iter().all(|it| names(&main.sources).contains(it)));
    assert!(main.source_roots.contains(&model.top.join("app/src/main/java")));
    assert!(main.class_path.contains(&core.compilations[0].output), "{main:#?}");
    assert_eq!(names(&main.processor_path), ["lombok-1.18.48.jar"]);
    for option in ["--release 17", "-encoding UTF-8", "-parameters"] {
        assert!(main.options.join(" ").contains(option), "{:?}", main.options);
    }

    let [run] = &app.test_runs[..] else { panic!("{app:#?}") };
    let passed = [("shop.app.CartTest".to_owned(), 2), ("shop.app.PriceCheck".to_owned(), 1)];
    assert_eq!(run.passed, passed.into());
    assert_eq!(run.working_folder, model.top.join("app"));
    assert!(run.class_path.contains(&test.output) && run.class_path.contains(&main.output));
    for argument in ["-ea", "-Xmx200m", "-Dflag=true"] {
        assert!(run.jvm_arguments.contains(&argument.to_owned()), "{:?}", run.jvm_arguments);
    }
    assert_eq!([&run.properties["zone"], &run.environment["SHOP"]], ["eu west", "open"]);
    assert_eq!(run.excluded_tags, ["slow", "docker"]);
    assert!(run.excluded_tests.contains(&"shop.app.CartTest#needs*".to_owned()));
}

#[test]
fn maven_is_asked_once() {
    assert_described(&Case::of(&["sources", "maven"]).suite());
}

#[test]
fn gradle_is_asked_once() {
    assert_described(&Case::of(&["sources", "gradle"]).suite());
}

#[test]
fn a_plain_folder_awaits_tests_if_its_jars_hold_a_framework() {
    let source = ("src/shop/Tax.java".to_owned(), b"package shop; class Tax {}".to_vec());
    let mut jar = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    jar.start_file("org/junit/NOTICE", zip::write::SimpleFileOptions::default()).unwrap();
    let jar = ("lib/junit.jar".to_owned(), jar.finish().unwrap().into_inner());
    let sources: Snapshot = [source.clone()].into_iter().collect();

    let bare = Case { files: sources.clone(), sources: sources.clone() }.suite();
    let equipped = Case { files: [source, jar].into_iter().collect(), sources }.suite();

    assert!(bare.model().unwrap().modules[0].test_runs.is_empty());
    let model = equipped.model().unwrap();
    assert_awaits_tests(&model.top, &model.modules[0], "test");
}
