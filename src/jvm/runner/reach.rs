//! Turns what a JVM recorded into the project's classes and lines.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Deserialize;

use crate::jvm::facts::{ClassId, Output, Probes, Reach};
use crate::jvm::layout::Slot;

#[derive(Deserialize)]
pub(super) struct Recorded {
    loaded: Vec<Loaded>,
    /// Class files and folders that were asked for as resources.
    read: Vec<String>,
}

#[derive(Deserialize)]
struct Loaded {
    folder: PathBuf,
    name: String,
    /// `None` if the class was too large for probes.
    entered: Option<BTreeSet<String>>,
    probes: BTreeSet<usize>,
    lines: Vec<usize>,
    partly: Vec<usize>,
}

impl Recorded {
    pub(super) fn probes(&self, slots: &[&Slot]) -> Probes {
        let of = |loaded: &Loaded| {
            let slot = slots.iter().find(|it| it.tested == loaded.folder)?;
            let id = ClassId { module: slot.module, name: loaded.name.clone() };
            (!slot.compilation.is_test && !loaded.probes.is_empty())
                .then(|| (id, loaded.probes.clone()))
        };
        self.loaded.iter().filter_map(of).collect()
    }

    /// `slots` are those on the unit's class path.
    pub(super) fn resolve(self, slots: &[&Slot], output: &Output) -> Reach {
        let mut reach = Reach::default();
        for loaded in self.loaded {
            let Some(slot) = slots.iter().find(|it| it.tested == loaded.folder) else { continue };
            let id = ClassId { module: slot.module, name: loaded.name };
            let Some(class) = output.classes.get(&id) else { continue };
            // JaCoCo adds methods of its own.
            let entered =
                |name: &&String| loaded.entered.as_ref().is_none_or(|it| it.contains(*name));
            reach.classes.insert(id, class.methods.keys().filter(entered).cloned().collect());
            if let Some(source) = class.source.clone().filter(|_| !loaded.lines.is_empty()) {
                reach.partly.entry(source.clone()).or_default().extend(loaded.partly);
                reach.lines.entry(source).or_default().extend(loaded.lines);
            }
        }
        for resource in self.read {
            let name = resource.trim_matches('/').replace('/', ".");
            let one = name.strip_suffix(".class");
            let prefix = if name.is_empty() { String::new() } else { format!("{name}.") };
            for module in slots.iter().map(|slot| slot.module).collect::<BTreeSet<_>>() {
                let first = ClassId { module, name: one.unwrap_or(&prefix).to_owned() };
                let is_meant = |id: &&ClassId| {
                    id.module == module
                        && one.map_or_else(|| id.name.starts_with(&prefix), |one| id.name == one)
                };
                for id in output.classes.range(first..).map(|(id, _)| id).take_while(is_meant) {
                    reach.classes.entry(id.clone()).or_default();
                }
            }
        }
        reach
    }
}
