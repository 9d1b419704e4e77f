//! What triage and fixes ask about the code around a match.

use crate::java::Source;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::rule::Declined;

pub(super) const CROWDED: Declined = Declined::unsure(
    "The statement shares its line with other code, so a patch would spoil the layout.",
);

/// A local variable that is declared directly in a block.
#[derive(Clone, Copy)]
pub(super) struct Local<'a> {
    pub name: &'a str,
    pub declaration: Node<'a>,
    pub block: Node<'a>,
}

impl<'a> Local<'a> {
    /// The variable whose declaration has `value` after its `=`.
    pub(super) fn holding(value: Node<'a>) -> Option<Self> {
        let declarator = value.parent().filter(|node| node.is(Kind::VariableDeclarator))?;
        let declaration =
            declarator.parent().filter(|node| node.is(Kind::LocalVariableDeclaration))?;
        let block = declaration.parent().filter(|node| is_block(*node))?;
        Some(Self { name: field(declarator, Role::Name)?, declaration, block })
    }

    /// Every mention after the declaration. Only a nested class can reuse the name.
    pub(super) fn uses(&self) -> Vec<Node<'a>> {
        self.block
            .descendants()
            .filter(|node| node.start() >= self.declaration.end())
            .filter(|node| names_variable(*node) && node.text() == self.name)
            .collect()
    }

    /// Whether `node` is in a lambda or class that may run after the block has ended.
    pub(super) fn is_captured_at(&self, node: Node<'a>) -> bool {
        node.ancestors().take_while(|around| *around != self.block).any(runs_later)
    }
}

/// A method call, seen from the expression before its dot.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
}

impl<'a> Call<'a> {
    pub(super) fn on(receiver: Node<'a>) -> Option<Self> {
        let node = receiver.parent().filter(|node| node.is(Kind::MethodInvocation))?;
        let name = field(node, Role::Name)?;
        (node.get(Role::Object)? == receiver).then_some(Self { node, name })
    }
}

pub(super) fn field(node: Node<'_>, role: Role) -> Option<&str> {
    node.get(role).map(Node::text)
}

/// `List` for `java.util.List<String>`.
pub(super) fn simple_name(written: &str) -> &str {
    let raw = written.split('<').next().unwrap_or(written);
    raw.rsplit('.').next().unwrap_or(raw).trim()
}

/// The call or `new` that has `argument` in its list.
pub(super) fn taker_of(argument: Node<'_>) -> Option<Node<'_>> {
    argument.parent().filter(|list| list.is(Kind::ArgumentList))?.parent()
}

pub(super) fn is_block(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Block)
}

pub(super) fn runs_later(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::LambdaExpression | Kind::TypeBody)
}

/// Whether `node` is an identifier that is not the name of a method or of another's field.
pub(super) fn names_variable(node: Node<'_>) -> bool {
    node.is(Kind::Identifier)
        && node.parent().is_some_and(|parent| match parent.kind() {
            Kind::MethodInvocation => parent.get(Role::Name) != Some(node),
            Kind::FieldAccess => parent.get(Role::Name) != Some(node),
            _ => true,
        })
}

pub(super) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.arguments().collect()
}

pub(super) fn starts_its_line(source: &Source, node: Node<'_>) -> bool {
    let before = source.text()[..node.start()].trim_end_matches([' ', '\t']);
    before.ends_with(['\n', '\r'])
}

/// Where the line of `node` ends, before the line break, if at most a comment follows `node`.
pub(super) fn end_of_own_line(source: &Source, node: Node<'_>) -> Option<usize> {
    let rest = &source.text()[node.end()..];
    let rest = &rest[..rest.find(['\n', '\r'])?];
    (rest.trim().is_empty() || rest.trim_start().starts_with("//"))
        .then_some(node.end() + rest.len())
}

/// A name that the surrounding member doesn't mention, so that it hides nothing.
pub(super) fn unused_name(source: &Source, near: Node<'_>, choices: [&str; 2]) -> String {
    let member = near.ancestors().filter(|around| is_block(*around)).last();
    let member = member.and_then(|body| body.parent()).unwrap_or(source.root());
    let taken = |name: &str| member.descendants().any(|node| node.text() == name);
    let numbered = (2_usize..).map(|number| format!("{}{number}", choices[1]));
    choices
        .map(String::from)
        .into_iter()
        .chain(numbered)
        .find(|name| !taken(name))
        .unwrap_or_default()
}
