//! Takes joined text apart, into what is fixed and what is not.

use super::origins::is_builder;
use super::sink::{is_call, text_of};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};
use crate::scan::code::Call;
use crate::scan::flow::{self, Danger, Judgement};

const MAX_STEPS: usize = 2000;

pub(super) struct Piece<'a> {
    pub node: Node<'a>,
    /// Set if it is fixed.
    pub text: Option<String>,
}

/// Which variables are opened to see how their text was joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Through {
    Nothing,
    /// Locals that are read nowhere else, and so can't carry a change to another place.
    Private,
    Locals,
}

impl<'a> Piece<'a> {
    pub(super) fn is_suspect(&self, file: &File<'a>, danger: Danger) -> bool {
        self.text.is_none()
            && file.type_of(self.node).is_none_or(|it| it.unboxed().is_none())
            && !matches!(flow::judge(file, self.node, danger), Judgement::Harmless(_))
    }

    /// What stands for it in the text that later pieces follow.
    pub(super) fn shown(&self) -> &str {
        self.text.as_deref().unwrap_or("x")
    }

    pub(super) fn is_plain_literal(&self) -> bool {
        self.node.is(Kind::StringLiteral) && !self.node.text().starts_with("\"\"\"")
    }

    pub(super) fn wrap(&self, before: &str, after: &str) -> [Edit; 2] {
        [Edit::insert(self.node.start(), before), Edit::insert(self.node.end(), after)]
    }
}

/// In the order in which they are joined.
pub(super) fn of<'a>(file: &File<'a>, value: Node<'a>, through: Through) -> Vec<Piece<'a>> {
    let (mut pieces, mut waiting) = (Vec::new(), vec![Piece { node: value, text: None }]);
    let mut steps = 0;
    while let Some(piece) = waiting.pop() {
        steps += 1;
        let node = piece.node.bare();
        let is_open = piece.text.is_none() && steps < MAX_STEPS;
        match is_open.then(|| parts(file, node, through)).flatten() {
            Some(parts) => waiting.extend(parts.into_iter().rev()),
            None => pieces.push(Piece { node, text: piece.text.or_else(|| fixed(file, node)) }),
        }
    }
    pieces
}

/// The fixed text that `value` starts with.
pub(super) fn prefix<'a>(file: &File<'a>, value: Node<'a>) -> String {
    of(file, value, Through::Locals).into_iter().map_while(|it| it.text).collect()
}

/// Whether only a `+` stands between the two, and so no comment or parenthesis.
pub(super) fn are_adjacent(file: &File<'_>, left: &Piece<'_>, right: &Piece<'_>) -> bool {
    let between = file.source().text().get(left.node.end()..right.node.start());
    between.is_some_and(|it| it.trim() == "+")
}

fn fixed<'a>(file: &File<'a>, node: Node<'a>) -> Option<String> {
    if node.is(Kind::CharacterLiteral) {
        let code = u32::try_from(file.constant(node)?.integer()?).ok()?;
        return char::from_u32(code).map(String::from);
    }
    text_of(file, node)
}

fn unopened<'a>(nodes: impl IntoIterator<Item = Node<'a>>) -> Vec<Piece<'a>> {
    nodes.into_iter().map(|node| Piece { node, text: None }).collect()
}

fn parts<'a>(file: &File<'a>, node: Node<'a>, through: Through) -> Option<Vec<Piece<'a>>> {
    match node.kind() {
        Kind::BinaryExpression if file.has_type(node, "java.lang.String") => {
            Some(unopened([node.get(Role::Left)?, node.get(Role::Right)?]))
        }
        Kind::Identifier if through != Through::Nothing => {
            let declaration = file.local(node)?.of(Kind::VariableDeclarator)?;
            let value = declaration.get(Role::Value)?;
            let is_alone = through == Through::Locals || file.references(declaration)?.len() == 1;
            let is_joined = matches!(value.bare().kind(), Kind::BinaryExpression)
                || is_call(value.bare(), &["format", "formatted", "toString"]);
            let is_text = file.has_type(node, "java.lang.String");
            (is_alone && is_joined && is_text && file.is_effectively_final(declaration)?)
                .then(|| unopened([value]))
        }
        Kind::MethodInvocation => {
            let (receiver, arguments) = (node.get(Role::Object)?, node.arguments());
            match node.name()? {
                "format" if receiver.text() == "String" => {
                    formatted(file, &arguments.collect::<Vec<_>>())
                }
                "formatted" => {
                    formatted(file, &std::iter::once(receiver).chain(arguments).collect::<Vec<_>>())
                }
                "toString" if is_builder(file, receiver) && through != Through::Nothing => {
                    appended(file, receiver).map(unopened)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// Of a fixed format and its arguments, perhaps after a locale. A value that fills anything but a
/// plain `%s` or a number's place gives `None`, since a patch could change how it is cut or padded.
pub(super) fn formatted<'a>(file: &File<'a>, arguments: &[Node<'a>]) -> Option<Vec<Piece<'a>>> {
    let has_locale = file.has_type(*arguments.first()?, "java.util.Locale");
    let (&format, values) = arguments.get(usize::from(has_locale)..)?.split_first()?;
    let (text, mut values) = (text_of(file, format)?, values.iter());
    let (mut rest, mut pieces) = (text.as_str(), Vec::new());
    let literal = |text: &str| Piece { node: format, text: Some(text.to_owned()) };
    while let Some((before, after)) = rest.split_once('%') {
        let end = after.find(|it: char| it.is_ascii_alphabetic() || it == '%')?;
        let (specifier, after) = after.split_at(end + 1);
        pieces.push(literal(before));
        match specifier {
            "%" => pieces.push(literal("%")),
            "n" => pieces.push(literal("\n")),
            "s" => {
                let node = *values.next()?;
                if file.type_of(node).is_some_and(|it| it.element().is_some()) {
                    return None;
                }
                pieces.push(Piece { node, text: None });
            }
            _ if specifier.ends_with(['d', 'f', 'x', 'b']) && !specifier.contains(['$', '<']) => {
                values.next()?;
                pieces.push(literal("0"));
            }
            _ => return None,
        }
        rest = after;
    }
    pieces.push(literal(rest));
    Some(pieces)
}

/// What a local builder gets, in source order, if `reader` is the only use that doesn't append.
fn appended<'a>(file: &File<'a>, reader: Node<'a>) -> Option<Vec<Node<'a>>> {
    let declaration = file.local(reader.of(Kind::Identifier)?)?;
    let made = declaration.get(Role::Value)?.of(Kind::ObjectCreationExpression)?;
    let mut values: Vec<Node<'a>> =
        made.arguments().filter(|it| file.primitive_type(*it).is_none()).collect();
    for name in file.references(declaration)?.into_iter().filter(|it| *it != reader) {
        let chain: Vec<Call<'a>> =
            std::iter::successors(Call::on(name), |it| Call::on(it.node)).collect();
        chain.last()?.node.parent()?.of(Kind::ExpressionStatement)?;
        for call in chain {
            let [value] = call.node.get(Role::Arguments)?.exactly()?;
            let is_array = file.type_of(value).is_some_and(|it| it.element().is_some());
            (call.name == "append" && name.start() < reader.start() && !is_array).then_some(())?;
            values.push(value);
        }
    }
    Some(values)
}
