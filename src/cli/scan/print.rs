//! A scan's results, for people and for programs.

use serde::Serialize;

use crate::cli::{Failure, output};
use crate::finding::{Outcome, Status, Unread};
use crate::redact::for_document;
use crate::store::folder::Folder;
use crate::telemetry::text::count;
use crate::telemetry::warn;

#[derive(Serialize)]
pub(super) struct Listing {
    pub findings: Vec<Outcome>,
    pub dismissed: Vec<Outcome>,
    pub unread: Vec<Unread>,
    pub semgrep_launches: usize,
    pub model_calls: u64,
}

impl Listing {
    pub(super) fn as_json(&self) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Document<'a> {
            schema: u32,
            #[serde(flatten)]
            listing: &'a Listing,
        }
        output::json(&Document { schema: output::SCHEMA, listing: self })
    }

    pub(super) fn as_text(&self, folder: &Folder, with_dismissed: bool) -> Result<(), Failure> {
        for file in &self.unread {
            warn(&format!("{} was not fully scanned: {}.", folder.shown(&file.path), file.reason));
        }
        let mut lines = Vec::new();
        for outcome in self.dismissed.iter().filter(|_| with_dismissed) {
            lines.extend(evidence(folder, outcome));
            lines.extend(outcome.reason.iter().map(|reason| format!("    Dismissed: {reason}")));
        }
        for outcome in &self.findings {
            let finding = &outcome.finding;
            lines.extend(evidence(folder, outcome));
            lines.push(match (&outcome.reason, outcome.proof) {
                (_, Some(proof)) => format!("    Fixed ({}, rescanned).", proof.name()),
                (Some(reason), _) => format!("    {}. Not fixed: {reason}", finding.title),
                (None, None) => format!("    {}.", finding.title),
            });
            lines.extend(finding.cautions.iter().map(|caution| format!("    Caution: {caution}")));
        }
        lines.push(self.summary(with_dismissed));
        output::text(&for_document(&lines.join("\n")))
    }

    fn summary(&self, with_dismissed: bool) -> String {
        let fixed = self.findings.iter().filter(|it| it.status == Status::Accepted).count();
        let mut summary = count(self.findings.len(), "finding");
        if fixed > 0 {
            summary += &format!(", {fixed} fixed");
        }
        if !self.dismissed.is_empty() {
            let hint = if with_dismissed { "" } else { " (see --show-dismissed)" };
            summary += &format!("; {} dismissed as harmless{hint}", self.dismissed.len());
        }
        if !self.unread.is_empty() {
            summary += &format!("; {} not fully scanned", count(self.unread.len(), "file"));
        }
        summary + "."
    }
}

fn evidence(folder: &Folder, Outcome { finding, .. }: &Outcome) -> Vec<String> {
    let flaw = finding.flaw.as_deref();
    let cwe = flaw.and_then(|it| it.cwe).map(|cwe| format!(", CWE-{cwe}")).unwrap_or_default();
    let sites = finding.sites.iter().map(|site| {
        format!(
            "{}:{}: {} [{}{cwe}]",
            folder.shown(&site.path),
            site.line,
            site.message,
            finding.rule
        )
    });
    let trace = flaw.into_iter().flat_map(|it| &it.trace).map(|step| {
        let file = step.path.rsplit('/').next().unwrap_or_default();
        format!("    - {file}:{}: {}", step.line, step.message)
    });
    let others = flaw.map(|it| it.also_found_by.join(", ")).filter(|it| !it.is_empty());
    sites.chain(trace).chain(others.map(|it| format!("    Also found by {it}."))).collect()
}
