//! Findings as SARIF 2.1.0, in the form that GitHub's code scanning takes.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use url::Url;

use crate::finding::{Finding, Severity, Site, Unread, Waypoint};
use crate::redact::for_document;

pub(crate) fn document<'a>(
    findings: impl Iterator<Item = &'a Finding> + Clone,
    unread: &[Unread],
) -> Value {
    let rules: BTreeMap<&str, &Finding> =
        findings.clone().map(|it| (it.rule.as_str(), it)).collect();
    let results =
        findings.flat_map(|finding| finding.sites.iter().map(move |site| result(finding, site)));
    let gaps = unread.iter().map(|file| {
        json!({
            "level": "warning",
            "message": message(&format!("It was not fully scanned: {}.", file.reason)),
            "locations": [{ "physicalLocation": { "artifactLocation": artifact(&file.path) } }],
        })
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "Burnish",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules.into_values().map(rule).collect::<Vec<_>>(),
            } },
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": gaps.collect::<Vec<_>>(),
            }],
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

fn rule(finding: &Finding) -> Value {
    let cwe = finding.flaw.as_ref().and_then(|flaw| flaw.cwe);
    let (level, score) = weight(finding);
    let kind = if score.is_some() { "security" } else { "correctness" };
    let tags: Vec<String> = [kind.to_owned()]
        .into_iter()
        .chain(cwe.map(|cwe| format!("external/cwe/cwe-{cwe:03}")))
        .collect();
    let mut properties = json!({ "tags": tags });
    if let Some(score) = score {
        properties["security-severity"] = score.into();
    }
    json!({
        "id": finding.rule,
        "shortDescription": { "text": for_document(&finding.title) },
        "fullDescription": { "text": for_document(&finding.why) },
        "help": { "text": for_document(&finding.why) },
        "defaultConfiguration": { "level": level },
        "properties": properties,
    })
}

/// SARIF's level, and the score by which GitHub ranks a vulnerability.
fn weight(finding: &Finding) -> (&'static str, Option<&'static str>) {
    match finding.flaw.as_ref().map_or(Severity::Bug, |flaw| flaw.severity) {
        Severity::High => ("error", Some("8.0")),
        Severity::Medium => ("warning", Some("5.5")),
        Severity::Low => ("note", Some("3.0")),
        Severity::Bug => ("warning", None),
    }
}

fn result(finding: &Finding, site: &Site) -> Value {
    let mut result = json!({
        "ruleId": finding.rule,
        "level": weight(finding).0,
        "message": message(&site.message),
        "locations": [{ "physicalLocation": place(&site.path, site.line) }],
        "partialFingerprints": { "burnish/v1": site.fingerprint },
    });
    let step = |it: &Waypoint| json!({ "location": { "physicalLocation": place(&it.path, it.line), "message": message(&it.message) } });
    let steps: Vec<Value> = finding.flaw.iter().flat_map(|flaw| &flaw.trace).map(step).collect();
    if !steps.is_empty() {
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps }] }]);
    }
    result
}

fn place(path: &str, line: usize) -> Value {
    json!({ "artifactLocation": artifact(path), "region": { "startLine": line.max(1) } })
}

fn artifact(path: &str) -> Value {
    let uri = Url::parse("file:///").ok().and_then(|mut url| {
        url.path_segments_mut().ok()?.pop_if_empty().extend(path.split('/'));
        // A colon in the first segment would read as a scheme.
        Some(url.path().trim_start_matches('/').replace(':', "%3A"))
    });
    json!({ "uri": uri.as_deref().unwrap_or(path), "uriBaseId": "%SRCROOT%" })
}

/// In a message, square brackets make links.
fn message(text: &str) -> Value {
    let text = for_document(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text })
}

#[cfg(test)]
mod tests {
    use super::{artifact, message};

    #[test]
    fn paths_and_messages_stay_text() {
        assert_eq!(artifact("a: b/Ü#1%.java")["uri"], "a%3A%20b/%C3%9C%231%25.java");
        assert_eq!(message("`[x](0)`")["text"], r"`\[x\](0)`");
    }
}
