//! Functional interfaces (JLS 9.8 and 9.9).

use std::sync::Arc;

use super::Signature;
use crate::java::File;
use crate::java::symbols::{Flags, Method, Type, TypeVariable};

impl<'a> File<'a> {
    /// The one abstract method of a functional interface, with the types that a lambda would get.
    /// The outer `None` is doubt.
    pub(crate) fn function_of(&self, target: &Type) -> Option<Option<Signature>> {
        let Type::Class(name, arguments) = target else {
            return matches!(target, Type::Primitive(_) | Type::Array(_)).then_some(None);
        };
        let ancestry = self.ancestry(name)?;
        if !ancestry.classes[0].is_interface() {
            return Some(None);
        }
        let ground = |argument: &Type| match argument {
            Type::Wildcard(_, bound) => Type::clone(bound),
            other => other.clone(),
        };
        let is_bounded = |it: &Arc<TypeVariable>| !it.bounds.iter().all(|it| it.is(Type::OBJECT));
        let grounded = arguments.iter().zip(&ancestry.classes[0].type_parameters).map(
            |(argument, variable)| {
                if matches!(argument, Type::Wildcard(..)) && is_bounded(variable) {
                    Type::Unknown
                } else {
                    ground(argument)
                }
            },
        );
        let target = Type::Class(Arc::clone(name), grounded.collect());
        let declared =
            ancestry.classes.iter().filter(|it| it.is_interface()).flat_map(|it| &it.methods);
        let mut names: Vec<&str> =
            declared.filter(|it| it.flags.has(Flags::ABSTRACT)).map(|it| &*it.name).collect();
        names.sort_unstable();
        names.dedup();
        let all = names.into_iter().flat_map(|name| self.methods(&target, name).found);
        let mut open =
            all.filter(|it| it.method.flags.has(Flags::ABSTRACT) && !is_of_object(&it.method));
        match (open.next(), open.next()) {
            _ if !ancestry.is_whole => None,
            (Some(first), Some(second)) => {
                (first.method.name != second.method.name).then_some(None)
            }
            (only, _) => Some(only),
        }
    }
}

fn is_of_object(method: &Method) -> bool {
    match (&*method.name, method.parameters.as_slice()) {
        ("equals", [other]) => other.is(Type::OBJECT),
        (name, parameters) => matches!(name, "hashCode" | "toString") && parameters.is_empty(),
    }
}
