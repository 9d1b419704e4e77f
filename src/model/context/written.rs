//! Declarations as their source writes them, without bodies. No literal is ever cut, since
//! redaction might not recognise half of a secret.

use crate::java::syntax::{Kind, Node, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Full,
    Compressed,
}

/// For an initialiser, or the arguments of an annotation or an enum's constant.
pub(super) const MAX_VALUE_BYTES: usize = 600;
/// They speak to the compiler alone.
const IDLE_ANNOTATIONS: [&str; 5] =
    ["Override", "SuppressWarnings", "SuppressFBWarnings", "SafeVarargs", "Serial"];
const ANNOTATIONS_FOR_CALLERS: [&str; 3] = ["Nullable", "CheckForNull", "Deprecated"];

impl Style {
    pub(super) fn list(self, items: impl Iterator<Item = String>) -> String {
        items.collect::<Vec<_>>().join(if self == Self::Full { ", " } else { "," })
    }

    /// Whether a modifier is shown on a declaration of that kind.
    pub(super) fn keeps(self, keyword: &str, kind: Kind) -> bool {
        match kind {
            Kind::FormalParameter => false,
            _ if self == Self::Full => true,
            Kind::VariableDeclarator => matches!(keyword, "static" | "final" | "volatile"),
            _ if kind.is_type_declaration() => keyword == "abstract",
            _ => keyword == "static",
        }
    }
}

/// Its tokens, with one space for any white space and comments between them.
pub(super) fn text(node: Node<'_>, style: Style) -> String {
    let (mut text, mut end) = (String::new(), node.start());
    let tokens = node.descendants_while(|it| !it.kind().is_literal());
    for token in tokens.filter(|it| it.is_leaf() || it.kind().is_literal()) {
        if token.start() > end && !(style == Style::Compressed && text.ends_with(',')) {
            text.push(' ');
        }
        text.push_str(token.text());
        end = token.end();
        if token == node {
            break;
        }
    }
    text
}

/// The parts that aren't empty, with spaces between them.
pub(super) fn spaced(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Up to the opening brace, under the given name.
pub(super) fn header(node: Node<'_>, name: &str, style: Style) -> String {
    let keyword = match node.kind() {
        Kind::ClassDeclaration => "class",
        Kind::InterfaceDeclaration => "interface",
        Kind::EnumDeclaration => "enum",
        Kind::RecordDeclaration => "record",
        Kind::AnnotationTypeDeclaration => "@interface",
        Kind::EnumConstant => return node.name().unwrap_or_default().to_owned(),
        _ => return format!("new {}()", part(node, Role::Type, style)),
    };
    let mut named = format!("{keyword} {name}{}", part(node, Role::TypeParameters, style));
    if node.is(Kind::RecordDeclaration) {
        named +=
            &format!("({})", style.list(node.parameters().map(|it| parameter(it, true, style))));
    }
    let clauses =
        [Role::Superclass, Role::Interfaces, Role::Permits].map(|it| part(node, it, style));
    spaced([modifiers(node, style), named].into_iter().chain(clauses))
}

pub(super) fn method(node: Node<'_>, style: Style) -> String {
    let parameters = parameters_of(node).map(|it| parameter(it, style == Style::Full, style));
    spaced([
        modifiers(node, style),
        part(node, Role::TypeParameters, style),
        declared_type(node, style),
        format!("{}({})", node.name().unwrap_or_default(), style.list(parameters)),
        node.part(Kind::Throws).map(|it| text(it, style)).unwrap_or_default(),
    ]) + ";"
}

/// Of a declarator. An enum's constant ends in a comma.
pub(super) fn field(node: Node<'_>, style: Style) -> String {
    let name = node.name().unwrap_or_default().to_owned();
    if node.is(Kind::EnumConstant) {
        let arguments = node.get(Role::Arguments).filter(|_| style == Style::Full);
        return spaced([modifiers(node, style), name + &shortened(arguments, style)]) + ",";
    }
    let value = match value_of(node, style) {
        Some(value) => format!("= {}", text(value, style)),
        None if style == Style::Full && node.get(Role::Value).is_some() => "= …".to_owned(),
        None => String::new(),
    };
    spaced([modifiers(node, style), declared_type(node, style), name, value]) + ";"
}

/// The initialiser of a declarator, if it is shown. Compression keeps those of constants.
pub(super) fn value_of(declarator: Node<'_>, style: Style) -> Option<Node<'_>> {
    let value = declarator.get(Role::Value).filter(|it| is_brief(*it))?;
    let in_interface = declarator.ancestors().nth(2).is_some_and(|it| {
        matches!(it.kind(), Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration)
    });
    let is_data = || {
        value.descendants().any(|it| it.kind().is_literal())
            || !value.descendants().any(|it| it.is(Kind::ArgumentList))
    };
    let is_final = in_interface || declarator.has_modifier("final");
    (style == Style::Full || (is_final && is_data())).then_some(value)
}

/// A compact constructor has those of its record.
pub(super) fn parameters_of(callable: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_compact = callable.is(Kind::CompactConstructorDeclaration);
    callable.ancestors().nth(1).filter(|_| is_compact).unwrap_or(callable).parameters()
}

pub(super) fn parameter_type(parameter: Node<'_>, style: Style) -> String {
    declared_type(parameter, style) + parameter.token("...").map_or("", Node::text)
}

pub(super) fn declared_type(declaration: Node<'_>, style: Style) -> String {
    let written = declaration.type_node().map(|it| text(it, style)).unwrap_or_default();
    written + &part(declaration, Role::Dimensions, style)
}

fn parameter(node: Node<'_>, with_name: bool, style: Style) -> String {
    let name = node.name().filter(|_| with_name).unwrap_or_default();
    spaced([modifiers(node, style), parameter_type(node, style), name.to_owned()])
}

fn modifiers(declaration: Node<'_>, style: Style) -> String {
    spaced(declaration.modifiers().filter_map(|it| {
        if !it.is(Kind::Annotation) {
            return style.keeps(it.text(), declaration.kind()).then(|| it.text().to_owned());
        }
        let name = it.annotation_name()?;
        match style {
            Style::Full => (!IDLE_ANNOTATIONS.contains(&name))
                .then(|| format!("@{name}{}", shortened(it.get(Role::Arguments), style))),
            Style::Compressed => {
                ANNOTATIONS_FOR_CALLERS.contains(&name).then(|| format!("@{name}"))
            }
        }
    }))
}

fn shortened(arguments: Option<Node<'_>>, style: Style) -> String {
    let shown = |it| if is_brief(it) { text(it, style) } else { "(…)".to_owned() };
    arguments.map(shown).unwrap_or_default()
}

fn is_brief(value: Node<'_>) -> bool {
    value.text().len() <= MAX_VALUE_BYTES
        && !value.descendants().any(|it| matches!(it.kind(), Kind::Block | Kind::TypeBody))
}

fn part(node: Node<'_>, role: Role, style: Style) -> String {
    node.get(role).map(|it| text(it, style)).unwrap_or_default()
}
