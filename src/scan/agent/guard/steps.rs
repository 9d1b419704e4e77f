//! Code as the steps that it takes, and which of them make up a value.

use std::collections::BTreeSet;

use super::calls;
use crate::java::syntax::{Kind, Node, Role};

/// A simple statement, a variable's value or a condition.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub code: Node<'a>,
    /// The variable that gets `code` as its value, or whose method it calls.
    pub variable: Option<&'a str>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Value,
    Call,
    Condition,
    Other,
}

impl<'a> Step<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        use Kind::*;
        let (code, variable, form) = match node.kind() {
            VariableDeclarator | Resource | EnhancedForStatement => {
                (node.get(Role::Value)?, node.name(), Form::Value)
            }
            ExpressionStatement => match node.first_part()? {
                it if it.is(AssignmentExpression) => {
                    let code = if it.operator() == Some("=") { it.get(Role::Right)? } else { it };
                    (code, root_name(it.get(Role::Left)?), Form::Value)
                }
                it => (it, it.get(Role::Object).and_then(root_name), Form::Call),
            },
            ReturnStatement
            | ThrowStatement
            | BreakStatement
            | ContinueStatement
            | YieldStatement
            | AssertStatement
            | ExplicitConstructorInvocation => (node, None, Form::Other),
            _ if node.role() == Some(Role::Condition) && node.parent()?.kind().is_statement() => {
                (node.bare(), None, Form::Condition)
            }
            _ => return None,
        };
        Some(Self { code, variable, form })
    }

    pub(super) fn changes(&self, names: &BTreeSet<&str>) -> bool {
        self.variable.is_some_and(|it| names.contains(it))
    }

    /// Whether it sets a variable, or adds to the text in it.
    pub(super) fn builds(&self) -> bool {
        self.form == Form::Value || calls::is_text_work(self.code)
    }
}

/// The variable at the start of a chain of calls.
fn root_name(node: Node<'_>) -> Option<&str> {
    let inward = std::iter::successors(Some(node.bare()), |it| {
        it.get(Role::Object).or(it.get(Role::Array)).map(Node::bare).filter(|it| !it.is(Kind::This))
    });
    let root = inward.last()?;
    root.of(Kind::Identifier).map(Node::text).or(root.of(Kind::FieldAccess).and_then(Node::name))
}

/// The variables that `code` mentions, and some classes.
pub(super) fn names(code: Node<'_>) -> impl Iterator<Item = &str> {
    code.descendants().filter_map(|node| match node.kind() {
        Kind::Identifier if node.is_used_as_value() => Some(node.text()),
        Kind::FieldAccess => node.name(),
        _ => None,
    })
}

/// The steps in `member`, and the values of the file's fields.
pub(super) fn around<'a>(nodes: impl Iterator<Item = Node<'a>>, member: Node<'a>) -> Vec<Step<'a>> {
    let is_field = |it: &Node<'_>| it.parent().is_some_and(|it| it.is(Kind::FieldDeclaration));
    nodes.filter(|it| member.contains(*it) || is_field(it)).filter_map(Step::of).collect()
}

/// `start`, and every variable that `inputs` gives for a step which changes one of them.
pub(super) fn feeders<'a>(
    start: impl Iterator<Item = &'a str>,
    steps: &[Step<'a>],
    inputs: impl Fn(&Step<'a>) -> Vec<&'a str>,
) -> BTreeSet<&'a str> {
    let mut all: BTreeSet<&str> = start.collect();
    let mut waiting = steps.to_vec();
    loop {
        let next: Vec<_> = waiting.extract_if(.., |it| it.changes(&all)).collect();
        if next.is_empty() {
            return all;
        }
        all.extend(next.iter().flat_map(&inputs));
    }
}

/// The variables from which `code` is built.
pub(super) fn ingredients<'a>(code: Node<'a>, steps: &[Step<'a>]) -> BTreeSet<&'a str> {
    let building: Vec<_> = steps.iter().copied().filter(Step::builds).collect();
    feeders(names(code), &building, |step| names(step.code).collect())
}
