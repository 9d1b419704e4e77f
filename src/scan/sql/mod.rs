//! Queries that are built from outside text.

use super::flow::Danger;
use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family = Family { patterns: &[], rules: RULES };

static RULES: &[Rule] = &[Rule {
    name: "sql-injection",
    cwe: 89,
    severity: Severity::High,
    title: "Pass a query's values as parameters",
    evidence: "runs a query built from outside text",
    why: "Text from a request or a caller becomes part of this query, so a quote in it changes \
              what the query does. Put a placeholder in the query and bind the value. Choose \
              table and column names from a fixed list.",
    danger: Some(Danger::Sql),
    triage: None,
    fix: None,
    keeps_results: true,
}];
