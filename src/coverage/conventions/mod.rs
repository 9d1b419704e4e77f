//! How a module's tests are written, and where they go.

use std::sync::Arc;

use super::draft::{Draft, Place};
use super::target::Target;
use crate::finding::Snapshot;
use crate::toolchain::build::model::Model;

#[derive(Debug, Clone)]
pub(crate) struct Conventions {
    pub has_mockito: bool,
    /// The Java release of the tests.
    pub level: u16,
}

impl Conventions {
    /// From the module's tests and their class path, or else from the other modules' tests and the
    /// production code. Fails with the reason why no test can be written there.
    pub(crate) fn of(model: &Model, module: usize, sources: &Snapshot) -> Result<Self, String> {
        Err(String::new())
    }

    /// In the target's package, under a name that the build runs and no file has.
    pub(crate) fn place(&self, target: &Target, sources: &Snapshot) -> Place {
        Place { module: target.module, path: String::new(), class: String::new() }
    }

    /// The licence header that new files get, with its line end, or nothing.
    pub(crate) fn header(&self) -> &str {
        ""
    }

    /// The framework, assertions and habits, in a few sentences for a model.
    pub(crate) fn in_words(&self) -> String {
        String::new()
    }

    /// The file as it is saved, with the repository's line ends and encoding.
    pub(crate) fn bytes(&self, draft: &Draft) -> Arc<[u8]> {
        draft.text.as_bytes().into()
    }
}
