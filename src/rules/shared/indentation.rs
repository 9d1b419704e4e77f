//! Moves lines left or right, in the file's own white space.

use std::ops::Range;

use crate::java::Source;
use crate::rules::prelude::*;

/// Whether only white space stands before `offset` on its line.
pub(crate) fn starts_line(source: &Source, offset: usize) -> bool {
    source.line_at(offset).start + source.indent_at(offset).len() == offset
}

/// Whether only white space stands after `offset` on its line.
pub(crate) fn ends_line(source: &Source, offset: usize) -> bool {
    source.text()[offset..source.line_at(offset).end].trim().is_empty()
}

pub(crate) fn is_one_line(source: &Source, range: Range<usize>) -> bool {
    source.line_of(range.start) == source.line_of(range.end)
}

/// One level of indentation, as the nearest block around `node` shows it.
pub(crate) fn step<'a>(source: &'a Source, node: Node<'a>) -> &'a str {
    let blocks = std::iter::once(node).chain(node.ancestors());
    let mut steps =
        blocks.filter(|it| matches!(it.kind(), Kind::Block | Kind::TypeBody)).filter_map(|block| {
            let first = block.first_part().filter(|it| starts_line(source, it.start()))?;
            source.indent_at(first.start()).strip_prefix(source.indent_at(block.end() - 1))
        });
    steps.find(|step| !step.is_empty()).unwrap_or("    ")
}

/// Turns the indentation `from` into `to` on each line of `range` but the first. Blank lines, lines
/// that are indented less and the inside of text blocks stay as they are.
pub(crate) fn shift(source: &Source, range: Range<usize>, from: &str, to: &str) -> Vec<Edit> {
    let (text, mut edits) = (source.text(), Vec::new());
    let may_have_text_block = text[range.clone()].contains("\"\"\"");
    let is_in_literal = |at: usize| {
        may_have_text_block && source.root().covering(at - 1..at + 1).is(Kind::StringLiteral)
    };
    let mut start = source.line_at(range.start).end;
    while from != to && start < range.end {
        let line = &text[source.line_at(start)];
        if line.starts_with(from) && !line.trim().is_empty() && !is_in_literal(start) {
            edits.push(Edit::replace(start..start + from.len(), to));
        }
        start += line.len();
    }
    edits
}
