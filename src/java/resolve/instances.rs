//! Shows that a generic method accepts some arguments, by finding type arguments with which it does.

use super::Signature;
use super::methods::placeholder;

use crate::java::File;
use crate::java::symbols::Type;

impl File<'_> {
    /// Whether each parameter, the first of a pair, surely `fits` the type that is given for it.
    /// The type arguments are guessed and then checked, so a bad guess only leaves doubt.
    pub(super) fn has_instance(
        &self,
        signature: &Signature,
        pairs: &[(&Type, &Type)],
        fits: impl Fn(&Type, &Type) -> Option<bool>,
    ) -> bool {
        let guessed = signature.method.type_parameters.iter().map(|variable| {
            let variable = Type::Variable(placeholder(variable));
            let mut all =
                pairs.iter().filter_map(|(wanted, given)| self.guess(&variable, wanted, given));
            all.find(Type::is_exact)
        });
        let guessed: Vec<Option<Type>> = guessed.collect();
        (0..guessed.len()).all(|index| self.keeps_bounds(signature, &guessed, index))
            && pairs.iter().all(|(wanted, given)| {
                fits(given, &self.instantiate(signature, wanted, &guessed)) == Some(true)
            })
    }

    /// Whether the type argument at `index`, if it is known, is surely within its bounds.
    pub(super) fn keeps_bounds(
        &self,
        signature: &Signature,
        known: &[Option<Type>],
        index: usize,
    ) -> bool {
        let (Some(variable), Some(Some(given))) =
            (signature.variables.get(index), known.get(index))
        else {
            return true;
        };
        variable.bounds.iter().all(|bound| {
            let bound = self.with_unknown_arguments_if_raw(bound.clone());
            self.is_subtype(given, &self.instantiate(signature, &bound, known)) == Some(true)
        })
    }

    /// The part of `given` that stands where `wanted` has `variable`.
    fn guess(&self, variable: &Type, wanted: &Type, given: &Type) -> Option<Type> {
        match (wanted, given) {
            (_, Type::Null | Type::Void) => None,
            (_, Type::Wildcard(_, given) | Type::Captured(given)) => {
                self.guess(variable, wanted, given)
            }
            _ if wanted == variable => Some(given.boxed()),
            (Type::Wildcard(_, wanted), _) => self.guess(variable, wanted, given),
            (Type::Array(wanted), Type::Array(given)) => self.guess(variable, wanted, given),
            (Type::Class(name, arguments), _) => {
                let seen = self.view_as(given, name)?;
                let mut pairs = arguments.iter().zip(seen.arguments());
                pairs.find_map(|(wanted, given)| self.guess(variable, wanted, given))
            }
            _ => None,
        }
    }
}
