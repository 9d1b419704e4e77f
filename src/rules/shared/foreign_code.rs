//! Whether code that can't be seen from here may run, and so change an array or a list.

use crate::java::symbols::{Field, Method, Origin};
use crate::java::{Meaning, jdk};
use crate::rules::prelude::*;

/// Those of a list that neither hand it on nor give a view of it.
const CLOSED_METHODS: [&str; 10] =
    ["add", "addAll", "clear", "contains", "get", "indexOf", "isEmpty", "remove", "set", "size"];

/// Whether `node` itself, its operands aside, may run such code.
pub(in crate::rules) fn may_run<'a>(cx: &Context<'a>, node: Node<'a>) -> bool {
    let is_plain = |it: Node<'a>| cx.is_plain_value(it);
    match node.kind() {
        Kind::MethodInvocation => is_contained_call(cx, node) != Some(true),
        Kind::ObjectCreationExpression => {
            let is_jdk_failure = cx.call(node).is_some_and(|call| {
                matches!(call.method.origin, Origin::Jdk { .. })
                    && cx.is_subclass(&call.method.owner, "java.lang.Throwable") == Some(true)
            });
            let is_thrown = is_jdk_failure && node.arguments().all(is_plain);
            node.get(Role::Body).is_some() || !(is_thrown || cx.effects(node) == Effects::None)
        }
        Kind::BinaryExpression | Kind::AssignmentExpression => {
            matches!(node.operator(), Some("+" | "+=")) && !node.parts().all(is_plain)
        }
        Kind::Identifier if !node.is_used_as_value() => false,
        Kind::FieldAccess if node.last_part().is_some_and(|it| it.is(Kind::This)) => false,
        Kind::Identifier | Kind::FieldAccess => match cx.meaning(node) {
            Some(Meaning::Field(field, _)) => may_initialize(cx, node, &field),
            other => other.is_none(),
        },
        Kind::EnhancedForStatement => {
            let iterated = node.get(Role::Value).and_then(|it| cx.type_of(it));
            !iterated.is_some_and(|it| {
                it.element().is_some() || it.class_name().is_some_and(jdk::is_container)
            })
        }
        Kind::AssertStatement => !node.parts().all(is_plain),
        kind => matches!(kind, Kind::Resource | Kind::RecordPattern | Kind::SynchronizedStatement),
    }
}

/// A volatile field also counts, since reading it shows what other threads wrote.
fn may_initialize<'a>(cx: &Context<'a>, node: Node<'a>, field: &Field) -> bool {
    field.flags.has(Flags::VOLATILE)
        || (field.flags.has(Flags::STATIC) && cx.effects(node) == Effects::Any)
}

fn is_contained_call<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<bool> {
    let (call, receiver) = (cx.call(node)?, node.get(Role::Object));
    let (method, name) = (&call.method, node.name()?);
    let has_plain_arguments = node.arguments().all(|it| cx.is_plain_value(it));
    let is_console = receiver.and_then(|it| cx.variable(it)).is_some_and(
        |it| matches!(it, Variable::Field(field) if &*field.owner == "java.lang.System"),
    );
    let is_own_list = || receiver.and_then(|it| cx.local(it)).is_some_and(|it| is_confined(cx, it));
    Some(match &*method.owner {
        "java.lang.StringBuilder" | "java.lang.StringBuffer" => has_plain_arguments,
        "java.io.PrintStream" => is_console && has_plain_arguments,
        "java.lang.String" if name == "equals" => true,
        owner if jdk::is_container(owner) => {
            matches!(name, "size" | "isEmpty")
                || (name == "get" && method.parameters == [Type::INT])
                || (name == "add" && is_own_list())
        }
        owner if matches!(method.origin, Origin::Jdk { .. }) => {
            has_plain_arguments && jdk::is_pure(owner, name)
        }
        _ => is_getter(cx, method)?,
    })
}

/// Whether it only returns a field, and can't be overridden.
fn is_getter(cx: &Context<'_>, method: &Method) -> Option<bool> {
    let is_fixed = method.flags.has(Flags::PRIVATE | Flags::FINAL)
        || cx.class(&method.owner)?.flags.has(Flags::FINAL);
    let (home, declaration) = cx.locate(method.origin).filter(|_| is_fixed)?;
    if method.is_static() || method.flags.has(Flags::SYNCHRONIZED) {
        return None;
    }
    if declaration.is(Kind::RecordDeclaration) {
        return Some(true);
    }
    let [only] = declaration.get(Role::Body)?.exactly()?;
    let value = only.of(Kind::ReturnStatement)?.first_part()?;
    cx.visit(home, |file| Some(file.effects(value) == Effects::None))
}

/// Whether a local holds a new JDK list that no other code can get at while the method runs.
pub(in crate::rules) fn is_confined<'a>(cx: &Context<'a>, declaration: Node<'a>) -> bool {
    let value = declaration.of(Kind::VariableDeclarator).and_then(|it| it.get(Role::Value));
    let is_new = value.is_some_and(|it| {
        it.is(Kind::ObjectCreationExpression)
            && ["java.util.ArrayList", "java.util.LinkedList"]
                .iter()
                .any(|list| cx.has_type(it, list))
    });
    let stays = |used: &Node<'a>| {
        let is_closed = used.parent().is_some_and(|parent| match parent.kind() {
            Kind::MethodInvocation => parent.name().is_some_and(|it| CLOSED_METHODS.contains(&it)),
            kind => matches!(kind, Kind::ReturnStatement | Kind::EnhancedForStatement),
        });
        is_closed && !used.captures(declaration)
    };
    is_new && cx.references(declaration).is_some_and(|uses| uses.iter().all(stays))
}
