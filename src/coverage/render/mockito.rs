//! Mocks, stubs and verifications, in whichever version of Mockito the tests have.

use heck::ToUpperCamelCase;

use super::code::Code;
use super::scope::{hint, noun};
use super::tree;
use super::types::{boxed, identifier, is_primitive};
use super::writer::Writer;
use crate::coverage::conventions::MockSetUp;
use crate::jvm::explorer::case::{Expression, Statement, StubAnswer, Variable};

const MOCKITO: &str = "org.mockito.Mockito";
const BDD: &str = "org.mockito.BDDMockito";

impl Writer<'_> {
    fn mockito_offers(&self, method: &str) -> bool {
        self.conventions.class_path.offers(MOCKITO, method)
    }

    fn matchers(&self) -> &'static str {
        let recent = "org.mockito.ArgumentMatchers";
        if self.conventions.class_path.has(recent) { recent } else { "org.mockito.Matchers" }
    }

    /// `is_assigned` if it goes straight into a variable of its type.
    pub(super) fn mock(&mut self, ty: &str, is_assigned: bool) -> Option<Code> {
        self.conventions.has_mockito.then_some(())?;
        if ty.contains('<') {
            let overloads = self.conventions.class_path.methods(MOCKITO, "mock");
            if is_assigned && overloads.iter().any(|it| it.is_varargs()) {
                return Some(self.static_call(MOCKITO, "mock", Vec::new()));
            }
            self.needs.warnings.insert("unchecked");
        }
        let class = self.class_literal(ty)?;
        Some(self.static_call(MOCKITO, "mock", vec![class]))
    }

    pub(super) fn any(&mut self, ty: Option<&str>) -> Option<Code> {
        let matchers = self.matchers();
        Some(match ty {
            None => self.static_call(matchers, "any", Vec::new()),
            Some(ty) if is_primitive(ty) => {
                self.static_call(matchers, &format!("any{}", ty.to_upper_camel_case()), Vec::new())
            }
            Some(ty) if ty.contains('<') => {
                format!("{}.<{}>any()", self.ty(matchers)?, self.ty(ty)?).into()
            }
            Some(ty) => {
                // Since Mockito 2, `any` with a class doesn't match null.
                let name = if self.mockito_offers("nullable") { "nullable" } else { "any" };
                let class = self.class_literal(ty)?;
                self.static_call(matchers, name, vec![class])
            }
        })
    }

    /// `is_shared` if it is for all tests, some of which won't use it.
    pub(super) fn stub(
        &mut self,
        call: &Expression,
        is_void: bool,
        answer: &StubAnswer,
        earlier: &[Statement],
        is_shared: bool,
    ) -> Option<Code> {
        let Expression::Call { target, method, arguments, .. } = call else { return None };
        let (verb, answers) = match answer {
            StubAnswer::Returns { values, .. } if values.is_empty() && is_void => {
                ("Nothing", vec![None])
            }
            StubAnswer::Returns { values, .. } => {
                ("Return", self.expressions(values)?.into_iter().map(Some).collect())
            }
            StubAnswer::Throws { value } => ("Throw", vec![Some(self.expression(value)?)]),
            StubAnswer::Echoes { argument } => ("Answer", vec![Some(self.echo(*argument))]),
        };
        let mut answers = answers.into_iter().map(Vec::from_iter);
        let first = answers.next()?;
        // Inside `when`, the call would run the earlier stub.
        let is_stubbed = earlier.iter().any(|it| {
            matches!(it, Statement::Stub { call, answer: StubAnswer::Throws { .. } | StubAnswer::Echoes { .. }, .. }
                if tree::method(call) == Some(method))
        });
        let habits = &self.conventions.habits;
        let is_strict = matches!(habits.mocks, MockSetUp::Extension | MockSetUp::Runner);
        let is_lenient = is_shared && is_strict && self.mockito_offers("lenient");
        let is_bdd = habits.is_bdd && !is_lenient && verb != "Nothing";
        let (class, when, then, does) =
            if is_bdd { (BDD, "given", "will", "will") } else { (MOCKITO, "when", "then", "do") };
        let start = |writer: &mut Self, name: &str, arguments| match is_lenient {
            true => writer.static_call(MOCKITO, "lenient", Vec::new()).dot(name, arguments),
            false => writer.static_call(class, name, arguments),
        };
        self.note(call);
        let (method, arguments) = (identifier(method)?, self.matched(arguments, &[])?);
        if is_void || is_stubbed || matches!(answer, StubAnswer::Returns { unchecked: true, .. }) {
            let name = format!("{does}{verb}");
            let stubber = answers.fold(start(self, &name, first), |code, it| code.dot(&name, it));
            return Some(stubber.dot(when, vec![self.expression(target)?]).dot(&method, arguments));
        }
        let (name, call) =
            (format!("{then}{verb}"), self.receiver(target)?.dot(&method, arguments));
        Some(
            answers.fold(start(self, when, vec![call]).dot(&name, first), |code, it| {
                code.dot(&name, it)
            }),
        )
    }

    fn echo(&mut self, argument: usize) -> Code {
        let class_path = &self.conventions.class_path;
        if self.conventions.level >= 8
            && class_path.offers("org.mockito.invocation.InvocationOnMock", "getArgument")
        {
            return format!("invocation -> invocation.getArgument({argument})").into();
        }
        let (name, position) = match argument {
            0 => ("returnsFirstArg", Vec::new()),
            _ => ("returnsArgAt", vec![argument.to_string().into()]),
        };
        self.static_call("org.mockito.AdditionalAnswers", name, position)
    }

    /// Beside a matcher, each argument must be one.
    fn matched(
        &mut self,
        arguments: &[Expression],
        captors: &[(u32, String)],
    ) -> Option<Vec<Code>> {
        let captor = |it: &Expression| {
            captors.iter().find(|(id, _)| tree::is_variable(tree::uncast(it), *id))
        };
        let is_any = |it: &Expression| matches!(tree::uncast(it), Expression::Any { .. });
        let has_matcher = arguments.iter().any(|it| is_any(it) || captor(it).is_some());
        let argument = |it: &Expression| match captor(it) {
            Some((_, name)) => Some(format!("{name}.capture()").into()),
            None if !has_matcher || is_any(it) => self.expression(it),
            None if *it == Expression::Null && self.mockito_offers("nullable") => {
                Some(self.static_call(self.matchers(), "isNull", Vec::new()))
            }
            None => {
                let value = self.expression(it)?;
                Some(self.static_call(self.matchers(), "eq", vec![value]))
            }
        };
        arguments.iter().map(argument).collect()
    }

    /// Its statements. Each capture comes with how often the later checks use it.
    pub(super) fn verify(
        &mut self,
        call: &Expression,
        times: usize,
        captures: &[(&Variable, usize)],
    ) -> Option<Vec<Code>> {
        let Expression::Call { target, method, arguments, .. } = call else { return None };
        let (mut statements, mut captors) = (Vec::new(), Vec::new());
        for (variable, _) in captures {
            let (class, ty) = (self.ty("org.mockito.ArgumentCaptor")?, boxed(&variable.ty));
            let name = hint(variable).unwrap_or_else(|| noun(ty));
            let name = self.scope.add_other(&format!("{name} captor"));
            let declaration = format!("{class}<{}> {name}", self.full_type(ty)?);
            let infers = self.conventions.class_path.offers("org.mockito.ArgumentCaptor", "captor");
            let value = if ty.contains('<') && infers {
                Code::from(class).dot("captor", Vec::new())
            } else {
                self.needs.warnings.extend(ty.contains('<').then_some("unchecked"));
                let mut literal = self.class_literal(ty)?;
                // In Mockito 1 the class must be the captor's very type.
                if ty.contains('<') && !self.mockito_offers("nullable") {
                    literal = literal.after(format!("({}) ", self.full_type("java.lang.Class")?));
                }
                Code::from(class).dot("forClass", vec![literal])
            };
            statements.push(value.assigned_to(declaration));
            captors.push((variable.id, name));
        }
        let mut verified = vec![self.expression(target)?];
        verified.extend(match times {
            0 => Some(self.static_call(MOCKITO, "never", Vec::new())),
            1 => None,
            _ => Some(self.static_call(MOCKITO, "times", vec![times.to_string().into()])),
        });
        self.note(call);
        let arguments = self.matched(arguments, &captors)?;
        statements.push(
            self.static_call(MOCKITO, "verify", verified).dot(&identifier(method)?, arguments),
        );
        for ((variable, uses), (_, captor)) in captures.iter().zip(captors) {
            let value = format!("{captor}.getValue()");
            if *uses > 1 || is_primitive(&variable.ty) {
                statements.push(Code::from(value).assigned_to(
                    self.declare(variable, &[format!("captured {}", noun(&variable.ty))])?,
                ));
            } else {
                self.scope.stand_in(variable, value);
            }
        }
        Some(statements)
    }

    pub(super) fn no_interactions(&mut self, mock: &Expression) -> Option<Code> {
        let is_recent = self.mockito_offers("verifyNoInteractions");
        let name = if is_recent { "verifyNoInteractions" } else { "verifyZeroInteractions" };
        let mock = self.expression(mock)?;
        Some(self.static_call(MOCKITO, name, vec![mock]))
    }
}
