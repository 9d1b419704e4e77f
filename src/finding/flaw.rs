//! What a scanner's finding has beyond any other.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub cwe: Option<u16>,
    pub severity: Severity,
    /// From where a value comes in to where it does harm. Empty if no value travels.
    pub trace: Vec<Waypoint>,
    /// Whether ordinary inputs should give the same results once it is fixed.
    pub keeps_results: bool,
    /// The other scanners' rules that report it too, each as `tool/rule`.
    pub also_found_by: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    /// A fault that is no vulnerability, and may be described in public.
    Bug,
    Low,
    Medium,
    High,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Waypoint {
    pub path: String,
    /// From 1.
    pub line: usize,
    /// What happens to the value there, in plain text that may quote code between backticks.
    pub message: String,
}
