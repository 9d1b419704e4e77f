//! Checks, in the idiom of each assertion library.

mod assertj;
mod hamcrest;
mod plain;

use super::code::Code;
use super::tree;
use super::types::{erased, is_primitive, unboxed};
use super::writer::Writer;
use crate::coverage::conventions::Assertions;
use crate::jvm::explorer::case::{Check, Expression};

pub(super) const ASSERTJ: &str = "org.assertj.core.api.Assertions";

/// What a check says of a value.
#[derive(Clone, Copy)]
enum Claim<'a> {
    Null,
    NotNull,
    Boolean(bool),
    /// With the value's static type.
    Equal(&'a Expression, &'a str),
    NotEqual(&'a Expression),
    Same(&'a Expression),
    NotSame(&'a Expression),
    InstanceOf(&'a str),
}

impl Writer<'_> {
    pub(super) fn assertion(&mut self, check: &Check) -> Option<Code> {
        let (actual, claim) = match check {
            Check::Equal { expected, actual, ty } => match unwrapped(expected) {
                Expression::Null => (actual, Claim::Null),
                Expression::Literal { value, .. } if unboxed(ty) == "boolean" => {
                    (actual, Claim::Boolean(value.parse().ok()?))
                }
                expected => (actual, Claim::Equal(expected, ty)),
            },
            Check::NotEqual { expected: Expression::Null, actual } | Check::NotNull { actual } => {
                (actual, Claim::NotNull)
            }
            Check::NotEqual { expected, actual } => (actual, Claim::NotEqual(expected)),
            Check::Same { expected, actual } => (actual, Claim::Same(expected)),
            Check::NotSame { expected, actual } => (actual, Claim::NotSame(expected)),
            Check::InstanceOf { actual, ty } => (actual, Claim::InstanceOf(ty)),
            Check::Let { .. } | Check::Verify { .. } | Check::NoInteractions { .. } => return None,
        };
        // JUnit calls the expected object's `equals`, and the others the actual one's.
        let turned = match claim {
            Claim::NotEqual(expected @ Expression::Variable { .. })
                if tree::children(actual).is_empty() =>
            {
                (expected, Claim::NotEqual(actual))
            }
            _ => (actual, claim),
        };
        match self.conventions.habits.assertions {
            Assertions::AssertJ => self.assertj(turned.0, turned.1),
            // Older compilers infer too narrow a type for a matcher.
            Assertions::Hamcrest if self.conventions.level >= 8 => {
                self.hamcrest(turned.0, turned.1)
            }
            _ => self.plain(actual, claim),
        }
    }

    /// The collection or map whose `method` is all that `actual` calls.
    fn container_asked<'e>(&self, actual: &'e Expression, method: &str) -> Option<&'e Expression> {
        let (target, _) = tree::query(actual).filter(|(_, name)| *name == method)?;
        self.type_of(target).is_some_and(|ty| is_container(&ty)).then_some(target)
    }
}

fn is_container(ty: &str) -> bool {
    crate::java::jdk::is_container(&erased(ty))
}

fn is_empty(expected: &Expression) -> bool {
    tree::elements(expected).is_some_and(<[_]>::is_empty)
}

fn literal_value(expression: &Expression) -> Option<&str> {
    match expression {
        Expression::Literal { value, .. } => Some(value),
        _ => None,
    }
}

/// Without a cast of null, or a box around a literal.
fn unwrapped(expected: &Expression) -> &Expression {
    match expected {
        Expression::Cast { value, .. } if **value == Expression::Null => value,
        Expression::StaticCall { owner, method, arguments, .. } if method == "valueOf" => {
            match &arguments[..] {
                [literal @ Expression::Literal { ty, .. }]
                    if is_primitive(ty) && ty == unboxed(owner) =>
                {
                    literal
                }
                _ => expected,
            }
        }
        _ => expected,
    }
}

/// A `double` with many digits, as a shorter one and a tolerance.
fn approximately(expected: &Expression, ty: &str) -> Option<(Code, Code)> {
    let (value, delta) =
        super::literal::rounded(literal_value(expected).filter(|_| unboxed(ty) == "double")?)?;
    Some((value.into(), delta.into()))
}
