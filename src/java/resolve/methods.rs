//! The methods that a type has, and which of them override which.

use std::sync::Arc;

use super::hierarchy::{Ancestry, Bindings};
use super::subtyping::any_of;
use crate::java::File;
use crate::java::symbols::{Class, Flags, Method, Origin, Type, TypeVariable};
use crate::java::syntax::Node;

/// A method as one receiver has it. Its own type variables are still in place.
#[derive(Debug, Clone)]
pub(crate) struct Signature {
    pub method: Arc<Method>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
    /// Its type variables stand for nothing, since the receiver is raw.
    pub(super) is_erased: bool,
    /// An unknown supertype or an annotation processor may override it for this receiver.
    pub(super) may_be_overridden: bool,
}

/// The methods that a name may mean.
#[derive(Debug, Clone)]
pub(crate) struct Candidates {
    pub found: Vec<Signature>,
    /// False if an unknown supertype or an annotation processor could add more.
    pub is_complete: bool,
}

impl Candidates {
    pub(super) fn has(&self, signature: &Signature) -> bool {
        self.found.iter().any(|it| Arc::ptr_eq(&it.method, &signature.method))
    }
}

impl Signature {
    /// Whether one of its other variables has `variable` in a bound, as in `<T, U extends T>`.
    pub(super) fn bounds_another(&self, variable: &TypeVariable) -> bool {
        let all = &self.method.type_parameters;
        let (before, rest) =
            all.split_at(all.iter().take_while(|it| it.name != variable.name).count());
        let is_it = |part: &Type| matches!(part, Type::Variable(it) if it.name == variable.name);
        // In source, a bound that names a later variable is unknown or looks raw.
        before.iter().flat_map(|it| &it.bounds).any(|bound| !bound.is(Type::OBJECT))
            || rest
                .iter()
                .skip(1)
                .flat_map(|it| &it.bounds)
                .any(|bound| bound.contains(&is_it) || *bound == Type::Unknown)
    }

    fn has_parameters_of(&self, other: &Self) -> bool {
        let same = |ours: &[Type], theirs: &[Type]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(a, b)| a.erased().is_same(&b.erased()))
        };
        same(&self.parameters, &other.parameters)
            || same(&self.method.parameters, &other.method.parameters)
    }
}

impl<'a> File<'a> {
    /// The methods called `name` that this file may call on `receiver`, without the overridden.
    pub(crate) fn methods(&self, receiver: &Type, name: &str) -> Candidates {
        self.methods_in(receiver, name, false)
    }

    pub(super) fn methods_in(&self, receiver: &Type, name: &str, in_scope: bool) -> Candidates {
        let mut all = Candidates { found: Vec::new(), is_complete: true };
        if name == "clone" && receiver.element().is_some() {
            all.found.push(self.array_clone(receiver));
            return all;
        }
        for bound in self.upper_bounds(receiver) {
            let Some(ancestry) = bound.class_name().and_then(|name| self.ancestry(name)) else {
                all.is_complete = false;
                continue;
            };
            let is_constructor = name == Method::CONSTRUCTOR;
            all.is_complete &= if is_constructor {
                ancestry.classes[0].is_complete
            } else {
                ancestry.is_complete()
            };
            let height = if is_constructor { 1 } else { usize::MAX };
            for class in ancestry.classes.iter().take(height) {
                let is_own = bound.is(&class.name);
                let mut bindings = None;
                for method in
                    class.methods_named(name).iter().filter(|it| self.is_offered(it, class, is_own))
                {
                    let bindings =
                        bindings.get_or_insert_with(|| self.bindings_in(&bound, class, in_scope));
                    let mut signature = self.signature(method, bindings);
                    signature.may_be_overridden = !is_own
                        && !ancestry.is_complete()
                        && !is_surely_inherited(method, &ancestry);
                    self.offer(&mut all.found, signature, ancestry.classes[0].is_interface());
                }
            }
        }
        all
    }

    fn is_offered(&self, method: &Method, class: &Class, is_own: bool) -> bool {
        if method.flags.has(Flags::PRIVATE) {
            return is_own && self.declaration(class.origin).is_some();
        }
        self.inherits(method.flags, &class.package)
            && (is_own || !(class.is_interface() && method.is_static()))
    }

    /// An array's own is public, and throws nothing (JLS 10.7).
    fn array_clone(&self, array: &Type) -> Signature {
        let method = Method {
            name: "clone".into(),
            owner: Type::OBJECT.into(),
            flags: Flags::PUBLIC,
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            result: Type::named(Type::OBJECT),
            throws: Vec::new(),
            origin: Origin::Jdk { since: 8 },
        };
        Signature {
            result: array.clone(),
            ..self.signature(&Arc::new(method), &Bindings::default())
        }
    }

