//! Compares two versions of a file token by token, so that layout and comments don't count.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag};
use tree_sitter::Node;

use super::Source;
use super::syntax::descendants;

pub(crate) struct Tokens<'a> {
    pub source: &'a Source,
    pub nodes: Vec<Node<'a>>,
}

/// How the tokens of one version became those of another.
pub(crate) struct TokenDiff(Vec<DiffOp>);

impl<'a> Tokens<'a> {
    pub(crate) fn of(source: &'a Source) -> Self {
        let mut nodes: Vec<Node<'a>> = Vec::new();
        for node in descendants(source.root()) {
            // A string's pieces don't cover all of its text, so it is taken whole.
            let is_token = node.child_count() == 0 || node.kind() == "string_literal";
            let is_new = nodes.last().is_none_or(|last| node.start_byte() >= last.end_byte());
            if is_token && is_new && !node.is_extra() && !node.byte_range().is_empty() {
                nodes.push(node);
            }
        }
        Self { source, nodes }
    }

    pub(crate) fn line(&self, index: usize) -> usize {
        self.nodes.get(index).map_or(0, |node| self.source.line_of(node.start_byte()))
    }

    pub(crate) fn diff(&self, new: &Tokens<'_>) -> TokenDiff {
        TokenDiff(similar::capture_diff_slices(Algorithm::Myers, &self.texts(), &new.texts()))
    }

    fn texts(&self) -> Vec<&'a str> {
        self.nodes.iter().map(|node| self.source.text_of(*node)).collect()
    }
}

impl TokenDiff {
    /// The old and new tokens of each change. One of the two may be empty.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let changes = self.0.iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.map(|op| (op.old_range(), op.new_range()))
    }

    /// The new token that an old one is, or those that replaced it. Empty if it was deleted.
    pub(crate) fn follow(&self, old: usize) -> Range<usize> {
        match self.0.iter().find(|op| op.old_range().contains(&old)) {
            Some(op) if op.tag() == DiffTag::Equal => {
                let new = op.new_range().start + (old - op.old_range().start);
                new..new + 1
            }
            other => other.map_or(0..0, DiffOp::new_range),
        }
    }
}
