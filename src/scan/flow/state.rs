//! What is known at one point of the code.

use super::heap::Heap;
use super::value::{MOST_CONSTANTS, Value};
use crate::java::syntax::Node;

/// The default is that of a point which is never reached.
#[derive(Clone, Default, PartialEq)]
pub(super) struct State<'a> {
    pub is_live: bool,
    /// By their declarations.
    pub locals: Vec<(Node<'a>, Value<'a>)>,
    /// What checks have shown of fields and getters, by a path such as `.form.name`.
    pub facts: Vec<(String, Value<'a>)>,
    pub heap: Heap<'a>,
}

impl<'a> State<'a> {
    pub(super) fn local(&self, declaration: Node<'a>) -> Option<&Value<'a>> {
        self.locals.iter().find(|it| it.0 == declaration).map(|it| &it.1)
    }

    pub(super) fn set(&mut self, declaration: Node<'a>, value: Value<'a>) {
        match self.locals.iter_mut().find(|it| it.0 == declaration) {
            Some(known) => known.1 = value,
            None => self.locals.push((declaration, value)),
        }
    }

    pub(super) fn fact(&self, path: &str) -> Option<&Value<'a>> {
        self.facts.iter().find(|it| it.0 == path).map(|it| &it.1)
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.join_up_to(other, MOST_CONSTANTS);
    }

    /// As `join`, but constants that change are forgotten, so that a loop settles soon.
    pub(super) fn widen(&mut self, other: &Self) {
        self.join_up_to(other, 0);
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        self.join(other);
        self
    }

    fn join_up_to(&mut self, other: &Self, most: usize) {
        if !other.is_live {
            return;
        }
        if !self.is_live {
            return self.clone_from(other);
        }
        for (index, (declaration, theirs)) in other.locals.iter().enumerate() {
            let is_aligned = self.locals.get(index).is_some_and(|it| it.0 == *declaration);
            let mut ours = self.locals.iter_mut().skip(if is_aligned { index } else { 0 });
            match ours.find(|it| it.0 == *declaration) {
                Some(ours) => ours.1.join_up_to(theirs, most),
                None => self.locals.push((*declaration, theirs.clone())),
            }
        }
        self.facts.retain_mut(|(path, ours)| {
            other.fact(path).map(|theirs| ours.join_up_to(theirs, most)).is_some()
        });
        self.heap.join(&other.heap, most);
    }
}
