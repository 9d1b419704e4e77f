//! The nodes of one file, in preorder.

use std::ops::Range;

use super::{Kind, Node, Role};

pub(in crate::java) struct Tree {
    pub text: String,
    /// In source order.
    pub comments: Vec<Range<usize>>,
    pub(super) slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kind: Kind,
    pub role: Option<Role>,
    pub parent: u32,
    /// The number of the first node that is not inside this one.
    pub after: u32,
    pub start: u32,
    pub end: u32,
}

impl Tree {
    pub(in crate::java) fn node(&self, number: u32) -> Node<'_> {
        Node { tree: self, number }
    }
}
