//! The types of expressions (JLS 15).

use std::sync::Arc;

use super::Meaning;
use super::methods::is_placeholder;
use super::type_names::dimensions;
use crate::java::File;
use crate::java::symbols::{Bound, Constant, Primitive, Type};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> File<'a> {
    /// Its static type. Type arguments may be unknown; lambdas and method references have none.
    pub(crate) fn type_of(&self, expression: Node<'a>) -> Option<Type> {
        let node = expression.bare();
        self.remember(&self.answers.types, node.number(), || {
            self.work_out_type(node).filter(is_known)
        })
    }

    pub(crate) fn has_type(&self, expression: Node<'a>, class: &str) -> bool {
        self.type_of(expression).is_some_and(|found| found.is(class))
    }

    pub(crate) fn primitive_type(&self, expression: Node<'a>) -> Option<Primitive> {
        self.type_of(expression)?.primitive()
    }

    fn work_out_type(&self, node: Node<'a>) -> Option<Type> {
        let child = |role| self.type_of(node.get(role)?);
        let suffix = || node.text().chars().next_back().map(|it| it.to_ascii_lowercase());
        match node.kind() {
            Kind::BooleanLiteral | Kind::InstanceofExpression => Some(Type::BOOLEAN),
            Kind::StringLiteral => Some(Type::named(Type::STRING)),
            Kind::NullLiteral => Some(Type::Null),
            Kind::CharacterLiteral => Some(Type::Primitive(Primitive::Char)),
            Kind::IntegerLiteral if suffix() == Some('l') => Some(Type::Primitive(Primitive::Long)),
            Kind::IntegerLiteral => Some(Type::INT),
            Kind::FloatingLiteral if suffix() == Some('f') => {
                Some(Type::Primitive(Primitive::Float))
            }
            Kind::FloatingLiteral => Some(Type::Primitive(Primitive::Double)),
            Kind::This => Some(self.class_around(node)?.own_type()),
            Kind::FieldAccess if node.get(Role::Name)?.is(Kind::This) => {
                Some(self.class(self.receiver(node)?.value.class_name()?)?.own_type())
            }
            Kind::Identifier | Kind::FieldAccess => match self.meaning(node)? {
                Meaning::Local(declaration) => self.variable_type(declaration),
                Meaning::Field(_, found) => Some(found),
                Meaning::Length => Some(Type::INT),
                Meaning::Type(_) | Meaning::Package(_) => None,
            },
            Kind::ClassLiteral => {
                let named = match self.resolve_or_unknown(node.first_part()?) {
                    Type::Void => Type::named("java.lang.Void"),
                    other => other.boxed(),
                };
                Some(Type::Class("java.lang.Class".into(), vec![named]))
            }
            Kind::CastExpression => node.exactly().and_then(|[written, _]| self.resolve(written)),
            Kind::AssignmentExpression => child(Role::Left),
            Kind::UpdateExpression => child(Role::Operand),
            Kind::UnaryExpression if node.operator()? == "!" => Some(Type::BOOLEAN),
            Kind::UnaryExpression => {
                Some(Type::Primitive(child(Role::Operand)?.unboxed()?.max(Primitive::Int)))
            }
            Kind::BinaryExpression => self.binary_type(node),
            Kind::TernaryExpression => {
                self.joint_type(&[node.get(Role::Consequence)?, node.get(Role::Alternative)?])
            }
            Kind::SwitchExpression => {
                let results = node.switch_results();
                let first = self.type_of(*results.first()?)?;
                results
                    .iter()
                    .all(|it| self.type_of(*it).is_some_and(|it| it.is_same(&first)))
                    .then_some(first)
            }
            Kind::ArrayAccess => child(Role::Array)?.element().cloned(),
            Kind::ArrayCreationExpression => {
                Some(self.resolve_or_unknown(node.get(Role::Type)?).array_of(dimensions(node)))
            }
            Kind::ObjectCreationExpression => match node.get(Role::Body) {
                Some(body) => Some(self.class_of(body)?.own_type()),
                None => self.resolve(node.get(Role::Type)?),
            },
            Kind::MethodInvocation => self.invocation_type(node),
            _ => None,
        }
    }

    fn binary_type(&self, node: Node<'a>) -> Option<Type> {
        let operator = node.operator()?;
        if matches!(operator, "&&" | "||" | "==" | "!=" | "<" | "<=" | ">" | ">=") {
            return Some(Type::BOOLEAN);
        }
        let (left, right) =
            (self.type_of(node.get(Role::Left)?), self.type_of(node.get(Role::Right)?));
        let is_text = |it: &Option<Type>| it.as_ref().is_some_and(|it| it.erased().is_string());
        if operator == "+" && (is_text(&left) || is_text(&right)) {
            return Some(Type::named(Type::STRING));
        }
        let left = left?.unboxed()?;
        Some(Type::Primitive(match operator {
            "<<" | ">>" | ">>>" => left.max(Primitive::Int),
            _ if left == Primitive::Boolean && operator != "+" => left,
            _ => left.max(right?.unboxed()?).max(Primitive::Int),
        }))
    }

    /// The type of a conditional with these two arms (JLS 15.25). References that differ have none
    /// of their own.
    pub(crate) fn joint_type(&self, arms: &[Node<'a>; 2]) -> Option<Type> {
        let (first, second) = (self.type_of(arms[0])?, self.type_of(arms[1])?);
        if first.is_same(&second) {
            return Some(first);
        }
        let (Some(a), Some(b)) = (first.unboxed(), second.unboxed()) else {
            return match (first, second) {
                (Type::Null, other) | (other, Type::Null) => Some(other.boxed()),
                _ => None,
            };
        };
        // With a type variable for an arm it is no numeric conditional, and nothing is promoted.
        let is_variable = |(arm, found): (&Node<'a>, &Type)| {
            let call = || arm.bare().of(Kind::MethodInvocation).and_then(|it| self.call(it));
            matches!(found, Type::Variable(_) | Type::Captured(_))
                || call().is_some_and(|it| is_placeholder(&it.signature.result))
        };
        // javac thinks so too if an arm uses a variable that the condition binds.
        let condition = arms[0].parent().and_then(|it| it.get(Role::Condition));
        let binds = condition.is_some_and(|it| it.descendants().any(Node::declares_local));
        if binds || arms.iter().zip([&first, &second]).any(is_variable) {
            return None;
        }
        let narrows = |arm: Node<'a>, found: &Type, to: Primitive| {
            let range = match to {
                Primitive::Byte => -128..=127,
                Primitive::Short => -32_768..=32_767,
                Primitive::Char => 0..=65_535,
                _ => return Some(false),
            };
            let may_narrow = *found == Type::INT && self.is_constant(arm)?;
            Some(
                may_narrow
                    && matches!(self.constant(arm)?, Constant::Int(value) if range.contains(&value)),
            )
        };
        Some(Type::Primitive(match (a.min(b), a.max(b)) {
            _ if a == b => a,
            (Primitive::Boolean, _) => return None,
            (Primitive::Byte, Primitive::Short) => Primitive::Short,
            _ if narrows(arms[1], &second, a)? => a,
            _ if narrows(arms[0], &first, b)? => b,
            (_, wider) => wider.max(Primitive::Int),
        }))
    }

    fn invocation_type(&self, node: Node<'a>) -> Option<Type> {
        let name = node.name()?;
        if node.arguments().next().is_none() {
            let receiver = || match node.get(Role::Object) {
                Some(_) => self.receiver(node).map(|it| it.value),
                None => self.class_around(node).map(|it| it.own_type()),
            };
            // No class can declare these otherwise, so the receiver need not be known.
            match name {
                "toString" => return Some(Type::named(Type::STRING)),
                "hashCode" => return Some(Type::INT),
                "getClass" => {
                    let bound = Arc::new(receiver().map_or(Type::Unknown, |it| it.erased()));
                    return Some(Type::Class(
                        "java.lang.Class".into(),
                        vec![Type::Wildcard(Bound::Extends, bound)],
                    ));
                }

                _ => {}
            }
        }
        match self.call(node) {
            Some(call) => self.result_of(node, &call),
            None => self.shared_result(node),
        }
    }

    /// Which overload is meant doesn't matter if all have the same plain result.
    fn shared_result(&self, node: Node<'a>) -> Option<Type> {
        let (all, count) = (self.candidates(node)?, node.arguments().count());
        let mut fitting =
            all.found.iter().filter(|it| it.parameters.len() == count || it.method.is_varargs());
        let first = fitting.next()?;
        let result = &first.method.result;
        let is_plain =
            *result == result.erased() && !first.method.owner.starts_with("java.lang.invoke.");
        (all.is_complete && is_plain && fitting.all(|it| it.method.result == *result))
            .then(|| result.clone())
    }
}

pub(super) fn is_known(found: &Type) -> bool {
    match found {
        Type::Captured(bound) => is_known(bound),
        other => !matches!(other, Type::Unknown | Type::Wildcard(..)),
    }
}

impl<'a> Node<'a> {
    /// The expressions whose values a switch expression may have.
    pub(crate) fn switch_results(self) -> Vec<Self> {
        let Some(block) = self.get(Role::Body) else { return Vec::new() };
        let own =
            block.descendants_while(|it| !it.is(Kind::SwitchExpression) && !it.kind().runs_later());
        let gives = |it: &Self| {
            it.is(Kind::YieldStatement)
                || (it.is(Kind::ExpressionStatement)
                    && it.parent().is_some_and(|rule| {
                        rule.is(Kind::SwitchRule) && rule.parent() == Some(block)
                    }))
        };
        own.filter(gives).filter_map(Node::first_part).collect()
    }
}
