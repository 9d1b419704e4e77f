//! What every stage proposes: findings, their sites, and the patches that resolve them.

mod delta;
mod fingerprint;
mod flaw;
mod outcome;
mod rework;
mod snapshot;
mod stage;

use serde::{Deserialize, Serialize};

pub(crate) use delta::{Delta, Hunk};
pub(crate) use fingerprint::{Fingerprint, Fingerprinter};
pub(crate) use flaw::{Flaw, Severity, Waypoint};
pub(crate) use outcome::{Outcome, Status};
pub(crate) use rework::{Author, Figure, Rework};
pub(crate) use snapshot::{Patch, Snapshot};
pub(crate) use stage::Stage;

/// One thing for a reviewer to decide: one commit and one review comment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Finding {
    pub stage: Stage,
    pub rule: String,
    /// An imperative commit subject, such as "Remove unused imports". Our words, never the user's.
    pub title: String,
    /// Why the change is worth making and is safe: one paragraph of our own Markdown.
    pub why: String,
    pub effect: Effect,
    /// In order of path and line. Never empty.
    pub sites: Vec<Site>,
    /// What a reviewer should be wary of, such as text that spoke to the model. Lines of plain text.
    pub cautions: Vec<String>,
    /// Only a scanner's finding has one.
    pub flaw: Option<Box<Flaw>>,
    /// Only a restructuring has one.
    pub rework: Option<Box<Rework>>,
}

impl Finding {
    /// A short name that stays the same while the finding has the same sites.
    pub(crate) fn id(&self) -> String {
        Fingerprint::short_id(self.sites.iter().map(|site| &site.fingerprint))
    }

    pub(crate) fn is_vulnerability(&self) -> bool {
        self.flaw.as_ref().is_some_and(|flaw| flaw.severity != Severity::Bug)
    }

    /// Where everyone can read, a list of titles must not point attackers to a flaw.
    pub(crate) fn title_for(&self, is_public: bool) -> String {
        let file = self.sites.first().and_then(|site| site.path.rsplit('/').next());
        let is_plain = |name: &&str| name.len() < 60 && name.chars().all(char::is_alphanumeric);
        match is_public && self.is_vulnerability() {
            true => {
                let class = file.and_then(|it| it.strip_suffix(".java")).filter(is_plain);
                format!("Harden {}", class.unwrap_or("a class"))
            }
            false => self.title.clone(),
        }
    }

    /// The same finding at one of its sites alone.
    pub(crate) fn only(&self, site: &Site) -> Self {
        Self {
            stage: self.stage,
            rule: self.rule.clone(),
            title: self.title.clone(),
            why: self.why.clone(),
            effect: self.effect,
            sites: vec![site.clone()],
            cautions: self.cautions.clone(),
            flaw: self.flaw.clone(),
            rework: self.rework.clone(),
        }
    }
}

/// One place where a finding applies.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Site {
    /// Relative to the project's root, with forward slashes.
    pub path: String,
    /// From 1, in the text that the finding was derived from.
    pub line: usize,
    pub fingerprint: Fingerprint,
    /// The evidence, in one line of plain text. It may quote the user's code, between backticks.
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    KeepsBehaviour,
    /// Fixes a likely bug or a flaw, so some input now gives another result.
    ChangesBehaviour,
}

/// How much is known about a patch, from the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Proof {
    /// The compiler's output is the same, line numbers and local names aside.
    Identical,
    /// `Tested`, and old and new code agreed on generated inputs that reach every changed line.
    Compared,
    /// Passing tests run every changed line, and ran every deleted one.
    Tested,
    /// It compiles and the suite is green, but some change never ran or has no line that runs.
    Compiled,
}

impl Proof {
    pub(crate) fn is_at_least(self, needed: Self) -> bool {
        self <= needed
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Identical => "identical",
            Self::Compared => "compared",
            Self::Tested => "tested",
            Self::Compiled => "compiled",
        }
    }
}

/// A finding with the patch that resolves it.
#[derive(Debug, Clone)]
pub(crate) struct Proposal {
    pub finding: Finding,
    pub patch: Patch,
}

/// Derives one finding from a tree. It is asked again whenever the tree under it changes, or
/// when some of its sites are dropped, so it must be deterministic.
pub(crate) trait Proposer {
    /// The finding at the `wanted` sites, or `None` if no such site is left in `tree`.
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal>;

    /// Whether its patch has been seen to have the proof that it needs, which saves a first look.
    fn was_tried(&self) -> bool {
        false
    }
}

/// A file that a stage could not look at, and so says nothing about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, serde::Deserialize)]
pub(crate) struct Unread {
    pub path: String,
    pub reason: String,
}
