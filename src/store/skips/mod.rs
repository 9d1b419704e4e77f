//! The state's records of work that keeps failing, or that a model has settled.

mod names;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::finding::{Fingerprint, Stage};
pub(crate) use names::{UnknownName, named};

/// Work that failed in this many runs in a row is not worth another build.
pub(crate) const FAILURES_TO_SKIP: u32 = 3;

/// By site.
pub(crate) type Records = BTreeMap<Fingerprint, Skip>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Skip {
    /// The records of one piece of work share it.
    pub id: String,
    pub stage: Stage,
    /// A scanner's finding has none, since it would point to a flaw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// In a row.
    pub failures: u32,
    /// Whether a model has looked at it and wants no change.
    pub settled: bool,
    /// Of Burnish's version, and of the code where the site's fingerprint doesn't follow it.
    pub code: Fingerprint,
    /// Of the skills and the roles' models, if the stage uses a model and the run had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Fingerprint>,
    /// The base branch of the run that wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// Since 1970: about when a run last came across the work.
    pub day: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub rule: String,
    pub path: String,
    /// Such as `Cart`, `Cart.total` or `Cart.total(int)`. Empty outside a class.
    pub symbol: String,
    /// Of the whole file. While that stays the same, the code can't be gone.
    pub file: Fingerprint,
}

impl Skip {
    pub(crate) fn holds_back(&self) -> bool {
        self.settled || self.failures >= FAILURES_TO_SKIP
    }
}

/// The `remote`'s records, with what has changed in `local` since the remote was `last_read`.
/// Where both have changed, the remote wins. So what one side has cleared stays cleared.
pub(super) fn merged(last_read: &Records, local: &Records, remote: &Records) -> Records {
    let chosen = |site: &Fingerprint| {
        let side = if remote.get(site) == last_read.get(site) { local } else { remote };
        Some((site.clone(), side.get(site)?.clone()))
    };
    local.keys().chain(remote.keys()).filter_map(chosen).collect()
}
