//! The test classes that a patch adds, by their syntax, since the worker may be out of use.

use std::sync::Arc;

use crate::finding::Snapshot;
use crate::java::syntax::{Kind, Node};
use crate::java::{Source, Unit};

const MARKS: [&str; 5] =
    ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];

/// The qualified names of the top-level classes with tests, in files that `ground` lacks.
pub(super) fn with_tests(ground: &Snapshot, tree: &Snapshot) -> Vec<String> {
    let added = tree.files().filter(|(path, _)| ground.get(path).is_none());
    in_files(added.map(|(_, bytes)| bytes))
}

/// Whether the test that `failure` names first, in backticks, is one of `class`.
pub(super) fn is_named_in(failure: &str, class: &str) -> bool {
    let rest = failure.split('`').nth(1).and_then(|test| test.strip_prefix(class));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
}

pub(super) fn in_files<'a>(files: impl Iterator<Item = &'a Arc<[u8]>>) -> Vec<String> {
    let units = files.filter_map(|bytes| Source::parse(bytes).ok()).map(Unit::new);
    let is_mark = |it: Node<'_>| {
        it.is(Kind::Annotation) && it.annotation_name().is_some_and(|name| MARKS.contains(&name))
    };
    let mut names = Vec::new();
    for unit in units {
        let dot = if unit.package.is_empty() { "" } else { "." };
        let classes = unit.source.root().parts().filter(|it| {
            it.is(Kind::ClassDeclaration)
                && !it.has_modifier("abstract")
                && it.descendants().any(is_mark)
        });
        names.extend(classes.filter_map(Node::name).map(|it| format!("{}{dot}{it}", unit.package)));
    }
    names
}
