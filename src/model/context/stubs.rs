//! One declaration as Java without a body: from its source if there is one, else from its symbol.

use std::sync::Arc;

use super::javadoc;
use super::uses::Member;
use super::written::{self, MAX_VALUE_BYTES, Style, spaced};
use crate::java::File;
use crate::java::symbols::{
    Class, ClassKind, Constant, Field, Flags, Method, Origin, Type, TypeVariable,
};
use crate::java::syntax::Kind;

const KEYWORDS: [(Flags, &str); 6] = [
    (Flags::PUBLIC, "public"),
    (Flags::PROTECTED, "protected"),
    (Flags::PRIVATE, "private"),
    (Flags::STATIC, "static"),
    (Flags::ABSTRACT, "abstract"),
    (Flags::FINAL, "final"),
];

#[derive(Default)]
pub(super) struct Stub {
    pub text: String,
    pub javadoc: Option<String>,
    /// Members are listed in this order.
    pub position: usize,
}

pub(super) fn header(file: &File<'_>, class: &Class, name: &str, style: Style) -> Stub {
    if let Some((home, node)) = file.locate(class.origin) {
        let javadoc =
            (style == Style::Full).then(|| javadoc::of(&home.unit.source, node)).flatten();
        return Stub { text: written::header(node, name, style), javadoc, position: node.start() };
    }
    let keyword = match class.kind {
        ClassKind::Class if class.flags.has(Flags::ABSTRACT) => "abstract class",
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Enum => "enum",
        ClassKind::Record => "record",
        ClassKind::Annotation => "@interface",
    };
    let named = format!("{keyword} {name}{}", variables(&class.type_parameters, style));
    if style == Style::Compressed {
        return Stub { text: named, ..Stub::default() };
    }
    let (superclass, interfaces) = class.supertypes.split_at(class.supertypes.len().min(1));
    let is_plain = |it: &Type| class.kind != ClassKind::Class || it.is(Type::OBJECT);
    let text = spaced([
        named,
        if superclass.iter().all(is_plain) {
            String::new()
        } else {
            clause("extends", superclass, style)
        },
        match class.kind {
            ClassKind::Annotation => String::new(),
            ClassKind::Interface => clause("extends", interfaces, style),
            _ => clause("implements", interfaces, style),
        },
    ]);
    Stub { text, ..Stub::default() }
}

/// `None` if the header of its class says it all.
pub(super) fn member(file: &File<'_>, member: &Member, style: Style) -> Option<Stub> {
    let unwritten = |text| Some(Stub { text, javadoc: None, position: usize::MAX });
    let origin = match member {
        Member::Method(method) => method.origin,
        Member::Field(field) => field.origin,
        Member::Lombok(implied) => return unwritten(implied.text(style)),
    };
    let place = file.locate(origin);
    let text = match (member, place.map(|(_, node)| node)) {
        (_, Some(node)) if node.kind().is_callable() => written::method(node, style),
        (_, Some(node)) if node.is(Kind::FormalParameter) => return None,
        (Member::Field(_), Some(node)) => written::field(node, style),
        (Member::Field(it), None) if it.flags.has(Flags::ENUM_CONSTANT) => {
            return Some(Stub { text: format!("{},", it.name), ..Stub::default() });
        }
        (Member::Field(it), None) => {
            return Some(Stub { text: field(it, style), javadoc: None, position: 1 });
        }
        (Member::Method(it), record) => {
            let is_in_header = record.is_some_and(|record| {
                record.is(Kind::RecordDeclaration)
                    && (&*it.name == Method::CONSTRUCTOR
                        || record.parameters().any(|component| component.name() == Some(&it.name)))
            });
            return if is_in_header { None } else { unwritten(method(file, it, style)) };
        }
        (Member::Lombok(_), _) => return None,
    };
    let (home, node) = place?;
    let javadoc = (style == Style::Full).then(|| javadoc::of(&home.unit.source, node)).flatten();
    Some(Stub { text, javadoc, position: node.start() })
}

pub(super) fn is_of_jdk(origin: Origin) -> bool {
    matches!(origin, Origin::Jdk { .. })
}

fn method(file: &File<'_>, method: &Method, style: Style) -> String {
    let in_interface = file.class(&method.owner).is_some_and(|it| it.is_interface());
    let flags = if in_interface { Flags(method.flags.0 & Flags::STATIC.0) } else { method.flags };
    let mut parameters = types(&method.parameters, style);
    if method.is_varargs()
        && let Some(before) = parameters.strip_suffix("[]")
    {
        parameters = format!("{before}...");
    }
    let named = match &*method.name {
        Method::CONSTRUCTOR => Type::named(&method.owner).to_string(),
        name => format!("{} {name}", types(std::slice::from_ref(&method.result), style)),
    };
    spaced([
        keywords(flags, Kind::MethodDeclaration, style),
        variables(&method.type_parameters, style),
        format!("{named}({parameters})"),
        clause("throws", &method.throws, style),
    ]) + ";"
}

fn field(field: &Field, style: Style) -> String {
    let value = field.constant.as_ref().map(literal).filter(|it| it.len() <= MAX_VALUE_BYTES);
    spaced([
        keywords(field.flags, Kind::VariableDeclarator, style),
        types(std::slice::from_ref(&field.declared_type), style),
        field.name.to_string(),
        value.map(|it| format!("= {it}")).unwrap_or_default(),
    ]) + ";"
}

fn literal(constant: &Constant) -> String {
    let quoted = |units: &[u16], quote: char| {
        let escaped = char::decode_utf16(units.iter().copied()).map(|unit| match unit {
            Ok(c) if c == quote || c == '\\' => format!("\\{c}"),
            Ok(c @ ('\n' | '\r' | '\t')) => c.escape_default().to_string(),
            Ok(c) if c.is_control() => format!("\\u{:04x}", u32::from(c)),
            Ok(c) => c.to_string(),
            Err(half) => format!("\\u{:04x}", half.unpaired_surrogate()),
        });
        format!("{quote}{}{quote}", escaped.collect::<String>())
    };
    match constant {
        Constant::Boolean(value) => value.to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Long(value) => format!("{value}L"),
        Constant::Float(value) => format!("{value:?}f"),
        Constant::Double(value) => format!("{value:?}"),
        Constant::Char(unit) => quoted(&[*unit], '\''),
        Constant::String(units) => quoted(units, '"'),
    }
}

fn keywords(flags: Flags, kind: Kind, style: Style) -> String {
    let shown = KEYWORDS.iter().filter(|(flag, word)| flags.has(*flag) && style.keeps(word, kind));
    spaced(shown.map(|(_, word)| (*word).to_owned()))
}

fn variables(all: &[Arc<TypeVariable>], style: Style) -> String {
    let bounded = all.iter().map(|variable| {
        let bounds = variable.bounds.iter().filter(|it| !it.is(Type::OBJECT));
        match bounds.map(Type::to_string).collect::<Vec<_>>().join(" & ").as_str() {
            "" => variable.name.to_string(),
            bounds => format!("{} extends {bounds}", variable.name),
        }
    });
    if all.is_empty() { String::new() } else { format!("<{}>", style.list(bounded)) }
}

fn clause(keyword: &str, all: &[Type], style: Style) -> String {
    if all.is_empty() { String::new() } else { format!("{keyword} {}", types(all, style)) }
}

fn types(all: &[Type], style: Style) -> String {
    let list = style.list(all.iter().map(Type::to_string));
    if style == Style::Full { list } else { list.replace(", ", ",") }
}
