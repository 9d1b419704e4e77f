//! Refuses a patch that could break code which isn't in the repository, or data that is stored.

use std::collections::BTreeSet;

use crate::config::Api;
use crate::finding::Snapshot;
use crate::java::{Source, Surface};
use crate::jvm::facts::Output;

/// Why the change from `old` to `new` is refused, as class files show it.
pub(super) fn by_classes(api: &Api, old: &Output, new: &Output) -> Option<String> {
    let production = old.classes.iter().filter(|(_, class)| !class.is_test);
    production.filter(|(id, _)| api.guards(&id.name)).find_map(|(id, old)| {
        let new = new.classes.get(id);
        let lost = old.api.iter().find(|line| !new.is_some_and(|new| new.api.contains(*line)));
        // Whoever implements the type would have to write it.
        let mut gained = new.into_iter().flat_map(|new| new.api.difference(&old.api));
        let is_abstract =
            |line: &&String| line.contains('(') && line.split(' ').any(|it| it == "abstract");
        let lost = lost.or_else(|| gained.find(is_abstract).filter(|_| !old.api.is_empty()));
        let reformed = old.serial_form.is_some()
            && old.serial_form.as_ref() != new.and_then(|it| it.serial_form.as_ref());
        lost.map(|line| changes_api(&id.name, line)).or(reformed.then(|| changes_form(&id.name)))
    })
}

/// The same from the text alone. `is_test` tells the files that have no callers.
pub(super) fn by_sources(
    api: &Api,
    old: &Snapshot,
    new: &Snapshot,
    is_test: impl Fn(&str) -> bool,
) -> Option<String> {
    let changed = new.changes_since(old);
    changed.iter().filter(|(path, _)| !is_test(path)).find_map(|(path, bytes)| {
        let (Ok(old), Ok(new)) = (Source::parse(old.get(path)?), Source::parse(bytes)) else {
            return Some(format!("`{path}` can't be parsed, so its API can't be compared."));
        };
        let (old, new) = (Surface::of(&old), Surface::of(&new));
        let guarded = |(class, _): &&(String, String)| api.guards(class);
        let existing: BTreeSet<&String> = old.serial.iter().map(|(class, _)| class).collect();
        let lost = old.api.difference(&new.api).find(guarded);
        let mut reformed = old.serial.symmetric_difference(&new.serial).filter(guarded);
        lost.map(|(class, line)| changes_api(class, line)).or_else(|| {
            reformed
                .find(|(class, _)| existing.contains(class))
                .map(|(class, _)| changes_form(class))
        })
    })
}

fn changes_api(class: &str, signature: &str) -> String {
    format!("It changes the API of `{class}`: `{signature}`. `api.unguarded` can allow that.")
}

fn changes_form(class: &str) -> String {
    format!("It changes the serialised form of `{class}`. `api.unguarded` can allow that.")
}
