//! `[scan]`: what is scanned, by what, and where its findings go.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scan {
    /// Whether test code is scanned too.
    pub tests: bool,
    /// The most findings on one branch.
    pub patch_limit: usize,
    /// How many patches a model may try for one finding.
    pub repair_tries: u8,
    /// Whether anyone can read the repository. `None` asks the host.
    pub public: Option<bool>,
    pub vulnerabilities: Vulnerabilities,
}

/// Where they go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Vulnerabilities {
    PullRequest,
    CodeScanning,
}

impl Default for Scan {
    fn default() -> Self {
        Self {
            tests: false,
            patch_limit: 20,
            repair_tries: 3,
            public: None,
            vulnerabilities: Vulnerabilities::PullRequest,
        }
    }
}
