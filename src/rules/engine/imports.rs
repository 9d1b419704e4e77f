//! Keeps a file's imports in step with what the rules did to its code.

use std::cell::LazyCell;

use super::ignores::Ignores;
use crate::java::{Edit, File, Import, layout};
use crate::rules::clean_imports::unused_import;
use crate::rules::prelude::{Change, Kind, Node};

/// Removes the single imports that `before` used and `after` doesn't.
pub(super) fn orphans(before: &File<'_>, after: &File<'_>) -> Vec<Edit> {
    let is_orphan = |declaration: &&Node<'_>| {
        let import = Import::of(**declaration);
        import.single().is_some_and(|(_, name)| {
            !after.mentions().has_simple(name) && before.mentions().has_simple(name)
        })
    };
    let ignores = LazyCell::new(|| Ignores::of(after));
    let orphans =
        after.nodes(Kind::ImportDeclaration).iter().filter(is_orphan).map(|it| it.range());
    orphans
        .filter(|range| layout::comments_beside(after.unit, range.clone()).is_empty())
        .map(|range| Change::new(range.clone(), "", vec![layout::remove(after.source(), range)]))
        .filter(|change| !ignores.forbid(&unused_import::RULE, change))
        .flat_map(|change| change.edits)
        .collect()
}
