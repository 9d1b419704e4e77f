//! The builders, arrays, collections and other objects that the followed code has made.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::shape::Shape;
use super::value::{MOST_CONSTANTS, Value};
use crate::java::symbols::{Constant, Name};

/// By the place of their making. States share an object until one of them changes it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Heap<'a>(BTreeMap<u64, Rc<Object<'a>>>);

#[derive(Clone, PartialEq)]
pub(super) struct Object<'a> {
    pub form: Form,
    /// In order, for as long as that is known.
    pub items: Option<Vec<Value<'a>>>,
    pub slots: Vec<(Key, Value<'a>)>,
    /// What may be at any index or key. For a builder, its text.
    pub rest: Value<'a>,
    pub keys: Value<'a>,
    /// It stands for several objects, so a write may leave the old value in place.
    pub is_many: bool,
    /// Code that is not followed may change it at any time.
    pub has_escaped: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Builder,
    /// Also an array.
    List,
    /// A set or a queue.
    Bag,
    Map,
    /// Of this class of the project.
    Instance(Name),
    Other,
}

#[derive(Clone, PartialEq)]
pub(super) enum Key {
    Entry(Constant),
    /// With its class.
    Field(Name, Name),
}

impl<'a> Object<'a> {
    pub(super) fn new(form: Form, rest: Value<'a>) -> Self {
        let (slots, keys) = (Vec::new(), Value::default());
        Self { form, items: None, slots, rest, keys, is_many: false, has_escaped: false }
    }

    pub(super) fn list(items: Vec<Value<'a>>) -> Self {
        Self { items: Some(items), ..Self::new(Form::List, Value::default()) }
    }

    pub(super) fn slot(&self, key: &Key) -> Option<&Value<'a>> {
        self.slots.iter().find(|it| it.0 == *key).map(|it| &it.1)
    }

    pub(super) fn put(&mut self, key: Key, value: &Value<'a>, is_sure: bool) {
        match self.slots.iter_mut().find(|it| it.0 == key) {
            Some(slot) if is_sure => slot.1 = value.clone(),
            Some(slot) => slot.1.join(value),
            None if is_sure => self.slots.push((key, value.clone())),
            None => self.slots.push((key, Value::null().or(value))),
        }
    }

    /// What a read gives that expects `found`.
    pub(super) fn read(&self, found: Value<'a>) -> Value<'a> {
        let found = found.or(&self.rest);
        if self.has_escaped { found.doubted() } else { found }
    }

    pub(super) fn content(&self) -> Value<'a> {
        let placed = self.items.iter().flatten().chain(self.slots.iter().map(|it| &it.1));
        self.read(placed.fold(Value::default(), Value::or))
    }

    /// Forgets what is where.
    pub(super) fn shuffle(&mut self) {
        self.rest.join(&Value::any_of(self.items.take().into_iter().flatten()));
        if self.form == Form::Map {
            self.rest.join(&Value::any_of(self.slots.drain(..).map(|it| it.1)));
        }
    }

    fn join(&mut self, other: &Self, most: usize) {
        match (&mut self.items, &other.items) {
            (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
                ours.iter_mut()
                    .zip(theirs)
                    .for_each(|(ours, theirs)| ours.join_up_to(theirs, most));
            }
            (None, None) => {}
            _ => {
                self.shuffle();
                other.items.iter().flatten().for_each(|it| self.rest.join_up_to(it, most));
            }
        }
        for (key, ours) in &mut self.slots {
            ours.join_up_to(other.slot(key).unwrap_or(&Value::null()), most);
        }
        for (key, theirs) in &other.slots {
            if self.slot(key).is_none() {
                self.put(key.clone(), theirs, false);
            }
        }
        self.rest.join_up_to(&other.rest, most);
        self.keys.join_up_to(&other.keys, most);
        self.is_many |= other.is_many;
        self.has_escaped |= other.has_escaped;
    }
}

