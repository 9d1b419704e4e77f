//! What another scanner says of one place. Its words are untrusted, and stay plain text.

use serde_json::Value;

use super::kinship;
use crate::finding::{Severity, Waypoint};
use crate::redact::for_document;
use crate::telemetry::text::{printable, shorten};

const LONGEST_NAME: usize = 160;
const LONGEST_MESSAGE: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::scan) struct Claim {
    /// `tool/id`.
    pub rule: String,
    /// The most telling one first.
    pub cwes: Vec<u16>,
    pub severity: Severity,
    pub at: Start,
    pub message: String,
    pub trace: Vec<Waypoint>,
    /// Whether Burnish can ask its scanner again.
    pub is_repeatable: bool,
    /// Whether its SARIF file says that someone has suppressed it.
    pub is_suppressed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::scan) enum Start {
    Offset(usize),
    /// Both count from 1.
    Line {
        line: usize,
        column: Option<usize>,
    },
}

/// What a rule says of itself, besides its CWEs.
#[derive(Default)]
pub(super) struct Weight<'a> {
    /// SARIF's level or Semgrep's severity.
    pub level: &'a str,
    /// From 0 to 10.
    pub score: Option<f64>,
    pub tags: Vec<&'a str>,
}

impl Claim {
    pub(super) fn new(tool: &str, id: &str, mut cwes: Vec<u16>, weight: &Weight<'_>) -> Self {
        let rule = name(tool, id);
        cwes.extend(kinship::cwe_of(&rule));
        cwes.sort_by_key(|cwe| kinship::is_vague(*cwe));
        Self {
            severity: weight.severity(&cwes),
            rule,
            cwes,
            at: Start::Offset(0),
            message: String::new(),
            trace: Vec::new(),
            is_repeatable: false,
            is_suppressed: false,
        }
    }
}

impl Weight<'_> {
    /// In doubt it is a vulnerability, since those are not described in public.
    fn severity(&self, cwes: &[u16]) -> Severity {
        const BUGS: [&str; 8] = [
            "correctness",
            "mt_correctness",
            "bad_practice",
            "style",
            "performance",
            "reliability",
            "maintainability",
            "best-practice",
        ];
        let is_tagged = |tag: &str| self.tags.iter().any(|it| it.eq_ignore_ascii_case(tag));
        let is_bug = BUGS.into_iter().any(is_tagged) || cwes.iter().all(|it| kinship::is_bug(*it));
        match (self.score, self.level.to_lowercase().as_str()) {
            (Some(7.0..), _) => Severity::High,
            (Some(4.0..), _) => Severity::Medium,
            (Some(_), _) => Severity::Low,
            _ if is_bug && !is_tagged("security") => Severity::Bug,
            (_, "error" | "high" | "critical") => Severity::High,
            (_, "note" | "none" | "info" | "low") => Severity::Low,
            _ => Severity::Medium,
        }
    }
}

/// `tool/id`, in the characters that a commit's trailer may hold.
pub(super) fn name(tool: &str, id: &str) -> String {
    let tool = tool.split(|c: char| !c.is_ascii_alphanumeric()).find(|word| !word.is_empty());
    let tool = shorten(tool.unwrap_or("sarif"), 40).replace('…', "").to_lowercase();
    // Checkstyle gives a class's name, and after `#` the id that the configuration gave it.
    let id = match tool == "checkstyle" {
        true => {
            let class = id.split('#').next().and_then(|it| it.rsplit('.').next()).unwrap_or(id);
            class.strip_suffix("Check").unwrap_or(class)
        }
        false => id,
    };
    let plain = |c: char| if c.is_ascii_alphanumeric() || "-/._".contains(c) { c } else { '-' };
    let id: String = id.chars().take(LONGEST_NAME).map(plain).collect();
    format!("{tool}/{}", if id.is_empty() { "unnamed" } else { &id })
}

/// A scanner's words on one line, without secrets.
pub(super) fn plain(text: &str) -> String {
    let line = for_document(text).split_whitespace().collect::<Vec<_>>().join(" ");
    shorten(&printable(&line.replace('`', "'")), LONGEST_MESSAGE)
}

/// The texts in a text or a list of them.
pub(super) fn texts(value: &Value) -> impl Iterator<Item = &str> {
    one_or_many(value).iter().filter_map(Value::as_str)
}

/// From a field that holds nothing else: `89`, `"89"`, `"CWE-89: …"`, or a list of such.
pub(super) fn cwes_in(value: &Value) -> impl Iterator<Item = u16> {
    one_or_many(value).iter().filter_map(|it| match it.as_str() {
        Some(text) => text.trim().parse().ok().or_else(|| cwe_named_in(text)),
        None => it.as_u64()?.try_into().ok(),
    })
}

/// As in `external/cwe/cwe-089`.
pub(super) fn cwe_named_in(text: &str) -> Option<u16> {
    let lower = text.to_lowercase();
    lower.split("cwe").skip(1).find_map(|rest| {
        let rest = rest.trim_start_matches(['-', ':', '_', ' ']);
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Claim, Weight, cwes_in, name, plain};
    use crate::finding::Severity;

    #[test]
    fn a_name_fits_in_a_trailer() {
        assert_eq!(name("Semgrep OSS", "a b\n@c/ü"), "semgrep/a-b--c/-");
        assert_eq!(name("Checkstyle", "com.x.blocks.LeftCurlyCheck#eol"), "checkstyle/LeftCurly");
        assert_eq!(name("…", ""), "sarif/unnamed");
    }

    #[test]
    fn a_message_is_one_plain_line() {
        assert_eq!(plain(" a\n`b`\u{1b}[0m "), "a 'b'\u{fffd}[0m");
    }

    #[test]
    fn cwes_are_read_in_every_spelling() {
        let list = json!([89, "79", "CWE-22: Paths", "external/cwe/cwe-078", "cwe", 70000, null]);
        assert_eq!(cwes_in(&list).collect::<Vec<_>>(), [89, 79, 22, 78]);
    }

    #[test]
    fn what_may_be_a_vulnerability_is_taken_for_one() {
        let severity = |cwes: &[u16], level, score, tags: &[&'static str]| {
            let weight = Weight { level, score, tags: tags.to_vec() };
            Claim::new("tool", "id", cwes.to_vec(), &weight).severity
        };
        assert_eq!(severity(&[], "error", None, &[]), Severity::Bug);
        assert_eq!(severity(&[476], "error", None, &[]), Severity::Bug);
        assert_eq!(severity(&[570], "error", None, &["CORRECTNESS"]), Severity::Bug);
        assert_eq!(severity(&[917], "warning", None, &[]), Severity::Medium);
        assert_eq!(severity(&[], "INFO", None, &["security"]), Severity::Low);
        assert_eq!(severity(&[476], "note", Some(8.8), &[]), Severity::High);
    }
}
