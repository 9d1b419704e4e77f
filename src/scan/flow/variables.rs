//! Reads and writes locals, fields and the elements of arrays.

use std::sync::Arc;

use super::heap::{Key, Object};
use super::machine::Machine;
use super::narrowing::local_path;
use super::shape::Shape;
use super::trail::Place;
use super::types;
use super::value::Value;
use super::why::Why;
use crate::java::symbols::{Constant, Field, Flags};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Meaning, Variable};

impl<'a> Machine<'_, 'a> {
    pub(super) fn bind(&mut self, declaration: Node<'a>, value: Value<'a>) {
        let mut value = self.fit(value, || self.file.variable_type(declaration));
        // It gets a place in the heap, so that a change through another name is seen.
        if value.objects.is_empty()
            && value.shape != Shape::Nothing
            && let Some(form) =
                self.file.variable_type(declaration).as_ref().and_then(types::form_of)
        {
            let content = self.state.heap.element(&value);
            let keys = if form == super::heap::Form::Map {
                content.clone().blurred()
            } else {
                Value::default()
            };
            value = self.allocate(declaration, Object { keys, ..Object::new(form, content) });
        }
        if !self.state.facts.is_empty() {
            let path = local_path(declaration);
            self.state.facts.retain(|it| !it.0.starts_with(&path));
        }
        self.state.set(declaration, value);
    }

    /// In a class with an unknown supertype, a captured local is taken to be what its name means.
    pub(super) fn local_named(&self, name: Node<'a>) -> Option<Node<'a>> {
        let name = name.bare().of(Kind::Identifier)?;
        match self.file.meaning(name) {
            Some(Meaning::Local(declaration)) => Some(declaration),
            Some(_) => None,
            None => self.file.local_in_scope(name.text(), name)?,
        }
    }

    /// With its declaration, if that is in the project.
    pub(super) fn field_named(&self, name: Node<'a>) -> Option<(Arc<Field>, Option<Place<'a>>)> {
        let Variable::Field(field) = self.file.variable(name)? else { return None };
        let declaration = self.file.locate(field.origin).map(|(home, node)| Place { home, node });
        Some((field, declaration))
    }

    pub(super) fn read(&mut self, name: Node<'a>) -> Value<'a> {
        if let Some(declaration) = self.local_named(name) {
            return self.state.local(declaration).cloned().unwrap_or_else(Value::unknown);
        }
        let is_watched_inside = name != self.watched && name.contains(self.watched);
        if !is_watched_inside && let Some(constant) = self.file.constant(name) {
            return Value::constant(constant);
        }
        if types::static_owner(self.file, name).is_some() {
            return Value::plain();
        }
        let holder = self.holder(name);
        let value = match self.field_named(name) {
            Some((field, _)) if field.flags.has(Flags::ENUM_CONSTANT) => Value::plain(),
            Some((field, Some(declaration))) => self.field(&holder, &field, declaration),
            Some((field, None))
                if field.flags.has(Flags::STATIC) && field.flags.has(Flags::FINAL) =>
            {
                Value::plain()
            }
            _ if holder.is_clean()
                && holder.objects.is_empty()
                && name.name().is_some_and(types::is_constant_name) =>
            {
                Value::plain()
            }
            _ => self.flat(&holder).doubted(),
        };
        self.fit(value, || self.file.type_of(name))
    }

    /// The object whose field `name` is.
    fn holder(&mut self, name: Node<'a>) -> Value<'a> {
        match name.get(Role::Object) {
            Some(_) if name.part(Kind::This).is_some_and(|it| it.role() == Some(Role::Name)) => {
                Value::unknown()
            }
            Some(object)
                if object.part(Kind::This).is_some_and(|it| it.role() == Some(Role::Name)) =>
            {
                Value::unknown().shaped(Shape::Instance)
            }
            Some(object) => self.eval(object),
            None => self.frame.this.clone(),
        }
    }

    fn field(&self, holder: &Value<'a>, field: &Field, declaration: Place<'a>) -> Value<'a> {
        let is_set_once = field.flags.has(Flags::FINAL)
            && declaration.node.get(Role::Value).is_some()
            && types::is_immutable(&field.declared_type);
        if is_set_once {
            return self.inquiry.work_out(declaration);
        }
        let written = || self.inquiry.so_far(declaration);
        if field.flags.has(Flags::STATIC) {
            return written();
        }
        let key = key_of(field);
        let tracked = self.state.heap.objects(holder).map(|it| match it.slot(&key) {
            Some(found) if it.has_escaped => it.read(found.clone()).or(&written()),
            Some(found) => it.read(found.clone()),
            None => written(),
        });
        let own = Value { objects: Vec::new(), ..holder.clone() };
        Value::any_of(tracked).or(&match own.shape {
            Shape::Nothing if !holder.objects.is_empty() => Value::default(),
            Shape::Instance => written(),
            _ => own.blurred().or(&written()),
        })
    }

    pub(super) fn item(&self, all: &Value<'a>, index: &Value<'a>) -> Value<'a> {
        let found = self.state.heap.read(all, |object| {
            match index.index().and_then(|index| object.items.as_ref()?.get(index)) {
                Some(item) if object.content().taint.is_some() => {
                    object.read(item.clone()).because(Why::Passed)
                }
                Some(item) => object.read(item.clone()),
                None => object.content(),
            }
        });
        if index.masked.is_some() { found.because(Why::Chosen) } else { found }
    }

    pub(super) fn set_item(&mut self, all: &Value<'a>, index: &Value<'a>, value: &Value<'a>) {
        self.state.heap.change(all, |object, is_sure| {
            match index.index().and_then(|index| object.items.as_mut()?.get_mut(index)) {
                Some(item) if is_sure => *item = value.clone(),
                Some(item) => item.join(value),
                None => object.rest.join(value),
            }
        });
    }

    /// Also `++` and `--`.
    pub(super) fn assign(&mut self, node: Node<'a>) -> Value<'a> {
        let Some(target) = node.first_part().map(Node::bare) else { return Value::unknown() };
        let local = self.local_named(target);
        let (holder, index) = match target.kind() {
            Kind::ArrayAccess => {
                (self.eval_part(target, Role::Array), self.eval_part(target, Role::Index))
            }
            _ if local.is_some() => Default::default(),
            _ => (self.holder(target), Value::default()),
        };
        let operator = node.operator().unwrap_or_default();
        let old = match target.kind() {
            _ if operator == "=" => Value::default(),
            Kind::ArrayAccess => self.item(&holder, &index),
            _ if target.get(Role::Object).is_some_and(|it| !it.is_leaf()) => Value::unknown(),
            _ => self.read(target),
        };
        let right = node
            .get(Role::Right)
            .map_or_else(|| Value::constant(Constant::Int(1)), |it| self.eval(it));
        let value = match operator.get(..operator.len().saturating_sub(1)) {
            Some(sign) if !sign.is_empty() => self.combine(node, sign, &old, &right),
            _ => right,
        };
        let value = self.fit(value, || self.file.type_of(target));
        match local {
            Some(declaration) => self.bind(declaration, value.clone()),
            None if target.is(Kind::ArrayAccess) => {
                self.set_item(&holder, &index, &value);
                self.spill(target.get(Role::Array), &holder, &value);
            }
            None => self.set_field(target, &holder, &value),
        }
        let is_postfix =
            node.is(Kind::UpdateExpression) && node.start() == target.wrapped().start();
        if is_postfix {
            old
        } else {
            local.and_then(|it| self.state.local(it)).cloned().unwrap_or(value)
        }
    }

    fn set_field(&mut self, name: Node<'a>, holder: &Value<'a>, value: &Value<'a>) {
        let ending = format!(".{}", name.name().unwrap_or(name.text()).to_lowercase());
        self.state.facts.retain(|it| !it.0.contains(&ending));
        let key = self.field_named(name).map(|it| key_of(&it.0));
        let has_slot = |key: &Key| self.state.heap.objects(holder).any(|it| it.slot(key).is_some());
        match key.filter(has_slot) {
            Some(key) => {
                let value = value.clone().via(self.place(name), "It is kept in {}.");
                self.state
                    .heap
                    .change(holder, |object, is_sure| object.put(key.clone(), &value, is_sure));
                self.spill(None, holder, &value);
            }
            None => {
                if name.get(Role::Object).is_some_and(|it| !it.is(Kind::This)) {
                    self.state.heap.change(holder, |object, _| object.rest.join(value));
                }
                self.state.heap.escape(value);
            }
        }
    }

    /// `value` has gone into `holder`, which may be an object that is not in the heap.
    pub(super) fn spill(
        &mut self,
        written: Option<Node<'a>>,
        holder: &Value<'a>,
        value: &Value<'a>,
    ) {
        if holder.shape == Shape::Nothing {
            if self.state.heap.objects(holder).any(|it| it.has_escaped) {
                self.state.heap.escape(value);
            }
            return;
        }
        let content = self.flat(value).blurred();
        self.state.heap.escape(value);
        let chain = std::iter::successors(written, |it| {
            it.get(Role::Object).or_else(|| it.get(Role::Array))
        });
        if let Some(declaration) = chain.last().and_then(|it| self.local_named(it))
            && let Some(old) = self.state.local(declaration).cloned()
        {
            self.state.heap.change(&old, |object, _| object.rest.join(&content));
            if old.shape != Shape::Nothing {
                self.state.set(declaration, old.or(&content));
            }
        }
    }
}

pub(super) fn key_of(field: &Field) -> Key {
    Key::Field(Arc::clone(&field.owner), Arc::clone(&field.name))
}
