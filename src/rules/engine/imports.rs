//! Keeps a file's imports in step with what the rules did to its code.

use std::cell::LazyCell;

use super::ignores::Ignores;
use crate::java::{Edit, File, layout, unused_imports};
use crate::rules::clean_imports::unused_import;
use crate::rules::prelude::{Change, Node};

/// Removes the single imports that `before` used and `after` doesn't.
pub(super) fn orphans(before: &File<'_>, after: &File<'_>) -> Vec<Edit> {
    let ignores = LazyCell::new(|| Ignores::of(after));
    unused_imports::orphans(before, after, unused_imports::is_unnamed)
        .into_iter()
        .map(Node::range)
        .map(|range| Change::new(range.clone(), "", vec![layout::remove(after.source(), range)]))
        .filter(|change| !ignores.forbid(&unused_import::RULE, change))
        .flat_map(|change| change.edits)
        .collect()
}
