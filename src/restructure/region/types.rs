//! The types that a new method's signature must spell.

use crate::java::symbols::Type;
use crate::restructure::prelude::{File, Kind, Node, Role};

/// What is written needs no resolving, so it works for classes that we know nothing of.
#[derive(Debug, Clone)]
pub(in crate::restructure) enum TypeText<'a> {
    /// A type in the region's file, and how many `[]` to add.
    Written(Node<'a>, usize),
    Inferred(Type),
}

impl<'a> TypeText<'a> {
    /// `written` with the `...` and the brackets after the name of `declaration`.
    pub(super) fn declared(written: Node<'a>, declaration: Node<'a>) -> Self {
        let signs = declaration.all(Role::Dimensions).flat_map(Node::children);
        let brackets = signs.filter(|it| it.text() == "[").count();
        Self::Written(written, brackets + usize::from(declaration.token("...").is_some()))
    }

    /// Of a local, a parameter or a field. `None` if Java has no way to write it.
    pub(in crate::restructure) fn of_variable(
        file: &File<'a>,
        declaration: Node<'a>,
    ) -> Option<Self> {
        let written = match declaration.part(Kind::CatchType) {
            Some(caught) => Some(caught.exactly::<1>()?[0]),
            None => declaration.type_node(),
        };
        let is_inferred =
            |it: &Node<'a>| matches!(it.text(), "var" | "val" | "lombok.var" | "lombok.val");
        if let Some(written) = written.filter(|it| !is_inferred(it)) {
            return Some(Self::declared(written, declaration));
        }
        let value = declaration.get(Role::Value).map(Node::bare);
        if value.is_some_and(|it| it.get(Role::Body).is_some_and(|it| it.is(Kind::TypeBody))) {
            return None;
        }
        Self::inferred(file.variable_type(declaration)?)
    }

    pub(in crate::restructure) fn inferred(found: Type) -> Option<Self> {
        let is_nameless = |it: &Type| {
            matches!(it, Type::Null | Type::Void)
                || it.class_name().is_some_and(|name| name.contains('#'))
        };
        (found.is_exact() && !found.contains(&is_nameless)).then_some(Self::Inferred(found))
    }

    pub(in crate::restructure) fn resolved(&self, file: &File<'a>) -> Option<Type> {
        match self {
            Self::Written(node, dimensions) => Some(file.resolve(*node)?.array_of(*dimensions)),
            Self::Inferred(found) => Some(found.clone()),
        }
    }

    pub(super) fn node(&self) -> Option<Node<'a>> {
        match self {
            Self::Written(node, _) => Some(*node),
            Self::Inferred(_) => None,
        }
    }
}
