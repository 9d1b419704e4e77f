//! Lays comments out as requests for reviews.

use serde_json::{Value, json};

use super::BODY_LIMIT;
use super::comments::marked;
use crate::host::{Anchor, ReviewComment, Side};
use crate::telemetry::text::shorten;

const SEPARATOR: &str = "\n\n---\n\n";

pub(super) struct Draft {
    pub first: Value,
    /// How many of the comments are inline. They are all in `first`.
    pub inline: usize,
    /// Further reviews, for what didn't fit in the first one's body.
    pub overflow: Vec<Value>,
}

impl Draft {
    /// A comment goes inline if it has an anchor that `holds`, and otherwise in the body.
    pub(super) fn new(
        commit: &str,
        summary: &str,
        comments: &[&ReviewComment],
        holds: impl Fn(&Anchor) -> bool,
    ) -> Self {
        let mut inline = Vec::new();
        let mut bodies = vec![shorten(summary.trim_end(), BODY_LIMIT)];
        for comment in comments {
            match &comment.anchor {
                Some(anchor) if holds(anchor) => inline.push(inline_comment(comment, anchor)),
                _ => append(&mut bodies, section(comment)),
            }
        }

        let mut reviews = bodies.iter().map(|body| {
            // GitHub wants a body even beside inline comments.
            let body = if body.is_empty() { "Burnish's comments follow." } else { body };
            json!({ "commit_id": commit, "event": "COMMENT", "body": body })
        });
        let mut first = reviews.next().unwrap_or_default();
        let count = inline.len();
        first["comments"] = inline.into();
        Self { first, inline: count, overflow: reviews.collect() }
    }
}

fn inline_comment(comment: &ReviewComment, anchor: &Anchor) -> Value {
    let side = if anchor.side == Side::Old { "LEFT" } else { "RIGHT" };
    let body = marked(&comment.marker, &comment.body);
    let mut inline =
        json!({ "path": anchor.path, "line": anchor.line, "side": side, "body": body });
    if let Some(first) = start_of_range(anchor) {
        inline["start_line"] = first.into();
        inline["start_side"] = side.into();
    }
    inline
}

/// GitHub refuses a range that starts on its last line.
fn start_of_range(anchor: &Anchor) -> Option<usize> {
    anchor.first_line.filter(|first| *first < anchor.line)
}

fn section(comment: &ReviewComment) -> String {
    let place = comment.anchor.as_ref().map_or_else(String::new, |anchor| {
        let old = if anchor.side == Side::Old { " before the change" } else { "" };
        let lines = start_of_range(anchor).map_or("line".into(), |it| format!("lines {it} to"));
        format!("{}, {lines} {}{old}:\n\n", code_span(&anchor.path), anchor.line)
    });
    marked(&comment.marker, &format!("{place}{}", comment.body))
}

fn append(bodies: &mut Vec<String>, section: String) {
    let room = BODY_LIMIT.saturating_sub(section.chars().count() + SEPARATOR.len());
    match bodies.last_mut() {
        Some(body) if body.is_empty() => *body = section,
        Some(body) if body.chars().count() <= room => body.extend([SEPARATOR, &section]),
        _ => bodies.push(section),
    }
}

/// Markdown that shows `text` as it is.
fn code_span(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", text.replace(char::is_control, "\u{fffd}"))
}

/// Whether one of the hunks of a unified diff shows all the anchor's lines.
pub(super) fn is_in_patch(patch: &str, anchor: &Anchor) -> bool {
    let shows = |header: &str| {
        let (old, new) = header.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
        let range = if anchor.side == Side::Old { old } else { new };
        let (start, length) = range.split_once(',').unwrap_or((range, "1"));
        let (start, length): (usize, usize) = (start.parse().ok()?, length.parse().ok()?);
        let first = start_of_range(anchor).unwrap_or(anchor.line);
        Some(start <= first && anchor.line.checked_sub(start)? < length)
    };
    patch.lines().any(|line| shows(line) == Some(true))
}

#[cfg(test)]
mod tests {
    use super::{Anchor, Side, code_span, is_in_patch};

    #[test]
    fn a_hunk_shows_the_lines_that_its_header_counts() {
        let patch = "@@ -3,2 +3,0 @@ class A {\n-a\n-@@ -1,99 +1,99 @@\n@@ -9 +7 @@\n-c\n+d";
        let shown = |side| -> Vec<usize> {
            let anchor = |line| Anchor { path: String::new(), line, first_line: None, side };
            (0..12).filter(|&line| is_in_patch(patch, &anchor(line))).collect()
        };
        assert_eq!(shown(Side::Old), [3, 4, 9]);
        assert_eq!(shown(Side::New), [7]);
    }

    #[test]
    fn a_range_must_lie_within_one_hunk() {
        let patch = "@@ -1,4 +1,4 @@\n@@ -9,4 +9,4 @@";
        let shows = |first, line| {
            let anchor =
                Anchor { path: String::new(), line, first_line: Some(first), side: Side::New };
            is_in_patch(patch, &anchor)
        };
        assert_eq!(
            [shows(9, 12), shows(4, 9), shows(8, 9), shows(2, 2)],
            [true, false, false, true]
        );
    }

    #[test]
    fn a_path_cannot_break_out_of_its_code_span() {
        assert_eq!(code_span("src/A.java"), "`src/A.java`");
        assert_eq!(code_span("`` @all\n#"), "``` `` @all\u{fffd}# ```");
    }
}
