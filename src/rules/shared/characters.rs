//! String literals of one character.

use super::jdk_calls::called;
use crate::java::Unit;
use crate::rules::prelude::*;

/// The `char` literal for a string literal of one character.
pub(in crate::rules) fn as_char<'a>(cx: &Context<'a>, literal: Node<'a>) -> Option<String> {
    let inside = literal.of(Kind::StringLiteral)?.text().strip_prefix('"')?.strip_suffix('"')?;
    if inside.len() > 6 || inside.starts_with('"') {
        return None;
    }
    match cx.constant(literal)?.text()?.as_str() {
        "'" => Some(r"'\''".to_owned()),
        "\"" => Some("'\"'".to_owned()),
        value => (value.encode_utf16().count() == 1).then(|| format!("'{inside}'")),
    }
}

/// Of the calls to `names` whose first argument is one written character, those that give a `char`.
pub(in crate::rules) fn char_tally(unit: &Unit, names: &[&str]) -> Vec<Tally> {
    let calls = unit.source.root().descendants().filter(|it| called(*it, names).is_some());
    let firsts = calls.filter_map(|call| call.arguments().next());
    let single = firsts.filter(|it| match it.kind() {
        Kind::StringLiteral => it.text().replacen('\\', "", 1).chars().count() == 3,
        kind => kind == Kind::CharacterLiteral,
    });
    vec![single.map(|it| it.is(Kind::CharacterLiteral)).collect()]
}
