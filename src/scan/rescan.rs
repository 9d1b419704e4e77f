//! The scanner's part of a fix's proof: the finding is gone, and no new one appeared.

use super::scanner::{File, Scan, Scanner};
use crate::finding::{Finding, Fingerprint, Site, Snapshot, Stage};
use crate::toolchain::semgrep::SemgrepError;
use crate::verify::{Check, CheckError, Verdict};

pub(super) struct Rescan<'a> {
    pub scanner: &'a Scanner,
    pub before: &'a Snapshot,
}

impl Check for Rescan<'_> {
    fn judge(&mut self, tree: &Snapshot, findings: &[&Finding]) -> Result<Verdict, CheckError> {
        let changed = tree.changes_since(self.before);
        let patched: Vec<&Site> = findings
            .iter()
            .filter(|finding| finding.stage == Stage::Scan)
            .flat_map(|finding| &finding.sites)
            .collect();
        if let Some(site) = patched.iter().find(|site| !changed.contains_key(&site.path)) {
            return Ok(Verdict::Fail(format!("The patch leaves {} as it was.", site.path)));
        }

        let mut files: Vec<File<'_>> = Vec::new();
        for (path, new) in &changed {
            if suppressions(new) > self.before.get(path).map_or(0, |old| suppressions(old)) {
                return Ok(Verdict::Fail(format!("The patch silences the scanner in {path}.")));
            }
            files.push((path, new));
        }
        files.extend(changed.keys().filter_map(|path| Some((&**path, self.before.get(path)?))));
        let scans = self.scanner.scan_each(&files).map_err(|error| match error {
            SemgrepError::Process(error) => CheckError::Process(error),
            other => CheckError::Broken(other.to_string()),
        })?;

        let (after, before) = scans.split_at(changed.len());
        let known: Vec<&Fingerprint> = sites(before).map(|(_, site)| &site.fingerprint).collect();
        if let Some(unread) = after.iter().flat_map(|scan| &scan.unread).next() {
            let reason = format!("{} could not be rescanned: {}.", unread.path, unread.reason);
            return Ok(Verdict::Fail(reason));
        }
        for (rule, site) in sites(after) {
            let place = format!("{}:{}", site.path, site.line);
            if patched.iter().any(|fixed| fixed.fingerprint == site.fingerprint) {
                return Ok(Verdict::Fail(format!("A rescan still finds `{rule}` at {place}.")));
            }
            if !known.contains(&&site.fingerprint) {
                return Ok(Verdict::Fail(format!("A rescan finds a new `{rule}` at {place}.")));
            }
        }
        Ok(Verdict::Pass)
    }
}

fn sites(scans: &[Scan]) -> impl Iterator<Item = (&str, &Site)> {
    let findings = scans.iter().flat_map(|scan| &scan.findings);
    findings.flat_map(|finding| finding.sites.iter().map(|site| (finding.rule.as_str(), site)))
}

/// Semgrep obeys both `nosem` and `nosemgrep`, in any case.
fn suppressions(bytes: &[u8]) -> usize {
    bytes.windows(5).filter(|word| word.eq_ignore_ascii_case(b"nosem")).count()
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use crate::config::Config;
    use crate::finding::Snapshot;
    use crate::scan::Scanner;
    use crate::toolchain::semgrep::Semgrep;
    use crate::verify::{Check, Verdict};

    const FLAW: &str = "MessageDigest.getInstance(\"MD5\");";

    fn tree(body: &str) -> Snapshot {
        let text = format!(
            "import java.security.*; import javax.crypto.*;\nclass A {{ void f() {{\n{body}\n}} }}"
        );
        [("A.java".to_owned(), text.into_bytes())].into_iter().collect()
    }

    #[test]
    fn only_a_patch_that_removes_its_flaw_and_adds_none_passes() {
        let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/data");
        let data = std::env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from);
        let scanner = Scanner::new(Semgrep::install(&data).unwrap(), &Config::default());
        let patches = [
            ("MessageDigest.getInstance(\"SHA-256\");".to_owned(), None),
            (FLAW.to_owned(), Some("The patch leaves A.java as it was.")),
            (format!("\n{FLAW}"), Some("A rescan still finds `weak-hash` at A.java:4.")),
            (format!("{FLAW} // nosemgrep"), Some("The patch silences the scanner in A.java.")),
            (
                "Cipher.getInstance(\"DES\");".to_owned(),
                Some("A rescan finds a new `weak-cipher` at A.java:3."),
            ),
        ];
        // One launch for every text.
        let texts = patches.iter().map(|(body, _)| tree(body).get("A.java").unwrap().clone());
        let all: Snapshot = texts.enumerate().map(|(n, text)| (n.to_string(), text)).collect();
        scanner.scan(&all, &|_| true).unwrap();

        let before = tree(FLAW);
        let finding = scanner.scan(&before, &|_| true).unwrap().findings.remove(0);
        let mut rescan = scanner.rescan(&before);
        assert_eq!(rescan.judge(&before, &[]).unwrap(), Verdict::Pass);
        for (body, failure) in patches {
            let expected = failure.map_or(Verdict::Pass, |reason| Verdict::Fail(reason.to_owned()));
            assert_eq!(rescan.judge(&tree(&body), &[&finding]).unwrap(), expected);
        }
        let broken = rescan.judge(&tree("("), &[&finding]).unwrap();
        assert!(
            matches!(broken, Verdict::Fail(reason) if reason.contains("could not be rescanned"))
        );
    }
}
