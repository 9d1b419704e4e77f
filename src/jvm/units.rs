//! Groups test classes into the units that run together.

use std::collections::BTreeMap;

use super::facts::{ClassId, Output, TestUnit};
use crate::toolchain::build::model::{Compilation, Model, TestRun};

pub(super) fn of(model: &Model, output: &Output) -> Vec<TestUnit> {
    let mut units = Vec::new();
    for (module, described) in model.modules.iter().enumerate() {
        for (run, test_run) in described.test_runs.iter().enumerate() {
            let mut names: Vec<&String> = test_run.passed.keys().collect();
            if names.is_empty() {
                let found =
                    output.classes.iter().filter(|(id, it)| id.module == module && it.has_tests);
                names.extend(found.map(|(id, _)| &id.name));
            }
            units.extend(grouped(output, (module, run), names));
        }
    }
    units.sort();
    units
}

/// The test classes that `base` lacks, each in the first test run that can see it.
pub(super) fn added(model: &Model, base: &Output, output: &Output) -> Vec<TestUnit> {
    let mut by_run: BTreeMap<(usize, usize), Vec<&String>> = BTreeMap::new();
    for (id, class) in &output.classes {
        let is_new = class.is_test && class.has_tests && !base.classes.contains_key(id);
        let source = class.source.as_ref().filter(|_| is_new).map(|path| model.top.join(path));
        let Some((source, module)) = source.zip(model.modules.get(id.module)) else { continue };
        let holds = |it: &&Compilation| {
            it.is_test && it.source_roots.iter().any(|root| source.starts_with(root))
        };
        let sees = |run: &TestRun| {
            module.compilations.iter().filter(holds).any(|it| run.class_path.contains(&it.output))
        };
        if let Some(run) = module.test_runs.iter().position(sees) {
            by_run.entry((id.module, run)).or_default().push(&id.name);
        }
    }
    by_run.into_iter().flat_map(|(run, names)| grouped(output, run, names)).collect()
}

fn grouped(output: &Output, (module, run): (usize, usize), names: Vec<&String>) -> Vec<TestUnit> {
    let mut units = Vec::new();
    let unit = |classes, needs_spring| TestUnit { module, run, classes, needs_spring };
    let mut by_context: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for name in names {
        let class = output.classes.get(&ClassId { module, name: name.clone() });
        match class.and_then(|class| class.spring_context.as_ref()) {
            Some(context) => by_context.entry(context).or_default().push(name.clone()),
            None => units.push(unit(vec![name.clone()], false)),
        }
    }
    units.extend(by_context.into_values().map(|classes| unit(classes, true)));
    units
}
