//! What is known of a value's content.

use std::rc::Rc;

use super::characters::Characters;
use super::text::fixes_host;
use crate::java::symbols::Constant;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Nothing,
    OneOf(Rc<[Constant]>),
    /// An array or a collection of these.
    Among(Rc<[Constant]>),
    /// An address whose host is settled, whatever follows.
    Fixed,
    /// Text after which only these characters could do harm, as after an opening quote.
    Before(Characters),
    /// An object of the project, whose fields are known by their writes.
    Instance,
    Any,
}

impl Shape {
    pub(super) fn is_fixed(&self) -> bool {
        match self {
            Self::OneOf(all) => all.iter().all(|it| it.text().is_some_and(|it| fixes_host(&it))),
            other => *other == Self::Fixed,
        }
    }

    pub(super) fn joined(&self, other: &Self, most: usize) -> Self {
        let union = |ours: &[Constant], theirs: &[Constant]| {
            let added = theirs.iter().filter(|it| !ours.contains(it));
            let all: Rc<[Constant]> = ours.iter().chain(added).cloned().collect();
            (all.len() <= most.max(ours.len())).then_some(all)
        };
        let exact = match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => Some(only.clone()),
            _ if self == other => Some(self.clone()),
            (Self::OneOf(ours), Self::OneOf(theirs)) => union(ours, theirs).map(Self::OneOf),
            (Self::Among(ours), Self::Among(theirs)) => union(ours, theirs).map(Self::Among),
            _ => None,
        };
        exact.unwrap_or_else(|| {
            if self.is_fixed() && other.is_fixed() { Self::Fixed } else { Self::Any }
        })
    }
}
