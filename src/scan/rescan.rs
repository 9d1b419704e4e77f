//! The scanner's part of a fix's proof: the finding is gone, and no new one appeared.

use std::collections::BTreeMap;

use super::found::Found;
use super::others::Merged;
use super::scanner::Scanner;
use super::triage::{Seen, Sighting};
use crate::finding::{Outcome, Snapshot, Status};
use crate::java::Source;
use crate::java::syntax::Node;
use crate::toolchain::semgrep::{Gap, SemgrepError};

const UNSEEN: &str =
    "It waits for the next run, since it came out differently than it was rescanned.";

/// What a scan makes of one place.
struct Mark {
    rule: String,
    line: usize,
    symbol: String,
    /// Otherwise it is a sink whose value is in doubt.
    is_flaw: bool,
}

type Refusal = (Status, String);

impl Scanner {
    /// Why the step from `before` to `after` is no fix of `found`, which was found in `scanned`.
    /// It starts nothing, so the scanners must have read the texts.
    pub(super) fn refusal(
        &self,
        found: &Found,
        [scanned, before, after]: [&Snapshot; 3],
    ) -> Option<Outcome> {
        let (status, reason) = self.check_step(found, scanned, before, after).err()?;
        Some(Outcome::not_applied(found.finding.clone(), status, reason))
    }

    /// What a rescan holds against `after`, which is a revision of the fixed code in `before`.
    pub(crate) fn new_flaw(
        &self,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Result<Option<String>, SemgrepError> {
        let changed = after.changes_since(before);
        let old = before.files().filter(|(path, _)| changed.contains_key(*path));
        self.read(old.chain(changed.iter().map(|(path, bytes)| (path.as_str(), bytes))))?;
        let check = |path: &String| self.check_file(path, before, after).err();
        Ok(changed.keys().find_map(check).map(|(_, reason)| reason))
    }

    /// Gives the old marks and the new, if the file has gained no flaw and no suppression.
    fn check_file(
        &self,
        path: &str,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Result<[Vec<Mark>; 2], Refusal> {
        let silenced = |tree: &Snapshot| tree.get(path).map_or(0, |bytes| suppressions(bytes));
        if silenced(after) > silenced(before) {
            return Err(rejected(format!("The patch silences the scanner in {path}.")));
        }
        let (old, new) = (self.marks(before, path)?, self.marks(after, path)?);
        match newcomer(&old, &new, &after.kept_lines(before, path)) {
            Some(Mark { rule, line, .. }) => {
                Err(rejected(format!("A rescan finds a new `{rule}` at {path}:{line}.")))
            }
            None => Ok([old, new]),
        }
    }

    fn check_step(
        &self,
        found: &Found,
        scanned: &Snapshot,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Result<(), Refusal> {
        let (changed, site) = (after.changes_since(before), found.site());
        if !changed.contains_key(&site.path) {
            return Err(rejected(format!("The patch leaves {} as it was.", site.path)));
        }
        for path in changed.keys() {
            let [old, new] = self.check_file(path, before, after)?;
            if let Some(why) = self.others.blind_spot(&found.finding, [before, after], path) {
                return Err(rejected(format!("{path} could not be rescanned: {why}.")));
            }
            if *path != site.path {
                continue;
            }
            let lines = before.lines_in(scanned);
            let target_of = |rule: &String| {
                let same = old.iter().filter(|mark| mark.rule == *rule);
                same.filter(|it| lines.at(path, it.line) == site.line).max_by_key(|it| it.is_flaw)
            };
            let Some(target) = target_of(&found.finding.rule) else {
                let reason = "An earlier patch has changed or removed it.";
                return Err((Status::Skipped, reason.to_owned()));
            };
            let also = found.finding.flaw.iter().flat_map(|flaw| &flaw.also_found_by);
            let mut targets = [target].into_iter().chain(also.filter_map(target_of));
            if let Some(Mark { rule, line, .. }) = targets.find_map(|it| survivor(it, &old, &new)) {
                return Err(rejected(format!("A rescan still finds `{rule}` at {path}:{line}.")));
            }
        }
        Ok(())
    }

    fn marks(&self, tree: &Snapshot, path: &str) -> Result<Vec<Mark>, Refusal> {
        let Some(bytes) = tree.get(path) else { return Ok(Vec::new()) };
        let unread = |why: &dyn std::fmt::Display| {
            rejected(format!("{path} could not be rescanned: {why}."))
        };
        let report = self.report(bytes);
        let marks = self.ask(tree, path, |file| {
            Some(marks_of(file.source(), &self.merged(tree, file, report.as_ref()?)?))
        });
        let marks = marks.ok_or_else(|| unread(&"it has a syntax error"))?;
        let gap: Option<&Gap> = report.as_ref().and_then(|report| report.gap.as_ref());
        gap.map_or(Ok(()), |gap| Err(unread(gap)))?;
        marks.ok_or((Status::Skipped, UNSEEN.to_owned()))
    }
}

/// A claim that could be made again has a mark of its own, on the line of the finding it is part of.
fn marks_of(source: &Source, merged: &Merged<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut add = |rule: &str, node: Node<'_>, offset, is_flaw| {
        let (line, symbol) = (source.line_of(offset), node.enclosing_symbol());
        marks.push(Mark { rule: rule.to_owned(), line, symbol, is_flaw });
    };
    for (Sighting { rule, spot, seen, .. }, claims) in &merged.ours {
        if seen.is_flaw() || *seen == Seen::Doubtful {
            add(rule.name, spot.at, spot.at.start(), seen.is_flaw());
            for claim in claims.iter().filter(|it| it.is_repeatable) {
                add(&claim.rule, spot.at, spot.at.start(), true);
            }
        }
    }
    for foreign in merged.foreign.iter().filter(|it| !it.lead.is_suppressed) {
        for claim in foreign.claims().filter(|it| it.is_repeatable) {
            add(&claim.rule, foreign.node, foreign.offset, true);
        }
    }
    marks
}

fn rejected(reason: String) -> Refusal {
    (Status::Rejected, reason)
}

/// Flaws are counted, not matched, since a patch may reword one that it leaves alone. `kept` has
/// the lines that the patch did not write.
fn newcomer<'a>(old: &[Mark], new: &'a [Mark], kept: &BTreeMap<usize, usize>) -> Option<&'a Mark> {
    let flaws = |marks: &[Mark], rule: &str| {
        marks.iter().filter(|it| it.is_flaw && it.rule == rule).count()
    };
    let grown = new.iter().filter(|it| it.is_flaw && flaws(new, &it.rule) > flaws(old, &it.rule));
    grown.min_by_key(|it| kept.contains_key(&it.line))
}

