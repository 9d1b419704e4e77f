//! Comparisons with `null`, and what a condition's outcome says about a value.

use super::condition::is_logical;
use crate::rules::prelude::*;

/// What `test` compares with `null`, and the outcome which means that it is not null.
pub(in crate::rules) fn null_test(test: Node<'_>) -> Option<(Node<'_>, bool)> {
    let test = test.bare();
    let sign = test.operator().filter(|it| matches!(*it, "==" | "!="))?;
    let [left, right] = test.exactly()?.map(Node::bare);
    match (left.is(Kind::NullLiteral), right.is(Kind::NullLiteral)) {
        (false, true) => Some((left, sign == "!=")),
        (true, false) => Some((right, sign == "!=")),
        _ => None,
    }
}

/// For a test such as `x != null && next` or `x == null || next`: `x`, and the first thing that
/// `next` evaluates, which decides the whole just as the test would if it has the same outcome.
pub(in crate::rules) fn guarded_by(test: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let (subject, when) = null_test(test)?;
    let whole = test.wrapped();
    let sign = if when { "&&" } else { "||" };
    let joins = |it: &Node<'_>| it.operator() == Some(sign);
    let pair = whole.parent().filter(joins)?;
    let before = if whole.role() == Some(Role::Left) { whole } else { pair };
    let mut next = before.next().filter(|_| before.parent().is_some_and(|it| joins(&it)))?.bare();
    while joins(&next) {
        next = next.get(Role::Left)?.bare();
    }
    match when {
        true => Some((subject, next)),
        false if next.operator() == Some("!") => Some((subject, next.get(Role::Operand)?.bare())),
        false => None,
    }
}

/// Whether `second`, evaluated straight after `first`, gives the same value and does nothing new.
pub(in crate::rules) fn is_repeated<'a>(
    cx: &Context<'a>,
    first: Node<'a>,
    second: Node<'a>,
) -> bool {
    first.bare().is_written_as(second.bare()) && cx.effects(first) <= Effects::MayThrow
}

/// Whether the variable called `name` can't be null once `condition` has had that outcome.
pub(in crate::rules) fn rules_out_null(condition: Node<'_>, outcome: bool, name: &str) -> bool {
    let node = condition.bare();
    match node.operator() {
        Some("!") => node.first_part().is_some_and(|it| rules_out_null(it, !outcome, name)),
        Some(sign) if is_logical(node) => {
            (sign == "&&") == outcome && node.parts().any(|it| rules_out_null(it, outcome, name))
        }
        _ if node.is(Kind::InstanceofExpression) => {
            outcome && node.get(Role::Left).is_some_and(|it| it.bare().text() == name)
        }
        _ => {
            null_test(node).is_some_and(|(subject, when)| when == outcome && subject.text() == name)
        }
    }
}
