//! Recognises calls to the JDK, and swaps the text around their operands.

use super::condition::with_wrappers;
use crate::java::{Meaning, Unit};
use crate::rules::prelude::*;

/// The receiver and the name of a call to one of `names`, without `super` or type arguments.
pub(in crate::rules) fn called<'a>(call: Node<'a>, names: &[&str]) -> Option<(Node<'a>, Node<'a>)> {
    let name = call.of(Kind::MethodInvocation)?.get(Role::Name)?;
    if !names.contains(&name.text()) {
        return None;
    }
    let [receiver, _, _] = call.exactly()?;
    (!receiver.is(Kind::Super) && receiver.role() == Some(Role::Object)).then_some((receiver, name))
}

/// The arguments of a call or a creation, if it has just that many.
pub(in crate::rules) fn arguments<const N: usize>(call: Node<'_>) -> Option<[Node<'_>; N]> {
    call.get(Role::Arguments)?.exactly()
}

/// The call or creation that is given `value`, and the position of that argument.
pub(in crate::rules) fn passed_to(value: Node<'_>) -> Option<(Node<'_>, usize)> {
    let whole = value.wrapped();
    let list = whole.parent()?.of(Kind::ArgumentList)?;
    Some((list.parent()?, list.parts().position(|it| it == whole)?))
}

/// The operand on the other side of a binary expression.
pub(in crate::rules) fn other_operand(operand: Node<'_>) -> Option<Node<'_>> {
    let side = if operand.role() == Some(Role::Left) { Role::Right } else { Role::Left };
    operand.parent()?.of(Kind::BinaryExpression)?.get(side)
}

/// The operands of `==` or `!=`, and whether it is `==`.
pub(in crate::rules) fn equality(test: Node<'_>) -> Option<(Node<'_>, Node<'_>, bool)> {
    let sign =
        test.of(Kind::BinaryExpression)?.operator().filter(|it| matches!(*it, "==" | "!="))?;
    Some((test.get(Role::Left)?, test.get(Role::Right)?, sign == "=="))
}

/// What is compared with `null`, and whether with `==`.
pub(in crate::rules) fn null_comparison(test: Node<'_>) -> Option<(Node<'_>, bool)> {
    match equality(test.bare())? {
        (null, other, is_equal) | (other, null, is_equal) if null.is(Kind::NullLiteral) => {
            Some((other.bare(), is_equal))
        }
        _ => None,
    }
}

/// Whether `name`, which stands before a dot, is the class itself.
pub(in crate::rules) fn names_class<'a>(cx: &Context<'a>, name: Node<'a>, class: &str) -> bool {
    matches!(cx.meaning(name), Some(Meaning::Type(found)) if found.is(class))
}

/// Whether this file is the source of `class`, where a method must not be made to call itself.
pub(in crate::rules) fn is_source_of(cx: &Context<'_>, class: &str) -> bool {
    cx.class(class).is_some_and(|it| cx.declaration(it.origin).is_some())
}

/// Whether its type is known, and would be the same in any other place.
pub(in crate::rules) fn has_own_type<'a>(cx: &Context<'a>, expression: Node<'a>) -> bool {
    let node = expression.bare();
    cx.type_of(node).is_some()
        && match node.kind() {
            Kind::MethodInvocation => cx.call(node).is_some_and(|it| {
                it.method.type_parameters.is_empty()
                    || it.method.result == it.method.result.erased()
            }),
            Kind::TernaryExpression => node.parts().skip(1).all(|arm| has_own_type(cx, arm)),
            Kind::SwitchExpression => false,
            _ => true,
        }
}

/// Whether it stands as a statement, and not as the result of a switch.
pub(in crate::rules) fn is_discarded(expression: Node<'_>) -> bool {
    expression.parent().and_then(|it| it.of(Kind::ExpressionStatement)).is_some_and(|statement| {
        let switch = statement.parent().and_then(|it| it.of(Kind::SwitchRule)?.ancestors().nth(1));
        switch.is_none_or(|it| it.is(Kind::SwitchStatement))
    })
}

