//! Keeps a file's imports in step with what the rules did to its code.

use std::cell::LazyCell;

use super::ignores::Ignores;
use crate::java::{Edit, File, Import, Unit, layout};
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

/// Imports the class `name`, if the file needs that, beside the imports that are most like it.
pub(super) fn addition(unit: &Unit, name: &str) -> Option<Edit> {
    let (package, _) = name.rsplit_once('.')?;
    let supplies =
        |it: &Import| !it.is_static && it.name == if it.is_wildcard { package } else { name };
    if package == "java.lang"
        || *package == *unit.package
        || unit.imports.iter().any(|(_, it)| supplies(it))
    {
        return None;
    }
    let (source, line) = (&unit.source, format!("import {name};"));
    let root = source.root();
    let declarations =
        root.parts().filter(|it| it.is(Kind::ImportDeclaration)).map(|it| (it, Import::of(it)));
    let plain: Vec<(Node<'_>, Import)> =
        declarations.clone().filter(|(_, it)| !it.is_static && !it.is_module).collect();
    let likeness =
        |it: &Import| it.name.split('.').zip(name.split('.')).take_while(|(a, b)| a == b).count();
    let best = plain.iter().map(|(_, it)| likeness(it)).max().unwrap_or(0);
    let mut kin = plain.iter().filter(|(_, it)| likeness(it) == best);
    let newline = source.newline_at(0);
    let after = |node: Node<'_>, gap: &str| {
        let ends_line =
            layout::comments_beside(unit, node.range()).last().filter(|it| it.start >= node.end());
        Edit::insert(
            ends_line.map_or(node.end(), |comment| comment.end),
            format!("{newline}{gap}{line}"),
        )
    };
    if let Some((previous, _)) = kin.clone().rfind(|(_, it)| *it.name < *name) {
        return Some(after(*previous, ""));
    }
    if let Some((next, _)) = kin.next() {
        return Some(Edit::insert(next.start(), format!("{line}{newline}")));
    }
    Some(match declarations.last().map(|(node, _)| node).or(root.part(Kind::PackageDeclaration)) {
        Some(last) => after(last, newline),
        None => {
            let first = root.first_part()?.start();
            let start = layout::comment_above(unit, first).map_or(first, |comment| comment.start);
            Edit::insert(start, format!("{line}{newline}{newline}"))
        }
    })
}
