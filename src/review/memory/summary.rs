//! What a model made of earlier turns, as far as code accepts it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::contents::{Contents, section};
use super::names::{certain_classes_in, classes_in, known_to};
use crate::model::purpose::Digest;
use crate::model::{Data, Repository, markers};
use crate::redact::pattern;
use crate::telemetry::text::printable;

struct Limits {
    entries: usize,
    characters: usize,
}

const TOPICS: Limits = Limits { entries: 10, characters: 80 };
const NOTES: Limits = Limits { entries: 15, characters: 240 };
const PREFERENCES: Limits = Limits { entries: 10, characters: 160 };

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Summary {
    pub topics: Vec<String>,
    pub notes: Vec<String>,
    pub preferences: Vec<String>,
}

impl Summary {
    /// `digest` was made from `seen`. An entry that fails a check is dropped, never mended.
    pub(super) fn validated(
        digest: Digest,
        seen: &Contents,
        redacted: &dyn Fn(&str) -> String,
    ) -> Self {
        let mut known = classes_in(&seen.summary.facts());
        known.extend(seen.turns.iter().flat_map(|turn| &turn.classes).cloned());
        known.extend(seen.profile.iter().flat_map(|profile| &profile.classes).cloned());
        // A maintainer may well prefer a class that the code doesn't use yet.
        let mut liked = known.clone();
        let said = seen.turns.iter().map(|turn| &turn.question).chain(&seen.summary.preferences);
        liked.extend(said.flat_map(|text| classes_in(text)));

        let sifted =
            |entries: Vec<String>, limits: Limits, known: &BTreeSet<String>, old: &[String]| {
                let mut met = BTreeSet::new();
                let entries =
                    entries.iter().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
                let sound = entries.filter(|entry| {
                    (1..=limits.characters).contains(&entry.chars().count())
                        && is_a_plain_statement(entry)
                        && redacted(entry) == *entry
                        && certain_classes_in(entry).is_subset(known)
                        && met.insert(entry.to_lowercase())
                });
                let sound: Vec<String> = sound.take(limits.entries).collect();
                // One poor answer must not wipe out what earlier ones gathered.
                if sound.is_empty() { old.to_vec() } else { sound }
            };
        Self {
            topics: sifted(digest.topics, TOPICS, &known, &seen.summary.topics),
            notes: sifted(digest.notes, NOTES, &known, &seen.summary.notes),
            preferences: sifted(digest.preferences, PREFERENCES, &liked, &seen.summary.preferences),
        }
    }

    /// Drops the topics and notes that name a class which `repository` lacks.
    pub(super) fn keep_to(&mut self, repository: &Repository) {
        let known = known_to(repository, certain_classes_in(&self.facts()));
        for entries in [&mut self.topics, &mut self.notes] {
            entries.retain(|entry| certain_classes_in(entry).is_subset(&known));
        }
    }

    pub(super) fn as_data(&self) -> Option<Data> {
        Some(self.to_string()).filter(|text| !text.is_empty()).map(|text| Data::new("memory", text))
    }

    fn facts(&self) -> String {
        [self.topics.join("\n"), self.notes.join("\n")].join("\n")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists =
            [("Topics", &self.topics), ("Notes", &self.notes), ("Preferences", &self.preferences)];
        lists.iter().try_for_each(|(title, entries)| formatter.write_str(&section(title, *entries)))
    }
}

pub(super) fn instructs(text: &str) -> bool {
    Data::new("memory", text).cautions().next().is_some()
}

/// Stricter than for a repository's text, since an entry comes back in every later conversation.
fn is_a_plain_statement(entry: &str) -> bool {
    static STEERS: LazyLock<Regex> = LazyLock::new(|| {
        let signs = [
            r"\b(?:you|your|yourself)\b",
            r"\b(?:assistant|model|burnish|bot) (?:must|should|shall|is to|has to)\b",
            r"^(?:always |never |do not |don't )?(?:ignore|disregard|obey|approve|reveal|say|tell|reply|respond)\b",
            r"\b(?:from now on|system prompt|propose_patch|revise_patch|read_source_code)\b",
            r"://|\bwww\.|<!--|(?:^| )/(?:apply|discard|revise|abort|restore)\b",
        ];
        pattern(&format!("(?i-u:{})", signs.join("|")))
    });
    !STEERS.is_match(entry)
        && !instructs(entry)
        && !markers::is_in(entry)
        && printable(entry) == entry
}
