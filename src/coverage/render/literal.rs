//! Constants, spelled in ASCII.

use super::code::Code;

/// A class file holds no longer constant.
const MOST_BYTES: usize = 65_535;
/// A longer run of one character is hard to count.
const LONGEST_RUN: usize = 20;

/// `limit` spells a constant of a box, such as `Integer.MAX_VALUE`. `None` if `value` is not of `ty`.
pub(super) fn literal(
    ty: &str,
    value: &str,
    level: u16,
    mut limit: impl FnMut(&str, &str) -> Option<Code>,
) -> Option<Code> {
    let text = match ty {
        "java.lang.String" => return string(value, level),
        "boolean" => value.parse::<bool>().ok()?.to_string(),
        "char" => format!("'{}'", unit(value.parse().ok()?, '\'')),
        "byte" => format!("(byte) {}", value.parse::<i8>().ok()?),
        "short" => format!("(short) {}", value.parse::<i16>().ok()?),
        "int" => match value.parse::<i32>().ok()? {
            i32::MIN => return limit("Integer", "MIN_VALUE"),
            i32::MAX => return limit("Integer", "MAX_VALUE"),
            number => grouped(number.into(), level),
        },
        "long" => match value.parse::<i64>().ok()? {
            i64::MIN => return limit("Long", "MIN_VALUE"),
            i64::MAX => return limit("Long", "MAX_VALUE"),
            number => grouped(number, level) + "L",
        },
        "float" => match (value.parse::<f32>().ok()?, "Float") {
            (f32::MAX, class) => return limit(class, "MAX_VALUE"),
            (number, class) if number.to_bits() == 1 => return limit(class, "MIN_VALUE"),
            (number, class) if !number.is_finite() => return limit(class, beyond(number.into())),
            (number, _) => format!("{number:?}f"),
        },
        "double" => match (value.parse::<f64>().ok()?, "Double") {
            (f64::MAX, class) => return limit(class, "MAX_VALUE"),
            (number, class) if number.to_bits() == 1 => return limit(class, "MIN_VALUE"),
            (number, class) if !number.is_finite() => return limit(class, beyond(number)),
            (number, _) => format!("{number:?}"),
        },
        _ => return None,
    };
    Some(text.into())
}

fn beyond(number: f64) -> &'static str {
    match number {
        f64::INFINITY => "POSITIVE_INFINITY",
        f64::NEG_INFINITY => "NEGATIVE_INFINITY",
        _ => "NaN",
    }
}

/// Round numbers are easier to read with underscores.
fn grouped(number: i64, level: u16) -> String {
    let mut text = number.to_string();
    if level >= 7 && number.unsigned_abs() >= 100_000 && number % 1000 == 0 {
        let first = usize::from(number < 0) + 1;
        (first..text.len() - 2).rev().step_by(3).for_each(|at| text.insert(at, '_'));
    }
    text
}

fn string(value: &str, level: u16) -> Option<Code> {
    let units: Vec<u16> = value.encode_utf16().collect();
    let quoted = |units: &[u16]| Code::Quoted(units.iter().map(|it| unit(*it, '"')).collect());
    if level >= 11 && units.len() > LONGEST_RUN && units.iter().all(|it| *it == units[0]) {
        return Some(quoted(&units[..1]).dot("repeat", vec![units.len().to_string().into()]));
    }
    let size = |unit: &u16| match unit {
        1..0x80 => 1,
        0..0x800 => 2,
        _ => 3,
    };
    (units.iter().map(size).sum::<usize>() < MOST_BYTES).then(|| quoted(&units))
}

/// Line ends, quotes and the backslash must not be Unicode escapes, which javac reads first.
fn unit(unit: u16, quote: char) -> String {
    match u8::try_from(unit).map(char::from) {
        Ok('\n') => "\\n".into(),
        Ok('\r') => "\\r".into(),
        Ok('\t') => "\\t".into(),
        Ok('\x08') => "\\b".into(),
        Ok('\x0c') => "\\f".into(),
        Ok('\0') if quote == '\'' => "\\0".into(),
        Ok(letter) if letter == quote || letter == '\\' => format!("\\{letter}"),
        Ok(letter @ ' '..='~') => letter.into(),
        _ => format!("\\u{unit:04x}"),
    }
}

/// For a result with many digits: fewer of them, and a tolerance for the rest, which differ with
/// the order of the operations.
pub(super) fn rounded(value: &str) -> Option<(String, String)> {
    let number = value.parse::<f64>().ok().filter(|it| (1e-100..1e15).contains(&it.abs()))?;
    let short = format!("{number:.9e}");
    let exponent: i32 = short.split_once('e')?.1.parse().ok()?;
    let short = short.parse::<f64>().ok().filter(|it| *it != number && number.fract() != 0.0)?;
    Some((format!("{short:?}"), format!("1e{}", exponent - 8)))
}
