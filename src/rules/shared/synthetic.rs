//! Code for which the compiler adds members, whose names reach serialised forms.

use crate::rules::prelude::*;

/// Before Java 11, nested classes reach each other's members through synthetic methods. Their names
/// tell the order and the kind of access, and count towards a default `serialVersionUID`.
pub(in crate::rules) fn may_use_accessor<'a>(cx: &Context<'a>, code: Node<'a>) -> bool {
    let is_bridged = |node: Node<'a>| {
        let (owner, flags) = match node.kind() {
            Kind::MethodInvocation | Kind::ObjectCreationExpression => {
                cx.call(node).map(|it| (it.method.owner.clone(), it.method.flags))?
            }
            _ => match cx.variable(node)? {
                Variable::Field(field) => (field.owner.clone(), field.flags),
                Variable::Local(_) => return None,
            },
        };
        let here = cx.class_around(node)?;
        let is_private = flags.has(Flags::PRIVATE) && here.name != owner && cx.level() < 11;
        // No release lets an inner class reach what its outer class inherits from another package.
        let is_protected = flags.has(Flags::PROTECTED)
            && cx.is_subclass(&here.name, &owner) != Some(true)
            && cx.class(&owner).is_none_or(|it| it.package != here.package);
        Some(is_private || is_protected)
    };
    code.descendants().filter(|it| it.kind().is_expression()).any(|it| is_bridged(it) == Some(true))
}

/// Lambdas and classes get numbers in the order in which they stand, and those are serialised.
pub(in crate::rules) fn has_numbered_code(code: Node<'_>) -> bool {
    code.descendants().any(|it| it.kind().runs_later() || it.is(Kind::MethodReference))
}

/// The name of a serialisable lambda depends on the variable in whose initialiser it stands.
pub(in crate::rules) fn may_serialise_lambda<'a>(cx: &Context<'a>, code: Node<'a>) -> bool {
    let mut functions = code
        .descendants()
        .filter(|it| matches!(it.kind(), Kind::LambdaExpression | Kind::MethodReference));
    functions.any(|it| {
        cx.expected_type(it).and_then(|it| cx.is_a(&it, "java.io.Serializable")) != Some(false)
    })
}

/// A captured local is a field of a local class, or a parameter of a lambda's compiled method.
pub(in crate::rules) fn captures_local<'a>(cx: &Context<'a>, code: Node<'a>) -> bool {
    code.descendants().any(|it| cx.local(it).is_some_and(|local| it.captures(local)))
}
