//! The assertions of JUnit and TestNG themselves.

use super::{Claim, approximately, is_container, is_empty};
use crate::coverage::conventions::Framework;
use crate::coverage::render::code::Code;
use crate::coverage::render::types::{boxed, erased, is_primitive, unboxed};
use crate::coverage::render::typing::name_of;
use crate::coverage::render::writer::Writer;
use crate::jvm::explorer::case::Expression;

impl Writer<'_> {
    pub(in crate::coverage::render) fn plain_call(
        &mut self,
        method: &str,
        arguments: Vec<Code>,
    ) -> Code {
        match self.conventions.habits.framework {
            Framework::JUnit3 => Code::call(method, arguments),
            framework => self.static_call(framework.asserts(), method, arguments),
        }
    }

    fn offers(&self, method: &str) -> bool {
        self.conventions.class_path.offers(self.conventions.habits.framework.asserts(), method)
    }

    fn offers_with(&self, method: &str, parameters: &[&str]) -> bool {
        let overloads = self
            .conventions
            .class_path
            .methods(self.conventions.habits.framework.asserts(), method);
        overloads.iter().any(|it| {
            it.parameters
                .iter()
                .map(|it| name_of(it).unwrap_or_default())
                .eq(parameters.iter().copied())
        })
    }

    fn compare(&mut self, method: &str, expected: Code, actual: Code, delta: Option<Code>) -> Code {
        let is_testng = self.conventions.habits.framework == Framework::TestNg;
        let pair = if is_testng { [actual, expected] } else { [expected, actual] };
        self.plain_call(method, pair.into_iter().chain(delta).collect())
    }

    pub(super) fn plain(&mut self, actual: &Expression, claim: Claim<'_>) -> Option<Code> {
        let is_testng = self.conventions.habits.framework == Framework::TestNg;
        let (method, argument) = match claim {
            Claim::Null => ("assertNull", self.expression(actual)?),
            Claim::NotNull => ("assertNotNull", self.expression(actual)?),
            Claim::Boolean(true) => ("assertTrue", self.expression(actual)?),
            Claim::Boolean(false) => ("assertFalse", self.expression(actual)?),
            Claim::Equal(expected, ty) if is_container(ty) && is_empty(expected) => {
                ("assertTrue", self.receiver(actual)?.dot("isEmpty", Vec::new()))
            }
            Claim::Equal(expected, ty) => return self.plain_equal(expected, actual, ty),
            Claim::NotEqual(other)
                if !self.offers("assertNotEquals")
                    || (is_testng && *actual == Expression::Null) =>
            {
                let is_number = self
                    .type_of(other)
                    .or_else(|| self.type_of(actual))
                    .is_some_and(|it| is_primitive(&it));
                (
                    "assertFalse",
                    match is_number {
                        true => Code::Row(vec![
                            self.expression(other)?,
                            " == ".into(),
                            self.expression(actual)?,
                        ]),
                        false => {
                            self.receiver(other)?.dot("equals", vec![self.expression(actual)?])
                        }
                    },
                )
            }
            Claim::NotEqual(other) | Claim::Same(other) | Claim::NotSame(other) => {
                let method = match claim {
                    Claim::Same(_) => "assertSame",
                    Claim::NotSame(_) => "assertNotSame",
                    _ => "assertNotEquals",
                };
                let (other, actual) = (self.expression(other)?, self.expression(actual)?);
                return Some(self.compare(method, other, actual, None));
            }
            Claim::InstanceOf(ty) if self.offers("assertInstanceOf") => {
                let (class, actual) = (self.class_literal(ty)?, self.expression(actual)?);
                return Some(self.compare("assertInstanceOf", class, actual, None));
            }
            Claim::InstanceOf(ty) => (
                "assertTrue",
                self.expression(actual)?.before(format!(" instanceof {}", self.ty(&erased(ty))?)),
            ),
        };
        Some(self.plain_call(method, vec![argument]))
    }

    fn plain_equal(
        &mut self,
        expected: &Expression,
        actual: &Expression,
        ty: &str,
    ) -> Option<Code> {
        let expected_type = self.type_of(expected).unwrap_or_else(|| ty.to_owned());
        if expected_type.ends_with("[]") {
            return self.plain_arrays(expected, actual, ty, &expected_type);
        }
        if let Some((value, delta)) = approximately(expected, ty) {
            let actual = self.expression(actual)?;
            return Some(self.compare("assertEquals", value, actual, Some(delta)));
        }
        let is_jupiter = self.conventions.habits.framework == Framework::Jupiter;
        let mixes = is_jupiter && self.offers_with("assertEquals", &["int", "java.lang.Integer"]);
        // A box beside a primitive fits two overloads.
        let expected = match (is_primitive(&expected_type), is_primitive(ty)) {
            (true, false) if unboxed(ty) != ty && !mixes => {
                Code::from(self.ty(boxed(&expected_type))?)
                    .dot("valueOf", vec![self.expression(expected)?])
            }
            (false, true) if !mixes => self.cast(ty, expected)?,
            _ => self.expression(expected)?,
        };
        let (actual, delta) = (self.expression(actual)?, no_delta(ty).filter(|_| !is_jupiter));
        Some(self.compare("assertEquals", expected, actual, delta))
    }

    fn plain_arrays(
        &mut self,
        expected: &Expression,
        actual: &Expression,
        ty: &str,
        array: &str,
    ) -> Option<Code> {
        let actual =
            if ty.ends_with("[]") { self.expression(actual)? } else { self.cast(array, actual)? };
        let expected = self.expression(expected)?;
        let element = array.strip_suffix("[]")?;
        let parameter = if is_primitive(element) { array } else { "java.lang.Object[]" };
        let is_testng = self.conventions.habits.framework == Framework::TestNg;
        let method = if is_testng { "assertEquals" } else { "assertArrayEquals" };
        let is_nested = element.ends_with("[]");
        if self.offers_with(method, &[parameter; 2]) && !(is_testng && is_nested) {
            return Some(self.compare(method, expected, actual, None));
        }
        if let Some(delta) =
            no_delta(element).filter(|_| self.offers_with(method, &[array, array, element]))
        {
            return Some(self.compare(method, expected, actual, Some(delta)));
        }
        let equals = if is_nested { "deepEquals" } else { "equals" };
        let comparison =
            Code::from(self.ty("java.util.Arrays")?).dot(equals, vec![expected, actual]);
        Some(self.plain_call("assertTrue", vec![comparison]))
    }
}

fn no_delta(ty: &str) -> Option<Code> {
    match ty {
        "double" => Some("0.0".into()),
        "float" => Some("0.0f".into()),
        _ => None,
    }
}
