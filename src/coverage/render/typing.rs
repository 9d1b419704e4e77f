//! The static types of expressions, as far as the class path shows them without inference.

use std::sync::Arc;

use super::tree;
use super::types::{erased, is_primitive, unboxed};
use super::writer::Writer;
use crate::java::symbols::{Flags, Method, Type};
use crate::jvm::explorer::case::Expression;

impl Writer<'_> {
    /// That of a call or a field has no type arguments.
    pub(super) fn type_of(&self, expression: &Expression) -> Option<String> {
        match expression {
            Expression::Literal { ty, .. }
            | Expression::New { ty, .. }
            | Expression::Cast { ty, .. }
            | Expression::Mock { ty } => Some(ty.clone()),
            Expression::Any { ty } => ty.clone(),
            Expression::Array { ty, .. } | Expression::BlankArray { ty, .. } => {
                Some(format!("{ty}[]"))
            }
            Expression::Variable { id } => Some(self.scope.get(*id)?.ty.clone()),
            Expression::Index { target, .. } => {
                self.type_of(target)?.strip_suffix("[]").map(str::to_owned)
            }
            Expression::Class { .. } => Some("java.lang.Class".to_owned()),
            Expression::StaticField { owner, name } => self.field_type(owner, name),
            Expression::Field { target, name } => self.field_type(&self.type_of(target)?, name),
            Expression::StaticCall { .. } | Expression::Call { .. } => {
                let candidates = self.candidates(expression);
                let first = candidates.first()?;
                let mut rivals = candidates.iter().filter(|it| it.parameters != first.parameters);
                name_of(&first.result).filter(|_| rivals.all(|it| it.result == first.result))
            }
            Expression::Null | Expression::Lambda { .. } => None,
        }
    }

    fn field_type(&self, owner: &str, name: &str) -> Option<String> {
        if owner.ends_with("[]") {
            return Some("int".to_owned());
        }
        let ancestry = self.conventions.class_path.ancestry(&erased(owner));
        name_of(
            &ancestry.iter().flat_map(|it| &it.fields).find(|it| *it.name == *name)?.declared_type,
        )
    }

    /// The methods or constructors that a call may mean, the nearest first.
    pub(super) fn candidates(&self, call: &Expression) -> Vec<Arc<Method>> {
        let mut found = self.overloads(call);
        let types: Vec<Option<String>> =
            tree::arguments(call).iter().map(|it| self.type_of(it)).collect();
        let fits = |method: &Arc<Method>, same: &dyn Fn(&str, &str) -> bool| {
            method.parameters.len() == types.len()
                && method.parameters.iter().zip(&types).all(|(parameter, ty)| {
                    name_of(parameter)
                        .zip(ty.as_deref())
                        .is_none_or(|(it, ty)| same(&it, &erased(ty).replace('$', ".")))
                })
        };
        let exact = |parameter: &str, ty: &str| parameter == ty;
        let loose = |parameter: &str, ty: &str| {
            unboxed(parameter) == unboxed(ty) || self.is_a(ty, parameter)
        };
        for same in [&exact as &dyn Fn(&str, &str) -> bool, &loose] {
            if found.iter().any(|it| fits(it, same)) {
                found.retain(|it| fits(it, same));
                break;
            }
        }
        found
    }

    /// Those that take its number of arguments.
    pub(super) fn overloads(&self, call: &Expression) -> Vec<Arc<Method>> {
        let (owner, name) = match call {
            Expression::New { ty, .. } => (Some(ty.clone()), Method::CONSTRUCTOR),
            Expression::StaticCall { owner, method, .. } => (Some(owner.clone()), method.as_str()),
            Expression::Call { target, method, .. } => (self.type_of(target), method.as_str()),
            _ => return Vec::new(),
        };
        let count = tree::arguments(call).len();
        let mut found =
            self.conventions.class_path.methods(&erased(&owner.unwrap_or_default()), name);
        found.retain(|it| !it.flags.has(Flags::PRIVATE));
        found.retain(|it| {
            it.parameters.len() == count || (it.is_varargs() && it.parameters.len() <= count + 1)
        });
        found
    }

    pub(super) fn is_generic(&self, class: &str) -> bool {
        !is_primitive(class)
            && self
                .conventions
                .class_path
                .class(class)
                .is_some_and(|it| !it.type_parameters.is_empty())
    }

    pub(super) fn is_a(&self, ty: &str, class: &str) -> bool {
        self.conventions.class_path.ancestry(&erased(ty)).iter().any(|it| *it.name == *class)
    }
}

pub(super) fn name_of(ty: &Type) -> Option<String> {
    match ty {
        Type::Primitive(primitive) => Some(primitive.keyword().to_owned()),
        Type::Class(name, _) => Some(name.to_string()),
        Type::Array(element) => Some(name_of(element)? + "[]"),
        _ => None,
    }
}
