//! All that is remembered of a repository, as it is stored and as it is listed.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::profile::Profile;
use super::summary::Summary;

/// `docs/formats.md` describes it.
pub(super) const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(super) profile: Option<Profile>,
    #[serde(flatten)]
    pub(super) summary: Summary,
    /// Oldest first.
    pub(super) turns: Vec<Turn>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn {
    pub question: String,
    pub answer: String,
    /// Those that it names and that the repository had. A summary may name no others.
    pub classes: BTreeSet<String>,
    pub is_summarised: bool,
}

impl Contents {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return formatter.write_str("Nothing is remembered about this repository.");
        }
        let profile = self.profile.as_ref().map(Profile::to_string).unwrap_or_default();
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let turns = self
            .turns
            .iter()
            .map(|it| format!("{}\n    {}", one_line(&it.question), one_line(&it.answer)));
        let sections = [
            section("Profile", profile.lines()),
            self.summary.to_string(),
            section("Recent turns", turns),
        ];
        formatter.write_str(sections.concat().trim_end())
    }
}

/// Empty if there are no entries.
pub(super) fn section(title: &str, entries: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let lines: String = entries.into_iter().map(|entry| format!("  {entry}\n")).collect();
    if lines.is_empty() { lines } else { format!("{title}\n{lines}\n") }
}