    /// Methods come before those that they override. Of two abstract ones that are both inherited,
    /// the one with the narrower result stays, and throws what both may (JLS 15.12.2.5).
    fn offer(&self, found: &mut Vec<Signature>, mut new: Signature, in_interface: bool) {
        let rival = found
            .iter_mut()
            .find(|it| it.method.owner != new.method.owner && it.has_parameters_of(&new));
        let Some(rival) = rival else { return found.push(new) };
        if !rival.method.flags.has(Flags::ABSTRACT) {
            return;
        }
        if &*new.method.owner == Type::OBJECT {
            // A class gets `equals` from `Object`, even if one of its interfaces repeats it.
            let is_repeated = self.class(&rival.method.owner).is_some_and(|it| it.is_interface());
            if is_repeated && !in_interface && new.method.flags.has(Flags::PUBLIC) {
                *rival = new;
            }
        } else if self.is_subclass(&rival.method.owner, &new.method.owner) != Some(true) {
            let is_narrower = new.result.erased() != rival.result.erased()
                && new.result.is_reference()
                && self.is_subtype(&new.result.erased(), &rival.result.erased()) == Some(true);
            if is_narrower {
                std::mem::swap(rival, &mut new);
            }
            rival.throws = self.common_throws(&rival.throws, &new.throws);
        }
    }

    fn common_throws(&self, ours: &[Type], theirs: &[Type]) -> Vec<Type> {
        let each = ours.iter().map(|it| (it, theirs)).chain(theirs.iter().map(|it| (it, ours)));
        let mut common = Vec::new();
        for (thrown, allowed) in each {
            match any_of(allowed.iter().map(|it| self.is_subtype(thrown, it))) {
                Some(true) if !common.contains(thrown) => common.push(thrown.clone()),
                None => common.push(Type::Unknown),
                _ => {}
            }
        }
        common
    }

    pub(super) fn signature(&self, method: &Arc<Method>, bindings: &Bindings) -> Signature {
        let mut bindings = if method.is_static() { Bindings::default() } else { bindings.clone() };
        bindings.pairs.extend(
            method
                .type_parameters
                .iter()
                .map(|it| (Arc::clone(it), Type::Variable(placeholder(it)))),
        );
        let seen = |all: &[Type]| all.iter().map(|it| self.substitute(it, &bindings)).collect();
        Signature {
            method: Arc::clone(method),
            parameters: seen(&method.parameters),
            result: self.substitute(&method.result, &bindings),
            throws: seen(&method.throws),
            is_erased: bindings.erases,
            may_be_overridden: false,
        }
    }

    /// The methods of supertypes that the method `declaration` surely overrides or implements.
    /// They are complete if it surely overrides no others.
    pub(crate) fn overridden_by(&self, declaration: Node<'a>) -> Option<Candidates> {
        let (method, class) = (self.method_of(declaration)?, self.class_around(declaration)?);
        let mut all = Candidates { found: Vec::new(), is_complete: true };
        if method.flags.has(Flags::STATIC | Flags::PRIVATE) || &*method.name == Method::CONSTRUCTOR
        {
            return Some(all);
        }
        let own = self.signature(&method, &Bindings { keeps_others: true, ..Bindings::default() });
        let ancestry = self.ancestry(&class.name)?;
        all.is_complete = ancestry.is_complete();
        for above in ancestry.classes.iter().skip(1) {
            for other in above.methods_named(&method.name) {
                let is_of_object_alone = class.is_interface() && !other.flags.has(Flags::PUBLIC);
                if other.parameters.len() != method.parameters.len()
                    || other.is_static()
                    || is_of_object_alone
                    || !self.inherits(other.flags, &above.package)
                {
                    continue;
                }
                let other =
                    self.signature(other, &self.bindings_in(&class.own_type(), above, true));
                let is_unclear = own
                    .parameters
                    .iter()
                    .chain(&other.parameters)
                    .any(|it| !it.erased().is_exact());
                match own.has_parameters_of(&other) {
                    true if !self.may_be_absent(other.method.origin) => all.found.push(other),
                    is_same => all.is_complete &= !is_same && !is_unclear,
                }
            }
        }
        Some(all)
    }

    /// Whether the JDK that builds the project may lack it.
    pub(crate) fn may_be_absent(&self, origin: Origin) -> bool {
        matches!(origin, Origin::Jdk { since } if since > self.level().max(8))
    }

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

/// Whether `method` comes down a line of classes whose members are all known.
fn is_surely_inherited(method: &Method, ancestry: &Ancestry) -> bool {
    let line = std::iter::successors(ancestry.classes.first(), |class| {
        let above = class.supertypes.first().filter(|_| class.is_complete)?;
        ancestry.classes.iter().find(|it| above.is(&it.name) && !it.is_interface())
    });
    let mut line = line.take(ancestry.classes.len());
    method.flags.has(Flags::FINAL)
        || (!method.flags.has(Flags::ABSTRACT) && line.any(|class| class.name == method.owner))
}

/// A method's own variable, told apart from the same one in the types of a recursive call.
pub(super) fn placeholder(variable: &Arc<TypeVariable>) -> Arc<TypeVariable> {
    Arc::new(TypeVariable { owner: PLACEHOLDER.into(), ..(**variable).clone() })
}

const PLACEHOLDER: &str = "?";

pub(super) fn is_placeholder(part: &Type) -> bool {
    matches!(part, Type::Variable(variable) if &*variable.owner == PLACEHOLDER)
}

fn is_of_object(method: &Method) -> bool {
    match (&*method.name, method.parameters.as_slice()) {
        ("equals", [other]) => other.is(Type::OBJECT),
        (name, parameters) => matches!(name, "hashCode" | "toString") && parameters.is_empty(),
    }
}
