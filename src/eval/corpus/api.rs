//! Public signatures and serialised forms must be the same before and after.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::symptom::Symptom;
use crate::config::Api;
use crate::finding::{Patch, Snapshot};
use crate::jvm::facts::Output;
use crate::verify::api_change_in_text;

/// From the facts that the API guard reads. Unlike the guard, it also minds what was added.
pub(super) fn changes(api: &Api, old: &Output, new: &Output) -> Vec<Symptom> {
    let (mut symptoms, nothing) = (Vec::new(), BTreeSet::new());
    for id in old.classes.keys().chain(new.classes.keys()).collect::<BTreeSet<_>>() {
        let (old, new) = (old.classes.get(id), new.classes.get(id));
        let Some(class) = old.or(new).filter(|it| !it.is_test && api.guards(&id.name)) else {
            continue;
        };
        let [before, after] = [old, new].map(|it| it.map_or(&nothing, |it| &it.api));
        let lost = before.difference(after).map(|line| format!("lost `{line}`"));
        let gained = after.difference(before).map(|line| format!("gained `{line}`"));
        let [before, after] = [old, new].map(|it| it.and_then(|it| it.serial_form.as_deref()));
        let reformed = before.filter(|_| before != after).map(|before| {
            format!("was serialised as `{before}`, and now as `{}`", after.unwrap_or("nothing"))
        });
        symptoms.extend(lost.chain(gained).chain(reformed).map(|change| Symptom::Api {
            path: class.source.clone().unwrap_or_default(),
            class: Some(id.clone()),
            change: format!("`{}` {change}", id.name),
        }));
    }
    symptoms
}

pub(super) fn changes_in_text(api: &Api, base: &Snapshot, patch: &Patch) -> Vec<Symptom> {
    let changes = patch.iter().filter_map(|(path, bytes)| {
        let new = Snapshot::from_iter([(path.clone(), Arc::clone(bytes))]);
        let change = api_change_in_text(api, base, &new)?;
        Some(Symptom::Api { path: path.clone(), class: None, change })
    });
    changes.collect()
}
