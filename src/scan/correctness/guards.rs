//! Whether earlier code may have made sure that a value is there.
//!
//! Conditions can depend on each other in ways that no analysis sees. So a test counts as a guard
//! unless a missing value plainly gets past it.

use super::reading::{called, is_logging, starts_with_any};
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code;

/// A condition, and its outcome when the value is there.
pub(super) type Test<'a> = (Node<'a>, bool);

/// The expressions before `value` in its member that are written as it is.
pub(super) fn earlier_spellings(value: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let plain = without_this(value);
    let all = value.outermost_member().into_iter().flat_map(Node::descendants);
    all.take_while(move |it| it.start() < value.start()).filter(move |it| {
        it.kind().is_expression()
            && it.role() != Some(Role::Name)
            && without_this(*it).kind() == plain.kind()
            && without_this(*it).is_written_as(plain)
    })
}

fn without_this(value: Node<'_>) -> Node<'_> {
    let is_own =
        value.is(Kind::FieldAccess) && value.first_part().is_some_and(|it| it.is(Kind::This));
    value.get(Role::Name).filter(|_| is_own).unwrap_or(value)
}

/// The comparison of `value` with `null`, also as in `(value = next()) != null`, or its `instanceof`.
pub(super) fn null_test_of(value: Node<'_>) -> Option<Test<'_>> {
    let assignment = value.parent().and_then(|it| it.of(Kind::AssignmentExpression));
    let test = assignment.unwrap_or(value).wrapped().parent()?;
    let has_null = test.parts().any(|it| it.bare().is(Kind::NullLiteral));
    match test.operator() {
        Some(sign @ ("==" | "!=")) if has_null => Some((test, sign == "!=")),
        _ => test.of(Kind::InstanceofExpression).map(|it| (it, true)),
    }
}

/// Whether `value` is given to a method that may test it, as `isBlank` and `requireNonNull` do.
pub(super) fn is_vetted(value: Node<'_>) -> bool {
    const CHECKS: &str = "assert check empty ensure has is nonNull not require valid verify";
    code::taker_of(value.wrapped()).is_some_and(|taker| {
        let name = called(taker).unwrap_or_default();
        let is_condition = taker.ancestors().any(|it| it.role() == Some(Role::Condition));
        starts_with_any(CHECKS, name) || (is_condition && !name.starts_with("equals"))
    })
}

pub(super) fn may_guard((test, when): Test<'_>, used: Node<'_>) -> bool {
    let (mut top, mut when) = (test, when);
    while let Some(outer) =
        top.parent().filter(|it| it.is(Kind::ParenthesizedExpression) || it.operator() == Some("!"))
    {
        (top, when) = (outer, when == outer.is(Kind::ParenthesizedExpression));
    }
    let Some(choice) = top.parent().and_then(|it| it.of(Kind::IfStatement)) else { return true };
    let if_missing = choice.get(if when { Role::Alternative } else { Role::Consequence });
    if choice.contains(used) {
        return !if_missing.is_some_and(|it| it.contains(used));
    }
    // `if (found.isPresent()) { ok = true; }` may decide what runs later.
    let sets_flag = choice.descendants().any(|it| it.is(Kind::AssignmentExpression));
    sets_flag || if_missing.is_some_and(|branch| !only_logs(branch))
}

fn only_logs(branch: Node<'_>) -> bool {
    let logs = |it: Node<'_>| it.is(Kind::ExpressionStatement) && it.parts().all(is_logging);
    if branch.is(Kind::Block) { branch.parts().all(logs) } else { logs(branch) }
}
