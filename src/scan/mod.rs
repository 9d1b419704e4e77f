//! Scanner findings, and the patches that resolve them.
//!
//! Semgrep matches the patterns in `rules/`. A rule's triage then turns each match into the one
//! place where its flaw is, or dismisses it, and its fix rewrites the code there.

mod anchor;
mod catalogue;
mod code;
mod fixer;
mod path;
mod rescan;
mod scanner;
mod stream;
mod xxe;

pub(crate) use fixer::{fixer, why_unfixed};
pub(crate) use scanner::{Scan, Scanner};

/// The name of every rule, as `rules.disable` spells it.
pub(crate) fn names() -> Vec<&'static str> {
    catalogue::RULES.iter().map(|rule| rule.name).collect()
}
