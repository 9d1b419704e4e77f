//! Both sides of a case in one text.

use super::{Case, rewrites};

/// A case in which each `«old→new»` is a rewrite, and the rest stays.
pub(in crate::rules) fn turns(marked: &str) -> Case {
    let mut pieces = marked.split('«');
    let start = pieces.next().unwrap_or_default();
    let (mut before, mut after) = (start.to_owned(), start.to_owned());
    for piece in pieces {
        let (change, rest) = piece.split_once('»').expect("the mark is closed");
        let (old, new) = change.split_once('→').expect("the mark has an arrow");
        before.extend([old, rest]);
        after.extend([new, rest]);
    }
    rewrites(&before, &after)
}
