//! Which lifts read better than the code that they replace.

use std::iter::successors;

use super::exits::Exit;
use super::lift::{Guard, Lift};
use super::nests::is_jump;
use super::{merging, results};
use crate::restructure::prelude::*;
use crate::rules::shared::branches::is_rung;

/// The statements that any guard may have besides its jump.
const SHORT_GUARD: usize = 3;
/// The exits that one ladder of `else if`s may get.
const MAX_ADDED_EXITS: usize = 4;

/// Whether its guards are few and short.
pub(super) fn is_light(lift: &Lift<'_>) -> bool {
    heaviest_guard(lift) <= SHORT_GUARD.min(lift.main.size())
        && lift.added_exits() <= 2
        && !lift.guards.iter().any(holds_rungs)
}

/// Whether its main path outweighs its guards.
pub(super) fn is_fair(lift: &Lift<'_>) -> bool {
    heaviest_guard(lift) <= SHORT_GUARD.max(lift.main.size())
        && lift.added_exits() <= MAX_ADDED_EXITS
        && !lift.guards.iter().any(|it| holds_rungs(it) && work(it) > SHORT_GUARD)
}

/// Whether a lift that the nesting doesn't call for is a gain all the same.
pub(super) fn is_worthwhile<'a>(file: &File<'a>, lift: &Lift<'a>) -> bool {
    let (size, copied) = (lift.main.size(), lift.exit.and_then(Exit::written));
    let sets_result = copied.and_then(|it| results::variable(file, it)).is_some_and(|result| {
        let mut ends = lift.guards.iter().filter_map(|it| it.body.statements.last());
        ends.all(|it| results::sets(file, *it, result))
            && lift.main.statements.last().is_some_and(|it| may_end_by_setting(file, *it, result))
    });
    if sets_result {
        return heaviest_guard(lift) <= SHORT_GUARD;
    }
    let [guard] = &lift.guards[..] else { return false };
    let jump = match guard.body.statements[..] {
        [] => lift.exit.map(Exit::text),
        [only] if is_jump(only) => Some(only.text()),
        _ => None,
    };
    let jump_above = lift.head.previous().and_then(merging::only_jump).map(Node::text);
    let joins_guard_above = jump.is_some() && jump == jump_above;
    let drops_else = guard.test.get(Role::Alternative).is_some() && !guard.needs_exit;
    let is_main_path = size > 2 * work(guard) + 2
        && !follows_work(file, lift.head)
        && copied.and_then(Node::first_part).is_none_or(Node::is_leaf);
    size > 0 && is_light(lift) && (drops_else || joins_guard_above || is_main_path)
}

fn may_end_by_setting<'a>(file: &File<'a>, statement: Node<'a>, result: Node<'a>) -> bool {
    let ends_so = |it| may_end_by_setting(file, it, result);
    match statement.kind() {
        Kind::Block => statement.last_part().is_some_and(ends_so),
        Kind::IfStatement => statement.parts().skip(1).any(ends_so),
        _ => results::sets(file, statement, result),
    }
}

/// An `if` after other work is one step among others, and no reason to leave.
fn follows_work<'a>(file: &File<'a>, statement: Node<'a>) -> bool {
    let is_guard = |it: Node<'a>| {
        let branch = it.of(Kind::IfStatement).and_then(|it| it.get(Role::Consequence));
        branch.is_some_and(|it| file.can_complete(it) == Some(false))
    };
    let earlier = successors(statement.previous(), |it| it.previous());
    let mut since_guard = earlier.take_while(|it| it.kind().is_statement() && !is_guard(*it));
    since_guard.any(|it| !it.is(Kind::LocalVariableDeclaration))
}

/// Of those that are moved or get an exit.
fn heaviest_guard(lift: &Lift<'_>) -> usize {
    let changed = lift.guards.iter().filter(|it| it.is_inverted || it.needs_exit);
    changed.map(work).max().unwrap_or(0)
}

/// Its statements, without its jump.
fn work(guard: &Guard<'_>) -> usize {
    guard.body.size() - usize::from(guard.body.statements.last().is_some_and(|it| is_jump(*it)))
}

/// Whether the rest of a ladder moves into it, and so a level down.
fn holds_rungs(guard: &Guard<'_>) -> bool {
    guard.body.statements.iter().any(|it| is_rung(*it))
}
