//! The imports that a patch left unused.

use super::Orphan;
use crate::java::{Import, unused_imports};
use crate::restructure::prelude::*;

pub(super) fn orphans(old: &File<'_>, new: &File<'_>) -> Vec<Orphan> {
    let orphan = |declaration: Node<'_>| {
        let import = Import::of(declaration);
        let comment = layout::comment_above(new.unit, declaration.start());
        let is_ignored = comment
            .and_then(|it| new.source().text().get(it))
            .is_some_and(|it| it.contains("burnish:ignore"));
        if is_ignored || (import.is_wildcard && names_new_class(old, new)) {
            return None;
        }
        let name = import.single().map_or_else(|| import.to_string(), |(_, it)| it.to_owned());
        let edits = vec![layout::remove(new.source(), declaration.range())];
        Some(Orphan { name: format!("the import of `{name}`"), edits })
    };
    let all = unused_imports::orphans(old, new, unused_imports::is_unused);
    all.into_iter().filter_map(orphan).collect()
}

/// The project doesn't have a class that the patch adds, so any wildcard may be what supplies it.
fn names_new_class(old: &File<'_>, new: &File<'_>) -> bool {
    let values = new.nodes(Kind::Identifier).iter().filter(|it| it.is_used_as_value());
    let unknown = values.filter(|it| new.variable(**it).is_none());
    unknown.chain(new.nodes(Kind::TypeIdentifier)).any(|name| {
        name.text().starts_with(char::is_uppercase)
            && !name.is_qualified()
            && !old.mentions().has_simple(name.text())
            && new.type_named(name.text(), *name).is_none()
    })
}
