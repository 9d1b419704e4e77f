//! What the check found.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::finding::Site;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Checked {
    pub path: String,
    /// How it is built, such as "Maven".
    pub build: String,
    pub java: Option<u16>,
    pub files: usize,
    pub lines: usize,
    pub changed_files: usize,
    /// How many passed before the rules ran. Each must pass again.
    pub tests: usize,
    pub rules: BTreeMap<String, Tally>,
    pub faults: Vec<Fault>,
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub fired: usize,
    pub judged: usize,
    /// Of those judged.
    pub identical: usize,
}

/// One rule, over all checkouts.
#[derive(Debug, Serialize)]
pub(crate) struct Total {
    pub rule: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// The checkouts' shares, weighted by how often it fired in each. `None` if none was judged.
    pub identical_share: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Fault {
    pub kind: Kind,
    pub evidence: Evidence,
    /// The likeliest first.
    pub suspects: Vec<Suspect>,
    /// What the compiler, a test or a comparison said.
    pub messages: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    SecondRun,
    Comment,
    Compile,
    Api,
    Test,
    Build,
}

/// Why the suspects are named.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Evidence {
    /// That edit alone causes the fault.
    Edit,
    /// That rule alone causes it in that file, and these are its nearest edits.
    Rule,
    /// They are only the nearest edits.
    Nearness,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Suspect {
    pub rule: String,
    pub path: String,
    /// In the untouched file.
    pub line: usize,
    pub edit: String,
}

impl Suspect {
    pub(super) fn of(rule: &str, site: &Site) -> Self {
        let Site { path, line, message, .. } = site.clone();
        Self { rule: rule.to_owned(), path, line, edit: message }
    }
}

/// For each of `rules`, in their order.
pub(crate) fn totals(rules: &[&str], checkouts: &[Checked]) -> Vec<Total> {
    let total = |rule: &&str| {
        let (mut tally, mut weight, mut weighted) = (Tally::default(), 0, 0.0);
        for one in checkouts.iter().filter_map(|it| it.rules.get(*rule)) {
            tally.fired += one.fired;
            tally.judged += one.judged;
            tally.identical += one.identical;
            if one.judged > 0 {
                weight += one.fired;
                weighted += one.fired as f64 * one.identical as f64 / one.judged as f64;
            }
        }
        let identical_share = (weight > 0).then(|| weighted / weight as f64);
        Total { rule: (*rule).to_owned(), tally, identical_share }
    };
    rules.iter().map(total).collect()
}
