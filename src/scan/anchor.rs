//! Names the code at fault so that it can be found again in an edited file.

use crate::finding::{Fingerprint, Fingerprinter};
use crate::java::Source;
use crate::java::syntax::{Kind, Node};

/// A piece of code, apart from its place and layout.
pub(super) struct Anchor {
    rule: &'static str,
    kind: Kind,
    code: String,
}

impl Anchor {
    pub(super) fn of(rule: &'static str, node: Node<'_>) -> Self {
        Self { rule, kind: node.kind(), code: ink(node.text()).collect() }
    }

    /// Every place that has this code. The harmless ones are counted too, so that fixing one of
    /// two equal sites doesn't hand its fingerprint to the other.
    pub(super) fn places<'a>(
        &self,
        path: &str,
        source: &'a Source,
    ) -> impl Iterator<Item = (Node<'a>, Fingerprint)> {
        let mut fingerprinter = Fingerprinter::new(path);
        source
            .root()
            .descendants()
            .filter(|node| node.kind() == self.kind)
            .filter(|node| ink(node.text()).eq(self.code.chars()))
            .map(move |node| {
                (node, fingerprinter.next(self.rule, &node.enclosing_symbol(), &self.code))
            })
    }
}

fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}
