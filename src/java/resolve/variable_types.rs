//! The types of variables, written or inferred.

use std::sync::Arc;

use super::expressions::is_known;
use crate::java::File;
use crate::java::symbols::{Bound, Type};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> File<'a> {
    /// The type of the local, parameter or field that `declaration` declares.
    pub(crate) fn variable_type(&self, declaration: Node<'a>) -> Option<Type> {
        self.remember(&self.answers.variable_types, declaration.number(), || {
            let is_inferred = declaration.is(Kind::Identifier) || self.infers_type(declaration);
            let denotable = |found| self.denotable(found);
            let found = match declaration.kind() {
                _ if !is_inferred => Some(self.written_type(declaration)),
                Kind::Identifier | Kind::FormalParameter => self.lambda_parameter_type(declaration),
                Kind::EnhancedForStatement => {
                    self.element_type(declaration.get(Role::Value)?).map(denotable)
                }
                _ => self.type_of(declaration.get(Role::Value)?).map(denotable),
            };
            found.filter(is_known)
        })
    }

    /// Whether it is declared with `var`, or with Lombok's `val`.
    pub(in crate::java) fn infers_type(&self, declaration: Node<'a>) -> bool {
        declaration.type_node().is_some_and(|written| match written.text() {
            "var" | "lombok.var" | "lombok.val" => true,
            "val" => self.resolve(written).is_none_or(|it| it.is("lombok.val")),
            _ => false,
        })
    }

    /// What `var` makes of a type (JLS 4.10.5). A wildcard may gain its variable's bound.
    fn denotable(&self, found: Type) -> Type {
        match found {
            Type::Captured(bound) => self.denotable(Type::clone(&bound)),
            Type::Array(element) => self.denotable(Type::clone(&element)).array_of(1),
            Type::Class(name, arguments) => {
                let class = self.class(&name);
                let keep = |(index, it): (usize, Type)| {
                    let variable = class.as_ref().and_then(|it| it.type_parameters.get(index));
                    let may_gain = matches!(it, Type::Wildcard(..))
                        && !variable
                            .is_some_and(|it| it.bounds.iter().all(|it| it.is(Type::OBJECT)));
                    if it.is_exact() && !may_gain { it } else { Type::Unknown }
                };
                let arguments = arguments.into_iter().enumerate().map(keep).collect();
                Type::Class(name, arguments)
            }
            other => other,
        }
    }

    /// What an enhanced `for` over `iterated` yields.
    pub(crate) fn element_type(&self, iterated: Node<'a>) -> Option<Type> {
        let whole = self.type_of(iterated)?;
        let found = match whole.element() {
            Some(element) => element.clone(),
            None => match self.view_as(&whole, "java.lang.Iterable")?.arguments() {
                [] => Type::named(Type::OBJECT),
                [Type::Wildcard(Bound::Extends, bound)] => Type::Captured(Arc::clone(bound)),
                [Type::Wildcard(..)] => Type::Captured(Arc::new(Type::named(Type::OBJECT))),
                all => all.first()?.clone(),
            },
        };
        Some(found).filter(is_known)
    }
}
