//! The values of expressions.

use super::heap::{Form, Object};
use super::machine::Machine;
use super::types;
use super::value::Value;
use super::why::Why;
use crate::java::symbols::{Constant, Primitive, Type};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> Machine<'_, 'a> {
    pub(super) fn eval_part(&mut self, node: Node<'a>, role: Role) -> Value<'a> {
        node.get(role).map_or_else(Value::unknown, |part| self.eval(part))
    }

    pub(super) fn eval(&mut self, node: Node<'a>) -> Value<'a> {
        if !self.enters(node) {
            return Value::default();
        }
        let mut value = self.compute(node);
        if !self.state.facts.is_empty()
            && let Some(checked) = self.path_of(node).and_then(|it| self.state.fact(&it))
        {
            value = checked.clone();
        }
        self.notice(node, &value);
        value
    }

    fn compute(&mut self, node: Node<'a>) -> Value<'a> {
        let value = match node.kind() {
            Kind::NullLiteral => return Value::null(),
            kind if kind.is_literal() => {
                return self.file.constant(node).map_or_else(Value::plain, Value::constant);
            }
            Kind::ClassLiteral => return Value::plain(),
            Kind::This | Kind::Super => return self.frame.this.clone(),
            Kind::ParenthesizedExpression => {
                return node.first_part().map_or_else(Value::unknown, |it| self.eval(it));
            }
            Kind::Identifier | Kind::FieldAccess => return self.read(node),
            Kind::LambdaExpression | Kind::MethodReference => return self.deferred(node),
            Kind::ArrayInitializer => {
                let items = node.parts().map(|it| self.eval(it)).collect();
                return self.allocate(node, Object::list(items));
            }
            Kind::ArrayCreationExpression => return self.array(node),
            Kind::AssignmentExpression | Kind::UpdateExpression => return self.assign(node),
            Kind::InstanceofExpression => {
                let tested = self.eval_part(node, Role::Left);
                self.bind_patterns(node, &tested);
                return Value::clean(Why::Typed);
            }
            Kind::BinaryExpression | Kind::UnaryExpression => return self.operation(node),
            Kind::TernaryExpression => {
                let (yes, no) = self.test(node.get(Role::Condition));
                self.state = yes;
                let first = self.eval_part(node, Role::Consequence);
                let done = std::mem::replace(&mut self.state, no);
                let second = self.eval_part(node, Role::Alternative);
                self.state.join(&done);
                first.or(&second)
            }
            Kind::CastExpression => self.cast(node),
            Kind::SwitchExpression => self.switch(node),
            Kind::ArrayAccess => {
                let array = self.eval_part(node, Role::Array);
                let index = self.eval_part(node, Role::Index);
                self.item(&array, &index)
            }
            Kind::MethodInvocation => self.call(node),
            Kind::ObjectCreationExpression => self.create(node),
            _ => Value::unknown(),
        };
        self.fit(value, || self.file.type_of(node))
    }

    /// As a value of that type.
    pub(super) fn fit(&self, value: Value<'a>, wanted: impl FnOnce() -> Option<Type>) -> Value<'a> {
        let is_number = value
            .constants_or_null()
            .is_some_and(|all| all.iter().any(|it| !matches!(it, Constant::String(_))));
        if value.is_clean() && value.objects.is_empty() && !is_number {
            return value;
        }
        let Some(wanted) = wanted() else { return value };
        if is_number && let Some(primitive) = wanted.unboxed() {
            let converted =
                value.folded(|it| it.converted(&Type::Primitive(primitive)).map(Value::constant));
            return converted.unwrap_or_else(|| value.blurred());
        }
        if types::is_scalar(self.file, &wanted) {
            self.flat(&value).blurred().cleaned(Why::Typed)
        } else {
            value
        }
    }

    /// A number that becomes a character is text again, as with `(char) reader.read()`.
    fn cast(&mut self, node: Node<'a>) -> Value<'a> {
        let value = self.eval_part(node, Role::Value);
        let is_text =
            matches!(self.file.primitive_type(node), Some(Primitive::Char | Primitive::Byte));
        match value.masked {
            _ if !is_text || value.why != Why::Typed => value,
            Some(_) => value.unmasked(),
            None => value.doubted(),
        }
    }

    fn array(&mut self, node: Node<'a>) -> Value<'a> {
        if let Some(items) = node.get(Role::Value) {
            return self.eval(items);
        }
        let sizes =
            node.parts().filter(|it| it.is(Kind::DimensionsExpr)).filter_map(Node::last_part);
        let sizes: Vec<_> = sizes.map(|it| self.eval(it).index()).collect();
        let is_primitive = node.get(Role::Type).is_some_and(|it| it.is(Kind::PrimitiveType));
        let blank = if is_primitive { Value::plain() } else { Value::null() };
        let object = match sizes[..] {
            [Some(size @ ..=16)] => Object::list(vec![blank; size]),
            [_] => Object::new(Form::List, blank),
            // Its rows are not followed.
            _ => Object::new(Form::List, Value::unknown()),
        };
        self.allocate(node, object)
    }

    fn operation(&mut self, node: Node<'a>) -> Value<'a> {
        let operator = node.operator().unwrap_or_default();
        if matches!(operator, "!" | "&&" | "||") {
            let (yes, no) = self.test(Some(node));
            let truth = (yes.is_live != no.is_live).then_some(Constant::Boolean(yes.is_live));
            self.state = yes.or(&no);
            return truth.map_or_else(|| Value::clean(Why::Typed), Value::constant);
        }
        if node.is(Kind::UnaryExpression) {
            let operand = self.eval_part(node, Role::Operand);
            let folded = operand.folded(|it| it.signed(operator).map(Value::constant));
            return folded.unwrap_or_else(|| operand.blurred().cleaned(Why::Typed));
        }
        let left = self.eval_part(node, Role::Left);
        let right = self.eval_part(node, Role::Right);
        self.combine(node, operator, &left, &right)
    }

    pub(super) fn combine(
        &self,
        node: Node<'a>,
        operator: &str,
        left: &Value<'a>,
        right: &Value<'a>,
    ) -> Value<'a> {
        let (left, right) = (self.flat(left), self.flat(right));
        let is_text =
            operator == "+" && self.file.type_of(node).is_none_or(|it| it.unboxed().is_none());
        if let Some(known) = fold(operator, &left, &right) {
            known
        } else if is_text {
            self.concat(left, right, node)
        } else {
            left.or(&right).blurred().cleaned(Why::Typed).because(Why::Typed)
        }
    }
}

pub(super) fn fold<'a>(operator: &str, left: &Value<'a>, right: &Value<'a>) -> Option<Value<'a>> {
    left.folded(|a| {
        // Equal strings need not be the same object.
        let is_identity = operator != "+" && matches!(a, Constant::String(_));
        right.folded(|b| a.combined(operator, b).filter(|_| !is_identity).map(Value::constant))
    })
}
