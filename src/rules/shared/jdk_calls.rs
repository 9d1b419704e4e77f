//! Recognises calls to the JDK, and says what their contracts promise.

use crate::java::symbols::Method;
use crate::java::{Meaning, jdk};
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

/// Whether a string is one that the language or the JDK's own text classes have just made.
pub(in crate::rules) fn is_never_null<'a>(cx: &Context<'a>, text: Node<'a>) -> bool {
    let node = text.bare();
    match node.kind() {
        Kind::StringLiteral | Kind::BinaryExpression | Kind::ObjectCreationExpression => true,
        // `valueOf` passes on the `null` that a `toString` may return.
        Kind::MethodInvocation => cx.call(node).is_some_and(|call| {
            let Method { owner, name, result, .. } = &*call.method;
            let makes_text = matches!(
                &**owner,
                Type::STRING | "java.lang.StringBuilder" | "java.lang.StringBuffer"
            );
            makes_text && result.is_string() && &**name != "valueOf"
        }),
        _ => cx.is_constant(node) == Some(true),
    }
}

/// Whether it is a string, a box or a JDK collection, whose `equals` keeps the usual contract.
pub(in crate::rules) fn has_known_equals<'a>(cx: &Context<'a>, value: Node<'a>) -> bool {
    cx.is_plain_value(value)
        || cx.type_of(value).is_some_and(|it| it.class_name().is_some_and(jdk::is_container))
}
