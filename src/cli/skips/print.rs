//! Skipped work, for people and as JSON.

use serde::Serialize;
use serde_json::json;

use crate::cli::{Failure, output};
use crate::finding::Stage;
use crate::store::skips::{FAILURES_TO_SKIP, Records, Skip};
use crate::telemetry::text::count;

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Row<'a> {
    status: Standing,
    stage: Stage,
    path: Option<&'a str>,
    symbol: Option<&'a str>,
    rule: Option<&'a str>,
    id: &'a str,
    failures: u32,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Standing {
    Skipped,
    Failing,
    Settled,
}

pub(super) fn listed(records: &Records, as_json: bool) -> Result<(), Failure> {
    let rows = rows(records);
    if as_json {
        return output::json(&json!({ "schema": output::SCHEMA, "skips": rows }));
    }
    if rows.is_empty() {
        return output::text("Nothing is skipped.");
    }
    let groups = rows.chunk_by(|a, b| a.status == b.status).filter_map(|group| {
        let heading = match group.first()?.status {
            Standing::Skipped => "Skipped until the code, a skill or a model changes:".to_owned(),
            Standing::Failing => {
                format!("Still tried, until {FAILURES_TO_SKIP} runs in a row fail:")
            }
            Standing::Settled => "A model saw nothing to change:".to_owned(),
        };
        Some(format!("{heading}\n{}\n", lines(group)))
    });
    output::text(&format!(
        "{}`burnish run --retry NAME` tries one again, and `burnish skips clear NAME` forgets it.",
        groups.collect::<String>()
    ))
}

pub(super) fn cleared(records: &Records, as_json: bool) -> Result<(), Failure> {
    let rows = rows(records);
    match rows.len() {
        _ if as_json => output::json(&json!({ "schema": output::SCHEMA, "cleared": rows })),
        0 => output::text("There was nothing to clear."),
        many => {
            output::text(format!("Cleared {}:\n{}", count(many, "skip"), lines(&rows)).trim_end())
        }
    }
}

/// One for each piece of work.
fn rows(records: &Records) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = records.values().map(Row::of).collect();
    rows.sort();
    rows.dedup();
    rows
}

fn lines(rows: &[Row<'_>]) -> String {
    let width = rows.iter().map(|row| row.kind().len()).max().unwrap_or_default();
    let line = |row: &Row<'_>| {
        let failed =
            (row.failures > 0).then(|| format!("({})", count(row.failures as usize, "failure")));
        let rest: Vec<&str> =
            [row.symbol, row.path, failed.as_deref()].into_iter().flatten().collect();
        format!("  {}  {:width$}  {}\n", row.id, row.kind(), rest.join("  "))
    };
    rows.iter().map(line).collect()
}

impl<'a> Row<'a> {
    fn of(skip: &'a Skip) -> Self {
        let place = skip.place.as_ref();
        Self {
            status: match (skip.settled, skip.holds_back()) {
                (true, _) => Standing::Settled,
                (false, true) => Standing::Skipped,
                (false, false) => Standing::Failing,
            },
            stage: skip.stage,
            path: place.map(|it| it.path.as_str()),
            symbol: place.map(|it| it.symbol.as_str()).filter(|it| !it.is_empty()),
            rule: place.map(|it| it.rule.as_str()),
            id: &skip.id,
            failures: skip.failures,
        }
    }

    fn kind(&self) -> String {
        self.rule.map_or(self.stage.to_string(), |rule| format!("{}/{rule}", self.stage))
    }
}
