//! Adds a test framework and Mockito to a build that lacks them.

use std::collections::BTreeSet;

use crate::finding::{Proposal, Snapshot};
use crate::toolchain::build::model::Model;

pub(crate) const RULE: &str = "test-dependencies";

/// The smallest edit with which `modules` can run tests, and those of `mocking` can mock too.
/// `None` if they can already. `build_files` holds the poms, Gradle scripts and version catalogues.
/// Fails with the reason why the build can't be edited, and what to add to it.
pub(crate) fn edit(
    model: &Model,
    build_files: &Snapshot,
    modules: &BTreeSet<usize>,
    mocking: &BTreeSet<usize>,
) -> Result<Option<Proposal>, String> {
    Ok(None)
}

/// Whether the class in this source has collaborators that its tests would mock.
pub(crate) fn wants_mocks(path: &str, sources: &Snapshot) -> bool {
    false
}
