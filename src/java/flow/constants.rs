//! Constant expressions (JLS 15.29).

use super::literals;
use crate::java::File;
use crate::java::resolve::Meaning;
use crate::java::symbols::{Constant, Flags, Origin, Primitive, Type};
use crate::java::syntax::{Kind, Node, Role};

/// The compiler refuses longer ones, and a few doublings would fill any memory.
const MAX_STRING: usize = 1 << 16;

#[derive(Clone)]
pub(in crate::java) enum Folded {
    Value(Constant),
    NotConstant,
}

impl<'a> File<'a> {
    /// The value of what is surely a constant expression.
    pub(crate) fn constant(&self, expression: Node<'a>) -> Option<Constant> {
        match self.fold(expression)? {
            Folded::Value(value) => Some(value),
            Folded::NotConstant => None,
        }
    }

    pub(crate) fn is_constant(&self, expression: Node<'a>) -> Option<bool> {
        self.fold(expression).map(|it| matches!(it, Folded::Value(_)))
    }

    /// Whether the variable would be a constant if it were `final` (JLS 4.12.4).
    pub(crate) fn would_be_constant(&self, declarator: Node<'a>) -> Option<bool> {
        self.fold_initialiser(declarator).map(|it| matches!(it, Folded::Value(_)))
    }

    fn fold(&self, expression: Node<'a>) -> Option<Folded> {
        let node = expression.bare();
        match node.kind() {
            Kind::NullLiteral => Some(Folded::NotConstant),
            kind if kind.is_literal() => literals::value(node).map(Folded::Value),
            Kind::Identifier
            | Kind::FieldAccess
            | Kind::UnaryExpression
            | Kind::BinaryExpression
            | Kind::TernaryExpression
            | Kind::CastExpression => {
                self.remember(&self.answers.constants, node.number(), || self.fold_compound(node))
            }
            _ => Some(Folded::NotConstant),
        }
    }

    fn fold_compound(&self, node: Node<'a>) -> Option<Folded> {
        if matches!(node.kind(), Kind::Identifier | Kind::FieldAccess) {
            return self.fold_name(node);
        }
        let mut values = Vec::new();
        for operand in node.parts().filter(|it| it.kind().is_expression()) {
            match self.fold(operand) {
                Some(Folded::NotConstant) => return Some(Folded::NotConstant),
                Some(Folded::Value(value)) => values.push(Some(value)),
                None => values.push(None),
            }
        }
        let values: Vec<Constant> = values.into_iter().collect::<Option<_>>()?;
        let value = match (node.kind(), values.as_slice()) {
            (Kind::CastExpression, [value]) => return Some(convert(value, &self.type_of(node)?)),
            (Kind::UnaryExpression, [value]) => unary(node.operator()?, value)?,
            (Kind::BinaryExpression, [left, right]) => {
                return binary(node.operator()?, left, right);
            }
            (_, [Constant::Boolean(test), first, second]) => {
                return Some(convert(if *test { first } else { second }, &self.type_of(node)?));
            }
            _ => return None,
        };
        Some(Folded::Value(value))
    }

    fn fold_name(&self, node: Node<'a>) -> Option<Folded> {
        if let Some(object) = node.get(Role::Object) {
            let is_name = matches!(object.kind(), Kind::Identifier | Kind::FieldAccess);
            if !is_name
                || node.part(Kind::This).is_some()
                || !matches!(self.meaning(object)?, Meaning::Type(_))
            {
                return Some(Folded::NotConstant);
            }
        }
        match self.meaning(node)? {
            Meaning::Local(declaration)
                if declaration.has_modifier("final")
                    || (self.infers_type(declaration)
                        && declaration.type_node()?.text().ends_with("val")) =>
            {
                self.fold_initialiser(declaration)
            }
            Meaning::Field(field, _) if field.flags.has(Flags::FINAL) => match field.origin {
                Origin::Source { .. } => {
                    let (home, declaration) = self.locate(field.origin)?;
                    self.visit(home, |file| file.fold_initialiser(declaration))
                }
                _ => Some(
                    field
                        .constant
                        .as_ref()
                        .map_or(Folded::NotConstant, |it| convert(it, &field.declared_type)),
                ),
            },
            _ => Some(Folded::NotConstant),
        }
    }

    fn fold_initialiser(&self, declarator: Node<'a>) -> Option<Folded> {
        let value = declarator.of(Kind::VariableDeclarator).and_then(|it| it.get(Role::Value));
        let Some(value) = value else { return Some(Folded::NotConstant) };
        let declared = self.variable_type(declarator);
        if declared.as_ref().is_some_and(|it| it.primitive().is_none() && !it.is_string()) {
            return Some(Folded::NotConstant);
        }
        Some(match self.fold(value)? {
            Folded::Value(value) => convert(&value, &declared?),
            other => other,
        })
    }
}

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

fn convert(value: &Constant, to: &Type) -> Folded {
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

fn unary(operator: &str, value: &Constant) -> Option<Constant> {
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

fn binary(operator: &str, left: &Constant, right: &Constant) -> Option<Folded> {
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
