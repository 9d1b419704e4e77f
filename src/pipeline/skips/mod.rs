//! Holds back work that keeps failing or is settled. `docs/skips.md` describes it.

mod learning;
mod terms;
#[cfg(test)]
mod tests;
mod tidying;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Job;
use crate::finding::{Finding, Fingerprint, Site};
use crate::store::skips::{Records, Skip, UnknownName, named};
pub(super) use learning::{Edits, Work};
use terms::Terms;

pub(super) struct Skips<'a> {
    terms: Terms<'a>,
    /// As the run found them, and what it has settled since.
    records: RefCell<Records>,
    retried: BTreeSet<Fingerprint>,
    /// Less the name of the work.
    retry_command: &'static str,
    /// The reasons, but for restructurings, of which a site alone tells too little.
    held: BTreeMap<Fingerprint, String>,
    /// The sites on record that this run has come across.
    met: RefCell<BTreeSet<Fingerprint>>,
    /// Each restructuring's code when it was first asked about. Earlier patches may change it
    /// before its own is tried, and the next run will ask about it without them.
    first_seen: RefCell<BTreeMap<Fingerprint, Fingerprint>>,
}

impl<'a> Skips<'a> {
    /// `models` is the digest of the run's skills and models, if it has any.
    pub(super) fn of(
        job: &'a Job<'a>,
        records: Records,
        models: Option<Fingerprint>,
    ) -> Result<Self, UnknownName> {
        let command = match job.ledger.destination() {
            Some(_) => "burnish run --push --retry",
            None => "burnish run --retry",
        };
        Self::new(Terms::of(job, models), records, &job.operator.retry, command)
    }

    fn new(
        terms: Terms<'a>,
        records: Records,
        retry: &[String],
        retry_command: &'static str,
    ) -> Result<Self, UnknownName> {
        let mut retried = BTreeSet::new();
        for name in retry {
            retried.extend(named(&records, name)?);
        }
        let mut skips = Self {
            terms,
            records: RefCell::new(records),
            retried,
            retry_command,
            held: BTreeMap::new(),
            met: RefCell::default(),
            first_seen: RefCell::default(),
        };
        let held = |(site, record): (&Fingerprint, &Skip)| {
            let path = record.place.as_ref().map_or("", |place| &place.path);
            let code = skips.terms.code(record.stage, path, None);
            Some((site.clone(), skips.reason(site, record, &code)?))
        };
        let held = skips.records.borrow().iter().filter_map(held).collect();
        skips.held = held;
        Ok(skips)
    }

    /// Why `site` is skipped, unless it is a restructuring's.
    pub(super) fn at(&self, site: &Site) -> Option<&str> {
        if self.records.borrow().contains_key(&site.fingerprint) {
            self.met.borrow_mut().insert(site.fingerprint.clone());
        }
        self.held.get(&site.fingerprint).map(String::as_str)
    }

    /// Why `finding` is skipped, if it is a restructuring.
    pub(super) fn of_rework(&self, finding: &Finding) -> Option<String> {
        let (site, reworked) = (finding.sites.first()?, self.reworked(finding)?);
        let code = self.terms.code(finding.stage, &site.path, Some(&reworked));
        self.reason(&site.fingerprint, self.records.borrow().get(&site.fingerprint)?, &code)
    }

    /// Whether the operator asked for work in this file to be tried again.
    pub(super) fn retries_in(&self, path: &str) -> bool {
        let records = self.records.borrow();
        let mut places = self.retried.iter().filter_map(|site| records.get(site)?.place.as_ref());
        places.any(|place| place.path == path)
    }

    fn reworked(&self, finding: &Finding) -> Option<Fingerprint> {
        let (site, rework) = (finding.sites.first()?, finding.rework.as_ref()?);
        let mut first_seen = self.first_seen.borrow_mut();
        let first = first_seen.entry(site.fingerprint.clone());
        Some(first.or_insert_with(|| rework.code.clone()).clone())
    }

    fn reason(&self, site: &Fingerprint, record: &Skip, code: &Fingerprint) -> Option<String> {
        if !record.holds_back()
            || self.retried.contains(site)
            || !self.terms.are_those_of(record, code)
        {
            return None;
        }
        let why = match record.settled {
            true => "A model saw nothing to change here.".to_owned(),
            false => format!("Its patch has failed in {} runs in a row.", record.failures),
        };
        Some(format!("{why} `{} {}` tries it again.", self.retry_command, record.id))
    }
}
