//! What must outlive a runner's disk: the one file in `refs/burnish/state`.
//!
//! `docs/formats.md` describes it. It holds hashes and names, and no source or description of a flaw.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::skips::{self, Records};
use crate::finding::Fingerprint;
use crate::git::CommitId;

const VERSION: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    /// By the name of Burnish's branch.
    pub branches: BTreeMap<String, BranchRecord>,
    /// By base branch: the last pushed commit whose changes were looked at in full.
    pub seen: BTreeMap<String, CommitId>,
    /// By base branch: the last file that the backlog has reached.
    pub backlog: BTreeMap<String, String>,
    /// Sites that maintainers turned down.
    pub declined: BTreeSet<Fingerprint>,
    /// Work that has failed in the last runs that tried it, or that a model has settled.
    pub skips: Records,
    /// Only in a local state: the remote's `skips` when they were last taken in.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub remote_skips: Records,
    /// Versions of classes for which a search has nothing more to give.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub searched: BTreeSet<Fingerprint>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BranchRecord {
    /// Where Burnish left the branch.
    pub pushed: CommitId,
    /// The base branch's commit that it then held.
    pub base: CommitId,
    /// Whether a person has a commit on it. Such a branch is only ever added to.
    pub shared: bool,
    pub findings: Vec<FindingRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FindingRecord {
    pub id: String,
    pub commit: CommitId,
    pub sites: BTreeSet<Fingerprint>,
    /// The ids of the tests that prove it, or of the build edit that it needs.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub builds_on: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StateError {
    #[error(
        "refs/burnish/state has format {0}, and this Burnish reads up to {VERSION}.\n\
         Upgrade Burnish. The state was left as it is."
    )]
    Newer(u32),
    #[error(
        "refs/burnish/state is damaged: {0}.\nMove the ref back to its last good commit, or \
         delete it and lose the decisions in it."
    )]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl State {
    /// For a local state.
    pub(super) fn take_in(&mut self, remote: &Records) {
        self.skips = skips::merged(&self.remote_skips, &self.skips, remote);
        self.remote_skips = remote.clone();
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, StateError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let damaged = |cause: serde_json::Error| StateError::Damaged(cause.to_string());
        match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.version {
            newer if newer > VERSION => Err(StateError::Newer(newer)),
            _ => serde_json::from_slice(bytes).map_err(damaged),
        }
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, StateError> {
        serde_json::to_vec_pretty(&Versioned { version: VERSION, content: self })
            .map_err(|cause| StateError::Damaged(cause.to_string()))
    }
}

impl BranchRecord {
    pub(crate) fn sites(&self) -> impl Iterator<Item = &Fingerprint> {
        self.findings.iter().flat_map(|finding| &finding.sites)
    }
}

#[cfg(test)]
mod tests {
    use super::{State, StateError};

    const FORMAT_1: &str = r#"{
      "version": 1,
      "branches": {
        "burnish/refactor": {
          "pushed": "1111111111111111111111111111111111111111",
          "base": "2222222222222222222222222222222222222222",
          "shared": false,
          "findings": [{
            "id": "0123456789",
            "commit": "1111111111111111111111111111111111111111",
            "sites": ["aaaaaaaaaaaaaaaaaaaa"]
          }]
        }
      },
      "seen": {"main": "2222222222222222222222222222222222222222"},
      "backlog": {"main": "src/main/java/A.java"},
      "declined": ["bbbbbbbbbbbbbbbbbbbb"],
      "skips": {
        "cccccccccccccccccccc": {
          "id": "9876543210",
          "stage": "guard-clauses",
          "place": {
            "rule": "deep-nesting",
            "path": "src/main/java/A.java",
            "symbol": "A.total(int)",
            "file": "dddddddddddddddddddd"
          },
          "failures": 2,
          "settled": false,
          "code": "eeeeeeeeeeeeeeeeeeee",
          "model": "ffffffffffffffffffff",
          "branch": "main",
          "day": 20000
        }
      }
    }"#;

    #[test]
    fn format_1_opens_whole() {
        let saved = State::parse(FORMAT_1.as_bytes()).unwrap().to_bytes().unwrap();
        let json = |bytes| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
        assert_eq!(json(&saved), json(FORMAT_1.as_bytes()));
    }

    #[test]
    fn a_newer_or_damaged_state_is_not_taken_for_an_empty_one() {
        assert!(matches!(State::parse(br#"{"version":2,"seen":3}"#), Err(StateError::Newer(2))));
        assert!(matches!(State::parse(b"{}"), Err(StateError::Damaged(_))));
    }
}
