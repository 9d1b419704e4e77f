//! The smallest runs of whole lines in which two versions of a file differ.
//!
//! A diff of lines can't find them once every line is indented anew. So the versions are aligned
//! by their lexemes, and cut wherever the same lexeme starts a line in both. No cut falls inside
//! a comment or a text block.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::Lines;
use super::lexemes::{Lexeme, lexemes};
use super::lines::bare;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Piece {
    /// Lines of the old version, from 0.
    pub old: Range<usize>,
    /// What replaces them, with the old version's line ends.
    pub new: Vec<u8>,
    /// Whether only white space and comments differ.
    pub is_layout: bool,
    /// How many more brackets it leaves open than the old lines did.
    pub opens: isize,
}

/// A line, and the first lexeme from there on.
#[derive(Clone, Copy)]
struct Cut {
    line: usize,
    lexeme: usize,
}

impl Piece {
    /// In order. Line ends and a byte order mark are no difference.
    pub(crate) fn between(old: &Lines<'_>, new: &Lines<'_>) -> Vec<Self> {
        if old.text == new.text {
            return Vec::new();
        }
        let (old_lexemes, new_lexemes) = (lexemes(old.text), lexemes(new.text));
        let mut cuts = vec![[Cut { line: 0, lexeme: 0 }; 2]];
        cuts.extend(shared_line_starts(&old_lexemes, &new_lexemes));
        cuts.push([
            Cut { line: old.all.len(), lexeme: old_lexemes.len() },
            Cut { line: new.all.len(), lexeme: new_lexemes.len() },
        ]);
        let piece = |(from, to): (&[Cut; 2], &[Cut; 2])| {
            let (lines, text) =
                trimmed(old, from[0].line..to[0].line, new.get(from[1].line..to[1].line))?;
            let before = old_lexemes.get(from[0].lexeme..to[0].lexeme)?;
            let after = new_lexemes.get(from[1].lexeme..to[1].lexeme)?;
            let open = |all: &[Lexeme<'_>]| all.iter().map(Lexeme::nesting).sum::<isize>();
            let is_layout = code(before).eq(code(after));
            Some(Self { old: lines, new: text, is_layout, opens: open(after) - open(before) })
        };
        cuts.iter().zip(cuts.iter().skip(1)).filter_map(piece).collect()
    }

    /// Whether it overlaps `lines`. An insertion or a deletion need only border on the other.
    pub(crate) fn touches(&self, lines: &Range<usize>) -> bool {
        let (start, end) = (self.old.start.max(lines.start), self.old.end.min(lines.end));
        start < end || (start == end && (self.old.is_empty() || lines.is_empty()))
    }
}

fn code<'a>(all: &[Lexeme<'a>]) -> impl Iterator<Item = std::borrow::Cow<'a, [u8]>> {
    all.iter().filter(|lexeme| !lexeme.is_comment()).map(Lexeme::gist)
}

fn shared_line_starts(old: &[Lexeme<'_>], new: &[Lexeme<'_>]) -> Vec<[Cut; 2]> {
    let old_gists: Vec<_> = old.iter().map(Lexeme::gist).collect();
    let new_gists: Vec<_> = new.iter().map(Lexeme::gist).collect();
    let diff = similar::capture_diff_slices(Algorithm::Myers, &old_gists, &new_gists);
    let same = diff.iter().filter(|op| op.tag() == DiffTag::Equal);
    let cut = |all: &[Lexeme<'_>], lexeme: usize| {
        all.get(lexeme).filter(|it| it.is_first_on_line).map(|it| Cut { line: it.line, lexeme })
    };
    let pairs = same.flat_map(|op| op.old_range().zip(op.new_range()));
    pairs.filter_map(|(before, after)| Some([cut(old, before)?, cut(new, after)?])).collect()
}

/// Without the lines that both begin or end with. `None` if there are no others.
fn trimmed(
    old: &Lines<'_>,
    mut lines: Range<usize>,
    mut new: &[&[u8]],
) -> Option<(Range<usize>, Vec<u8>)> {
    while let ([line, ..], [first, rest @ ..]) = (old.get(lines.clone()), new)
        && bare(line) == bare(first)
    {
        (lines.start, new) = (lines.start + 1, rest);
    }
    while let ([.., line], [rest @ .., last]) = (old.get(lines.clone()), new)
        && bare(line) == bare(last)
    {
        (lines.end, new) = (lines.end - 1, rest);
    }
    let end = old.end_at(lines.start);
    let ended = new.iter().map(|line| bare(line));
    let text: Vec<u8> = ended
        .flat_map(|(text, has_end)| [text, if has_end { end } else { b"" }])
        .flatten()
        .copied()
        .collect();
    (text != old.get(lines.clone()).concat()).then_some((lines, text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Lines, Piece};

    fn pieces(old: &str, new: &str) -> Vec<Piece> {
        Piece::between(&Lines::of(old.as_bytes()), &Lines::of(new.as_bytes()))
    }

    #[test]
    fn a_file_that_is_indented_anew_comes_apart_by_statement_but_not_within_a_text_block() {
        let old = "{\n\tf(a,\n\t\tb);\n\ts = \"\"\"\n\t\tx\n\t\t\"\"\";\n\tg();\n}\n";
        let new = "{\n  f(a, b);\n  s = \"\"\"\n    x\n    \"\"\";\n  g();\n}\n";
        let found = pieces(old, new);
        assert_eq!(found.iter().map(|it| it.old.clone()).collect::<Vec<_>>(), [1..3, 3..6, 6..7]);
        assert!(found.iter().all(|piece| piece.is_layout));
        assert!(!pieces("s = \"a b\";", "s = \"ab\";")[0].is_layout);
    }

    #[test]
    fn line_ends_and_the_byte_order_mark_are_the_old_file_s() {
        let old = "\u{feff}a( );\r\nb();\nc( );\nd( );";
        let changed = Lines::of(old.as_bytes()).with(&pieces(old, "a();\nb();\nc();\nd();\n"));
        assert_eq!(*changed, *"\u{feff}a();\r\nb();\nc();\nd();\n".as_bytes());
        assert_eq!(pieces("a;\rb;\r", "a;\nb;\n"), []);
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn all_pieces_together_make_the_new_version(
            old in "[ab \n\n\"'/*\\\\{}]{0,40}",
            new in "[ab \n\n\"'/*\\\\{}]{0,40}",
        ) {
            prop_assert_eq!(&*Lines::of(old.as_bytes()).with(&pieces(&old, &new)), new.as_bytes());
        }
    }
}
