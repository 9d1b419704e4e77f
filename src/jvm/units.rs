//! Groups test classes into the units that run together.

use std::collections::BTreeMap;

use super::facts::{ClassId, Output, TestUnit};
use crate::toolchain::build::model::Model;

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
        }
    }
    units.sort();
    units
}
