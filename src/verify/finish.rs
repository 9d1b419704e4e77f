//! The last touch to a patched tree, before the project's build or a reviewer sees it.

use crate::finding::Snapshot;

/// Formats what patches have written. Stages derive their patches from trees that lack it, so
/// it costs nothing while the warm worker sifts them.
pub(crate) trait Finish {
    /// One tree for each of `trees`, which are steps from the ground's. What a file becomes depends
    /// on nothing but what it holds, so a finished tree is the same whatever steps led to it.
    fn finish(&self, trees: &[Snapshot]) -> Vec<Snapshot>;
}
