//! Words a file's merged sightings and claims as findings.

use std::collections::BTreeSet;

use super::claim::Claim;
use super::kinship;
use super::merge::{Foreign, Merged};
use crate::finding::{Effect, Finding, Fingerprinter, Flaw, Severity, Site, Stage, Waypoint};
use crate::java::File;
use crate::scan::catalogue;
use crate::scan::found::{Found, Scan};
use crate::scan::triage::{Seen, Sighting};

const TITLE: &str = "Resolve another scanner's finding";
const WHY: &str = "A scanner that this project uses reports this code, and Burnish has no rule \
                   of its own for it. The evidence is in that scanner's words.";
const SUPPRESSED: &str = "Its SARIF file marks it as suppressed.";

impl<'a> Merged<'a> {
    /// In order of line.
    pub(in crate::scan) fn into_scan(self, file: &File<'a>) -> Scan {
        let mut scan = Scan::default();
        for (Sighting { rule, spot, seen, .. }, claims) in self.ours {
            let (trace, harmless) = match seen {
                Seen::Quiet(_) | Seen::Doubtful if claims.is_empty() => continue,
                Seen::Quiet(reason) | Seen::Dismissed(reason) => (Vec::new(), Some(reason)),
                Seen::Flaw(trace) if !trace.is_empty() => (trace, None),
                Seen::Flaw(_) | Seen::Doubtful => (trace_among(claims.iter()), None),
            };
            let mut found = Found::at(file, rule, spot, trace);
            if let Some(flaw) = &mut found.finding.flaw {
                flaw.also_found_by = names(&claims, rule.name);
            }
            match harmless {
                Some(reason) => scan.dismissed.push((found.finding, reason)),
                None => scan.found.push(found),
            }
        }
        let mut fingerprinter = Fingerprinter::new(&file.home.path);
        for foreign in &self.foreign {
            let finding = foreign.finding(file, &mut fingerprinter);
            match foreign.lead.is_suppressed {
                true => scan.dismissed.push((finding, SUPPRESSED.to_owned())),
                false => scan.found.push(Found::foreign(finding, foreign.lead.is_repeatable)),
            }
        }
        scan.found.sort_by_key(|it| it.site().line);
        scan.dismissed.sort_by_key(|(it, _)| it.sites.first().map(|site| site.line));
        scan
    }
}

impl Foreign<'_> {
    fn finding(&self, file: &File<'_>, fingerprinter: &mut Fingerprinter<'_>) -> Finding {
        let (source, lead) = (file.source(), &self.lead);
        let cwes = || self.claims().flat_map(|it| &it.cwes).copied();
        let code = source.text().get(source.line_at(self.offset)).unwrap_or_default();
        // A scanner may quote the secret that it found, and only it knows that for one.
        let is_secret = cwes().any(|cwe| kinship::SECRETS.contains(&cwe));
        let message = match lead.message.as_str() {
            _ if is_secret => "A secret seems to be written in the code.",
            "" => "The scanner gives no reason.",
            said => said,
        };
        let mut kin =
            catalogue::rules().filter(|it| cwes().any(|cwe| kinship::are_related(cwe, it.cwe)));
        let flaw = Flaw {
            cwe: cwes().next(),
            severity: self.claims().map(|it| it.severity).max().unwrap_or(Severity::Bug),
            trace: trace_among(self.claims()),
            keeps_results: kin.all(|rule| rule.keeps_results),
            also_found_by: names(&self.rest, &lead.rule),
        };
        Finding {
            stage: Stage::Scan,
            rule: lead.rule.clone(),
            title: TITLE.to_owned(),
            why: WHY.to_owned(),
            effect: Effect::ChangesBehaviour,
            sites: vec![Site {
                path: file.home.path.to_string(),
                line: source.line_of(self.offset),
                fingerprint: fingerprinter.next(&lead.rule, &self.node.enclosing_symbol(), code),
                message: message.to_owned(),
            }],
            cautions: Vec::new(),
            flaw: Some(Box::new(flaw)),
            rework: None,
        }
    }
}

/// The first that there is. That of a secret would quote it at every step.
fn trace_among<'c>(claims: impl Iterator<Item = &'c Claim>) -> Vec<Waypoint> {
    let open = claims.filter(|it| !it.cwes.iter().any(|cwe| kinship::SECRETS.contains(cwe)));
    open.map(|it| &it.trace).find(|it| !it.is_empty()).cloned().unwrap_or_default()
}

fn names(claims: &[Claim], besides: &str) -> Vec<String> {
    let names: BTreeSet<&String> = claims.iter().map(|it| &it.rule).collect();
    names.into_iter().filter(|name| *name != besides).cloned().collect()
}
