//! Names for new variables, and types as they can be written at a place.

use std::iter::once;

use crate::java::symbols::Bound;
use crate::rules::prelude::*;

/// Those of `java.lang` that a file often uses without spelling them.
const COMMON: [&str; 10] = [
    "Boolean",
    "Byte",
    "Character",
    "Double",
    "Float",
    "Integer",
    "Long",
    "Object",
    "Short",
    "String",
];
/// Beyond this, a name made from a type gives way to the type's last word.
const MAX_NAME_LENGTH: usize = 20;

/// The type in names that are in scope at `at` already.
pub(in crate::rules) fn spell<'a>(cx: &Context<'a>, wanted: &Type, at: Node<'a>) -> Option<String> {
    let inner = |it: &Type| spell(cx, it, at);
    match wanted {
        Type::Primitive(primitive) => Some(primitive.keyword().to_owned()),
        Type::Array(element) => Some(format!("{}[]", inner(element)?)),
        Type::Variable(variable) => {
            (meaning(cx, &variable.name, at)? == *wanted).then(|| variable.name.to_string())
        }
        Type::Wildcard(Bound::Extends, bound) if bound.is(Type::OBJECT) => Some("?".to_owned()),
        Type::Wildcard(Bound::Extends, bound) => Some(format!("? extends {}", inner(bound)?)),
        Type::Wildcard(Bound::Super, bound) => Some(format!("? super {}", inner(bound)?)),
        Type::Class(name, arguments) if arguments.is_empty() => spell_class(cx, name, at),
        Type::Class(name, arguments) => {
            let arguments: Option<Vec<String>> = arguments.iter().map(inner).collect();
            Some(format!("{}<{}>", spell_class(cx, name, at)?, arguments?.join(", ")))
        }
        _ => None,
    }
}

fn spell_class<'a>(cx: &Context<'a>, name: &str, at: Node<'a>) -> Option<String> {
    let simple = name.rsplit(['.', '#']).next()?;
    if meaning(cx, simple, at).is_some_and(|found| found.is(name)) {
        return Some(simple.to_owned());
    }
    let (outer, _) = name.rsplit_once('.').filter(|_| !name.contains('#'))?;
    let (class, outer) = (cx.class(name)?, cx.class(outer)?);
    let is_open = class.flags.has(Flags::PUBLIC) && class.flags.has(Flags::STATIC);
    Some(format!("{}.{simple}", spell_class(cx, &outer.name, at).filter(|_| is_open)?))
}

fn meaning<'a>(cx: &Context<'a>, simple: &str, at: Node<'a>) -> Option<Type> {
    let written = cx.mentions().in_code(simple).first().map(|it| it.text());
    let imported = cx.unit.imports.iter().filter_map(|(_, it)| Some(it.single()?.1));
    let name = written.or_else(|| imported.chain(COMMON).find(|it| *it == simple))?;
    cx.type_named(name, at)
}

/// What a variable of the class `simple` might be called, the best first.
pub(in crate::rules) fn names_after_type(simple: &str) -> Vec<String> {
    let letters: Vec<(usize, char)> = simple.char_indices().collect();
    let starts_word = |index: &usize| {
        let is_lower = |index: usize| letters.get(index).is_some_and(|it| it.1.is_lowercase());
        letters[*index].1.is_uppercase() && (is_lower(index - 1) || is_lower(index + 1))
    };
    let starts = (1..letters.len()).filter(starts_word).map(|index| letters[index].0);
    let bounds: Vec<usize> = once(0).chain(starts).chain([simple.len()]).collect();
    let from = |word: &[usize]| simple[word[0]..word[1]].to_lowercase() + &simple[word[1]..];
    let (whole, last) = (bounds.windows(2).next().map(from), bounds.windows(2).last().map(from));
    let whole = whole.filter(|it| it.len() <= MAX_NAME_LENGTH);
    let is_name = |it: &String| it.starts_with(char::is_lowercase) && !it.contains(['_', '$']);
    whole.into_iter().chain(last).filter(is_name).collect()
}

/// What one of the things in `plural` would be called.
pub(in crate::rules) fn singular(plural: &str) -> Option<String> {
    const ENDINGS: [(&str, &str); 12] = [
        ("hildren", "hild"),
        ("ndices", "ndex"),
        ("liases", "lias"),
        ("aches", "ache"),
        ("ookies", "ookie"),
        ("ies", "y"),
        ("sses", "ss"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("List", ""),
        ("Array", ""),
    ];
    let irregular = ENDINGS.iter().find_map(|(many, one)| Some([plural.strip_suffix(many)?, one]));
    let regular = plural.strip_suffix('s').filter(|it| !it.ends_with(['s', 'u', 'i']));
    let found = irregular.map(|parts| parts.concat()).or(regular.map(str::to_owned))?;
    (found.len() > 2 && found.starts_with(char::is_lowercase)).then_some(found)
}

/// The first of `names` that neither clashes with a variable nor hides one.
pub(in crate::rules) fn first_free<'a>(
    cx: &Context<'a>,
    names: impl IntoIterator<Item = String>,
    at: Node<'a>,
) -> Option<String> {
    let is_free = |name: &String| {
        cx.is_free_name(name, at) && cx.variable_named(name, at).flatten().is_none()
    };
    names.into_iter().find(is_free)
}
