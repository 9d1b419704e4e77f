//! A request's text in the session.

use super::sink::{if_sink, is_call};
use crate::finding::Severity;
use crate::scan::flow::Danger;
use crate::scan::rule::Rule;

pub(super) const RULE: Rule = Rule {
    name: "trust-boundary",
    cwe: 501,
    severity: Severity::Low,
    title: "Check a request's text before it goes into the session",
    evidence: "stores a request's text in the session unchecked",
    why: "Other code takes what is in the session for checked, and a name from outside can \
          overwrite any attribute, such as the user's role. Use a fixed name, and validate the \
          value first.",
    danger: Some(Danger::Session),
    triage: Some(|file, spot| {
        if_sink(spot, |sink| {
            let classes = ["javax.servlet.http.HttpSession", "jakarta.servlet.http.HttpSession"];
            let is_named = || {
                sink.receiver
                    .is_some_and(|it| is_call(it, &["getSession"]) || it.text() == "session")
            };
            sink.is_on(file, &classes).unwrap_or_else(is_named)
        })
    }),
    fix: None,
    keeps_results: true,
};
