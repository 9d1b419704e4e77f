//! What evaluating an expression may do, besides giving a value.

use crate::java::resolve::Meaning;
use crate::java::symbols::{Field, Flags, Method, Origin, Type};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, jdk};

/// In rising order. Running out of memory or stack doesn't count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effects {
    /// It may go unevaluated, and nobody could tell.
    None,
    /// It changes nothing, so evaluating it again straight away gives an equal value.
    MayThrow,
    /// It may write, synchronise, initialise a class or run unknown code.
    Any,
}

impl<'a> File<'a> {
    pub(crate) fn effects(&self, expression: Node<'a>) -> Effects {
        let node = expression.bare();
        if node.kind().is_literal() || matches!(node.kind(), Kind::LambdaExpression | Kind::This) {
            return Effects::None;
        }
        let own = self.own_effects(node).unwrap_or(Effects::Any);
        if own == Effects::Any {
            return own;
        }
        let lists = node.parts().flat_map(|part| {
            let is_list = matches!(part.kind(), Kind::ArgumentList | Kind::DimensionsExpr);
            part.parts().filter(move |_| is_list).chain((!is_list).then_some(part))
        });
        let operands = lists.filter(|it| {
            (it.kind().is_expression() || it.is(Kind::ArrayInitializer))
                && it.role() != Some(Role::Name)
        });
        operands.map(|it| self.effects(it)).fold(own, Effects::max)
    }

    fn own_effects(&self, node: Node<'a>) -> Option<Effects> {
        let throws_if = |may: bool| Some(if may { Effects::MayThrow } else { Effects::None });
        let operands = || node.parts().filter(|it| it.kind().is_expression());
        let unboxes = || operands().any(|it| self.primitive_type(it).is_none());
        match node.kind() {
            Kind::ClassLiteral => Some(Effects::None),
            Kind::FieldAccess if node.get(Role::Name)?.is(Kind::This) => Some(Effects::None),
            Kind::Identifier | Kind::FieldAccess => match self.meaning(node)? {
                Meaning::Field(field, _) => self.reading_effects(node, &field),
                Meaning::Length => Some(Effects::MayThrow),
                _ => Some(Effects::None),
            },
            Kind::InstanceofExpression => {
                node.get(Role::Pattern).is_none().then_some(Effects::None)
            }
            Kind::UnaryExpression => throws_if(unboxes()),
            Kind::TernaryExpression => {
                let is_plain = self.primitive_type(node.get(Role::Condition)?).is_some()
                    && self.type_of(node).is_some_and(|it| it.is_reference() || !unboxes());
                throws_if(!is_plain)
            }
            Kind::BinaryExpression => match node.operator()? {
                "+" if self.type_of(node)?.is_string() => {
                    operands().all(|it| self.is_plain_value(it)).then_some(Effects::None)
                }
                "==" | "!=" => {
                    let compares_references = operands().any(|it| it.bare().is(Kind::NullLiteral))
                        || operands()
                            .all(|it| self.type_of(it).is_some_and(|it| it.is_reference()));
                    throws_if(!compares_references && unboxes())
                }
                "/" | "%" if !self.primitive_type(node)?.is_floating() => {
                    let divisor = self.constant(node.get(Role::Right)?).and_then(|it| it.integer());
                    throws_if(unboxes() || divisor.is_none_or(|it| it == 0))
                }
                _ => throws_if(unboxes()),
            },
            Kind::CastExpression => {
                let (from, to) = (self.type_of(node.get(Role::Value)?), self.type_of(node));
                let is_sure = from.zip(to).is_some_and(|(from, to)| {
                    from.primitive().is_some() || self.is_subtype(&from, &to) == Some(true)
                });
                throws_if(!is_sure)
            }
            Kind::ArrayAccess => Some(Effects::MayThrow),
            Kind::ArrayInitializer => {
                let wants_references = self.expected_type(node)?.element()?.is_reference();
                throws_if(!wants_references && unboxes())
            }
            Kind::ArrayCreationExpression => {
                let mut sizes =
                    node.parts().filter_map(|it| it.of(Kind::DimensionsExpr)?.last_part());
                throws_if(sizes.any(|it| {
                    self.constant(it).and_then(|it| it.integer()).is_none_or(|size| size < 0)
                }))
            }
            Kind::ObjectCreationExpression => {
                let created = self.type_of(node)?;
                let is_empty =
                    node.arguments().next().is_none() && jdk::starts_empty(created.class_name()?);
                is_empty.then_some(Effects::None)
            }
            Kind::MethodInvocation => {
                let call = self.call(node)?;
                (self.is_pure(&call.method) && node.arguments().all(|it| self.is_plain_value(it)))
                    .then_some(Effects::MayThrow)
            }
            _ => None,
        }
    }

    fn reading_effects(&self, node: Node<'a>, field: &Field) -> Option<Effects> {
        if field.flags.has(Flags::VOLATILE) {
            return None;
        }
        if field.flags.has(Flags::STATIC) {
            let is_running = self.class_around(node).is_some_and(|class| class.name == field.owner);
            let is_ready = is_running
                || matches!(field.origin, Origin::Jdk { .. })
                || self.is_constant(node)?;
            return is_ready.then_some(Effects::None);
        }
        let is_own =
            node.get(Role::Object).is_none_or(|it| matches!(it.kind(), Kind::This | Kind::Super));
        Some(if is_own { Effects::None } else { Effects::MayThrow })
    }

    /// Whether no code of the project can run when it is printed, compared or hashed.
    pub(crate) fn is_plain_value(&self, expression: Node<'a>) -> bool {
        self.type_of(expression)
            .is_some_and(|it| it.unboxed().is_some() || it.is_string() || it == Type::Null)
    }

    fn is_pure(&self, method: &Method) -> bool {
        !self.may_be_absent(method.origin) && jdk::is_pure(&method.owner, &method.name)
    }
}
