//! Other scanners: the user's Semgrep rules, the linters that Burnish runs, and SARIF files.

mod claim;
mod findings;
mod imported;
mod kinship;
mod linting;
mod merge;
mod named;
mod sarif;
#[cfg(test)]
mod tests;
mod user_rules;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::config;
use crate::finding::{Finding, Snapshot};
use crate::telemetry::interrupt::Interrupted;
use crate::toolchain::linters::{Bench, Linter};
use crate::toolchain::semgrep::Match;
use claim::Claim;
use imported::Imported;
use linting::{Gap, Linting, Verdict};
pub(super) use merge::{Merged, merge};
use user_rules::UserRules;

#[derive(Default)]
pub(crate) struct Others {
    user_rules: UserRules,
    /// Set once Semgrep has refused one of them.
    without_user_rules: AtomicBool,
    linting: Option<Linting>,
    imported: Imported,
    pub remarks: Remarks,
}

/// What the user must be told, each thing once.
#[derive(Default)]
pub(crate) struct Remarks {
    warnings: Mutex<Vec<String>>,
    failures: Mutex<Vec<String>>,
}

impl Remarks {
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The scanners that were switched on and did not run, each with the cause and the remedy.
    pub(crate) fn failures(&self) -> Vec<String> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn fail(&self, cause: String) {
        add_once(&self.failures, cause);
    }

    fn warn(&self, warning: String) {
        add_once(&self.warnings, warning);
    }
}

fn add_once(list: &Mutex<Vec<String>>, text: String) {
    let mut list = list.lock().unwrap_or_else(PoisonError::into_inner);
    if !list.contains(&text) {
        list.push(text);
    }
}

impl Others {
    /// With the rules and the SARIF that `scan` names, read from the project's files in `top`.
    /// `root` is where the user keeps the project, and `tree` has its sources.
    pub(crate) fn named_in(scan: &config::Scan, top: &Path, root: &Path, tree: &Snapshot) -> Self {
        let mut others = Self::default();
        let loaded = scan.semgrep_rules.iter().try_for_each(|path| {
            let files = named::files(top, "semgrep_rules", path, &[".yml", ".yaml"])?;
            files.iter().try_for_each(|(path, bytes)| others.user_rules.add(path, bytes))
        });
        if let Err(cause) = loaded {
            others.user_rules = UserRules::default();
            others.remarks.fail(cause);
        }
        for path in &scan.sarif_files {
            let files = named::files(top, "sarif_files", path, &[".sarif", ".sarif.json"]);
            let imported = files.and_then(|files| {
                files.iter().try_for_each(|(path, bytes)| others.import(path, bytes, root, tree))
            });
            imported.unwrap_or_else(|cause| others.remarks.fail(cause));
        }
        others
    }

    /// Takes the findings of the SARIF file `name`. Fails with the cause and the remedy.
    pub(crate) fn import(
        &mut self,
        name: &str,
        bytes: &[u8],
        root: &Path,
        tree: &Snapshot,
    ) -> Result<(), String> {
        let warnings = self.imported.add(name, bytes, root, tree)?;
        warnings.into_iter().for_each(|warning| self.remarks.warn(warning));
        Ok(())
    }

    pub(crate) fn lint_with(&mut self, bench: Bench, linters: Vec<Linter>) {
        self.linting = Some(Linting::new(bench, linters));
    }

    /// The user's rule files, as Semgrep is to get them.
    pub(super) fn patterns(&self) -> impl Iterator<Item = &str> {
        let files = self.user_rules.files.iter().map(|(_, text)| text.as_str());
        files.filter(|_| !self.without_user_rules.load(Ordering::Relaxed))
    }

    /// Leaves out all of `patterns`, since Semgrep has refused the one with this number.
    pub(super) fn drop_patterns(&self, number: usize, said: &str) {
        let path = self.user_rules.files.get(number).map_or("one file", |(path, _)| path);
        self.remarks.fail(user_rules::faulty(path, said));
        self.without_user_rules.store(true, Ordering::Relaxed);
    }

    /// Shows the linters those of `files` that they have not seen.
    pub(super) fn read(&self, files: &[(&str, &Arc<[u8]>)]) -> Result<(), Interrupted> {
        self.linting.as_ref().map_or(Ok(()), |it| it.read(files, &self.remarks))
    }

    /// All claims on one file of `tree`. `None` if the linters have not seen its text.
    pub(super) fn claims(
        &self,
        tree: &Snapshot,
        path: &str,
        matches: &[Match],
    ) -> Option<Vec<Claim>> {
        let mut claims = self.user_rules.claims(path, matches);
        claims.extend(self.verdicts(tree, path)?.iter().flat_map(|it| it.claims.clone()));
        claims.extend(self.imported.in_file(tree, path));
        Some(claims)
    }

    /// Why some scanner says less than it might of this file.
    pub(super) fn gaps(&self, tree: &Snapshot, path: &str) -> Vec<String> {
        let verdicts = self.verdicts(tree, path).unwrap_or_default();
        let linted = verdicts.iter().filter_map(|it| match &it.gap {
            Some(Gap::InFile(reason)) => Some(reason),
            Some(Gap::LinterFailed) | None => None,
        });
        let imported = self.imported.unread.iter().find(|it| it.path == path);
        linted.chain(imported.map(|it| &it.reason)).cloned().collect()
    }

    /// Why a linter's silence on the patched file proves nothing. One that could not read the file
    /// before is excused, unless `finding` is its own.
    pub(super) fn blind_spot(
        &self,
        finding: &Finding,
        [before, after]: [&Snapshot; 2],
        path: &str,
    ) -> Option<String> {
        let (old, new) =
            (self.verdicts(before, path).unwrap_or_default(), self.verdicts(after, path)?);
        let also = || finding.flaw.iter().flat_map(|flaw| &flaw.also_found_by);
        new.iter().find_map(|Verdict { linter, gap, .. }| {
            let is_own =
                also().chain([&finding.rule]).any(|it| it.split('/').next() == Some(linter.key()));
            let was_blind = old.iter().any(|it| it.linter == *linter && it.gap.is_some());
            match gap.as_ref().filter(|_| is_own || !was_blind)? {
                Gap::InFile(reason) => Some(reason.clone()),
                Gap::LinterFailed => Some(format!("{} failed", linter.name())),
            }
        })
    }

    fn verdicts(&self, tree: &Snapshot, path: &str) -> Option<Arc<[Verdict]>> {
        match &self.linting {
            Some(linting) => linting.verdicts(path, tree.get(path)?),
            None => Some(Arc::default()),
        }
    }
}