/// Its like must be fewer in its member, and in the file, so that moving it is no fix. A sink that
/// only another scanner suspected must no longer be in doubt.
fn survivor<'a>(target: &Mark, old: &[Mark], new: &'a [Mark]) -> Option<&'a Mark> {
    let is_alike = |it: &&Mark| it.rule == target.rule && (it.is_flaw || !target.is_flaw);
    let is_near = |it: &&Mark| is_alike(it) && it.symbol == target.symbol;
    let stays = |like: &dyn Fn(&&Mark) -> bool| {
        let left = new.iter().filter(like);
        let is_fewer = left.clone().count() < old.iter().filter(like).count();
        left.min_by_key(|it| it.line.abs_diff(target.line)).filter(|_| !is_fewer)
    };
    stays(&is_near).or_else(|| stays(&is_alike))
}

/// Semgrep obeys both `nosem` and `nosemgrep`, in any case.
fn suppressions(bytes: &[u8]) -> usize {
    const MARKS: [&[u8]; 7] = [
        b"nosem",
        b"nopmd",
        b"checkstyle:off",
        b"burnish:ignore",
        b"@suppress",
        b".suppress",
        b"codeql[",
    ];
    let starts_one = |at: &usize| {
        MARKS.iter().any(|mark| {
            bytes.get(*at..at + mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark))
        })
    };
    (0..bytes.len()).filter(starts_one).count()
}

#[cfg(test)]
mod tests {
    use crate::finding::{Snapshot, Status};
    use crate::scan::testing::scanner;

    const FLAW: &str = "MessageDigest.getInstance(\"MD5\");";

    fn tree(body: &str) -> Snapshot {
        let text = format!(
            "import java.security.*; import javax.crypto.*;\nclass A {{ void f() {{\n{body}\n}} }}"
        );
        [("A.java".to_owned(), text.into_bytes())].into_iter().collect()
    }

    #[test]
    fn only_a_patch_that_removes_its_flaw_and_adds_none_passes() {
        let patches = [
            ("MessageDigest.getInstance(\"SHA-256\");".to_owned(), None),
            (FLAW.to_owned(), Some("The patch leaves A.java as it was.")),
            (format!("\n{FLAW}"), Some("A rescan still finds `weak-hash` at A.java:4.")),
            (
                format!("g(); }} void g() {{ {FLAW}"),
                Some("A rescan still finds `weak-hash` at A.java:3."),
            ),
            (format!("{FLAW} // nosemgrep"), Some("The patch silences the scanner in A.java.")),
            (
                "Cipher.getInstance(\"DES\");".to_owned(),
                Some("A rescan finds a new `weak-cipher` at A.java:3."),
            ),
            ("(".to_owned(), Some("A.java could not be rescanned: it has a syntax error.")),
        ];
        let scanner = scanner();
        let trees: Vec<Snapshot> = patches.iter().map(|(body, _)| tree(body)).collect();
        scanner.read(trees.iter().flat_map(Snapshot::files)).unwrap();

        let before = tree(FLAW);
        let found = scanner.scan(&before, &|_| true).unwrap().found.remove(0);
        let refusal = |after: &Snapshot| scanner.refusal(&found, [&before, &before, after]);
        for (after, (_, failure)) in trees.iter().zip(patches) {
            assert_eq!(refusal(after).and_then(|it| it.reason).as_deref(), failure);
        }
        assert_eq!(refusal(&tree("int unseen;")).unwrap().status, Status::Skipped);
        assert_eq!(scanner.launches(), 1);
    }
}
