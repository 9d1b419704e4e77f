//! Names the code at fault so that it can be found again in an edited file.

use super::rule::Spot;
use crate::finding::{Fingerprint, Fingerprinter};
use crate::java::Source;
use crate::java::syntax::{Kind, Node};

/// A spot, apart from its place and layout.
#[derive(Debug, Clone)]
pub(super) struct Anchor {
    kind: Kind,
    code: String,
    symbol: String,
    line: usize,
    /// Among the places with this code on its line, from 0.
    rank: usize,
    /// Among the descendants of `at`.
    value: usize,
}

impl Anchor {
    pub(super) fn of(source: &Source, Spot { at, value }: Spot<'_>) -> Self {
        let line = source.line_of(at.start());
        let mut anchor = Self {
            kind: at.kind(),
            code: ink(at.text()).collect(),
            symbol: at.enclosing_symbol(),
            line,
            rank: 0,
            value: at.descendants().position(|node| node == value).unwrap_or(0),
        };
        let earlier = anchor.places(source).take_while(|place| *place != at);
        anchor.rank = earlier.filter(|place| source.line_of(place.start()) == line).count();
        anchor
    }

    /// Places that are harmless are counted too, so that a repeat keeps its number when triage
    /// changes its mind about another.
    pub(super) fn fingerprint(
        &self,
        rule: &str,
        path: &str,
        source: &Source,
        at: Node<'_>,
    ) -> Fingerprint {
        let mut fingerprinter = Fingerprinter::new(path);
        for _ in self.places(source).take_while(|place| *place != at) {
            fingerprinter.next(rule, &self.symbol, &self.code);
        }
        fingerprinter.next(rule, &self.symbol, &self.code)
    }

    /// The same spot in a later text. `line_before` tells where a line of it stood at first.
    pub(super) fn find<'a>(
        &self,
        source: &'a Source,
        line_before: &dyn Fn(usize) -> Option<usize>,
    ) -> Option<Spot<'a>> {
        let stood = |place: &Node<'a>| line_before(source.line_of(place.start()));
        let unmoved = self.places(source).filter(|it| stood(it) == Some(self.line)).nth(self.rank);
        let at = unmoved.or_else(|| {
            let mut on_changed_lines = self.places(source).filter(|it| stood(it).is_none());
            on_changed_lines.next().filter(|_| on_changed_lines.next().is_none())
        })?;
        Some(Spot { at, value: at.descendants().nth(self.value)? })
    }

    fn places<'a>(&self, source: &'a Source) -> impl Iterator<Item = Node<'a>> {
        source
            .root()
            .descendants()
            .filter(|node| node.kind() == self.kind && ink(node.text()).eq(self.code.chars()))
            .filter(|node| node.enclosing_symbol() == self.symbol)
    }
}

fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}