/// Whether only a call, a creation or an assignment may be allowed in its place.
pub(in crate::rules) fn may_be_statement(expression: Node<'_>) -> bool {
    matches!(expression.role(), Some(Role::Body | Role::Init | Role::Update))
        || expression.parent().is_some_and(|it| it.is(Kind::ExpressionStatement))
}

/// Replaces `whole` with `before`, `kept` and `after`.
pub(in crate::rules) fn around(
    whole: Node<'_>,
    kept: Node<'_>,
    before: &str,
    after: &str,
) -> Vec<Edit> {
    vec![
        Edit::replace(whole.start()..kept.start(), before),
        Edit::replace(kept.end()..whole.end(), after),
    ]
}

/// Replaces `whole` with `kept`, in parentheses if it is looser than `room`.
pub(in crate::rules) fn unwrapped(whole: Node<'_>, kept: Node<'_>, room: Precedence) -> Vec<Edit> {
    let (open, close) = if kept.precedence() < room { ("(", ")") } else { ("", "") };
    around(whole, kept, open, close)
}

/// `test` with its parentheses and negations, and the `!`, if any, that a call in their place needs.
pub(in crate::rules) fn as_call(test: Node<'_>, is_positive: bool) -> (Node<'_>, &'static str) {
    let (whole, is_inverted) = with_wrappers(test);
    (whole, if is_positive == is_inverted { "!" } else { "" })
}

/// Replaces `whole` with `opening`, the two operands as arguments, and `)`.
pub(in crate::rules) fn as_arguments(
    whole: Node<'_>,
    opening: &str,
    operands: [Node<'_>; 2],
) -> Vec<Edit> {
    let [first, second] = operands.map(Node::bare);
    vec![
        Edit::replace(whole.start()..first.start(), opening),
        Edit::replace(first.end()..second.start(), ", "),
        Edit::replace(second.end()..whole.end(), ")"),
    ]
}

/// The `char` literal for a string literal of one character.
pub(in crate::rules) fn as_char<'a>(cx: &Context<'a>, literal: Node<'a>) -> Option<String> {
    let inside = literal.of(Kind::StringLiteral)?.text().strip_prefix('"')?.strip_suffix('"')?;
    if inside.len() > 6 || inside.starts_with('"') {
        return None;
    }
    match cx.constant(literal)?.text()?.as_str() {
        "'" => Some(r"'\''".to_owned()),
        "\"" => Some("'\"'".to_owned()),
        value => (value.encode_utf16().count() == 1).then(|| format!("'{inside}'")),
    }
}

/// Of the calls to `names` whose first argument is one written character, those that give a `char`.
pub(in crate::rules) fn char_tally(unit: &Unit, names: &[&str]) -> Vec<Tally> {
    let calls = unit.source.root().descendants().filter(|it| called(*it, names).is_some());
    let firsts = calls.filter_map(|call| call.arguments().next());
    let single = firsts.filter(|it| match it.kind() {
        Kind::StringLiteral => it.text().replacen('\\', "", 1).chars().count() == 3,
        kind => kind == Kind::CharacterLiteral,
    });
    vec![single.map(|it| it.is(Kind::CharacterLiteral)).collect()]
}

/// Whether a comment in or above the member around `node` has one of these lower-case words.
pub(in crate::rules) fn is_explained(cx: &Context<'_>, node: Node<'_>, words: &[&str]) -> bool {
    let Some(member) = node.outermost_member() else { return false };
    let start =
        layout::comment_above(cx.unit, member.start()).map_or(member.start(), |it| it.start);
    let comments = layout::comments_beside(cx.unit, start..member.end()).iter();
    let mut said =
        comments.flat_map(|it| crate::java::syntax::words(&cx.source().text()[it.clone()]));
    said.any(|word| words.iter().any(|it| word.eq_ignore_ascii_case(it)))
}

/// Whether an assertion, of the language or of a test, is about `node`.
pub(in crate::rules) fn is_asserted(node: Node<'_>) -> bool {
    let statement = node.ancestors().find(|it| it.kind().is_statement());
    let mut calls = node.ancestors().take_while(|it| Some(*it) != statement);
    statement.is_some_and(|it| it.is(Kind::AssertStatement))
        || calls.any(|it| {
            it.is(Kind::MethodInvocation)
                && it.name().is_some_and(|name| name.starts_with("assert"))
        })
}
