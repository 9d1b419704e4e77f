//! How a type's arguments pass to its members and supertypes (JLS 4.5.2 and 4.8).

use std::sync::Arc;

use crate::java::File;
use crate::java::symbols::{Bound, Class, Flags, Type, TypeVariable};

/// What the type variables of a declaration stand for in one use of it.
#[derive(Default, Clone)]
pub(super) struct Bindings {
    pub pairs: Vec<(Arc<TypeVariable>, Type)>,
    /// Whether the use lies in the scope of the other variables, so that they still mean themselves.
    pub keeps_others: bool,
    /// A raw type's members have erased types.
    pub erases: bool,
    /// The type may or may not be raw, and so may those of its members.
    pub blurs: bool,
}

impl<'a> File<'a> {
    /// The variables of `class` as its use `used` gives them, with wildcards captured.
    pub(super) fn bindings(&self, class: &Class, used: &Type, keeps_others: bool) -> Bindings {
        let pairs = class.type_parameters.iter().zip(used.arguments());
        Bindings {
            pairs: pairs
                .map(|(variable, given)| (Arc::clone(variable), self.capture(variable, given)))
                .collect(),
            keeps_others,
            erases: used.arguments().is_empty() && !class.type_parameters.is_empty(),
            blurs: false,
        }
    }

    fn capture(&self, variable: &TypeVariable, argument: &Type) -> Type {
        let Type::Wildcard(side, given) = argument else { return argument.clone() };
        let declared = match variable.bounds.as_slice() {
            [only @ Type::Class(..)] => self.with_unknown_arguments_if_raw(only.erased()),
            _ => Type::Unknown,
        };
        let bound = if *side == Bound::Super || given.is(Type::OBJECT) {
            declared
        } else if self.is_subtype(given, &declared.erased()) == Some(true) {
            Type::clone(given)
        } else {
            Type::Unknown
        };
        Type::Captured(Arc::new(bound))
    }

    /// The bindings for the members that `owner` declares, seen through `receiver`.
    pub(super) fn bindings_in(&self, receiver: &Type, owner: &Class, in_scope: bool) -> Bindings {
        let keeps_others = receiver.is(&owner.name) && (in_scope || owner.name.contains('#'));
        let seen = match owner.type_parameters.is_empty() {
            true => Some(Type::Void),
            false => self.climb(receiver, &owner.name, in_scope, 0),
        };
        let mut bindings =
            seen.map_or_else(Bindings::default, |it| self.bindings(owner, &it, keeps_others));
        // The supertypes of a raw type are erased too, and compilers differ on those that aren't generic.
        if !bindings.erases && self.is_raw(receiver) == Some(true) {
            bindings.pairs.clear();
        }
        bindings.blurs = !in_scope && self.may_have_raw_outer(receiver);
        bindings
    }

    /// An inner class that isn't generic itself is raw if its outer class is (JLS 4.8).
    fn may_have_raw_outer(&self, used: &Type) -> bool {
        used.class_name().is_some_and(|name| {
            let is_elsewhere = || !self.unit.classes_by_name.contains_key(name);
            self.is_plain_inner_of_generic(name) && (!used.arguments().is_empty() || is_elsewhere())
        })
    }

    fn is_plain_inner_of_generic(&self, name: &str) -> bool {
        let is_plain = |it: Arc<Class>| {
            !it.flags.has(Flags::STATIC) && !it.is_interface() && it.type_parameters.is_empty()
        };
        let outer = || self.class(name.rsplit_once('.').filter(|it| !it.1.contains('#'))?.0);
        self.class(name).is_some_and(is_plain)
            && outer().is_some_and(|it| !it.type_parameters.is_empty())
    }

    pub(super) fn substitute(&self, declared: &Type, bindings: &Bindings) -> Type {
        if bindings.erases {
            return match declared.erased() {
                Type::Class(name, _) if self.is_plain_inner_of_generic(&name) => {
                    Type::Class(name, vec![Type::Unknown])
                }
                erased => erased,
            };
        }
        let inner = |it: &Type| Arc::new(self.substitute(it, bindings));
        match declared {
            Type::Variable(_) if bindings.blurs => Type::Unknown,
            Type::Class(name, arguments) if bindings.blurs && !arguments.is_empty() => {
                Type::Class(Arc::clone(name), vec![Type::Unknown; arguments.len()])
            }
            Type::Variable(variable) => {
                match bindings.pairs.iter().find(|(bound, _)| bound == variable) {
                    Some((_, given)) => given.clone(),
                    None if bindings.keeps_others => declared.clone(),
                    None => Type::Unknown,
                }
            }
            Type::Class(name, arguments) => {
                let mut arguments: Vec<Type> =
                    arguments.iter().map(|it| self.substitute(it, bindings)).collect();
                if self.hides_outer_arguments(name, !arguments.is_empty(), bindings) {
                    arguments.push(Type::Unknown);
                }
                Type::Class(Arc::clone(name), arguments)
            }
            Type::Array(element) => Type::Array(inner(element)),
            Type::Wildcard(side, bound) => Type::Wildcard(*side, inner(bound)),
            Type::Captured(bound) => Type::Captured(inner(bound)),
            plain => plain.clone(),
        }
    }

    /// The `Inner` of an `Outer<A>` is not that of an `Outer<B>`. A spare unknown argument keeps
    /// the two from passing as the same.
    fn hides_outer_arguments(&self, name: &str, has_arguments: bool, bindings: &Bindings) -> bool {
        let rebinds_outer = bindings.pairs.iter().any(|(variable, given)| {
            name.strip_prefix(&*variable.owner).is_some_and(|rest| rest.starts_with('.'))
                && !matches!(given, Type::Variable(same) if same == variable)
        });
        rebinds_outer
            && self.class(name).is_some_and(|class| {
                !class.flags.has(Flags::STATIC)
                    && !class.is_interface()
                    && (has_arguments || class.type_parameters.is_empty())
            })
    }
}
