//! Writes the explorer's cases as a person would.

use super::conventions::Conventions;
use super::draft::{Draft, Place};
use crate::finding::Snapshot;
use crate::jvm::explorer::case::Found;

/// `None` if no case can be written. `sources` tell which names the package has taken.
pub(crate) fn draft(
    found: &Found,
    place: &Place,
    conventions: &Conventions,
    sources: &Snapshot,
) -> Option<Draft> {
    None
}
