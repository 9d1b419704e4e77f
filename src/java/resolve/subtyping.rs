//! Which types fit which (JLS 4.10 and 5).

use crate::java::File;
use crate::java::symbols::{Bound, Type};

/// Three-valued "and": one sure no decides, else any doubt remains.
pub(in crate::java) fn all_of(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for answer in answers {
        match answer {
            Some(false) => return answer,
            None => result = None,
            Some(true) => {}
        }
    }
    result
}

pub(in crate::java) fn any_of(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    all_of(answers.into_iter().map(|answer| answer.map(|it| !it))).map(|it| !it)
}

/// Wildcards can make the question grow without end.
const MAX_NESTING: usize = 12;

impl File<'_> {
    /// Whether `value` goes where `target` is wanted, without boxing. Widening a primitive counts,
    /// and so does the unchecked conversion of a raw type.
    pub(crate) fn is_subtype(&self, value: &Type, target: &Type) -> Option<bool> {
        self.fits(value, target, 0)
    }

    /// The same, with boxing and unboxing. Constants that fit a narrower type don't count.
    pub(crate) fn is_assignable(&self, value: &Type, target: &Type) -> Option<bool> {
        match (value.primitive(), target.primitive()) {
            (Some(_), None) => self.is_subtype(&value.boxed(), target),
            (None, Some(wanted)) => match value.unboxed() {
                Some(unboxed) => Some(unboxed.widens_to(wanted)),
                None => (value.erased() != Type::Unknown).then_some(false),
            },
            _ => self.is_subtype(value, target),
        }
    }

    fn fits(&self, value: &Type, target: &Type, depth: usize) -> Option<bool> {
        use Type::*;
        match (value, target) {
            _ if depth > MAX_NESTING => None,
            (Primitive(from), Primitive(to)) => Some(from.widens_to(*to)),
            // What is unknown inside a declaration is a class or a variable.
            (Primitive(_) | Void, _) | (_, Primitive(_) | Void) => Some(false),
            (Null, _) => Some(true),
            _ if target.is(Type::OBJECT) => Some(true),
            (Unknown | Wildcard(..), _) | (_, Unknown | Wildcard(..) | Captured(_)) => None,
            (Captured(bound), _) => self.fits(bound, target, depth + 1),
            (Variable(variable), _) => {
                let bounds =
                    variable.bounds.iter().map(|it| self.with_unknown_arguments_if_raw(it.clone()));
                let found = any_of(bounds.map(|it| self.fits(&it, target, depth + 1)));
                match target {
                    Variable(_) => (value == target || found == Some(true)).then_some(true),
                    _ => found,
                }
            }
            (Array(from), Array(to)) => match (from.primitive(), to.primitive()) {
                (None, None) => self.fits(from, to, depth + 1),
                (from, to) => Some(from == to),
            },
            (Array(_), _) => {
                Some(target.is("java.lang.Cloneable") || target.is("java.io.Serializable"))
            }
            (Class(name, _), Class(ancestor, wanted)) => {
                let is_subclass = self.is_subclass(name, ancestor)?;
                if !is_subclass || wanted.iter().all(is_unbounded) {
                    return Some(is_subclass);
                }
                let seen = self.view_as(value, ancestor)?;
                if seen.arguments().is_empty() {
                    return (depth == 0).then_some(true);
                }
                all_of(
                    seen.arguments()
                        .iter()
                        .zip(wanted)
                        .map(|(it, wanted)| self.is_contained(it, wanted, depth + 1)),
                )
            }
            (Class(..), _) => Some(false),
        }
    }

    fn is_contained(&self, given: &Type, wanted: &Type, depth: usize) -> Option<bool> {
        match (given, wanted) {
            _ if is_unbounded(wanted) || given.is_same(wanted) => Some(true),
            (Type::Wildcard(side, given), Type::Wildcard(wanted_side, bound))
                if side == wanted_side =>
            {
                let (low, high) =
                    if *side == Bound::Extends { (given, bound) } else { (bound, given) };
                self.fits(low, high, depth).filter(|fits| *fits)
            }
            (_, Type::Wildcard(Bound::Extends, bound)) => self.fits(given, bound, depth),
            (_, Type::Wildcard(Bound::Super, bound)) => self.fits(bound, given, depth),
            _ => (given.is_exact() && wanted.is_exact()).then_some(false),
        }
    }
}

pub(super) fn is_unbounded(argument: &Type) -> bool {
    matches!(argument, Type::Wildcard(Bound::Extends, bound) if bound.is(Type::OBJECT))
}
