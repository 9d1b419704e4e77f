//! What the stage has finished, kept on disk so that a killed run doesn't search for it again.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::finding::SavedClass;
use super::target::Target;
use crate::store::cache::Cache;
use crate::telemetry::interrupt;

/// Its last part is the format's version.
const FOLDER: &str = "coverage/progress/1";
const LARGEST_BYTES: u64 = 64 << 20;

pub(crate) struct Progress {
    cache: Cache,
    /// The start of its entries' names.
    run: String,
    terms: Option<String>,
}

/// Of the work on one class.
#[derive(Serialize, Clone, Copy)]
pub(super) enum Milestone {
    /// The mutants that existing tests kill.
    Measured,
    /// What the explorer found from this seed.
    Explored(u64),
    Finished,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Finished {
    Tests(Box<SavedClass>),
    /// With the reason.
    Fruitless(String),
}

impl Progress {
    /// `run` is the same for a run and the one that resumes it.
    pub(crate) fn of(data_dir: &Path, run: &impl Serialize) -> Self {
        let cache = Cache::new(data_dir.join(FOLDER), LARGEST_BYTES);
        Self { cache, run: Cache::key(run).unwrap_or_default(), terms: None }
    }

    /// `terms` are all else that shapes the results.
    pub(crate) fn under(self, terms: &impl Serialize) -> Self {
        Self { terms: Cache::key(terms), ..self }
    }

    /// Once a run has ended, the next one's try must be a try of its own.
    pub(crate) fn forget(&self) {
        self.cache.remove_all(&self.run);
    }

    pub(super) fn get<T: DeserializeOwned>(&self, target: &Target, what: Milestone) -> Option<T> {
        self.cache.get(&self.key(target, what)?)
    }

    pub(super) fn put(&self, target: &Target, what: Milestone, result: &impl Serialize) {
        // What ends after a Ctrl-C may have ended because of it.
        if let Some(key) = self.key(target, what).filter(|_| interrupt::check().is_ok()) {
            self.cache.put(&key, result);
        }
    }

    fn key(&self, target: &Target, what: Milestone) -> Option<String> {
        let rest =
            Cache::key(&(env!("CARGO_PKG_VERSION"), self.terms.as_ref()?, &target.path, what))?;
        Some(format!("{}-{rest}", self.run))
    }
}

#[cfg(test)]
mod tests {
    use super::{Milestone, Progress};
    use crate::coverage::target::{Exercised, Target};
    use crate::finding::Fingerprinter;

    #[test]
    fn a_result_is_found_only_by_the_run_that_resumes_on_the_same_terms() {
        let data = tempfile::tempdir().unwrap();
        let progress = |run, terms| Progress::of(data.path(), &run).under(&terms);
        let target = Target {
            module: 0,
            path: "Fee.java".into(),
            class: "Fee".into(),
            line: 1,
            before: Exercised::default(),
            is_needed: false,
            fingerprint: Fingerprinter::new("").next("", "", ""),
        };
        let found =
            |run, terms, seed| progress(run, terms).get::<u8>(&target, Milestone::Explored(seed));
        progress("one", "small").put(&target, Milestone::Explored(1), &7);
        progress("two", "small").put(&target, Milestone::Explored(1), &8);

        assert_eq!(found("one", "small", 1), Some(7));
        assert_eq!([found("one", "large", 1), found("one", "small", 2)], [None; 2]);
        progress("one", "large").forget();
        assert_eq!([found("one", "small", 1), found("two", "small", 1)], [None, Some(8)]);
    }
}
