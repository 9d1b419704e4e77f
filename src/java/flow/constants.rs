//! Constant expressions (JLS 15.29).

use super::arithmetic::{binary, convert, unary};
use super::literals;
use crate::java::File;
use crate::java::resolve::Meaning;
use crate::java::symbols::{Constant, Flags, Origin};
use crate::java::syntax::{Kind, Node, Role};

#[derive(Clone)]
pub(in crate::java) enum Folded {
    Value(Constant),
    NotConstant,
}

impl<'a> File<'a> {
    /// The value of what is surely a constant expression.
    pub(crate) fn constant(&self, expression: Node<'a>) -> Option<Constant> {
        match self.fold(expression)? {
            Folded::Value(value) => Some(value),
            Folded::NotConstant => None,
        }
    }

    pub(crate) fn is_constant(&self, expression: Node<'a>) -> Option<bool> {
        self.fold(expression).map(|it| matches!(it, Folded::Value(_)))
    }

    fn fold(&self, expression: Node<'a>) -> Option<Folded> {
        let node = expression.bare();
        match node.kind() {
            Kind::NullLiteral => Some(Folded::NotConstant),
            kind if kind.is_literal() => literals::value(node).map(Folded::Value),
            Kind::Identifier
            | Kind::FieldAccess
            | Kind::UnaryExpression
            | Kind::BinaryExpression
            | Kind::TernaryExpression
            | Kind::CastExpression => {
                self.remember(&self.answers.constants, node.number(), || self.fold_compound(node))
            }
            _ => Some(Folded::NotConstant),
        }
    }

    fn fold_compound(&self, node: Node<'a>) -> Option<Folded> {
        if matches!(node.kind(), Kind::Identifier | Kind::FieldAccess) {
            return self.fold_name(node);
        }
        let mut values = Vec::new();
        for operand in node.parts().filter(|it| it.kind().is_expression()) {
            match self.fold(operand) {
                Some(Folded::NotConstant) => return Some(Folded::NotConstant),
                Some(Folded::Value(value)) => values.push(Some(value)),
                None => values.push(None),
            }
        }
        let values: Vec<Constant> = values.into_iter().collect::<Option<_>>()?;
        let value = match (node.kind(), values.as_slice()) {
            (Kind::CastExpression, [value]) => return Some(convert(value, &self.type_of(node)?)),
            (Kind::UnaryExpression, [value]) => unary(node.operator()?, value)?,
            (Kind::BinaryExpression, [left, right]) => {
                return binary(node.operator()?, left, right);
            }
            (_, [Constant::Boolean(test), first, second]) => {
                return Some(convert(if *test { first } else { second }, &self.type_of(node)?));
            }
            _ => return None,
        };
        Some(Folded::Value(value))
    }

    fn fold_name(&self, node: Node<'a>) -> Option<Folded> {
        if let Some(object) = node.get(Role::Object) {
            let is_name = matches!(object.kind(), Kind::Identifier | Kind::FieldAccess);
            if !is_name
                || node.part(Kind::This).is_some()
                || !matches!(self.meaning(object)?, Meaning::Type(_))
            {
                return Some(Folded::NotConstant);
            }
        }
        match self.meaning(node)? {
            Meaning::Local(declaration)
                if declaration.has_modifier("final")
                    || (self.infers_type(declaration)
                        && declaration.type_node()?.text().ends_with("val")) =>
            {
                self.fold_initialiser(declaration)
            }
            Meaning::Field(field, _) if field.flags.has(Flags::FINAL) => match field.origin {
                Origin::Source { .. } => {
                    let (home, declaration) = self.locate(field.origin)?;
                    self.visit(home, |file| file.fold_initialiser(declaration))
                }
                _ => Some(
                    field
                        .constant
                        .as_ref()
                        .map_or(Folded::NotConstant, |it| convert(it, &field.declared_type)),
                ),
            },
            _ => Some(Folded::NotConstant),
        }
    }

    fn fold_initialiser(&self, declarator: Node<'a>) -> Option<Folded> {
        let value = declarator.of(Kind::VariableDeclarator).and_then(|it| it.get(Role::Value));
        let Some(value) = value else { return Some(Folded::NotConstant) };
        let declared = self.variable_type(declarator);
        if declared.as_ref().is_some_and(|it| it.primitive().is_none() && !it.is_string()) {
            return Some(Folded::NotConstant);
        }
        Some(match self.fold(value)? {
            Folded::Value(value) => convert(&value, &declared?),
            other => other,
        })
    }
}
