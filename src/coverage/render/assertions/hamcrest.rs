//! Hamcrest's assertions.

use super::{Claim, approximately, is_container, is_empty};
use crate::coverage::render::code::Code;
use crate::coverage::render::writer::Writer;
use crate::jvm::explorer::case::Expression;

/// JUnit 4 brings only the core matchers.
const ALL_MATCHERS: &str = "org.hamcrest.Matchers";

impl Writer<'_> {
    pub(super) fn hamcrest(&mut self, mut actual: &Expression, claim: Claim<'_>) -> Option<Code> {
        let has_all = self.conventions.class_path.has(ALL_MATCHERS);
        let class = if has_all { ALL_MATCHERS } else { "org.hamcrest.CoreMatchers" };
        let is_collection =
            |ty: &str| has_all && is_container(ty) && !ty.contains("Map") && !ty.contains("table");
        let sized = self.container_asked(actual, "size");
        let sized = sized.filter(|it| self.type_of(it).is_some_and(|ty| is_collection(&ty)));
        let (name, arguments) = match (claim, sized) {
            (Claim::Null, _) => ("nullValue", Vec::new()),
            (Claim::NotNull, _) => ("notNullValue", Vec::new()),
            (Claim::Boolean(value), _) => ("is", vec![value.to_string().into()]),
            (Claim::Equal(size, _), Some(collection)) => {
                actual = collection;
                ("hasSize", vec![self.expression(size)?])
            }
            (Claim::Equal(expected, ty), _) if is_collection(ty) && is_empty(expected) => {
                ("empty", Vec::new())
            }
            (Claim::Equal(expected, ty), _) => {
                match approximately(expected, ty).filter(|_| has_all) {
                    Some((value, delta)) => ("closeTo", vec![value, delta]),
                    None => ("equalTo", vec![self.expression(expected)?]),
                }
            }
            (Claim::NotEqual(other), _) => ("equalTo", vec![self.expression(other)?]),
            (Claim::Same(other) | Claim::NotSame(other), _) => {
                ("sameInstance", vec![self.expression(other)?])
            }
            (Claim::InstanceOf(ty), _) => ("instanceOf", vec![self.class_literal(ty)?]),
        };
        let mut matcher = self.static_call(class, name, arguments);
        if matches!(claim, Claim::NotEqual(_) | Claim::NotSame(_)) {
            matcher = self.static_call(class, "not", vec![matcher]);
        }
        let actual = self.expression(actual)?;
        Some(self.static_call("org.hamcrest.MatcherAssert", "assertThat", vec![actual, matcher]))
    }
}
