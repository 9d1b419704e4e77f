//! Describes how a module that has no test yet would compile and run its first.

use std::path::Path;

use super::describe::{compilation, test_run};
use super::model::{Compilation, Module};
use super::products::files;
use super::record::RecordedModule;

const LEVELS: [&str; 5] = ["--release", "-source", "--source", "-target", "--target"];
/// The tests of a Java module are taken to stand on the class path.
const MODULAR: [&str; 5] =
    ["--module-version", "--patch-module", "--add-reads", "--add-exports", "--add-modules"];

pub(super) fn prepare(module: &mut Module, recorded: &RecordedModule, folder: &Path) {
    let (Some(awaited), Some(idle)) = (&recorded.awaited, &recorded.idle) else { return };
    let Some(production) = module.compilations.first() else { return };
    if !module.test_runs.is_empty() || module.compilations.iter().any(|it| it.is_test) {
        return;
    }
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
