//! Names the code at fault so that it can be found again in an edited file.

use tree_sitter::Node;

use crate::finding::{Fingerprint, Fingerprinter};
use crate::java::Source;
use crate::java::syntax::{descendants, enclosing_symbol};

/// A piece of code, apart from its place and layout.
pub(super) struct Anchor {
    rule: &'static str,
    kind: u16,
    code: String,
}

impl Anchor {
    pub(super) fn of(rule: &'static str, source: &Source, node: Node<'_>) -> Self {
        Self { rule, kind: node.kind_id(), code: ink(source.text_of(node)).collect() }
    }

    /// Every place that has this code. The harmless ones are counted too, so that fixing one of
    /// two equal sites doesn't hand its fingerprint to the other.
    pub(super) fn places<'a>(
        &self,
        path: &str,
        source: &'a Source,
    ) -> impl Iterator<Item = (Node<'a>, Fingerprint)> {
        let mut fingerprinter = Fingerprinter::new(path);
        descendants(source.root())
            .filter(|node| node.kind_id() == self.kind)
            .filter(|node| ink(source.text_of(*node)).eq(self.code.chars()))
            .map(move |node| {
                (node, fingerprinter.next(self.rule, &enclosing_symbol(source, node), &self.code))
            })
    }
}

fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}
