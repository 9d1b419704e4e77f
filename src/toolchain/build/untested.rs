//! Describes how a module that has no test yet would compile and run its first.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::describe::{compilation, test_run};
use super::model::{Compilation, Module};
use super::products::files;
use super::record::RecordedModule;

const LEVELS: [&str; 5] = ["--release", "-source", "--source", "-target", "--target"];
/// The tests of a Java module are taken to stand on the class path.
const MODULAR: [&str; 5] =
    ["--module-version", "--patch-module", "--add-reads", "--add-exports", "--add-modules"];

/// Wide on purpose: a test that is overlooked would be taken for a helper.
static SIGN_OF_A_TEST: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"@[\w.]*(Test|Theory|Property|Example|RunWith|Suite|Cucumber|Nested)|TestCase|TestSuite";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whether it holds more than helpers and sample data.
pub(crate) fn may_declare_tests(tests: &Compilation) -> bool {
    let declares = |bytes: Vec<u8>| SIGN_OF_A_TEST.is_match(&String::from_utf8_lossy(&bytes));
    tests.sources.iter().any(|file| !file.is_file() || fs::read(file).map_or(true, declares))
}

pub(super) fn prepare(module: &mut Module, recorded: &RecordedModule, folder: &Path) {
    if !module.test_runs.is_empty() {
        return;
    }
    if !module.compilations.iter().any(|it| it.is_test) {
        return prepare_from_nothing(module, recorded, folder);
    }
    if !module.compilations.iter().any(|it| it.is_test && may_declare_tests(it)) {
        let run = recorded.idle.as_ref().or(recorded.tests.first());
        module.test_runs.extend(run.and_then(|it| test_run(it).ok()));
    }
}

fn prepare_from_nothing(module: &mut Module, recorded: &RecordedModule, folder: &Path) {
    let (Some(awaited), Some(idle)) = (&recorded.awaited, &recorded.idle) else { return };
    let Some(production) = module.compilations.first() else { return };
    let Ok(run) = test_run(idle) else { return };
    let mut tests = compilation(awaited, folder);
    tests.source_roots = awaited.source_roots.iter().map(|root| folder.join(root)).collect();
    // Another language's compiler has put its classes there, or it is the production code's too.
    let is_class = |file: &Path| file.extension().is_some_and(|it| it == "class");
    if tests.source_roots.is_empty() || files(&tests.output).iter().any(|file| is_class(file)) {
        return;
    }
    if awaited.extends_production {
        inherit(&mut tests, production);
    }
    module.compilations.push(tests);
    module.test_runs.push(run);
}

fn inherit(tests: &mut Compilation, production: &Compilation) {
    let is_modular = production.sources.iter().any(|it| it.ends_with("module-info.java"));
    let has_own_level = !tests.options.is_empty();
    let mut given = production.options.iter();
    while let Some(option) = given.next() {
        let name = option.split('=').next().unwrap_or_default();
        if !(has_own_level && LEVELS.contains(&name) || is_modular && MODULAR.contains(&name)) {
            tests.options.push(option.clone());
        } else if name == option {
            given.next();
        }
    }
    tests.jdk.clone_from(&production.jdk);
    tests.processor_path.clone_from(&production.processor_path);
    tests.jvm_arguments.clone_from(&production.jvm_arguments);
}
