//! Queries that are built from outside text.
//!
//! The fix reads a query as characters and values, lexes it to see what each value is, writes it
//! again with placeholders, and binds the values in the way of the library that runs it.

mod beside;
mod cells;
mod draft;
mod entities;
mod fix;
mod holes;
mod jpa;
mod levels;
mod lexer;
mod plan;
mod prepared;
mod quoting;
mod reading;
mod reasons;
mod rewrite;
mod sink;
mod statement;
mod template;
#[cfg(test)]
mod tests;
mod uses;
mod values;
mod writes;

use super::flow::Danger;
use super::rule::{Family, Rule};
use crate::finding::Severity;

pub(super) static FAMILY: Family = Family { patterns: &[], rules: &[SQL, JPQL] };

const SQL: Rule = Rule {
    name: "sql-injection",
    cwe: 89,
    severity: Severity::High,
    title: "Pass a query's values as parameters",
    evidence: "runs a query built from outside text",
    why: "Text from a request or a caller becomes part of this query, so a quote in it changes \
          what the query does. Put a placeholder in the query and bind the value. Choose table \
          and column names from a fixed list.",
    danger: Some(Danger::Sql),
    triage: Some(sink::triage),
    fix: Some(fix::parameterise),
    keeps_results: true,
};

const JPQL: Rule = Rule {
    name: "jpql-injection",
    title: "Pass an entity query's values as parameters",
    evidence: "creates a query from outside text",
    why: "Text from a request or a caller becomes part of this JPQL or HQL, so a quote in it \
          changes which entities are read or written. Name a parameter in the query, and give its \
          value to `setParameter`.",
    ..SQL
};
