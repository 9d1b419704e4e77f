//! Turns Semgrep's matches into findings.

use crate::java::syntax::Node;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use super::anchor::Anchor;
use super::catalogue::{PATTERNS, RULES, Rule};
use super::rescan::Rescan;
use crate::config::{Config, Paths};
use crate::finding::{Effect, Finding, Site, Snapshot, Stage, Unread};
use crate::java::Source;
use crate::telemetry::text::excerpt;
use crate::toolchain::semgrep::{FileReport, Gap, Semgrep, SemgrepError};
use crate::verify::Check;

/// A path and the bytes there.
pub(super) type File<'a> = (&'a str, &'a Arc<[u8]>);

pub(crate) struct Scanner {
    semgrep: Semgrep,
    rules: Vec<&'static Rule>,
    paths: Paths,
    /// Semgrep is slow to start, so it sees no text twice.
    reports: Mutex<HashMap<Arc<[u8]>, FileReport>>,
}

#[derive(Debug, Default)]
pub(crate) struct Scan {
    /// One for each flaw, with one site, in order of path and line.
    pub findings: Vec<Finding>,
    /// Files that were not scanned in full. They may have findings too.
    pub unread: Vec<Unread>,
}

impl Scanner {
    pub(crate) fn new(semgrep: Semgrep, config: &Config) -> Self {
        let rules = RULES.iter().filter(|rule| config.enables(Stage::Scan, rule.name)).collect();
        Self { semgrep, rules, paths: config.paths.clone(), reports: Mutex::default() }
    }

    /// Scans the files that both `in_scope` and the configuration allow, in one launch.
    pub(crate) fn scan(
        &self,
        tree: &Snapshot,
        in_scope: &dyn Fn(&str) -> bool,
    ) -> Result<Scan, SemgrepError> {
        let wanted = |path| !self.rules.is_empty() && self.paths.allow(path) && in_scope(path);
        let files: Vec<File<'_>> = tree.files().filter(|(path, _)| wanted(path)).collect();
        let mut whole = Scan::default();
        for scan in self.scan_each(&files)? {
            whole.findings.extend(scan.findings);
            whole.unread.extend(scan.unread);
        }
        Ok(whole)
    }

    /// Passes a tree in which the patched findings of `before` are gone and none is new.
    pub(crate) fn rescan<'a>(&'a self, before: &'a Snapshot) -> impl Check + 'a {
        Rescan { scanner: self, before }
    }

    pub(super) fn scan_each(&self, files: &[File<'_>]) -> Result<Vec<Scan>, SemgrepError> {
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        let unseen: BTreeSet<&Arc<[u8]>> =
            files.iter().map(|file| file.1).filter(|bytes| !reports.contains_key(*bytes)).collect();
        // Semgrep gets the decoded text, so that its offsets are ours in any encoding.
        let (keys, texts): (Vec<_>, Vec<_>) = unseen
            .into_iter()
            .filter_map(|bytes| Some((bytes.clone(), Source::parse(bytes).ok()?.text().to_owned())))
            .unzip();
        if !texts.is_empty() {
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            reports.extend(keys.into_iter().zip(self.semgrep.scan(&PATTERNS, &texts)?));
        }
        Ok(files.iter().map(|&file| self.interpret(file, reports.get(file.1))).collect())
    }

    fn interpret(&self, (path, bytes): File<'_>, report: Option<&FileReport>) -> Scan {
        let unread = |reason: String| Unread { path: path.to_owned(), reason };
        let mut scan = Scan::default();
        scan.unread
            .extend(report.and_then(|report| report.gap.as_ref().map(Gap::to_string)).map(unread));
        if report.is_none_or(|report| !report.matches.is_empty()) {
            match Source::parse(bytes) {
                Err(cause) => scan.unread.push(unread(cause.to_string())),
                Ok(source) => {
                    let flaws = report.into_iter().flat_map(|report| self.flaws(&source, report));
                    scan.findings = flaws
                        .filter_map(|(rule, node)| finding(rule, path, &source, node))
                        .collect();
                }
            }
        }
        scan
    }

    fn flaws<'a>(&self, source: &'a Source, report: &FileReport) -> Vec<(&'static Rule, Node<'a>)> {
        let mut flaws: Vec<_> = report
            .matches
            .iter()
            .filter_map(|found| {
                let name = found.rule_id.split('.').next()?;
                let rule = *self.rules.iter().find(|rule| rule.name == name)?;
                let (root, range) = (source.root(), &found.range);
                let node = root.covering(range.clone());
                Some((rule, rule.triage.map_or(Some(node), |triage| triage(source, node))?))
            })
            .collect();
        flaws.sort_by_key(|(rule, node)| (rule.name, node.start(), usize::MAX - node.end()));
        // `new FileReader(new File(name))` matches twice, and is one flaw.
        flaws.dedup_by(|(rule, inner), (outer_rule, outer)| {
            rule.name == outer_rule.name && inner.end() <= outer.end()
        });
        flaws.sort_by_key(|(_, node)| node.start());
        flaws
    }
}

fn finding(rule: &'static Rule, path: &str, source: &Source, node: Node<'_>) -> Option<Finding> {
    let anchor = Anchor::of(rule.name, node);
    let (_, fingerprint) = anchor.places(path, source).find(|(place, _)| *place == node)?;
    let code = node.text().split_whitespace().collect::<Vec<_>>().join(" ");
    let site = Site {
        path: path.to_owned(),
        line: source.line_of(node.start()),
        fingerprint,
        message: format!("`{}` {}", excerpt(&code, 80).replace('`', "'"), rule.evidence),
    };
    Some(Finding {
        stage: Stage::Scan,
        rule: rule.name.to_owned(),
        title: rule.title.to_owned(),
        why: format!("{} (CWE-{})", rule.why, rule.cwe),
        effect: Effect::ChangesBehaviour,
        sites: vec![site],
        cautions: Vec::new(),
    })
}
