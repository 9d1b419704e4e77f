//! Outside text in a regular expression.

use super::helper::{NOTHING_TO_WRAP, in_order};
use super::origins::holds;
use super::pieces::{self, Through};
use super::sink::{Sink, is_call, is_spelled_with, may_be_text};
use crate::finding::Severity;
use crate::java::File;
use crate::scan::flow::Danger;
use crate::scan::rule::{Declined, Repair, Rule, Ruling, Spot};

pub(super) const RULE: Rule = Rule {
    name: "regex-injection",
    cwe: 1333,
    severity: Severity::Medium,
    title: "Quote outside text in a regular expression",
    evidence: "reads outside text as a regular expression",
    why: "A crafted pattern can match what it shouldn't, or keep a thread busy for hours, and a \
          stray bracket throws. Quoted, the text matches only itself.",
    danger: Some(Danger::Regex),
    triage: Some(triage),
    fix: Some(fix),
    keeps_results: false,
};

const PATTERN: &str = "java.util.regex.Pattern";

const MEANT: Declined = Declined::harmful(
    "The outside text may be meant as a pattern, which quoting would break. If it is plain text, \
     pass it through `Pattern.quote`. If not, limit who can send it and how long a match may run.",
);
const NO_PLACE: Declined = Declined::unsure(
    "The outside text stands in brackets, in a count or after a backslash, where quoting would \
     change the pattern. Check it against a fixed pattern first.",
);

fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let Some(sink) = Sink::of(spot).filter(|_| may_be_text(file, spot.value)) else {
        return Ruling::Unrelated;
    };
    let is_on_text = || {
        sink.receiver.is_some_and(|it| {
            // Without jars, the result of a call such as `getParameter` has no type.
            let unknown = || !is_call(it, &["matcher"]) && it.arguments().next().is_some();
            sink.is_on(file, &["java.lang.String"]).unwrap_or_else(unknown)
        })
    };
    let is_pattern = match (sink.name, sink.arguments.len()) {
        ("compile", _) | ("matches", 2) => sink.is_on(file, &[PATTERN]) == Some(true),
        ("matches", 1) | ("replaceAll" | "replaceFirst", 2) | ("split", _) => is_on_text(),
        _ => false,
    };
    let flags = sink.arguments.get(1).filter(|_| sink.name == "compile");
    if !is_pattern {
        Ruling::Unrelated
    } else if flags.is_some_and(|it| it.descendants().any(|it| it.text() == "LITERAL")) {
        Ruling::Harmless("With `Pattern.LITERAL`, the text matches only itself.".to_owned())
    } else {
        Ruling::Flaw(spot)
    }
}

fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let pieces = pieces::of(file, spot.value, Through::Private);
    if pieces.iter().all(|it| it.text.is_none()) {
        return Err(MEANT);
    }
    let mut repair = Repair::default();
    let class = repair.uses(file.type_name(PATTERN, spot.value));
    let (mut before, mut edits) = (String::new(), Vec::new());
    for piece in &pieces {
        if piece.is_suspect(file, Danger::Regex) {
            let has_syntax = |sign: char| holds(file, piece.node, sign) == Some(true);
            if is_spelled_with(piece.node, &["regex", "pattern"]) || "*|\\".chars().any(has_syntax)
            {
                return Err(MEANT);
            }
            if !is_at_top_level(&before) {
                return Err(NO_PLACE);
            }
            // Joining takes `null`, and `quote` doesn't.
            edits.extend(piece.wrap(&format!("{class}.quote(String.valueOf("), "))"));
        }
        before.push_str(piece.shown());
    }
    if edits.is_empty() {
        return Err(NOTHING_TO_WRAP);
    }
    repair.edits = in_order(edits);
    repair
        .cautions
        .push("Signs such as `.` and `*` in the value now match only themselves.".to_owned());
    Ok(repair)
}

/// Whether plain characters may follow `pattern`.
fn is_at_top_level(pattern: &str) -> bool {
    let (mut signs, mut depth, mut is_quoted) = (pattern.chars(), 0_usize, false);
    while let Some(sign) = signs.next() {
        match sign {
            '\\' => match signs.next() {
                Some('Q') => is_quoted = true,
                Some('E') => is_quoted = false,
                Some(_) => {}
                None => return false,
            },
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth == 0 && !is_quoted && !pattern.ends_with("(?") && !pattern.ends_with("(?<")
}
