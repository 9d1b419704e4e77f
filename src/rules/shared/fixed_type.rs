//! What an expression's compiled form owes to its surroundings.

use crate::java::Meaning;
use crate::rules::prelude::*;

/// The type of `expression`, if it would have that type anywhere: no poly expression (JLS 15.2).
pub(in crate::rules) fn fixed_type<'a>(cx: &Context<'a>, expression: Node<'a>) -> Option<Type> {
    let node = expression.bare();
    let is_fixed = match node.kind() {
        Kind::TernaryExpression | Kind::SwitchExpression | Kind::ArrayInitializer => false,
        // Signature-polymorphic calls have no `Call`.
        Kind::MethodInvocation => {
            let method = &cx.call(node)?.method;
            let is_own =
                |it: &Type| matches!(it, Type::Variable(it) if method.type_parameters.contains(it));
            !method.result.contains(&is_own)
        }
        Kind::ObjectCreationExpression => !has_diamond(node),
        _ => true,
    };
    is_fixed.then(|| cx.type_of(node))?.filter(Type::is_exact)
}

pub(in crate::rules) fn has_diamond(creation: Node<'_>) -> bool {
    let arguments = creation.get(Role::Type).and_then(|it| it.part(Kind::TypeArguments));
    arguments.is_some_and(|it| it.first_part().is_none())
}

/// Whether the compiler may check the value with a cast of its own, as for `names.get(0)`. It casts
/// only to what the place needs, which shows once a raw type has let a wrong element in.
pub(in crate::rules) fn may_be_checked<'a>(cx: &Context<'a>, expression: Node<'a>) -> bool {
    let node = expression.bare();
    let differs =
        |declared: &Type| cx.type_of(node).is_none_or(|it| it.erased() != declared.erased());
    match node.kind() {
        Kind::MethodInvocation => cx.call(node).is_none_or(|it| differs(&it.method.result)),
        Kind::Identifier | Kind::FieldAccess => match cx.meaning(node) {
            Some(Meaning::Field(field, _)) => differs(&field.declared_type),
            other => other.is_none(),
        },
        Kind::AssignmentExpression => true,
        _ => false,
    }
}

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
