//! Reads the JVM's signatures (JVMS 4.7.9.1). A descriptor is a signature without generics.

use std::sync::Arc;

use crate::java::symbols::{Bound, Name, Primitive, Type, TypeVariable};

/// Deeper than any type that a person writes, and shallow enough for the stack.
const DEEPEST: usize = 64;

/// Turns a binary name, such as `java/util/Map$Entry`, into a canonical one.
pub(super) type Canonical<'a> = &'a dyn Fn(&str) -> Option<Name>;

pub(super) struct Signature<'a> {
    rest: &'a str,
    canonical: Canonical<'a>,
    /// The innermost last.
    variables: Vec<Arc<TypeVariable>>,
}

impl<'a> Signature<'a> {
    pub(super) fn new(
        text: &'a str,
        canonical: Canonical<'a>,
        in_scope: &[Arc<TypeVariable>],
    ) -> Self {
        Self { rest: text, canonical, variables: in_scope.to_vec() }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// Reads `<T:...>`, if it is there, and brings those variables into scope.
    pub(super) fn type_parameters(&mut self, owner: &str) -> Option<Vec<Arc<TypeVariable>>> {
        if !self.eat('<') {
            return Some(Vec::new());
        }
        // A bound may mention any variable of the list. So the first reading learns their names,
        // the second their erased bounds, and the third their whole bounds.
        let (start, outer, owner) = (self.rest, self.variables.len(), Name::from(owner));
        let mut declared = Vec::new();
        for reading in 0..3 {
            self.rest = start;
            declared = self.bounded_variables(&owner)?;
            if reading == 1 {
                declared = erase_bounds(&declared);
            }
            self.variables.truncate(outer);
            self.variables.extend(declared.iter().cloned());
        }
        Some(declared)
    }

    fn bounded_variables(&mut self, owner: &Name) -> Option<Vec<Arc<TypeVariable>>> {
        let mut declared = Vec::new();
        while !self.eat('>') {
            let name = self.until(&[':'])?.into();
            let mut bounds = Vec::new();
            while self.eat(':') {
                if !self.rest.starts_with(':') {
                    bounds.push(self.next_type()?);
                }
            }
            declared.push(Arc::new(TypeVariable { name, owner: Arc::clone(owner), bounds }));
            if declared.len() > DEEPEST {
                return None;
            }
        }
        Some(declared)
    }

    pub(super) fn parameters(&mut self) -> Option<Vec<Type>> {
        let mut parameters = Vec::new();
        self.eat('(').then_some(())?;
        while !self.eat(')') {
            parameters.push(self.next_type()?);
        }
        Some(parameters)
    }

    pub(super) fn next_type(&mut self) -> Option<Type> {
        self.nested_type(0)
    }

    fn nested_type(&mut self, depth: usize) -> Option<Type> {
        let (tag, rest) = self.rest.split_at_checked(1).filter(|_| depth < DEEPEST)?;
        self.rest = rest;
        Some(match tag {
            "Z" => Type::BOOLEAN,
            "B" => Type::Primitive(Primitive::Byte),
            "S" => Type::Primitive(Primitive::Short),
            "C" => Type::Primitive(Primitive::Char),
            "I" => Type::INT,
            "J" => Type::Primitive(Primitive::Long),
            "F" => Type::Primitive(Primitive::Float),
            "D" => Type::Primitive(Primitive::Double),
            "V" => Type::Void,
            "[" => self.nested_type(depth + 1)?.array_of(1),
            "L" => self.class_type(depth)?,
            "T" => {
                let name = self.until(&[';'])?;
                self.eat(';');
                let variable = self.variables.iter().rfind(|it| &*it.name == name);
                variable.cloned().map_or(Type::Unknown, Type::Variable)
            }
            _ => return None,
        })
    }

    /// Of `Outer<A>.Inner<B>` only `B` is kept, as a type has no place for `A`.
    fn class_type(&mut self, depth: usize) -> Option<Type> {
        let mut binary = String::new();
        loop {
            binary.push_str(self.until(&['<', '.', ';'])?);
            let mut arguments = Vec::new();
            if self.eat('<') {
                while !self.eat('>') {
                    arguments.push(self.argument(depth + 1)?);
                }
            }
            if self.eat(';') {
                let name = (self.canonical)(&binary);
                return Some(name.map_or(Type::Unknown, |name| Type::Class(name, arguments)));
            }
            self.eat('.').then(|| binary.push('$'))?;
        }
    }

    fn argument(&mut self, depth: usize) -> Option<Type> {
        let (bound, of) = if self.eat('*') {
            (Bound::Extends, Type::named(Type::OBJECT))
        } else if self.eat('+') {
            (Bound::Extends, self.nested_type(depth)?)
        } else if self.eat('-') {
            (Bound::Super, self.nested_type(depth)?)
        } else {
            return self.nested_type(depth);
        };
        Some(Type::Wildcard(bound, Arc::new(of)))
    }

    fn until(&mut self, ends: &[char]) -> Option<&'a str> {
        let (word, rest) = self.rest.split_at(self.rest.find(ends)?);
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty())
    }
}

/// In `<A extends B, B extends Number>`, the erased bound of both is `Number`.
fn erase_bounds(declared: &[Arc<TypeVariable>]) -> Vec<Arc<TypeVariable>> {
    let erase = |bound: &Type| {
        let first_bound = |it: &&Type| match it {
            Type::Variable(variable) => declared.iter().find(|it| *it == variable)?.bounds.first(),
            _ => None,
        };
        match std::iter::successors(Some(bound), first_bound).take(DEEPEST + 1).last() {
            Some(Type::Variable(circular)) if declared.contains(circular) => Type::Unknown,
            last => last.map_or(Type::Unknown, Type::erased),
        }
    };
    let erased = |it: &Arc<TypeVariable>| {
        Arc::new(TypeVariable { bounds: it.bounds.iter().map(erase).collect(), ..(**it).clone() })
    };
    declared.iter().map(erased).collect()
}

pub(super) fn parameter_count(descriptor: &str) -> Option<usize> {
    Some(Signature::new(descriptor, &|_| None, &[]).parameters()?.len())
}
