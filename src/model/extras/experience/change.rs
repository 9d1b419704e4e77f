//! What changed from one answer to the next, in a few lines.

use serde_json::{Map, Value};
use similar::{Algorithm, DiffTag};

use crate::model::extras::markers;
use crate::telemetry::text::{count, shorten};

const MOST_LINES: usize = 24;
const LINE_LENGTH: usize = 160;
/// Comparing takes quadratic time at worst, and no answer is this long.
const LONGEST_ANSWER: usize = 5000;

/// A diff without line numbers or indentation. Empty if nothing else changed.
pub(super) fn between(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|answer| markers::lasting(&unfolded(answer)));
    let [old, new] = [&before, &after].map(|answer| {
        let lines = answer.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.take(LONGEST_ANSWER).collect::<Vec<_>>()
    });
    let steps = similar::capture_diff_slices(Algorithm::Myers, &old, &new);

    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(steps, 1) {
        if !lines.is_empty() {
            lines.push("@@".to_owned());
        }
        for step in hunk {
            let mut show = |sign: char, part: Option<&[&str]>| {
                let part = part.into_iter().flatten();
                lines.extend(part.map(|line| format!("{sign} {}", shorten(line, LINE_LENGTH))));
            };
            if step.tag() == DiffTag::Equal {
                show(' ', old.get(step.old_range()));
            } else {
                show('-', old.get(step.old_range()));
                show('+', new.get(step.new_range()));
            }
        }
    }
    if let Some(more @ 1..) = lines.len().checked_sub(MOST_LINES) {
        lines.truncate(MOST_LINES);
        lines.push(format!("({})", count(more, "more line")));
    }
    lines.join("\n")
}

/// Code in a JSON answer is one long line, of which a diff would show nothing.
fn unfolded(answer: &str) -> String {
    let Ok(fields) = serde_json::from_str::<Map<String, Value>>(answer) else {
        return answer.to_owned();
    };
    let field = |(name, value): (&String, &Value)| match value.as_str() {
        Some(text) if text.contains(['\n', '"']) => format!("{name:?}:\n{text}\n"),
        _ => format!("{name:?}: {value}\n"),
    };
    fields.iter().map(field).collect()
}

/// A line with any stand-in for its secret could be copied into code, so the whole line goes.
pub(super) fn for_prompt(change: &str) -> String {
    let line = |line: &str| match line.chars().next() {
        Some(sign) if markers::is_in(line) => format!("{sign} (a line that holds a secret)"),
        _ => line.to_owned(),
    };
    change.lines().map(line).collect::<Vec<_>>().join("\n")
}
