//! Compares two versions of a file token by token, so that layout and comments don't count.

use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag};

use super::Source;
use super::syntax::Node;

pub(crate) struct Tokens<'a> {
    pub source: &'a Source,
    pub nodes: Vec<Node<'a>>,
}

/// How the tokens of one version became those of another.
pub(crate) struct TokenDiff(Vec<DiffOp>);

impl<'a> Tokens<'a> {
    pub(crate) fn of(source: &'a Source) -> Self {
        let leaves = source.root().descendants().filter(|node| node.is_leaf());
        let nodes = leaves.filter(|node| !node.range().is_empty()).collect();
        Self { source, nodes }
    }

    pub(crate) fn line(&self, index: usize) -> usize {
        self.nodes.get(index).map_or(0, |node| self.source.line_of(node.start()))
    }

    pub(crate) fn diff(&self, new: &Tokens<'_>) -> TokenDiff {
        TokenDiff(similar::capture_diff_slices(Algorithm::Myers, &self.texts(), &new.texts()))
    }

    fn texts(&self) -> Vec<&'a str> {
        self.nodes.iter().map(|node| node.text()).collect()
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
