//! Where the value of one local may still be read. In doubt, it may.

use crate::java::{Access, Assignedness};
use crate::restructure::prelude::{File, Kind, Node, Role};

pub(super) struct Uses<'u, 'a> {
    pub file: &'u File<'a>,
    pub declaration: Node<'a>,
    /// In source order.
    pub all: &'u [Node<'a>],
}

/// What some siblings do with the local.
#[derive(Default)]
pub(super) struct Passage {
    pub reads_old_value: bool,
    /// On every path to their end.
    pub assigns: bool,
}

impl<'u, 'a> Uses<'u, 'a> {
    pub(super) fn between(&self, first: Node<'a>, last: Node<'a>) -> &'u [Node<'a>] {
        let rest = &self.all[self.all.partition_point(|it| it.number() < first.number())..];
        &rest[..rest.partition_point(|it| it.number() < last.numbers().end)]
    }

    /// The siblings from `first` to `last` that name it, found without visiting the others.
    fn users(&self, first: Node<'a>, last: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let mut previous = None;
        self.between(first, last).iter().filter_map(move |used| {
            let mut around = std::iter::once(*used).chain(used.ancestors());
            let user = around.find(|it| it.parent() == first.parent())?;
            (previous.replace(user) != Some(user)).then_some(user)
        })
    }

    pub(super) fn through(&self, first: Node<'a>, last: Node<'a>) -> Passage {
        let mut passage = Passage::default();
        for user in self.users(first, last) {
            let trace = self.file.trace(&[user], self.between(user, user), Assignedness::BLANK);
            passage.reads_old_value |= !trace.is_assigned_when_read();
            if trace.end.is_assigned {
                passage.assigns = true;
                break;
            }
        }
        passage
    }

    fn reads_old_value(&self, first: Node<'a>, last: Node<'a>) -> bool {
        let is_read_first = self.between(first, last).first().map(|it| it.access());
        is_read_first.is_some_and(|it| it != Access::Write)
            || self.through(first, last).reads_old_value
    }

    /// Whether the value that it has after the siblings from `first` to `last` may be read.
    pub(super) fn is_live_after(&self, first: Node<'a>, last: Node<'a>) -> bool {
        let is_new_each_round = |it: &Node<'a>| {
            *it == self.declaration
                || it.get(Role::Body).is_some_and(|body| body.contains(self.declaration))
        };
        let loops = first.ancestors().filter(|it| it.kind().is_loop() && !is_new_each_round(it));
        let outermost_loop = loops.last();
        if outermost_loop.is_some() && self.reads_old_value(first, last) {
            return true;
        }
        let (mut from, mut to) = (first, last);
        for outer in first.ancestors().take_while(|it| !it.kind().is_callable()) {
            let repeats = outermost_loop.is_some_and(|it| it.contains(outer));
            let is_read = |ends: Option<(Node<'a>, Node<'a>)>| {
                ends.is_some_and(|(first, last)| self.reads_old_value(first, last))
            };
            let is_live = match outer.kind() {
                Kind::Block | Kind::SwitchGroup => {
                    is_read(to.next().zip(outer.last_part()))
                        || (repeats && is_read(outer.first_part().zip(from.previous())))
                }
                Kind::IfStatement if !repeats && from.role() != Some(Role::Condition) => false,
                _ => outer
                    .parts()
                    .filter(|it| *it != from && (repeats || it.number() > from.number()))
                    .any(|it| self.reads_old_value(it, it)),
            };
            if is_live {
                return true;
            }
            (from, to) = (outer, outer);
        }
        false
    }

    /// Whether it may be read after `statement` has thrown, or by a `finally` on the way out.
    pub(super) fn is_read_after_failure(&self, statement: Node<'a>) -> bool {
        let in_scope = statement.ancestors().take_while(|it| !it.contains(self.declaration));
        in_scope.filter(|it| !it.is(Kind::FinallyClause)).any(|part| {
            let Some(attempt) = part.parent().and_then(|it| it.of(Kind::TryStatement)) else {
                return false;
            };
            let finally = attempt.part(Kind::FinallyClause);
            let mut cleanup = finally.into_iter().flat_map(Node::descendants);
            let may_go_on = (part.is(Kind::Block) && attempt.part(Kind::CatchClause).is_some())
                || cleanup.any(|it| it.jump_target().is_some());
            // Another `finally` further out gets its own turn.
            finally.is_some_and(|it| self.reads_old_value(it, it))
                || (may_go_on && self.is_live_after(part, part))
        })
    }

    /// Whether it is definitely assigned before `statement`.
    pub(super) fn is_assigned_before(&self, statement: Node<'a>) -> bool {
        let Some(block) =
            self.declaration.of(Kind::VariableDeclarator).and_then(|it| it.parent()?.parent())
        else {
            return true;
        };
        if self.declaration.get(Role::Value).is_some() || !block.contains(statement) {
            return block.contains(statement);
        }
        let mut around = std::iter::once(statement).chain(statement.ancestors());
        let holder = match block.kind() {
            Kind::ForStatement => block,
            _ => around.find(|it| it.parent() == Some(block)).unwrap_or(block),
        };
        let earlier = block.first_part().zip(holder.previous()).filter(|_| holder != block);
        if earlier.is_some_and(|(first, last)| self.through(first, last).assigns) {
            return true;
        }
        // As if the statement were a read.
        let before =
            self.between(holder, holder).iter().take_while(|it| it.number() < statement.number());
        let probes: Vec<Node<'a>> = before.copied().chain([statement]).collect();
        let trace = self.file.trace(&[holder], &probes, Assignedness::BLANK);
        trace.uses.iter().any(|(it, state)| *it == statement && state.is_assigned)
    }
}
