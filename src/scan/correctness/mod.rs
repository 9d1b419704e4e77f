//! Leaks, missing checks and swallowed failures.

mod stream;

use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family =
    Family { patterns: &[include_str!("../patterns/stream.yml")], rules: RULES };

static RULES: &[Rule] = &[Rule {
    name: "unclosed-stream",
    cwe: 772,
    severity: Severity::Bug,
    title: "Close a stream on every path",
    evidence: "opens a stream that is not closed on every path",
    why: "A stream that stays open after a return or an exception holds a file descriptor \
              until the garbage collector finds it, and may never write its buffer. \
              Try-with-resources closes it however the code ends.",
    danger: None,
    triage: Some(|file, spot| stream::triage(file.source(), spot.at).into()),
    fix: Some(|file, spot| Ok(stream::fix(file.source(), spot.at)?.into())),
    keeps_results: true,
}];