impl<'a> Heap<'a> {
    pub(super) fn add(&mut self, id: u64, mut object: Object<'a>) -> Value<'a> {
        if let Some(earlier) = self.0.get(&id) {
            object.join(earlier, MOST_CONSTANTS);
            object.is_many = true;
        }
        self.0.insert(id, Rc::new(object));
        Value { objects: vec![id], ..Value::plain().shaped(Shape::Nothing) }
    }

    pub(super) fn objects(&self, value: &Value<'a>) -> impl Iterator<Item = &Object<'a>> {
        value.objects.iter().filter_map(|id| self.0.get(id).map(|it| &**it))
    }

    /// `change` is told whether this surely is the one object that is meant.
    pub(super) fn change(&mut self, value: &Value<'a>, change: impl Fn(&mut Object<'a>, bool)) {
        let is_single = value.objects.len() == 1 && value.shape == Shape::Nothing;
        for id in &value.objects {
            if let Some(object) = self.0.get_mut(id).map(Rc::make_mut) {
                change(object, is_single && !object.is_many);
            }
        }
    }

    /// What `read` finds in the objects that `value` may be, or any element if it is another.
    pub(super) fn read(
        &self,
        value: &Value<'a>,
        read: impl Fn(&Object<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let shape = match &value.shape {
            Shape::Among(all) => Shape::OneOf(Rc::clone(all)),
            Shape::Nothing => Shape::Nothing,
            _ => Shape::Any,
        };
        let may_be_null = shape != Shape::Nothing;
        let own = Value { objects: Vec::new(), shape, may_be_null, ..value.clone() };
        self.objects(value).fold(own, |all, it| all.or(&read(it)))
    }

    pub(super) fn element(&self, value: &Value<'a>) -> Value<'a> {
        self.read(value, Object::content)
    }

    pub(super) fn keys(&self, value: &Value<'a>) -> Value<'a> {
        self.read(
            value,
            |it| if it.has_escaped { it.keys.clone().doubted() } else { it.keys.clone() },
        )
        .blurred()
    }

    /// With all that it holds, and no reference to the heap.
    pub(super) fn flat(&self, value: &Value<'a>) -> Value<'a> {
        let mut all = value.clone();
        let mut next = 0;
        while let Some(id) = all.objects.get(next) {
            if let Some(object) = self.0.get(id) {
                let content = object.content();
                let shape = match (&object.form, &content.shape) {
                    (Form::Builder, shape) if next < value.objects.len() => shape.clone(),
                    (Form::List | Form::Bag | Form::Map, Shape::OneOf(constants))
                        if content.objects.is_empty() =>
                    {
                        Shape::Among(Rc::clone(constants))
                    }
                    (Form::Instance(_), _) if object.rest.is_clean() => Shape::Instance,
                    _ => Shape::Any,
                };
                // What an object holds doesn't change what it is.
                let shape = if next < value.objects.len() { shape } else { Shape::Nothing };
                all.join(&Value { may_be_null: false, ..content.or(&object.keys) }.shaped(shape));
            }
            next += 1;
        }
        Value { objects: Vec::new(), ..all }
    }

    /// Hands `value` and all that it holds to code that is not followed.
    pub(super) fn escape(&mut self, value: &Value<'a>) {
        let mut open = value.objects.clone();
        while let Some(id) = open.pop() {
            if let Some(object) = self.0.get_mut(&id).filter(|it| !it.has_escaped).map(Rc::make_mut)
            {
                object.shuffle();
                object.has_escaped = true;
                open.extend(object.content().objects);
            }
        }
    }

    pub(super) fn join(&mut self, other: &Self, most: usize) {
        for (id, theirs) in &other.0 {
            let ours = self.0.entry(*id).or_insert_with(|| Rc::clone(theirs));
            if !Rc::ptr_eq(ours, theirs) {
                Rc::make_mut(ours).join(theirs, most);
            }
        }
    }
}
