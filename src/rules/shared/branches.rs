//! The shapes of `if` statements, and whether a shorter form still reads well.

use std::ops::Range;

use super::columns::fits;
use super::condition::declares_pattern;
use super::synthetic::{may_serialise_lambda, may_use_accessor};
use crate::rules::prelude::*;

/// The statement that a branch consists of, with or without braces.
pub(crate) fn sole(branch: Node<'_>) -> Option<Node<'_>> {
    let [only] = if branch.is(Kind::Block) { branch.exactly()? } else { [branch] };
    Some(only)
}

/// The value that a branch only returns.
pub(crate) fn returned(branch: Node<'_>) -> Option<Node<'_>> {
    sole(branch)?.of(Kind::ReturnStatement)?.first_part()
}

/// The target and the value of the `=` that a branch consists of.
pub(crate) fn assigned(branch: Node<'_>) -> Option<[Node<'_>; 2]> {
    let assignment = sole(branch)?.of(Kind::ExpressionStatement)?.first_part()?;
    assignment.exactly().filter(|_| assignment.operator() == Some("="))
}

/// Whether both name one variable, which can be found before a condition as well as after it.
pub(in crate::rules) fn is_one_target<'a>(
    cx: &Context<'a>,
    [first, second]: [Node<'a>; 2],
) -> bool {
    let is_simple = first.is(Kind::Identifier)
        || (first.is(Kind::FieldAccess)
            && first.get(Role::Object).is_some_and(|it| it.is(Kind::This)));
    // A pattern variable is not in scope before its condition.
    is_simple
        && first.is_written_as(second)
        && !cx.local(first).is_some_and(declares_pattern)
        && cx.variable(first).is_some_and(|it| cx.variable(second) == Some(it))
        && !may_use_accessor(cx, first)
}

/// The declarator of `target`, if that is all that the statement before `statement` declares.
pub(in crate::rules) fn declared_before<'a>(
    cx: &Context<'a>,
    statement: Node<'a>,
    target: Node<'a>,
) -> Option<Node<'a>> {
    statement.parent()?.of(Kind::Block)?;
    let declarator =
        statement.previous()?.of(Kind::LocalVariableDeclaration)?.get(Role::Declarator)?;
    (declarator.next().is_none() && cx.local(target)? == declarator).then_some(declarator)
}

/// Replaces `statement`, whose two branches assign `target`, with one assignment of `value`. A
/// declaration without a value just before it takes that as its initialiser.
pub(in crate::rules) fn one_assignment<'a>(
    cx: &Context<'a>,
    statement: Node<'a>,
    target: Node<'a>,
    value: &str,
) -> Edit {
    let can_take = |declarator: &Node<'a>| {
        // A `final` local would become a constant.
        let is_variable =
            statement.get(Role::Condition).and_then(|it| cx.is_constant(it)) == Some(false);
        declarator.get(Role::Value).is_none()
            && is_variable
            && !cx.has_comment_in(declarator.end()..statement.start())
            && cx.mentions().within(target.text(), statement.range()).len() == 2
            && !may_serialise_lambda(cx, statement)
    };
    let joined = declared_before(cx, statement, target)
        .filter(can_take)
        .map(|it| Edit::replace(it.end()..statement.end(), format!(" = {value};")))
        .filter(|it| fits_one_line(cx, it.range.clone(), &it.text));
    joined.unwrap_or_else(|| {
        Edit::replace(statement.range(), format!("{} = {value};", target.text()))
    })
}

/// Whether the `if` is the `else if` of another.
pub(crate) fn is_rung(statement: Node<'_>) -> bool {
    statement.role() == Some(Role::Alternative)
}

/// Whether a comment stands in `range` or on its last line, other than inside `kept`.
pub(in crate::rules) fn has_other_comments(
    cx: &Context<'_>,
    range: Range<usize>,
    kept: &[Node<'_>],
) -> bool {
    let comments = cx.unit.comments_in(range.start..cx.source().line_at(range.end).end);
    comments.iter().any(|comment| !kept.iter().any(|it| it.range().contains(&comment.start)))
}

/// Whether `text`, in the place of `range`, makes one line of a readable length.
pub(in crate::rules) fn fits_one_line(cx: &Context<'_>, range: Range<usize>, text: &str) -> bool {
    !is_multiline(text) && fits(cx.source(), range, text)
}

pub(in crate::rules) fn is_multiline(text: &str) -> bool {
    text.contains(['\n', '\r'])
}
