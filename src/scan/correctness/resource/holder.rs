//! The local variable that a resource is opened into.

use super::library;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, File};
use crate::scan::code;

#[derive(Clone, Copy)]
pub(super) struct Holder<'a> {
    pub declarator: Node<'a>,
    /// Its declaration, or the statement that assigns to it.
    pub statement: Node<'a>,
}

impl<'a> Holder<'a> {
    pub(super) fn of(file: &File<'a>, opening: Node<'a>) -> Option<Self> {
        let taker = outermost_wrapper(opening).parent()?;
        let (statement, declarator) = (
            taker.parent()?,
            match taker.kind() {
                Kind::AssignmentExpression => file.local(taker.get(Role::Left)?)?,
                _ => taker,
            },
        );
        let is_statement =
            matches!(statement.kind(), Kind::LocalVariableDeclaration | Kind::ExpressionStatement);
        (is_statement && declarator.is(Kind::VariableDeclarator))
            .then_some(Self { declarator, statement })
    }

    /// The declaration, if it comes earlier than the resource.
    pub(super) fn early_declaration(&self) -> Option<Node<'a>> {
        self.declarator.parent().filter(|it| *it != self.statement)
    }

    /// Whether the variable never holds anything else, but for a `null` at first.
    pub(super) fn is_dedicated(&self, file: &File<'a>) -> bool {
        let starts_empty =
            self.declarator.get(Role::Value).is_none_or(|it| it.is(Kind::NullLiteral));
        let is_own = |it: &Node<'a>| it.access() == Access::Read || self.statement.contains(*it);
        (starts_empty || self.early_declaration().is_none())
            && file.references(self.declarator).is_some_and(|all| all.iter().all(is_own))
    }
}

/// The resource, with the streams, casts and parentheses around it.
pub(super) fn outermost_wrapper<'a>(resource: Node<'a>) -> Node<'a> {
    let wrapper = |inner: &Node<'a>| {
        let is_cast = |it: &Node<'a>| {
            matches!(it.kind(), Kind::CastExpression | Kind::ParenthesizedExpression)
        };
        let stream = code::taker_of(*inner).filter(|it| library::is_wrapper(*it));
        stream.or_else(|| inner.parent().filter(is_cast))
    };
    std::iter::successors(Some(resource), wrapper).last().unwrap_or(resource)
}
