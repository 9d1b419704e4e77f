//! The values of literals (JLS 3.10).

use crate::java::symbols::Constant;
use crate::java::syntax::{Kind, Node};

pub(super) fn value(literal: Node<'_>) -> Option<Constant> {
    let text = literal.text();
    let inside = |quotes: usize| text.get(quotes..text.len().checked_sub(quotes)?);
    match literal.kind() {
        Kind::BooleanLiteral => Some(Constant::Boolean(text == "true")),
        Kind::IntegerLiteral => integer(&text.replace('_', "").to_ascii_lowercase()),
        Kind::FloatingLiteral => floating(&text.replace('_', "").to_ascii_lowercase()),
        Kind::CharacterLiteral => match unescape(inside(1)?)?.as_slice() {
            [only] => Some(Constant::Char(*only)),
            _ => None,
        },
        Kind::StringLiteral if text.starts_with("\"\"\"") => {
            unescape(&strip_indent(inside(3)?)?).map(Constant::String)
        }
        Kind::StringLiteral => unescape(inside(1)?).map(Constant::String),
        _ => None,
    }
}

fn integer(text: &str) -> Option<Constant> {
    let digits = text.trim_end_matches('l');
    let (radix, bare) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let bits = u64::from_str_radix(bare, radix).ok()?;
    Some(if digits == text {
        Constant::Int(u32::try_from(bits).ok()? as i32)
    } else {
        Constant::Long(bits as i64)
    })
}

fn floating(text: &str) -> Option<Constant> {
    match text.strip_suffix('f') {
        Some(digits) => digits.parse().ok().map(Constant::Float),
        None => text.trim_end_matches('d').parse().ok().map(Constant::Double),
    }
}

fn strip_indent(raw: &str) -> Option<String> {
    let is_space =
        |c: char| c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}');
    let raw = raw.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = raw.split_once('\n')?.1.split('\n').collect();
    let indent = |line: &str| line.chars().take_while(|c| is_space(*c)).count();
    let filled = lines.iter().filter(|line| !line.chars().all(is_space));
    let common = filled.chain(lines.last()).map(|line| indent(line)).min()?;
    let stripped =
        lines.iter().map(|line| line.trim_end_matches(is_space).chars().skip(common).collect());
    Some(stripped.collect::<Vec<String>>().join("\n"))
}

fn unescape(text: &str) -> Option<Vec<u16>> {
    let (mut units, mut rest) = (Vec::with_capacity(text.len()), text.chars().peekable());
    while let Some(next) = rest.next() {
        let meant = match if next == '\\' { Some(rest.next()?) } else { None } {
            None => next,
            Some('\n') => continue,
            // Surrogates and control characters are still spelled so.
            Some('u') => {
                let digits: String = rest.by_ref().skip_while(|c| *c == 'u').take(4).collect();
                units.push(u16::from_str_radix(&digits, 16).ok()?);
                continue;
            }
            Some('b') => '\u{8}',
            Some('s') => ' ',
            Some('t') => '\t',
            Some('n') => '\n',
            Some('f') => '\u{c}',
            Some('r') => '\r',
            Some(same @ ('"' | '\'' | '\\')) => same,
            Some(first @ '0'..='7') => {
                let mut code = first.to_digit(8)?;
                for _ in 0..if first <= '3' { 2 } else { 1 } {
                    let Some(digit) = rest.next_if(|c| c.is_digit(8)) else { break };
                    code = code * 8 + digit.to_digit(8)?;
                }
                char::from_u32(code)?
            }
            Some(_) => return None,
        };
        units.extend_from_slice(meant.encode_utf16(&mut [0; 2]));
    }
    Some(units)
}
