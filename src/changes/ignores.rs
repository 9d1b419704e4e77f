//! The lines that comments tell Burnish to keep away from.

use std::ops::Range;

use memchr::memmem;

use super::lexemes::{Lexeme, lexemes};

const MARKER: &[u8] = b"burnish:ignore";
const FILE_MARKER: &[u8] = b"burnish:ignore-file";

/// A marker holds whichever rules it names, since another tool's change is no rule's.
pub(super) fn ignored_lines(text: &[u8]) -> Vec<Range<usize>> {
    if memmem::find(text, MARKER).is_none() {
        return Vec::new();
    }
    let all = lexemes(text);
    let lines = |(at, comment): (usize, &Lexeme<'_>)| {
        memmem::find(comment.text, MARKER).filter(|_| comment.is_comment())?;
        if memmem::find(comment.text, FILE_MARKER).is_some() {
            return Some(0..usize::MAX);
        }
        let below = all.get(at..).filter(|_| comment.is_first_on_line);
        Some(comment.line..below.and_then(last_line_of_first).unwrap_or(comment.line) + 1)
    };
    all.iter().enumerate().filter_map(lines).collect()
}

/// Of the statement or declaration with which `rest` begins.
fn last_line_of_first(rest: &[Lexeme<'_>]) -> Option<usize> {
    let mut code = rest.iter().filter(|lexeme| !lexeme.is_comment()).peekable();
    let (mut depth, mut last) = (0, None);
    while let Some(lexeme) = code.next() {
        depth += lexeme.nesting();
        if depth < 0 {
            break;
        }
        last = Some(lexeme.line);
        let goes_on = |next: &&Lexeme<'_>| {
            matches!(next.text, b"else" | b"catch" | b"finally" | b";" | b"," | b".")
        };
        if depth == 0 && matches!(lexeme.text, b";" | b"}") && !code.peek().is_some_and(goes_on) {
            break;
        }
    }
    last
}

#[cfg(test)]
mod tests {
    use super::ignored_lines;

    #[test]
    fn a_marker_covers_its_line_the_statement_below_or_the_file() {
        let text = "a; // burnish:ignore\n// burnish:ignore\nif (b) {\n}\nelse {\n}\nc;\n";
        assert_eq!(ignored_lines(text.as_bytes()), [0..1, 1..6]);
        assert!(ignored_lines(b"a;\n// burnish:ignore-file")[0].contains(&0));
        assert!(ignored_lines(b"s = \"burnish:ignore\";").is_empty());
    }
}
