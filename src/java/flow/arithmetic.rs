//! Java's operators and conversions on constant values.

use super::Folded;
use crate::java::symbols::{Constant, Primitive, Type};

/// The compiler refuses longer ones, and a few doublings would fill any memory.
const MAX_STRING: usize = 1 << 16;

impl Constant {
    /// Of any integral type, `char` included.
    pub(crate) fn integer(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value.into()),
            Self::Char(value) => Some(value.into()),
            Self::Long(value) => Some(value),
            _ => None,
        }
    }

    /// Of a string that holds no half of a surrogate pair.
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::String(units) => String::from_utf16(units).ok(),
            _ => None,
        }
    }

    /// What a binary operator gives, unless it throws.
    pub(crate) fn combined(&self, operator: &str, right: &Self) -> Option<Self> {
        binary(operator, self, right)?.value()
    }

    /// What a unary operator gives.
    pub(crate) fn signed(&self, operator: &str) -> Option<Self> {
        unary(operator, self)
    }

    pub(crate) fn converted(&self, to: &Type) -> Option<Self> {
        convert(self, to).value()
    }

    fn double(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => self.integer().map(|value| value as f64),
        }
    }

    fn float(&self) -> Option<f32> {
        self.integer().map(|value| value as f32).or_else(|| self.double().map(|value| value as f32))
    }

    /// How fractions print has changed between releases.
    fn printed(&self) -> Option<Vec<u16>> {
        match self {
            Self::String(units) => Some(units.clone()),
            Self::Char(unit) => Some(vec![*unit]),
            Self::Boolean(value) => Some(value.to_string().encode_utf16().collect()),
            _ => Some(self.integer()?.to_string().encode_utf16().collect()),
        }
    }
}

impl Folded {
    fn value(self) -> Option<Constant> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

pub(super) fn convert(value: &Constant, to: &Type) -> Folded {
    let int = || value.integer().map(|it| it as i32).or_else(|| value.double().map(|it| it as i32));
    let converted = match (to.primitive(), value) {
        (None, Constant::String(_)) if to.is_string() => Some(value.clone()),
        (None, _) => None,
        (Some(Primitive::Boolean), Constant::Boolean(_)) => Some(value.clone()),
        (Some(Primitive::Boolean), _) => value.integer().map(|it| Constant::Boolean(it != 0)),
        (Some(Primitive::Byte), _) => int().map(|it| Constant::Int((it as i8).into())),
        (Some(Primitive::Short), _) => int().map(|it| Constant::Int((it as i16).into())),
        (Some(Primitive::Char), _) => int().map(|it| Constant::Char(it as u16)),
        (Some(Primitive::Int), _) => int().map(Constant::Int),
        (Some(Primitive::Long), _) => {
            value.integer().or_else(|| value.double().map(|it| it as i64)).map(Constant::Long)
        }
        (Some(Primitive::Float), _) => value.float().map(Constant::Float),
        (Some(Primitive::Double), _) => value.double().map(Constant::Double),
    };
    converted.map_or(Folded::NotConstant, Folded::Value)
}

pub(super) fn unary(operator: &str, value: &Constant) -> Option<Constant> {
    Some(match (operator, value) {
        ("!", Constant::Boolean(value)) => Constant::Boolean(!value),
        ("-", Constant::Float(value)) => Constant::Float(-value),
        ("-", Constant::Double(value)) => Constant::Double(-value),
        ("+", Constant::Float(_) | Constant::Double(_)) => value.clone(),
        ("-", _) => sized(value.integer()?.wrapping_neg(), is_long(value)),
        ("~", _) => sized(!value.integer()?, is_long(value)),
        _ => sized(value.integer()?, is_long(value)),
    })
}

fn is_long(value: &Constant) -> bool {
    matches!(value, Constant::Long(_))
}

fn sized(value: i64, is_long: bool) -> Constant {
    if is_long { Constant::Long(value) } else { Constant::Int(value as i32) }
}

pub(super) fn binary(operator: &str, left: &Constant, right: &Constant) -> Option<Folded> {
    use Constant::{Boolean, Double, Float, String};
    let value = match (left, right) {
        (String(_), _) | (_, String(_)) if operator == "+" => String(
            Some([left.printed()?, right.printed()?].concat())
                .filter(|it| it.len() < MAX_STRING)?,
        ),
        (String(a), String(b)) => Boolean(compare(operator, a, b)?),
        (Boolean(a), Boolean(b)) => Boolean(match operator {
            "&&" | "&" => a & b,
            "||" | "|" => a | b,
            "^" => a ^ b,
            _ => compare(operator, a, b)?,
        }),
        (Double(_), _) | (_, Double(_)) => {
            fractional(operator, left.double()?, right.double()?, Double)?
        }
        // A double has bits enough to round to the same float.
        (Float(_), _) | (_, Float(_)) => {
            fractional(operator, left.float()?.into(), right.float()?.into(), |it| {
                Float(it as f32)
            })?
        }
        _ if matches!(operator, "/" | "%") && right.integer()? == 0 => {
            return Some(Folded::NotConstant);
        }
        _ => integral(operator, left, right)?,
    };
    Some(Folded::Value(value))
}

fn integral(operator: &str, left: &Constant, right: &Constant) -> Option<Constant> {
    let (a, b) = (left.integer()?, right.integer()?);
    let distance = b as u32 & if is_long(left) { 63 } else { 31 };
    let value = match operator {
        "<<" => return Some(sized(a << distance, is_long(left))),
        ">>" => return Some(sized(a >> distance, is_long(left))),
        ">>>" if is_long(left) => return Some(Constant::Long((a as u64 >> distance) as i64)),
        ">>>" => return Some(Constant::Int((a as u32 >> distance) as i32)),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.wrapping_div(b),
        "%" => a.wrapping_rem(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        _ => return compare(operator, &a, &b).map(Constant::Boolean),
    };
    Some(sized(value, is_long(left) || is_long(right)))
}

fn fractional(operator: &str, a: f64, b: f64, wrap: fn(f64) -> Constant) -> Option<Constant> {
    Some(wrap(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a % b,
        _ => return compare(operator, &a, &b).map(Constant::Boolean),
    }))
}

fn compare<T: PartialOrd>(operator: &str, a: &T, b: &T) -> Option<bool> {
    Some(match operator {
        "==" => a == b,
        "!=" => a != b,
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        _ => return None,
    })
}
