//! The tokens by which copies are compared.

use crate::restructure::prelude::*;

/// The tokens of `code`, with each value as one, and without `final`.
pub(super) fn atoms<'a>(code: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let all = code.descendants_while(|it| !is_value(it));
    all.filter(|it| (it.is_leaf() || is_value(*it)) && !is_final(*it))
}

pub(super) fn is_final(node: Node<'_>) -> bool {
    node.is(Kind::Modifier) && node.text() == "final"
}

/// A literal, or what is spelled like a constant. Copies may differ in these.
pub(super) fn is_value(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::NullLiteral => false,
        Kind::Identifier => is_constant_case(node.text()) && node.is_used_as_value(),
        Kind::FieldAccess => node.name().is_some_and(is_constant_case) && is_dotted_name(node),
        Kind::UnaryExpression => {
            node.operator() == Some("-")
                && node.last_part().is_some_and(|it| it.kind().is_literal())
        }
        kind => kind.is_literal(),
    }
}

/// The declaration of the local variable that the identifier `name` introduces.
pub(super) fn declared_local(name: Node<'_>) -> Option<Node<'_>> {
    let declaration = if name.role() == Some(Role::Name) { name.parent()? } else { name };
    (name.is(Kind::Identifier) && declaration.declares_local()).then_some(declaration)
}

fn is_constant_case(name: &str) -> bool {
    name.len() > 1 && name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase)
}

fn is_dotted_name(node: Node<'_>) -> bool {
    let is_class_like = |name: &str| name.starts_with(char::is_uppercase);
    node.descendants()
        .all(|it| matches!(it.kind(), Kind::FieldAccess | Kind::Identifier | Kind::Token))
        && node.get(Role::Object).and_then(|it| it.segments().last()).is_some_and(is_class_like)
}
