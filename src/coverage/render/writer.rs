//! Turns expressions and statements into code, and notes what their method must declare.

use std::collections::BTreeSet;

use super::code::Code;
use super::deprecation::Deprecations;
use super::literal::literal;
use super::scope::Scope;
use super::tree;
use super::types::{self, Imports, erased, identifier};
use crate::coverage::conventions::Conventions;
use crate::java::symbols::Method;
use crate::jvm::explorer::case::{Expression, Statement, Variable};

/// Each of its methods gives `None` for what Java can't say.
pub(super) struct Writer<'a> {
    pub conventions: &'a Conventions,
    pub imports: Imports<'a>,
    pub deprecations: Deprecations<'a>,
    pub scope: Scope,
    pub needs: Needs,
}

/// Of the member that is being written.
#[derive(Default)]
pub(super) struct Needs {
    pub throws: Option<&'static str>,
    /// What javac would warn of.
    pub warnings: BTreeSet<&'static str>,
}

impl Writer<'_> {
    pub(super) fn ty(&mut self, ty: &str) -> Option<String> {
        for (class, _) in types::classes(ty) {
            self.needs.warnings.extend(self.deprecations.of_class(class));
        }
        self.imports.ty(ty)
    }

    /// Where a generic class without type arguments is a raw type.
    pub(super) fn full_type(&mut self, ty: &str) -> Option<String> {
        if types::classes(ty).any(|(class, has_arguments)| !has_arguments && self.is_generic(class))
        {
            self.needs.warnings.extend(["rawtypes", "unchecked"]);
        }
        self.ty(ty)
    }

    pub(super) fn class_literal(&mut self, ty: &str) -> Option<Code> {
        Some(format!("{}.class", self.ty(&erased(ty))?).into())
    }

    pub(super) fn static_call(&mut self, class: &str, method: &str, arguments: Vec<Code>) -> Code {
        self.imports.add_static(class, method);
        Code::call(method, arguments)
    }

    /// Its type and name.
    pub(super) fn declare(&mut self, variable: &Variable, wishes: &[String]) -> Option<String> {
        let ty = self.full_type(&variable.ty)?;
        Some(format!("{ty} {}", self.scope.add(variable, wishes)))
    }

    pub(super) fn definition(&mut self, variable: &Variable, value: &Expression) -> Option<Code> {
        let code = self.initial_value(value)?;
        Some(code.assigned_to(self.declare(variable, &super::scope::names_for(value))?))
    }

    pub(super) fn initial_value(&mut self, value: &Expression) -> Option<Code> {
        match value {
            Expression::Mock { ty } => self.mock(ty, true),
            _ => self.expression(value),
        }
    }

    /// `earlier` are the statements before it.
    pub(super) fn statement(
        &mut self,
        statement: &Statement,
        earlier: &[Statement],
        is_shared: bool,
    ) -> Option<Code> {
        match statement {
            Statement::Let { variable, value } => self.definition(variable, value),
            Statement::Do { value } => self.action(value),
            Statement::Assign { target, value } => {
                Some(self.expression(value)?.assigned_to(self.expression(target)?))
            }
            Statement::Stub { call, is_void, answer } => {
                self.stub(call, *is_void, answer, earlier, is_shared)
            }
        }
    }

    /// An expression that stands as a statement.
    pub(super) fn action(&mut self, value: &Expression) -> Option<Code> {
        let value = tree::uncast(value);
        let acts = matches!(value, Expression::New { .. }) || tree::method(value).is_some();
        acts.then(|| self.expression(value))?
    }

    pub(super) fn expressions(&mut self, values: &[Expression]) -> Option<Vec<Code>> {
        values.iter().map(|value| self.expression(value)).collect()
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Option<Code> {
        self.note(expression);
        Some(match expression {
            Expression::Literal { ty, value } => {
                literal(ty, value, self.conventions.level, |class, name| {
                    Some(
                        format!("{}.{name}", self.imports.ty(&format!("java.lang.{class}"))?)
                            .into(),
                    )
                })?
            }
            Expression::Null => "null".into(),
            Expression::Variable { id } => self.scope.get(*id)?.name.clone().into(),
            Expression::Class { ty } => self.class_literal(ty)?,
            Expression::StaticField { owner, name } => {
                format!("{}.{}", self.ty(&erased(owner))?, identifier(name)?).into()
            }
            Expression::Field { target, name } => {
                self.receiver(target)?.before(format!(".{}", identifier(name)?))
            }
            Expression::New { ty, arguments, .. } => {
                let class = match ty.contains('<') && self.conventions.level >= 8 {
                    true => self.ty(&erased(ty))? + "<>",
                    false => self.full_type(ty)?,
                };
                Code::call(&format!("new {class}"), self.expressions(arguments)?)
            }
            Expression::StaticCall { owner, method, arguments, .. } => {
                Code::from(self.ty(&erased(owner))?)
                    .dot(&identifier(method)?, self.expressions(arguments)?)
            }
            Expression::Call { target, method, arguments, .. } => {
                self.receiver(target)?.dot(&identifier(method)?, self.expressions(arguments)?)
            }
            Expression::Array { ty, elements } if elements.is_empty() => self.blank_array(ty, 0)?,
            Expression::Array { ty, elements } => {
                let open = format!("new {}[] {{", self.element_type(ty)?);
                Code::List(open, self.elements(ty, elements)?, "}")
            }
            Expression::BlankArray { ty, length } => self.blank_array(ty, *length)?,
            Expression::Index { target, index } => {
                self.receiver(target)?.before(format!("[{index}]"))
            }
            Expression::Cast { ty, value } => self.cast(ty, value)?,
            Expression::Lambda { parameters, body } => self.lambda(parameters, body.as_deref())?,
            Expression::Mock { ty } => self.mock(ty, false)?,
            Expression::Any { ty } => self.any(ty.as_deref())?,
        })
    }

    /// What can stand before a dot.
    pub(super) fn receiver(&mut self, target: &Expression) -> Option<Code> {
        let code = match target {
            // Nothing tells a diamond its arguments here.
            Expression::New { ty, arguments, .. } if ty.contains('<') && !ty.contains('?') => {
                self.note(target);
                Code::call(&format!("new {}", self.ty(ty)?), self.expressions(arguments)?)
            }
            _ => self.expression(target)?,
        };
        let is_loose = matches!(
            target,
            Expression::Cast { .. } | Expression::Array { .. } | Expression::BlankArray { .. }
        );
        Some(if is_loose { code.after("(").before(")") } else { code })
    }

    pub(super) fn cast(&mut self, ty: &str, value: &Expression) -> Option<Code> {
        let is_unbounded =
            ty.split_once('<').is_none_or(|(_, it)| it.chars().all(|it| "?,> []".contains(it)));
        if !is_unbounded && !matches!(value, Expression::Null | Expression::Lambda { .. }) {
            self.needs.warnings.insert("unchecked");
        }
        if !ty.contains('<')
            && self.type_of(value).is_some_and(|it| it.replace('$', ".") == ty.replace('$', "."))
        {
            return self.expression(value);
        }
        let code = self.expression(value)?;
        // `(Object) -1` would be a subtraction.
        let code = if code.flat().starts_with('-') && !types::is_primitive(ty) {
            code.after("(").before(")")
        } else {
            code
        };
        Some(code.after(format!("({}) ", self.ty(ty)?)))
    }

    /// Inside an initialiser, a byte or a short needs no cast.
    fn elements(&mut self, ty: &str, elements: &[Expression]) -> Option<Vec<Code>> {
        let bare =
            |code: Code| code.flat().strip_prefix(&format!("({ty}) ")).map_or(code, Code::from);
        let element = |it: &Expression| match it {
            Expression::Literal { .. } => self.expression(it).map(bare),
            _ => self.expression(it),
        };
        elements.iter().map(element).collect()
    }

    fn element_type(&mut self, ty: &str) -> Option<String> {
        self.full_type(&if ty.ends_with("<?>") { ty.to_owned() } else { erased(ty) })
    }

    fn blank_array(&mut self, ty: &str, length: usize) -> Option<Code> {
        let ty = self.element_type(ty)?;
        let class = ty.trim_end_matches("[]");
        Some(format!("new {class}[{}]{}", i32::try_from(length).ok()?, &ty[class.len()..]).into())
    }

    fn lambda(&mut self, parameters: &[Variable], body: Option<&Expression>) -> Option<Code> {
        (self.conventions.level >= 8).then_some(())?;
        let outer = self.scope.clone();
        let names: Vec<String> = parameters.iter().map(|it| self.scope.add(it, &[])).collect();
        let body =
            self.deferred(|writer| body.map_or(Some("{}".into()), |it| writer.expression(it)));
        self.scope = outer;
        Some(body?.after(match &names[..] {
            [only] => format!("{only} -> "),
            _ => format!("({}) -> ", names.join(", ")),
        }))
    }

    /// For the body of a lambda, whose exceptions are not its method's.
    pub(super) fn deferred(
        &mut self,
        write: impl FnOnce(&mut Self) -> Option<Code>,
    ) -> Option<Code> {
        let throws = self.needs.throws;
        let code = write(self);
        self.needs.throws = throws;
        code
    }

    /// What the member that `expression` uses asks of its user.
    pub(super) fn note(&mut self, expression: &Expression) {
        let candidates = self.candidates(expression);
        if let Expression::New { throws: true, .. }
        | Expression::StaticCall { throws: true, .. }
        | Expression::Call { throws: true, .. } = expression
        {
            let mut thrown = candidates.iter().flat_map(|it| &it.throws);
            let is_any = thrown.any(|it| it.is("java.lang.Throwable"));
            self.needs.throws =
                self.needs.throws.max(Some(if is_any { "Throwable" } else { "Exception" }));
        }
        // An override that isn't deprecated hides one that is.
        let nearest = candidates.first().map(|it| &it.owner);
        let nearest = candidates.iter().filter(|it| Some(&it.owner) == nearest);
        let warnings: Vec<_> =
            nearest.map(|it: &std::sync::Arc<Method>| self.deprecations.of_method(it)).collect();
        self.needs.warnings.extend(warnings.into_iter().flatten());
        if let Expression::StaticField { owner, name } = expression {
            self.needs.warnings.extend(self.deprecations.of_field(owner, name));
        }
    }

    pub(super) fn suppression(&self) -> Option<String> {
        let quoted: Vec<String> =
            self.needs.warnings.iter().map(|it| format!("\"{it}\"")).collect();
        match &quoted[..] {
            [] => None,
            [only] => Some(format!("@SuppressWarnings({only})")),
            _ => Some(format!("@SuppressWarnings({{{}}})", quoted.join(", "))),
        }
    }

    /// With a space before it, or nothing.
    pub(super) fn throws_clause(&mut self) -> Option<String> {
        let Some(class) = self.needs.throws else { return Some(String::new()) };
        Some(format!(" throws {}", self.ty(&format!("java.lang.{class}"))?))
    }
}
