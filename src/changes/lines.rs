//! A file's lines, compared without their line ends or the byte order mark.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;
use similar::{Algorithm, DiffOp, DiffTag};

use super::Piece;
use super::ignores::ignored_lines;

const BOM: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct Lines<'a> {
    mark: &'a [u8],
    pub(super) text: &'a [u8],
    /// Each with its end.
    pub(super) all: Vec<&'a [u8]>,
    ignored: OnceCell<Vec<Range<usize>>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn of(bytes: &'a [u8]) -> Self {
        let (mark, text) = bytes.split_at(if bytes.starts_with(BOM) { BOM.len() } else { 0 });
        let all = text.split_inclusive(|byte| *byte == b'\n').collect();
        Self { mark, text, all, ignored: OnceCell::new() }
    }

    pub(crate) fn get(&self, lines: Range<usize>) -> &[&'a [u8]] {
        self.all.get(lines).unwrap_or_default()
    }

    /// The file with `pieces`, which must not overlap.
    pub(crate) fn with<'p>(&self, pieces: impl IntoIterator<Item = &'p Piece>) -> Arc<[u8]> {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort_by_key(|piece| (piece.old.start, piece.old.end));
        let (mut bytes, mut done) = (self.mark.to_vec(), 0);
        for piece in pieces {
            bytes.extend(self.get(done..piece.old.start).concat());
            bytes.extend(&piece.new);
            done = piece.old.end;
        }
        bytes.extend(self.get(done..self.all.len()).concat());
        bytes.into()
    }

    /// The lines that `earlier` lacks. An empty range is where some were deleted.
    pub(crate) fn changed_since(&self, earlier: &Lines<'_>) -> Vec<Range<usize>> {
        let changes = earlier.diff(self).into_iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.map(|op| op.new_range()).collect()
    }

    /// Finds lines of this file in `later`, unless something was changed among them.
    pub(crate) fn tracker(
        &self,
        later: &Lines<'_>,
    ) -> impl Fn(&Range<usize>) -> Option<Range<usize>> + use<> {
        let mut kept = self.diff(later);
        kept.retain(|op| op.tag() == DiffTag::Equal);
        let last = self.all.len();
        move |lines| {
            // An insertion has only its neighbours to go by.
            let margin = usize::from(lines.is_empty());
            let (start, end) = (lines.start.saturating_sub(margin), last.min(lines.end + margin));
            let op = kept.get(kept.partition_point(|op| op.old_range().end < end))?;
            let moved = op.new_range().start + lines.start.checked_sub(op.old_range().start)?;
            (op.old_range().start <= start).then(|| moved..moved + lines.len())
        }
    }

    /// Whether a comment tells Burnish to keep away from any of `lines`.
    pub(crate) fn is_ignored(&self, lines: &Range<usize>) -> bool {
        let ignored = self.ignored.get_or_init(|| ignored_lines(self.text));
        ignored
            .iter()
            .any(|it| *it == (0..usize::MAX) || (it.start < lines.end && lines.start < it.end))
    }

    /// The line end in use around `line`.
    pub(super) fn end_at(&self, line: usize) -> &'static [u8] {
        let before = self.get(0..self.all.len().min(line + 1));
        match before.iter().rfind(|line| line.ends_with(b"\n")) {
            Some(line) if line.ends_with(b"\r\n") => b"\r\n",
            None if self.text.contains(&b'\r') => b"\r",
            _ => b"\n",
        }
    }

    fn diff(&self, new: &Lines<'_>) -> Vec<DiffOp> {
        let old: Vec<_> = self.all.iter().map(|line| bare(line)).collect();
        let new: Vec<_> = new.all.iter().map(|line| bare(line)).collect();
        similar::capture_diff_slices(Algorithm::Myers, &old, &new)
    }
}

/// The line without its end, and whether it had one.
pub(super) fn bare(line: &[u8]) -> (&[u8], bool) {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n'] => (text, true),
        _ => (line, false),
    }
}

/// Whether a tool has read or saved the file in another encoding than its own.
pub(crate) fn has_lost_encoding(old: &[u8], new: &[u8]) -> bool {
    let (old, new) = (Lines::of(old).text, Lines::of(new).text);
    let times = |sign: &str, text| memmem::find_iter(text, sign).count();
    let is_utf8 = |text| str::from_utf8(text).is_ok();
    let is_recoded = is_utf8(old) != is_utf8(new) && !new.is_ascii() && !old.is_ascii();
    let is_blotted = !old.is_ascii() && new.is_ascii() && times("?", new) > times("?", old);
    is_recoded || is_blotted || times("\u{fffd}", new) > times("\u{fffd}", old)
}

#[cfg(test)]
mod tests {
    use super::{Lines, has_lost_encoding};

    #[test]
    fn lines_are_followed_unless_they_or_an_insertion_s_neighbours_changed() {
        let follow = Lines::of(b"a\nb\nc\nd\n").tracker(&Lines::of(b"new\na\nb\nC\nd\n"));
        let asked = [0..2, 1..1, 2..2, 1..3, 3..4, 4..4];
        assert_eq!(
            asked.map(|lines| follow(&lines)),
            [Some(1..3), Some(2..2), None, None, Some(4..5), Some(5..5)]
        );
    }

    #[test]
    fn a_mark_holds_for_its_line_and_if_alone_for_the_next() {
        let lines = Lines::of(b"a; // burnish:ignore\nb;\n  // burnish:ignore\nc;\nd;\n");
        let ignored = [0, 1, 2, 3, 4].map(|line| lines.is_ignored(&(line..line + 1)));
        assert_eq!(ignored, [true, false, true, true, false]);
    }

    #[test]
    fn a_changed_encoding_is_noticed() {
        let latin = b"// \xe9t\xe9";
        for spoilt in ["// \u{e9}t\u{e9}", "// \u{fffd}t\u{fffd}", "// ?t?"] {
            assert!(has_lost_encoding(latin, spoilt.as_bytes()), "{spoilt}");
        }
        assert!(!has_lost_encoding(latin, b"  // \xe9t\xe9") && !has_lost_encoding(latin, b""));
        assert!(!has_lost_encoding(b"a", "// \u{a9}\na".as_bytes()));
    }
}
