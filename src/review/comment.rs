//! A finding's note as maintainers read it: short at first sight, with the evidence folded away.

use super::Note;
use super::markdown::{self, code, folded, inline};
use super::note::{Evidence, LISTED_SITES};
use crate::finding::{Proof, Stage};
use crate::telemetry::text::count;

impl Note {
    pub(super) fn comment(&self, commit: &str) -> String {
        let places = count(self.sites, "place");
        let moves = match self.proof == Proof::Identical.name() {
            true => "Needs no decision, but takes `/discard`",
            false => "Reply `/apply`, `/discard` or `/revise …`",
        };
        let paragraphs = [
            Some(format!("**{}** ({places}, commit {commit})", inline(&self.title))),
            Some(format!("**Why:** {}", inline(&self.why))),
            self.warnings(),
            Some(folded(&format!("Proof: {}. Evidence", self.proof), &self.grounds())),
            Some(format!("<sub>{moves}. {}</sub>", self.names())),
        ];
        joined(paragraphs)
    }

    /// Everything that is on record, unfolded.
    pub(crate) fn explanation(&self) -> String {
        let head = format!("**{}.** {}", inline(&self.title), inline(&self.why));
        joined([Some(head), self.warnings(), Some(self.grounds()), Some(self.names())])
    }

    /// What stands above a suggested change. Only the first part gives the reasons.
    pub(super) fn suggestion(&self, part: usize, parts: usize) -> String {
        let of = if parts > 1 { format!(" (part {part} of {parts})") } else { String::new() };
        let head = Some(format!("**{}**{of}", inline(&self.title)));
        let grounds = folded(&format!("Proof: {}. Evidence", self.proof), &self.grounds());
        let account = joined([Some(inline(&self.why)), self.warnings(), Some(grounds)]);
        joined([head, (part == 1).then_some(account)])
    }

    fn names(&self) -> String {
        let cwe = self.cwe.map(|cwe| format!(", CWE-{cwe}")).unwrap_or_default();
        format!("Id {}. Rule {}{cwe}", code(&self.id), code(&self.rule))
    }

    fn warnings(&self) -> Option<String> {
        let warning = self.changes_behaviour.then(|| {
            let untested = if self.proof == Proof::Compiled.name() { ", and tests don't run all of it" } else { "" };
            let changes = if self.is_of(Stage::Fixers) { "may change behaviour" } else { "changes behaviour on purpose" };
            format!("> [!WARNING]\n> This {changes}{untested}. Check that nothing relies on the old one.")
        });
        let cautions = self.cautions.iter().map(|caution| format!("\n> - {}", inline(caution)));
        let caution = (!self.cautions.is_empty())
            .then(|| format!("> [!CAUTION]{}", cautions.collect::<String>()));
        Some(joined([warning, caution])).filter(|it| !it.is_empty())
    }

    fn grounds(&self) -> String {
        let evidence = markdown::list(self.evidence.iter().map(listed), self.sites, LISTED_SITES);
        let steps =
            self.trace.iter().zip(1..).map(|(it, step)| format!("\n{step}. {}", listed(it)));
        let trace = (!self.trace.is_empty())
            .then(|| format!("**From source to sink:**{}", steps.collect::<String>()));
        let proof = format!("**Proof: {}.** {}", code(&self.proof), inline(&self.proof_detail));
        joined([Some(format!("**Evidence:**\n{evidence}")), trace, Some(proof)])
    }
}

fn listed(evidence: &Evidence) -> String {
    let file = evidence.path.rsplit('/').next().unwrap_or_default();
    format!("{}: {}", code(&format!("{file}:{}", evidence.line)), inline(&evidence.message))
}

fn joined<const N: usize>(paragraphs: [Option<String>; N]) -> String {
    paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
