//! What the syntax says about the nests of `if`s in a method.

use crate::restructure::metrics::depth_of_if;
use crate::restructure::prelude::*;

/// In source order. A method inside another counts as a part of that one.
pub(super) fn methods_with_ifs<'a>(file: &File<'a>) -> Vec<Node<'a>> {
    let around = |it: &Node<'a>| it.ancestors().filter(|it| it.kind().is_callable()).last();
    let mut methods: Vec<_> = file.nodes(Kind::IfStatement).iter().filter_map(around).collect();
    methods.dedup();
    methods
}

pub(super) fn ifs(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    code.descendants().filter(|it| it.is(Kind::IfStatement))
}

/// The `if`s that lie deepest, and how deep that is.
pub(super) fn deepest(method: Node<'_>) -> (Vec<Node<'_>>, usize) {
    let depth = ifs(method).map(|it| depth_of_if(it, method)).max().unwrap_or(0);
    (ifs(method).filter(|it| depth_of_if(*it, method) == depth).collect(), depth)
}

/// Whether the outermost `if` of each deepest nest is the last statement of a method, lambda or
/// loop body, or has only a `return` or `throw` after it.
pub(super) fn all_end_a_body(method: Node<'_>) -> bool {
    deepest(method).0.into_iter().all(|inner| {
        let around = inner.ancestors().take_while(|it| *it != method);
        ends_a_body(around.filter(|it| it.is(Kind::IfStatement)).last().unwrap_or(inner))
    })
}

fn ends_a_body(statement: Node<'_>) -> bool {
    let is_body = |node: Node<'_>| {
        let owner = node.parent().map(Node::kind);
        owner.is_some_and(|it| it.is_callable() || it.is_loop() || it == Kind::LambdaExpression)
    };
    let block = statement.parent().and_then(|it| it.of(Kind::Block));
    is_body(statement)
        || match statement.next() {
            Some(next) => matches!(next.kind(), Kind::ReturnStatement | Kind::ThrowStatement),
            None => block.is_some_and(is_body),
        }
}

/// The branches that hold `statement`, outermost first. An `else if` is no branch, but has some.
pub(super) fn branches_around<'a>(statement: Node<'a>, method: Node<'a>) -> Vec<Node<'a>> {
    let around = std::iter::once(statement).chain(statement.ancestors());
    let mut branches: Vec<_> =
        around.take_while(|it| *it != method).filter(|it| is_branch(*it)).collect();
    branches.reverse();
    branches
}

pub(super) fn is_branch(node: Node<'_>) -> bool {
    node.parent().is_some_and(|it| it.is(Kind::IfStatement))
        && match node.role() {
            Some(Role::Alternative) => !node.is(Kind::IfStatement),
            role => role == Some(Role::Consequence),
        }
}

pub(super) fn statements_in(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    code.descendants().filter(|it| it.kind().is_statement() && !it.is(Kind::Block))
}

/// How many statements lie in some `if`.
pub(super) fn nested_statements(method: Node<'_>) -> usize {
    statements_in(method).filter(|it| !branches_around(*it, method).is_empty()).count()
}

pub(super) fn is_jump(statement: Node<'_>) -> bool {
    use Kind::*;
    matches!(
        statement.kind(),
        ReturnStatement | ThrowStatement | BreakStatement | ContinueStatement | YieldStatement
    )
}
