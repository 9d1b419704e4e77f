//! A scan's results.

use super::anchor::Anchor;
use super::rule::{Rule, Spot};
use crate::finding::{Effect, Finding, Flaw, Site, Stage, Unread, Waypoint};
use crate::java::File;
use crate::telemetry::text::excerpt;

#[derive(Default)]
pub(crate) struct Scan {
    /// One for each flaw, in order of path and line.
    pub found: Vec<Found>,
    /// What a scanner reported and triage showed to be harmless, with the reason.
    pub dismissed: Vec<(Finding, String)>,
    /// Files that were not scanned in full. They may have findings too.
    pub unread: Vec<Unread>,
}

#[derive(Clone)]
pub(crate) struct Found {
    /// It has one site.
    pub finding: Finding,
    /// `None` if it is another scanner's, and no rule of ours knows the place.
    pub(super) ours: Option<(&'static Rule, Anchor)>,
    can_be_rescanned: bool,
}

impl Found {
    pub(super) fn at(
        file: &File<'_>,
        rule: &'static Rule,
        spot: Spot<'_>,
        trace: Vec<Waypoint>,
    ) -> Self {
        let (source, path) = (file.source(), &*file.home.path);
        let anchor = Anchor::of(source, spot);
        let site = Site {
            path: path.to_owned(),
            line: source.line_of(spot.at.start()),
            fingerprint: anchor.fingerprint(rule.name, path, source, spot.at),
            message: format!("{} {}", quote(spot.at.text()), rule.evidence),
        };
        let flaw = Flaw {
            cwe: Some(rule.cwe),
            severity: rule.severity,
            trace,
            keeps_results: rule.keeps_results,
            also_found_by: Vec::new(),
        };
        let finding = Finding {
            stage: Stage::Scan,
            rule: rule.name.to_owned(),
            title: rule.title.to_owned(),
            why: rule.why.to_owned(),
            effect: Effect::ChangesBehaviour,
            sites: vec![site],
            cautions: Vec::new(),
            flaw: Some(Box::new(flaw)),
            rework: None,
        };
        Self { finding, ours: Some((rule, anchor)), can_be_rescanned: true }
    }

    /// `finding` has one site.
    pub(super) fn foreign(finding: Finding, can_be_rescanned: bool) -> Self {
        Self { finding, ours: None, can_be_rescanned }
    }

    pub(crate) fn site(&self) -> &Site {
        &self.finding.sites[0]
    }

    /// Whether a scanner that Burnish runs can show it to be gone. If not, no patch can be proven.
    pub(crate) fn can_be_rescanned(&self) -> bool {
        self.can_be_rescanned
    }
}

/// The user's code as part of a message: on one short line, between backticks.
pub(super) fn quote(code: &str) -> String {
    // Before it is cut, since half a secret is no longer known as one.
    let hidden = crate::redact::for_document(code);
    let line = hidden.split_whitespace().take(80).collect::<Vec<_>>().join(" ");
    format!("`{}`", excerpt(&line.replace('`', "'"), 80))
}
