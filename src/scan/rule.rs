//! What a scanner rule is made of: its words, its triage and its fix.

use std::borrow::Cow;

use super::flow::Danger;
use crate::finding::Severity;
use crate::java::syntax::Node;
use crate::java::{Edit, File, TypeName};

/// Rules on one subject.
pub(super) struct Family {
    /// Semgrep's YAML. An id there is the name of a rule, or that name, a dot and a variant.
    pub patterns: &'static [&'static str],
    pub rules: &'static [Rule],
}

pub(super) struct Rule {
    pub name: &'static str,
    pub cwe: u16,
    pub severity: Severity,
    pub title: &'static str,
    /// Follows the quoted code in a site's message.
    pub evidence: &'static str,
    pub why: &'static str,
    /// Set if the flaw needs outside text. After `triage`, the spot's value is then followed back.
    pub danger: Option<Danger>,
    /// Without one, the flaw is where Semgrep matched.
    pub triage: Option<Triage>,
    pub fix: Option<Fix>,
    /// False if a fix is meant to change what plain inputs give or print, as another hash does.
    pub keeps_results: bool,
}

/// Where a flaw is. Matches that lead to the same `at` are one finding.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    /// It gives the finding its line, its quotation and its fingerprint. For a rule with a danger
    /// it starts as the call that takes the value, and otherwise as what Semgrep matched.
    pub at: Node<'a>,
    /// `at`, or a part of it. It starts as what Semgrep matched.
    pub value: Node<'a>,
}

pub(super) type Triage = for<'a> fn(&File<'a>, Spot<'a>) -> Ruling<'a>;

pub(super) enum Ruling<'a> {
    Flaw(Spot<'a>),
    /// It looks like the flaw and isn't, for this reason. The user can list these.
    Harmless(String),
    /// The pattern is wider than the rule, and nobody would expect a finding here.
    Unrelated,
}

/// It gets a spot that triage has passed, perhaps in a file that other patches have changed since.
pub(super) type Fix = for<'a> fn(&File<'a>, Spot<'a>) -> Result<Repair, Declined>;

#[derive(Debug, Default)]
pub(super) struct Repair {
    /// Imports that they leave unused are removed for them.
    pub edits: Vec<Edit>,
    /// Qualified names.
    pub imports: Vec<String>,
    /// What a reviewer should check, as sentences.
    pub cautions: Vec<String>,
}

/// Why a fix leaves the code alone.
#[derive(Debug, Clone)]
pub(crate) struct Declined {
    /// Sentences for the user.
    pub reason: Cow<'static, str>,
    /// The obvious patch could break what works, so no model is asked for one either.
    pub could_harm: bool,
}

impl<'a> Spot<'a> {
    pub(super) fn of(node: Node<'a>) -> Self {
        Self { at: node, value: node }
    }
}

impl<'a> From<Option<Node<'a>>> for Ruling<'a> {
    fn from(at_fault: Option<Node<'a>>) -> Self {
        at_fault.map_or(Self::Unrelated, |node| Self::Flaw(Spot::of(node)))
    }
}

impl From<Vec<Edit>> for Repair {
    fn from(edits: Vec<Edit>) -> Self {
        Self { edits, ..Self::default() }
    }
}

impl Repair {
    /// How to write a class in the edits. It is imported if that is needed.
    pub(super) fn uses(&mut self, name: TypeName) -> String {
        self.imports.extend(name.import);
        name.written
    }
}

impl Declined {
    pub(super) const fn unsure(reason: &'static str) -> Self {
        Self { reason: Cow::Borrowed(reason), could_harm: false }
    }

    pub(super) const fn harmful(reason: &'static str) -> Self {
        Self { reason: Cow::Borrowed(reason), could_harm: true }
    }
}
