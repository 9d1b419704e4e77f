//! A patch together with what it replaced, so that it can be carried to another tree.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use similar::{Algorithm, DiffTag};

use super::Patch;

type Bytes = Arc<[u8]>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Delta {
    /// It lacks the files that the patch adds.
    pub before: Patch,
    pub after: Patch,
}

/// Lines from 0 that are replaced, and the bytes that take their place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Hunk {
    pub old: Range<usize>,
    pub new: Vec<u8>,
}

impl Delta {
    /// The same change to the files that `read` gives. `None` if one of its lines differs there.
    /// Unlike git it takes changes to neighbouring lines, so the result is a proposal to be proven.
    pub(crate) fn onto(&self, read: impl Fn(&str) -> Option<Bytes>) -> Option<Patch> {
        let mut patch = Patch::new();
        for (path, after) in &self.after {
            let now = read(path);
            let new = match (self.before.get(path), &now) {
                (before, now) if before == now.as_ref() => Arc::clone(after),
                (_, Some(now)) if now == after => continue,
                (Some(before), Some(now)) => merged(before, now, after)?.into(),
                _ => return None,
            };
            patch.extend((Some(&new) != now.as_ref()).then(|| (path.clone(), new)));
        }
        Some(patch)
    }

    /// By file. One that is added has a single hunk.
    pub(crate) fn hunks(&self) -> BTreeMap<&str, Vec<Hunk>> {
        let before = |path: &str| self.before.get(path).map_or(&[][..], |it| it);
        self.after
            .iter()
            .map(|(path, after)| (path.as_str(), Hunk::between(before(path), after)))
            .collect()
    }

    pub(crate) fn unified_diff(&self) -> String {
        let text = |bytes: &Bytes| String::from_utf8_lossy(bytes).into_owned();
        let of_file = |(path, after): (&String, &Bytes)| {
            let (old, new) = (self.before.get(path).map(text).unwrap_or_default(), text(after));
            let diff = similar::TextDiff::from_lines(&old, &new);
            diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string()
        };
        self.after.iter().map(of_file).collect()
    }
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n').collect()
}

impl Hunk {
    pub(crate) fn between(old: &[u8], new: &[u8]) -> Vec<Self> {
        let (old, new) = (lines(old), lines(new));
        let steps = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
        let mut hunks: Vec<Hunk> = Vec::new();
        for step in steps.iter().filter(|it| it.tag() != DiffTag::Equal) {
            let (gone, added) = (step.old_range(), new[step.new_range()].concat());
            match hunks.last_mut().filter(|last| last.old.end >= gone.start) {
                Some(last) => {
                    last.old.end = gone.end.max(last.old.end);
                    last.new.extend(added);
                }
                None => hunks.push(Hunk { old: gone, new: added }),
            }
        }
        hunks
    }
}

fn merged(ancestor: &[u8], ours: &[u8], theirs: &[u8]) -> Option<Vec<u8>> {
    let mut all = [ours, theirs].map(|it| Hunk::between(ancestor, it)).concat();
    all.sort_by_key(|hunk| (hunk.old.start, hunk.old.end));
    all.dedup();
    let (old, mut out, mut at) = (lines(ancestor), Vec::new(), 0);
    for hunk in all {
        out.extend(old.get(at..hunk.old.start)?.concat());
        out.extend(hunk.new);
        at = hunk.old.end;
    }
    out.extend(old.get(at..)?.concat());
    Some(out)
}

#[cfg(test)]
mod tests {
    use super::{Delta, Patch};

    fn carried(before: &str, after: &str, now: &str) -> Option<String> {
        let file = |text: &str| Patch::from([("A".to_owned(), text.as_bytes().into())]);
        let patch = Delta { before: file(before), after: file(after) }
            .onto(|_| Some(now.as_bytes().into()))?;
        Some(patch.get("A").map_or(now.to_owned(), |it| String::from_utf8(it.to_vec()).unwrap()))
    }

    #[test]
    fn changes_to_neighbouring_lines_are_both_kept() {
        let merged = carried("a\r\nb\r\nc", "a\r\nB\r\nc", "A\r\nb\r\nc\r\nd");
        assert_eq!(merged.as_deref(), Some("A\r\nB\r\nc\r\nd"));
    }

    #[test]
    fn a_line_that_both_changed_is_a_conflict_unless_they_agree() {
        assert_eq!(carried("a\nb\n", "a\nB\n", "a\nb2\n"), None);
        assert_eq!(
            carried("a\nb\nc\n", "a\nB\nc\n", "a\nB\nc\nd\n").as_deref(),
            Some("a\nB\nc\nd\n")
        );
    }

    #[test]
    fn a_new_file_does_not_replace_another_of_its_name() {
        let after = Patch::from([("A".to_owned(), b"ours"[..].into())]);
        let delta = Delta { before: Patch::new(), after: after.clone() };
        assert_eq!(delta.onto(|_| Some(b"theirs"[..].into())), None);
        assert_eq!(delta.onto(|_| None), Some(after));
    }
}
