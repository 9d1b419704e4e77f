//! What the rules that write lambdas and method references must all mind.

use crate::java::Argument;
use crate::rules::prelude::*;

/// The `value` of `{ return value; }`, or the `call()` of `{ call(); }`.
pub(in crate::rules) fn sole_expression(block: Node<'_>) -> Option<Node<'_>> {
    let [only] = block.of(Kind::Block)?.exactly()?;
    matches!(only.kind(), Kind::ReturnStatement | Kind::ExpressionStatement)
        .then(|| only.first_part())?
}

/// Whether a function of this `shape` in place of `function` would implement the same interface.
pub(in crate::rules) fn keeps_target<'a>(
    cx: &Context<'a>,
    function: Node<'a>,
    shape: Argument,
) -> bool {
    let keeps = || {
        let parent = function.parent()?;
        Some(match parent.kind() {
            Kind::VariableDeclarator | Kind::AssignmentExpression | Kind::CastExpression => true,
            Kind::ReturnStatement => parent.enclosing_callable()?.is(Kind::MethodDeclaration),
            Kind::ArgumentList => {
                let index = parent.parts().position(|it| it == function)?;
                cx.keeps_method(parent.parent()?, index, shape)
            }
            _ => false,
        })
    };
    keeps() == Some(true)
}

/// Whether the body `block` may give way to its sole expression. A call suits both a method with
/// a result and one without, so it may make an overload ambiguous.
pub(in crate::rules) fn may_drop_braces<'a>(
    cx: &Context<'a>,
    function: Node<'a>,
    arity: usize,
    block: Node<'a>,
) -> bool {
    let Some(expression) = sole_expression(block) else { return false };
    let shape = Argument::Lambda { arity, may_be_void: true, may_have_result: true };
    // As a statement, a call through a method handle asks for a `void` method.
    let is_polymorphic = expression.is(Kind::MethodInvocation)
        && cx.call(expression).is_none()
        && expression.get(Role::Object).is_some_and(|it| {
            cx.type_of(it).map_or(expression.name() == Some("invokeExact"), |it| {
                it.class_name().is_some_and(|name| name.starts_with("java.lang.invoke."))
            })
        });
    !cx.has_comment_in(block.range())
        && !is_polymorphic
        && (!expression.is_statement_expression() || keeps_target(cx, function, shape))
}

/// Each argument was judged with the others as they stand, so those that are functions must wait.
pub(in crate::rules) fn alone_in_call<'a>(
    cx: &Context<'a>,
    function: Node<'a>,
    change: Change,
) -> Change {
    let Some(list) = function.parent().and_then(|it| it.of(Kind::ArgumentList)) else {
        return change;
    };
    let is_plain = list.parent().and_then(|call| cx.candidates(call)).is_some_and(
        |all| matches!(&all.found[..], [only] if only.method.type_parameters.is_empty()),
    );
    let others = list.parts().filter(|it| *it != function && it.get(Role::Body).is_some());
    others.filter(|_| !is_plain).fold(change, |change, other| change.relying_on(other.range()))
}

/// The name of a lambda's compiled method is part of its serialised form.
pub(in crate::rules) fn may_be_serialized<'a>(cx: &Context<'a>, function: Node<'a>) -> bool {
    let target = cx.expected_type(function);
    target.is_none_or(|it| cx.is_a(&it, "java.io.Serializable") != Some(false))
}
