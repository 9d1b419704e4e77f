//! Puts statements into new blocks, and new statements into blocks, in the file's own layout.

use std::collections::HashSet;
use std::ops::Range;

use crate::java::syntax::{Kind, Node};
use crate::java::{Edit, Source};
use crate::scan::code;

/// How the block around a statement is laid out, for a new block to match.
pub(super) struct Frame<'a> {
    source: &'a Source,
    indent: &'a str,
    newline: &'static str,
    /// One more level of indentation.
    step: &'a str,
    has_braces_below: bool,
}

impl<'a> Frame<'a> {
    /// `None` unless the statement stands in a block, at the start of a line.
    pub(super) fn around(source: &'a Source, statement: Node<'_>) -> Option<Self> {
        let block = statement.parent()?.of(Kind::Block)?;
        let indent = source.indent_at(statement.start());
        let step = indent.strip_prefix(source.indent_at(block.end() - 1));
        code::starts_its_line(source, statement).then_some(Self {
            source,
            indent,
            newline: source.newline_at(statement.start()),
            step: step.filter(|it| !it.is_empty())?,
            has_braces_below: code::starts_its_line(source, block),
        })
    }

    /// A line break, and the indentation `depth` levels inside the statement's.
    pub(super) fn line(&self, depth: usize) -> String {
        format!("{}{}{}", self.newline, self.indent, self.step.repeat(depth))
    }

    /// What separates a brace from its keyword.
    pub(super) fn gap(&self, depth: usize) -> String {
        if self.has_braces_below { self.line(depth) } else { " ".to_owned() }
    }

    /// `head { body }`, with the body on a line of its own.
    pub(super) fn braced(&self, depth: usize, head: &str, body: &str) -> String {
        format!("{head}{}{{{}{body}{}}}", self.gap(depth), self.line(depth + 1), self.line(depth))
    }

    /// Moves the lines of `range` but the first one level in. The edits only insert, so those of
    /// nested blocks add up.
    pub(super) fn deepen(&self, range: Range<usize>) -> Vec<Edit> {
        let (source, mut edits) = (self.source, Vec::new());
        let mut start = source.line_at(range.start).end;
        while start < range.end {
            let line = &source.text()[source.line_at(start)];
            // The spaces in a text block are part of its value.
            let is_text = source.root().covering(start - 1..start + 1).is(Kind::StringLiteral);
            if !line.trim().is_empty() && line.starts_with(self.indent) && !is_text {
                edits.push(Edit::insert(start + self.indent.len(), self.step));
            }
            start += line.len().max(1);
        }
        edits
    }
}

/// Adds statements to a `catch`, before `next` or else last. `write` gets the layout and their depth.
pub(super) fn add_to_catch(
    source: &Source,
    body: Node<'_>,
    next: Option<Node<'_>>,
    write: &dyn Fn(&Frame<'_>, usize) -> String,
) -> Option<Vec<Edit>> {
    let frame = Frame::around(source, body.enclosing(Kind::TryStatement)?)?;
    let (added, inside) = (write(&frame, 1), body.start() + 1..body.end() - 1);
    let text = &source.text()[inside.clone()];
    let end = inside.start + text.trim_end().len();
    let is_one_line = source.line_of(body.start()) == source.line_of(inside.end);
    let mut edits = Vec::new();
    if is_one_line && end > inside.start {
        edits
            .push(Edit::replace(inside.start..inside.end - text.trim_start().len(), frame.line(1)));
    }
    edits.push(match next {
        Some(next) => Edit::insert(next.start(), added + &frame.line(1)),
        None => Edit::insert(end, frame.line(1) + &added),
    });
    if source.line_of(end) == source.line_of(inside.end) || end == inside.start {
        edits.push(Edit::replace(end..inside.end, frame.line(0)));
    }
    Some(edits)
}

/// The statements after `statement` in its block.
pub(super) fn following(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    std::iter::successors(statement.next(), |it| it.next())
}

/// `first`, the statements after it up to `offset`, and more while a name that they declare is needed.
pub(super) fn span_from(first: Node<'_>, offset: usize) -> Vec<Node<'_>> {
    let mut all: Vec<Node<'_>> = std::iter::once(first).chain(following(first)).collect();
    let (mut declared, mut length) = (HashSet::new(), 0);
    for (index, statement) in all.iter().enumerate() {
        let mentions = |node: Node<'_>| {
            (node.is_used_as_value() || node.is(Kind::TypeIdentifier))
                && declared.contains(node.text())
        };
        if index == 0 || statement.start() < offset || statement.descendants().any(mentions) {
            declared.extend(all[length..=index].iter().flat_map(|one| declares(*one)));
            length = index + 1;
        }
    }
    all.truncate(length);
    all
}

/// The names that a statement may bring into scope for those after it.
fn declares(statement: Node<'_>) -> Vec<&str> {
    let is_pattern =
        |it: &Node<'_>| matches!(it.kind(), Kind::InstanceofExpression | Kind::TypePattern);
    let declarators = statement.parts().filter(|part| part.is(Kind::VariableDeclarator));
    let class = Some(statement).filter(|it| it.kind().is_type_declaration());
    let patterns = statement.descendants().filter(is_pattern);
    declarators.chain(class).chain(patterns).filter_map(Node::name).collect()
}

/// Whether it is a `return` that computes nothing.
pub(super) fn is_plain_return(statement: Node<'_>) -> bool {
    statement.is(Kind::ReturnStatement)
        && statement.parts().all(|it| it.is(Kind::Identifier) || it.kind().is_literal())
}
