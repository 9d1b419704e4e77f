//! `[scan]`: what is scanned, by what, and where its findings go.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scan {
    /// Whether test code is scanned too.
    pub tests: bool,
    /// The most findings on one branch.
    pub patch_limit: usize,
}

impl Default for Scan {
    fn default() -> Self {
        Self { tests: false, patch_limit: 20 }
    }
}
