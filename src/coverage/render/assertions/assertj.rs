//! AssertJ's assertions.

use super::{ASSERTJ, Claim, approximately, is_container, is_empty, literal_value};
use crate::coverage::render::code::Code;
use crate::coverage::render::tree;
use crate::coverage::render::types::{erased, unboxed};
use crate::coverage::render::writer::Writer;
use crate::jvm::explorer::case::{Case, Check, Expression};

impl Writer<'_> {
    pub(super) fn assertj(&mut self, actual: &Expression, claim: Claim<'_>) -> Option<Code> {
        let (subject, method, arguments) = match (claim, self.assertj_of_receiver(actual, claim)) {
            (_, Some(found)) => found,
            (Claim::Null, _) => (actual, "isNull", Vec::new()),
            (Claim::NotNull, _) => (actual, "isNotNull", Vec::new()),
            (Claim::Boolean(true), _) => (actual, "isTrue", Vec::new()),
            (Claim::Boolean(false), _) => (actual, "isFalse", Vec::new()),
            (Claim::Equal(expected, ty), _) => {
                let (method, arguments) = self.assertj_equal(expected, ty)?;
                (actual, method, arguments)
            }
            (Claim::NotEqual(other), _) => (actual, "isNotEqualTo", vec![self.expression(other)?]),
            (Claim::Same(other), _) => (actual, "isSameAs", vec![self.expression(other)?]),
            (Claim::NotSame(other), _) => (actual, "isNotSameAs", vec![self.expression(other)?]),
            (Claim::InstanceOf(ty), _) => (actual, "isInstanceOf", vec![self.class_literal(ty)?]),
        };
        Some(self.assert_that(subject)?.dot(method, arguments))
    }

    fn assert_that(&mut self, subject: &Expression) -> Option<Code> {
        let ty = self.type_of(subject).unwrap_or_default();
        let interfaces =
            ["java.lang.Iterable", "java.lang.Comparable", "java.util.Iterator", "java.util.Map"];
        let fits_several = !ty.starts_with("java.")
            && interfaces.iter().filter(|it| self.is_a(&ty, it)).count() > 1;
        let is_inferred = self.candidates(subject).iter().any(|it| {
            matches!(&it.result, crate::java::symbols::Type::Variable(result) if it.type_parameters.contains(result))
        });
        let mut code = self.expression(subject)?;
        if fits_several || is_inferred {
            code = code.after(format!("({}) ", self.ty("java.lang.Object")?));
        }
        Some(self.static_call(ASSERTJ, "assertThat", vec![code]))
    }

    /// Where a claim about a call's result is better made of its receiver, as with `hasSize`.
    fn assertj_of_receiver<'e>(
        &mut self,
        actual: &'e Expression,
        claim: Claim<'_>,
    ) -> Option<(&'e Expression, &'static str, Vec<Code>)> {
        let (target, method) = tree::query(actual)?;
        let is_optional =
            self.type_of(target).is_some_and(|it| erased(&it) == "java.util.Optional")
                && self
                    .conventions
                    .class_path
                    .offers("org.assertj.core.api.AbstractOptionalAssert", "isNotEmpty");
        let is_container = self.container_asked(actual, method).is_some();
        let (method, argument) = match (method, claim) {
            ("isEmpty", Claim::Boolean(true)) if is_container || is_optional => ("isEmpty", None),
            ("isEmpty", Claim::Boolean(false)) if is_container || is_optional => {
                ("isNotEmpty", None)
            }
            ("isPresent", Claim::Boolean(true)) if is_optional => ("isPresent", None),
            ("isPresent", Claim::Boolean(false)) if is_optional => ("isEmpty", None),
            ("size", Claim::Equal(size, _)) if is_container && literal_value(size) == Some("0") => {
                ("isEmpty", None)
            }
            ("size", Claim::Equal(size, _)) if is_container => {
                ("hasSize", Some(self.expression(size)?))
            }
            _ => return None,
        };
        Some((target, method, argument.into_iter().collect()))
    }

    fn assertj_equal(
        &mut self,
        expected: &Expression,
        ty: &str,
    ) -> Option<(&'static str, Vec<Code>)> {
        if let Some((value, delta)) = approximately(expected, ty) {
            return Some((
                "isCloseTo",
                vec![value, self.static_call(ASSERTJ, "within", vec![delta])],
            ));
        }
        let (class, value) = (erased(ty), literal_value(expected));
        let is_optional = class == "java.util.Optional"
            && self.conventions.class_path.has("org.assertj.core.api.OptionalAssert");
        let has_parts = is_container(ty) || ty.ends_with("[]") || is_optional;
        // Varargs of a generic type are a warning, and a lone null would be the array itself.
        let is_plain = !ty.contains('?')
            && ty.matches('<').count() == usize::from(!ty.ends_with("[]"))
            && !ty.contains("[]>");
        let listable =
            tree::elements(expected).filter(|it| is_plain && !it.contains(&Expression::Null));
        let is_row = ["int[]", "long[]", "char[]", "boolean[]", "java.lang.String[]"].contains(&ty);
        Some(match (unboxed(&class), listable) {
            _ if has_parts && is_empty(expected) => ("isEmpty", Vec::new()),
            ("java.lang.String", _) if value == Some("") => ("isEmpty", Vec::new()),
            ("int" | "long" | "short" | "byte", _) if value == Some("0") => ("isZero", Vec::new()),
            ("double" | "float", _) if value == Some("NaN") => ("isNaN", Vec::new()),
            ("java.util.List", Some(elements)) => ("containsExactly", self.expressions(elements)?),
            (_, Some(elements)) if is_row => ("containsExactly", self.expressions(elements)?),
            ("java.util.Set", Some(elements)) => ("containsOnly", self.expressions(elements)?),
            (_, Some(elements)) if is_optional => ("contains", self.expressions(elements)?),
            _ => ("isEqualTo", vec![self.expression(expected)?]),
        })
    }

    /// The act with all checks of what it throws, and the other checks. `None` if one of the
    /// former has no fluent form.
    pub(in crate::coverage::render) fn thrown_by(
        &mut self,
        case: &Case,
        thrown: &str,
    ) -> Option<(Code, Vec<Check>)> {
        let id = case.act.result.as_ref().map(|it| it.id);
        let is_about_it = |it: &Check| id.is_some_and(|id| tree::uses(tree::in_check(it), id) > 0);
        let (own, rest): (Vec<Check>, Vec<Check>) =
            case.checks.iter().cloned().partition(is_about_it);
        let asks = |actual: &Expression, method| {
            tree::query(actual).is_some_and(|(target, name)| {
                name == method && id.is_some_and(|id| tree::is_variable(target, id))
            })
        };
        let act = self.throwing(&case.act.value)?;
        let class = self.class_literal(thrown)?;
        let mut code = self
            .static_call(ASSERTJ, "assertThatThrownBy", vec![act])
            .dot("isInstanceOf", vec![class]);
        for check in &own {
            code = match check {
                Check::Equal { expected: text @ Expression::Literal { .. }, actual, .. }
                    if asks(actual, "getMessage") =>
                {
                    code.dot("hasMessage", vec![self.expression(text)?])
                }
                Check::Equal { expected: Expression::Null, actual, .. }
                    if asks(actual, "getCause") =>
                {
                    code.dot("hasNoCause", Vec::new())
                }
                Check::InstanceOf { actual, ty } if asks(actual, "getCause") => {
                    code.dot("hasCauseInstanceOf", vec![self.class_literal(ty)?])
                }
                Check::Same { expected, actual }
                    if id.is_some_and(|id| tree::is_variable(actual, id)) =>
                {
                    code.dot("isSameAs", vec![self.expression(expected)?])
                }
                _ => return None,
            };
        }
        Some((code, rest))
    }
}
