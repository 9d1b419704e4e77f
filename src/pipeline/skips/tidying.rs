//! Forgets the records of code that is gone.

use std::collections::BTreeSet;

use super::{Edits, Skips};
use crate::finding::Stage;
use crate::pipeline::{Report, Run, RunError, Scope};
use crate::store::skips::Skip;

/// A record that no run has come across for so long is of a branch or of code that is gone.
const DAYS_TO_FORGET: u64 = 180;
/// Each renewal is a commit to the state.
const DAYS_TO_RENEW: u64 = 30;

impl Run<'_> {
    pub(in crate::pipeline) fn tidy_skips(&self, report: &mut Report) -> Result<(), RunError> {
        let scope = &self.job.scope;
        let is_whole = matches!(scope, Scope::Under(folder) if folder.is_empty());
        let searched = |stage: Stage, path: Option<&str>| {
            !report.incomplete
                && self.config.stages.contains(&stage)
                && path.map_or(is_whole, |path| scope.contains(path))
        };
        let edits = self.skips.tidy(&searched);
        if !edits.0.is_empty() {
            let read = self.skips.records.borrow();
            self.job.ledger.record(&|state| {
                // What a lane or another run has written since is newer.
                let mut edits = Edits(edits.0.clone());
                edits.0.retain(|site, _| state.skips.get(site) == read.get(site));
                edits.apply(&mut state.skips);
            })?;
        }
        for id in self.skips.not_retried() {
            report.warn(format!(
                "{id} was not tried again, since this run did not come across it. \
                 `burnish skips clear {id}` leaves it to a later run."
            ));
        }
        Ok(())
    }
}

impl Skips<'_> {
    /// `searched` tells whether a stage has looked through a file, or with `None` through all.
    pub(super) fn tidy(&self, searched: &dyn Fn(Stage, Option<&str>) -> bool) -> Edits {
        let (met, mut edits) = (self.met.borrow(), Edits::default());
        for (site, record) in self.records.borrow().iter() {
            let age = self.terms.day.saturating_sub(record.day);
            if met.contains(site) {
                let renewed =
                    || (site.clone(), Some(Skip { day: self.terms.day, ..record.clone() }));
                edits.0.extend((age >= DAYS_TO_RENEW).then(renewed));
            } else if age >= DAYS_TO_FORGET || self.is_gone(record, searched) {
                edits.forget([site.clone()]);
            }
        }
        edits
    }

    fn is_gone(&self, record: &Skip, searched: &dyn Fn(Stage, Option<&str>) -> bool) -> bool {
        record.branch == self.terms.branch
            && match &record.place {
                Some(place) if self.terms.file(&place.path) == place.file => false,
                Some(place) if (self.terms.read)(&place.path).is_none() => true,
                place => searched(record.stage, place.as_ref().map(|it| it.path.as_str())),
            }
    }

    /// The ids of what the operator asked for in vain.
    pub(super) fn not_retried(&self) -> BTreeSet<String> {
        let (records, met) = (self.records.borrow(), self.met.borrow());
        let id = |site| Some(records.get(site)?.id.clone());
        let found: BTreeSet<String> = self.retried.intersection(&met).filter_map(id).collect();
        self.retried.iter().filter_map(id).filter(|id| !found.contains(id)).collect()
    }
}
