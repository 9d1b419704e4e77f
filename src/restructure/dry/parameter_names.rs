//! What to call a parameter that stands for the values in which copies differ.

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::java::symbols::{Primitive, Type};
use crate::restructure::prelude::*;

/// `values` has the value of each copy, and `file` the first of them. The best comes first.
pub(super) fn names_for<'a>(file: &File<'a>, values: &[Node<'a>], of: &Type) -> Vec<String> {
    let by_use = values.first().map(|it| by_use(file, it.wrapped(), of)).unwrap_or_default();
    let plain = match of.primitive() {
        Some(Primitive::Boolean) => "flag".to_owned(),
        Some(Primitive::Char) => "character".to_owned(),
        Some(_) => "value".to_owned(),
        None if of.is_string() => "text".to_owned(),
        None if of.element().is_some() => "values".to_owned(),
        None => of.erased().to_string(),
    };
    let (is_named_by_type, plain) = (of.is_reference() && !of.is_string(), [plain]);
    let by_type = plain.iter().filter(|_| is_named_by_type).cloned();
    let all = shared_words(values).into_iter().chain(by_type).chain(by_use).chain(plain.clone());
    let all: Vec<String> = all.filter(|it| it.len() > 2).collect();
    // A second parameter that only its type could name would be a riddle.
    let others = all.first().filter(|it| !plain.contains(it)).map(|it| format!("other_{it}"));
    let (vague, telling): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| !is_named_by_type && plain.contains(it));
    telling.into_iter().chain(&others).chain(vague).map(|it| it.to_lower_camel_case()).collect()
}

/// `MAX_NAME_LENGTH` and `MAX_CITY_LENGTH` give `max_length`.
fn shared_words(values: &[Node<'_>]) -> Option<String> {
    let names: Vec<&str> = values.iter().map(|it| it.segments().last()).collect::<Option<_>>()?;
    let is_shared = |word: &&str| names.iter().all(|name| name.split('_').any(|it| it == *word));
    let words: Vec<&str> = names.first()?.split('_').filter(is_shared).collect();
    Some(words.join("_"))
}

fn by_use<'a>(file: &File<'a>, value: Node<'a>, of: &Type) -> Vec<String> {
    let Some(parent) = value.parent() else { return Vec::new() };
    let other = parent.parts().find(|it| *it != value).and_then(subject);
    let of_other = |prefix: &str| other.iter().map(|it| format!("{prefix}_{it}")).collect();
    let words = |all: &[&str]| all.iter().map(|it| (*it).to_owned()).collect::<Vec<_>>();
    let is_first = parent.first_part() == Some(value);
    match (parent.kind(), parent.operator()) {
        (Kind::VariableDeclarator, _) => of_other("initial"),
        (Kind::AssignmentExpression, Some("=")) => of_other("new"),
        (Kind::ReturnStatement | Kind::TernaryExpression, _) => words(&["fallback"]),
        (Kind::ArgumentList, _) => as_argument(file, value, parent),
        (Kind::MethodInvocation, _) if parent.name().is_some_and(|it| it.starts_with("equals")) => {
            words(&["expected"])
        }
        (_, Some("+" | "+=")) if of.is_string() => {
            let whole = value.ancestors().take_while(|it| it.is(Kind::BinaryExpression)).last();
            let is_last = whole.is_none_or(|it| it.end() == value.end());
            let part = match (is_first, is_last) {
                (true, _) => "prefix",
                (_, true) => "suffix",
                _ => "separator",
            };
            let is_prose = value.text().contains(char::is_alphabetic);
            let is_message = value.enclosing(Kind::ThrowStatement).is_some();
            let label = is_prose.then_some(if is_message { "message" } else { "label" });
            label.into_iter().chain([part]).map(str::to_owned).collect()
        }
        (_, Some("==" | "!=")) => [of_other("expected"), words(&["expected"])].concat(),
        (_, Some("<" | "<=" | ">" | ">=")) => {
            other.iter().map(|it| format!("{it}_limit")).chain(words(&["limit"])).collect()
        }
        (_, Some("*" | "*=")) => words(&["factor"]),
        (_, Some("/" | "/=" | "%" | "%=")) if !is_first => words(&["divisor"]),
        (_, Some("+" | "-" | "+=" | "-=")) => words(&["offset", "step"]),
        (_, Some("<<" | ">>" | ">>>")) if !is_first => words(&["shift"]),
        (_, Some("&" | "|" | "^" | "&=" | "|=")) => words(&["mask"]),
        (Kind::ArrayAccess, _) => words(&["index"]),
        (Kind::DimensionsExpr, _) => words(&["length"]),
        _ => Vec::new(),
    }
}

fn as_argument<'a>(file: &File<'a>, value: Node<'a>, list: Node<'a>) -> Vec<String> {
    let Some(call) = list.parent() else { return Vec::new() };
    let position = list.parts().take_while(|it| *it != value).count();
    let declared = file.call(call).filter(|it| !it.is_spread).and_then(|call| {
        file.locate(call.method.origin)?.1.parameters().nth(position)?.name().map(str::to_owned)
    });
    let name = call.name().unwrap_or_default();
    let is_text = file.has_type(value, Type::STRING);
    let usual = match (name, position) {
        ("", 0) if is_text && call.enclosing(Kind::ThrowStatement).is_some() => Some("message"),
        ("print" | "println" | "trace" | "debug" | "info" | "warn" | "error" | "log", _) => {
            is_text.then_some("message")
        }
        ("append" | "write", 0) if is_text => Some("label"),
        ("format" | "printf", 0) => Some("format"),
        ("get" | "put" | "getOrDefault" | "containsKey", 0) if is_text => Some("key"),
        ("equals" | "equalsIgnoreCase", 0) => Some("expected"),
        ("startsWith", 0) => Some("prefix"),
        ("endsWith", 0) => Some("suffix"),
        ("split" | "join", 0) => Some("separator"),
        ("matches" | "replaceAll" | "compile" | "ofPattern", 0) => Some("pattern"),
        ("min" | "max", _) => Some("limit"),
        ("prepareStatement" | "executeQuery" | "executeUpdate" | "createQuery", 0) => Some("query"),
        _ => None,
    };
    let property = name.to_snake_case().split_once('_').and_then(|(verb, rest)| {
        match (verb, position, list.parts().count()) {
            ("set" | "with", 0, 1) => Some(rest.to_owned()),
            ("get" | "set" | "add", 0, _) if is_text => Some(format!("{rest}_name")),
            _ => None,
        }
    });
    declared.into_iter().chain(usual.map(str::to_owned)).chain(property).collect()
}

/// What an expression is about: `order.getTotal()` is about `total`.
fn subject(expression: Node<'_>) -> Option<String> {
    let node = expression.bare();
    let name = node.name().or_else(|| node.of(Kind::Identifier).map(Node::text))?.to_snake_case();
    Some(name.strip_prefix("get_").unwrap_or(&name).to_owned()).filter(|it| it.len() > 2)
}
