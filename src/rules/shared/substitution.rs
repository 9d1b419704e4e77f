//! Puts a simpler expression in the place of another, if the code around can't tell.
//!
//! Each change relies on all that it replaces, so of two nested sites one waits a round.

use super::condition::{declares_pattern, is_logical, with_wrappers};
use super::operands::passed_to;
use super::phrase::{Phrase, Place};
use crate::rules::prelude::*;

/// Replaces `site` with `condition` or its opposite, which takes in any `!` around `site`.
pub(in crate::rules) fn reduce<'a>(
    cx: &Context<'a>,
    site: Node<'a>,
    (condition, holds): (Node<'a>, bool),
    message: String,
) -> Option<Change> {
    let (whole, is_inverted) = with_wrappers(site);
    let phrase = Phrase::when(cx, condition, holds != is_inverted)?;
    if !phrase.is_primitive(cx) && !is_unboxed(cx, whole, &phrase) {
        return None;
    }
    substitute(cx, whole, &phrase, message)
}

/// Replaces `site` and its parentheses with `phrase`, which has the same type.
pub(in crate::rules) fn substitute<'a>(
    cx: &Context<'a>,
    site: Node<'a>,
    phrase: &Phrase<'a>,
    message: String,
) -> Option<Change> {
    let whole = site.wrapped();
    if phrase.original.is_some_and(|it| makes_lambda_ambiguous(cx, whole, it)) {
        return None;
    }
    let text = format!("{}{}", gap_before(whole), phrase.at(Place::of(whole)));
    Some(Change::replacing(whole, text, message).relying_on(whole.range()))
}

/// Cuts `whole` down to `kept`, which stays where it is.
pub(in crate::rules) fn cut_down(whole: Node<'_>, kept: Node<'_>) -> Vec<Edit> {
    vec![
        Edit::replace(whole.start()..kept.start(), gap_before(whole)),
        Edit::delete(kept.end()..whole.end()),
    ]
}

/// The space that `return(-1)` lacks once its parentheses are gone.
fn gap_before(expression: Node<'_>) -> &'static str {
    let keyword = expression
        .parent()
        .filter(|it| it.kind().is_statement())
        .and_then(|it| it.children().next());
    if keyword.is_some_and(|it| it.end() == expression.start()) { " " } else { "" }
}

/// Drops an operand of `&&` or `||` that never decides the result.
pub(in crate::rules) fn drop_operand<'a>(
    cx: &Context<'a>,
    operand: Node<'a>,
    message: String,
) -> Option<Change> {
    let dropped = operand.wrapped();
    let pair = dropped.parent().filter(|it| is_logical(*it))?;
    let kept = pair.parts().find(|it| *it != dropped)?;
    if may_become_constant(cx, pair, kept) {
        return None;
    }
    let row = pair.parent().filter(|it| it.operator() == pair.operator());
    if row.is_some() || kept.operator() == pair.operator() {
        let whole = row.unwrap_or(pair).range();
        return Some(Change::replacing(pair, kept.text(), message).relying_on(whole));
    }
    let binds_when_false = !kept.bare().is(Kind::InstanceofExpression);
    let binds_anew = match pair.operator() {
        Some("&&") => binds_when_false,
        _ => kept
            .bare()
            .get(Role::Operand)
            .is_none_or(|it| !it.bare().is(Kind::InstanceofExpression)),
    };
    if binds_anew && may_widen_patterns(pair) {
        return None;
    }
    reduce(cx, pair, (kept, true), message)
}

/// A constant ends loops differently for the compiler, is inlined, and is an interned string.
pub(in crate::rules) fn may_become_constant<'a>(
    cx: &Context<'a>,
    site: Node<'a>,
    kept: Node<'a>,
) -> bool {
    cx.is_constant(kept) != Some(false) && cx.is_constant(site) != Some(true)
}

/// Whether `site` declares a pattern variable, and stands where a condition could pass it on.
pub(in crate::rules) fn may_widen_patterns(site: Node<'_>) -> bool {
    let (whole, _) = with_wrappers(site);
    let passes_on = whole.role() == Some(Role::Condition)
        || whole.parent().is_some_and(|it| {
            is_logical(it) || matches!(it.kind(), Kind::ParenthesizedExpression | Kind::Guard)
        });
    passes_on && site.descendants().any(declares_pattern)
}

/// Whether `new`, in the place of `place`, could make the choice of an overload ambiguous.
pub(in crate::rules) fn makes_lambda_ambiguous<'a>(
    cx: &Context<'a>,
    place: Node<'a>,
    new: Node<'a>,
) -> bool {
    new.is_statement_expression() && must_not_be_call(cx, place)
}

/// A lambda whose body is a call also suits a `void` function, and so perhaps another overload.
pub(in crate::rules) fn must_not_be_call<'a>(cx: &Context<'a>, place: Node<'a>) -> bool {
    let lambda = place.parent().and_then(|it| it.of(Kind::LambdaExpression));
    lambda.is_some_and(|it| {
        it.enclosing(Kind::ArgumentList).is_some() && has_one_target(cx, it) != Some(true)
    })
}

/// Whether all the methods that could be given `lambda` want the same interface.
fn has_one_target<'a>(cx: &Context<'a>, lambda: Node<'a>) -> Option<bool> {
    let Some((call, index)) = passed_to(lambda) else {
        return Some(matches!(
            lambda.wrapped().parent()?.kind(),
            Kind::VariableDeclarator | Kind::AssignmentExpression | Kind::CastExpression
        ));
    };
    let (all, count) = (cx.candidates(call)?, call.arguments().count());
    let mut wanted = all
        .found
        .iter()
        .filter(|it| it.parameters.len() == count || it.method.is_varargs())
        .map(|it| it.parameters.get(index).or(it.parameters.last()).map(Type::erased));
    let first = wanted.next()?;
    Some(all.is_complete && wanted.all(|it| it == first))
}

/// Whether `phrase` would at once become a `boolean` in the place of `whole`.
fn is_unboxed<'a>(cx: &Context<'a>, whole: Node<'a>, phrase: &Phrase<'a>) -> bool {
    let Some(parent) = whole.parent() else { return false };
    match parent.kind() {
        Kind::ParenthesizedExpression => parent.parent().is_some_and(|it| {
            matches!(it.kind(), Kind::IfStatement | Kind::WhileStatement | Kind::DoStatement)
        }),
        Kind::ForStatement | Kind::TernaryExpression => whole.role() == Some(Role::Condition),
        Kind::AssertStatement => parent.first_part() == Some(whole),
        Kind::ReturnStatement | Kind::VariableDeclarator | Kind::AssignmentExpression => {
            cx.expected_type(whole) == Some(Type::BOOLEAN)
        }
        _ => is_logical(parent) && phrase.suits_operators(cx),
    }
}
