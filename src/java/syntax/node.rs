//! A place in a tree, and the steps to its neighbours.

use std::fmt;
use std::iter::successors;
use std::ops::Range;

use super::tree::Slot;
use super::{Kind, Role, Tree};

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) tree: &'a Tree,
    pub(super) number: u32,
}

impl<'a> Node<'a> {
    fn slot(self) -> &'a Slot {
        &self.tree.slots[self.number as usize]
    }

    fn at(self, number: u32) -> Self {
        Self { number, ..self }
    }

    /// Its position in the file's preorder.
    pub(crate) fn number(self) -> u32 {
        self.number
    }

    /// Its own number, and those of all nodes inside it.
    pub(crate) fn numbers(self) -> Range<u32> {
        self.number..self.slot().after
    }

    pub(crate) fn kind(self) -> Kind {
        self.slot().kind
    }

    pub(crate) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// Itself, if it is of that kind.
    pub(crate) fn of(self, kind: Kind) -> Option<Self> {
        self.is(kind).then_some(self)
    }

    /// What it is to its parent.
    pub(crate) fn role(self) -> Option<Role> {
        self.slot().role
    }

    pub(crate) fn start(self) -> usize {
        self.slot().start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.slot().end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.numbers().len() == 1
    }

    /// Whether `other`, of the same file, is this node or inside it.
    pub(crate) fn contains(self, other: Node<'_>) -> bool {
        self.numbers().contains(&other.number)
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.number > 0).then(|| self.at(self.slot().parent))
    }

    /// The nodes around it, innermost first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        successors(self.parent(), |node| node.parent())
    }

    /// Itself and everything under it, in source order.
    pub(crate) fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + Clone + use<'a> {
        self.numbers().map(move |number| self.at(number))
    }

    /// Like [`Self::descendants`], but it yields a node that `enters` refuses without its inside.
    pub(crate) fn descendants_while<F: Fn(Self) -> bool>(
        self,
        enters: F,
    ) -> impl Iterator<Item = Self> + use<'a, F> {
        successors(Some(self), move |node| {
            let next =
                if *node == self || enters(*node) { node.number + 1 } else { node.slot().after };
            (next < self.slot().after).then(|| self.at(next))
        })
    }

    /// With tokens.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        successors((!self.is_leaf()).then(|| self.at(self.number + 1)), |node| node.next_child())
    }

    /// Its children, without tokens.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.children().filter(|child| !child.is(Kind::Token))
    }

    /// Its parts, if it has just that many.
    pub(crate) fn exactly<const N: usize>(self) -> Option<[Self; N]> {
        let (mut parts, mut found) = (self.parts(), [self; N]);
        for place in &mut found {
            *place = parts.next()?;
        }
        parts.next().is_none().then_some(found)
    }

    pub(crate) fn first_part(self) -> Option<Self> {
        self.parts().next()
    }

    pub(crate) fn last_part(self) -> Option<Self> {
        let last = self.child_around(self.slot().after - 1)?;
        if last.is(Kind::Token) { last.previous() } else { Some(last) }
    }

    /// The first child of that kind.
    pub(crate) fn part(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.is(kind))
    }

    /// The first child in that role.
    pub(crate) fn get(self, role: Role) -> Option<Self> {
        self.all(role).next()
    }

    pub(crate) fn all(self, role: Role) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.children().filter(move |child| child.role() == Some(role))
    }

    /// The first child that is this keyword or sign.
    pub(crate) fn token(self, text: &str) -> Option<Self> {
        self.children().find(|child| child.is(Kind::Token) && child.text() == text)
    }

    /// The next part of its parent.
    pub(crate) fn next(self) -> Option<Self> {
        successors(self.next_child(), |node| node.next_child()).find(|node| !node.is(Kind::Token))
    }

    /// The previous part of its parent.
    pub(crate) fn previous(self) -> Option<Self> {
        let parent = self.parent()?;
        let mut before = successors(Some(self), |node| parent.child_around(node.number - 1));
        before.find(|node| *node != self && !node.is(Kind::Token))
    }

    /// The smallest node inside it, tokens aside, that holds all of `range`.
    pub(crate) fn covering(self, range: Range<usize>) -> Self {
        let inside = &self.tree.slots[self.number as usize..self.slot().after as usize];
        let last = inside.partition_point(|slot| slot.start as usize <= range.start);
        let near = self.at(self.number + last.saturating_sub(1) as u32);
        let mut outward = successors(Some(near), |node| node.parent().filter(|_| *node != self));
        outward.find(|node| range.end <= node.end() && !node.is(Kind::Token)).unwrap_or(self)
    }

    fn next_child(self) -> Option<Self> {
        let after = self.slot().after;
        (after < self.parent()?.slot().after).then(|| self.at(after))
    }

    fn child_around(self, number: u32) -> Option<Self> {
        let outward = successors(Some(self.at(number)), |node| node.parent());
        outward.take_while(|node| node.number > self.number).last()
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

/// As an S-expression.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(role) = self.role() {
            write!(out, "{role:?}:")?;
        }
        if self.is_leaf() {
            return out.write_str(self.text());
        }
        write!(out, "({:?}", self.kind())?;
        self.parts().try_for_each(|part| write!(out, " {part:?}"))?;
        out.write_str(")")
    }
}
