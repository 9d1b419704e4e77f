//! `sanitize`: removes what a patch leaves unused, within that patch.

mod imports;
mod locals;
mod members;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::prelude::{Edit, File, Node, layout};
use crate::java::{Home, Project, Source, Unit};

/// Something that the patch left unused.
struct Orphan {
    /// Such as "the import of `List`".
    name: String,
    edits: Vec<Edit>,
}

/// The bytes of `after`, a new version of `before`, without what only the old one used.
pub(super) fn without_orphans(
    project: &Project,
    before: &Home,
    after: Source,
    removed: &mut Vec<String>,
) -> Arc<[u8]> {
    let old = File::new(project, before);
    let mut home = before.revised(Arc::new(Unit::new(after)));
    // Each round shortens the file, and may leave more unused.
    while let Some((source, names)) = round(&old, &File::new(project, &home)) {
        removed.extend(names);
        home = before.revised(Arc::new(Unit::new(source)));
    }
    Arc::clone(home.unit.source.bytes())
}

/// `None` if there is nothing more to remove.
fn round(old: &File<'_>, new: &File<'_>) -> Option<(Source, Vec<String>)> {
    let kinds = [members::methods, members::fields, locals::orphans, imports::orphans];
    let orphans = kinds.iter().map(|find| find(old, new)).find(|it| !it.is_empty())?;
    let (mut edits, mut names): (Vec<Edit>, Vec<String>) = (Vec::new(), Vec::new());
    for orphan in orphans {
        let overlaps = |edit: &Edit| {
            edits
                .iter()
                .any(|it| it.range.start < edit.range.end && edit.range.start < it.range.end)
        };
        if !orphan.edits.iter().any(overlaps) {
            edits.extend(orphan.edits);
            names.push(orphan.name);
        }
    }
    let source = new.source().with(&layout::close_gaps(new.source(), edits))?;
    (source.text().len() < new.source().text().len()).then_some((source, names))
}

/// Whether its authors have said that it, or what is around it, may go unused.
fn is_excused(declaration: Node<'_>) -> bool {
    let around = std::iter::once(declaration).chain(declaration.ancestors());
    let mut excuses = around.filter_map(|it| it.annotation_among("SuppressWarnings"));
    excuses.any(|it| {
        ["unused", "Unused", "\"all\"", "burnish"].iter().any(|word| it.text().contains(word))
    })
}
