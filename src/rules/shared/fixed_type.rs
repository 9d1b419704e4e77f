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
            // Java 8 has `flip()` only in `Buffer`, with that as its result.
            !method.result.contains(&is_own) && !cx.may_be_absent(method.origin)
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
