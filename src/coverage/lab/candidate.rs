//! A draft under examination, and what has been held against it.

use std::collections::{BTreeMap, BTreeSet};

use super::anatomy::{Anatomy, Users};
use super::{Fault, Rejection};
use crate::coverage::draft::Draft;
use crate::java::Source;
use crate::jvm::facts::Probes;
use crate::jvm::rehearsal::Take;
use crate::telemetry::text::excerpt;

pub(super) struct Candidate {
    /// It holds rejected tests until it is pruned.
    pub draft: Draft,
    pub rejected: Vec<Rejection>,
    /// Of the tests that have passed.
    pub seen: BTreeMap<String, Seen>,
    /// The project's classes, by name.
    pub loads: BTreeSet<String>,
    /// Whether a run left something behind. A library may do so once, when it starts.
    pub has_left_something: bool,
}

#[derive(Default)]
pub(super) struct Seen {
    pub probes: Probes,
    /// Whether other runs hit other probes, as when a cache was warm.
    pub varies: bool,
    /// Static fields.
    pub changed: BTreeSet<String>,
}

/// A fault at a line of the draft's text.
pub(super) struct Charge {
    pub line: usize,
    pub fault: Fault,
    pub message: String,
}

impl Candidate {
    pub(super) fn new(draft: &Draft) -> Self {
        Self {
            draft: draft.clone(),
            rejected: Vec::new(),
            seen: BTreeMap::new(),
            loads: BTreeSet::new(),
            has_left_something: false,
        }
    }

    pub(super) fn stands(&self, test: &str) -> bool {
        self.rejected.iter().all(|it| it.test.as_ref().is_some_and(|name| name != test))
    }

    pub(super) fn standing(&self) -> Vec<String> {
        let names = self.draft.tests.iter().map(|test| &test.name);
        names.filter(|name| self.stands(name)).cloned().collect()
    }

    pub(super) fn is_alive(&self) -> bool {
        self.draft.tests.iter().any(|test| self.stands(&test.name))
    }

    pub(super) fn needs_pruning(&self) -> bool {
        self.is_alive() && self.draft.tests.iter().any(|test| !self.stands(&test.name))
    }

    pub(super) fn prune(&mut self) {
        if self.needs_pruning() {
            match self.draft.keeping(|test| self.stands(&test.name)) {
                Some(draft) => self.draft = draft,
                None => self.reject_all(Fault::DoesNotCompile, "It can't be parsed.".into()),
            }
        }
    }

    pub(super) fn reject(&mut self, test: &str, fault: Fault, message: String) {
        if self.stands(test) {
            self.rejected.push(Rejection { test: Some(test.to_owned()), fault, message });
        }
    }

    pub(super) fn reject_all(&mut self, fault: Fault, message: String) {
        if self.is_alive() {
            self.rejected.push(Rejection { test: None, fault, message });
        }
    }

    pub(super) fn source(&mut self) -> Option<Source> {
        let parsed = Source::parse(&self.draft.text.as_bytes().into());
        let refuse =
            |why| self.reject_all(Fault::DoesNotCompile, format!("It can't be read: {why}."));
        parsed.map_err(refuse).ok()
    }

    /// Rejects the tests that need the faulty lines. An import or a member that none needs is cut
    /// from the text.
    pub(super) fn charge(&mut self, charges: Vec<Charge>) {
        let Some(source) = self.source() else { return };
        let anatomy = Anatomy::of(&source, &self.draft);
        let mut unused = BTreeSet::new();
        for Charge { line, fault, message } in charges {
            let lines = || source.text().split_inclusive('\n');
            let start: usize = lines().take(line.saturating_sub(1)).map(str::len).sum();
            let indent =
                lines().nth(line.saturating_sub(1)).map(|it| it.len() - it.trim_start().len());
            let message = self.at(Some(line), &message);
            match anatomy.users(start + indent.unwrap_or_default()) {
                Users::All => self.reject_all(fault, message),
                Users::Tests(tests) => {
                    tests.into_iter().for_each(|test| self.reject(test, fault, message.clone()));
                }
                Users::Nobody(part) => drop(unused.insert((part.start(), part.end()))),
            }
        }
        if !unused.is_empty() {
            let mut text = source.text().to_owned();
            for (start, end) in unused.into_iter().rev() {
                let before = text[..start].trim_end_matches([' ', '\t']).len();
                let after = end + usize::from(text[end..].starts_with('\n'));
                text.replace_range(before..after, "");
            }
            self.draft.text = text;
        }
    }

    /// `message` after the code of `line`, whose number would be outdated by pruning.
    pub(super) fn at(&self, line: Option<usize>, message: &str) -> String {
        match line.and_then(|line| self.draft.text.lines().nth(line.checked_sub(1)?)) {
            Some(code) => format!("At `{}`: {message}", excerpt(code.trim(), 200)),
            None => message.to_owned(),
        }
    }

    pub(super) fn note(&mut self, test: &str, take: &Take) {
        let first = || Seen { probes: take.probes.clone(), ..Seen::default() };
        let seen = self.seen.entry(test.to_owned()).or_insert_with(first);
        seen.varies |= seen.probes != take.probes;
        seen.changed.extend(take.changed.iter().cloned());
    }

    pub(super) fn changed_by(&self, test: &str) -> BTreeSet<String> {
        self.seen.get(test).map(|seen| seen.changed.clone()).unwrap_or_default()
    }

    pub(super) fn uses_mockito(&self) -> bool {
        self.draft.text.contains("org.mockito")
    }
}
