//! The statements that give a local string or builder its text.

use super::reasons::TANGLED;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, File};
use crate::scan::code::Call;
use crate::scan::rule::Declined;

#[derive(Clone)]
pub(super) struct Write<'a> {
    pub statement: Node<'a>,
    /// What it adds, in order.
    pub operands: Vec<Node<'a>>,
    /// It replaces the earlier text.
    pub resets: bool,
}

pub(super) fn is_builder<'a>(file: &File<'a>, node: Node<'a>) -> bool {
    file.has_type(node, "java.lang.StringBuilder") || file.has_type(node, "java.lang.StringBuffer")
}

/// The operands of a string's `+`, or else the node alone.
pub(super) fn summands<'a>(file: &File<'a>, node: Node<'a>) -> Vec<Node<'a>> {
    let (mut operands, mut rest) = (Vec::new(), node);
    while rest.is(Kind::BinaryExpression)
        && rest.operator() == Some("+")
        && file.primitive_type(rest).is_none()
        && let (Some(left), Some(right)) = (rest.get(Role::Left), rest.get(Role::Right))
    {
        operands.push(right);
        rest = left;
    }
    operands.push(rest);
    operands.reverse();
    operands
}

/// What a chain of `append` calls starts from, and their arguments.
pub(super) fn appended(node: Node<'_>) -> (Node<'_>, Vec<Node<'_>>) {
    let (mut operands, mut rest) = (Vec::new(), node);
    while rest.is(Kind::MethodInvocation)
        && rest.name() == Some("append")
        && let Some(object) = rest.get(Role::Object)
        && let Some([argument]) = rest.get(Role::Arguments).and_then(Node::exactly)
    {
        operands.push(argument);
        rest = object;
    }
    operands.reverse();
    (rest, operands)
}

pub(super) fn statement_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|it| it.kind().is_statement())
}

/// Whether `statement` has run to its end whenever `later` is reached.
pub(super) fn dominates(statement: Node<'_>, later: Node<'_>) -> bool {
    let is_list = |it: Node<'_>| matches!(it.kind(), Kind::Block | Kind::SwitchGroup);
    statement.end() <= later.start()
        && statement.parent().is_some_and(|it| is_list(it) && it.contains(later))
}

/// The outermost loop that repeats `node` but not `other`.
pub(super) fn loop_without<'a>(node: Node<'a>, other: Node<'a>) -> Option<Node<'a>> {
    node.ancestors().take_while(|it| !it.contains(other)).filter(|it| it.kind().is_loop()).last()
}

/// Whether the local has at `to` the value that it had at `from`, and can be named there.
pub(super) fn is_unchanged<'a>(
    file: &File<'a>,
    declaration: Node<'a>,
    from: Node<'a>,
    to: Node<'a>,
) -> bool {
    let end = loop_without(to, from).unwrap_or(to).end();
    let changes = |it: &Node<'a>| {
        let done = it.wrapped().parent().map_or(it.end(), Node::end);
        it.access() != Access::Read && done > from.start() && it.start() < end
    };
    let scope = file.scope_of(declaration);
    [from, to].iter().all(|it| scope.contains(&it.start()))
        && file.references(declaration).is_some_and(|all| !all.iter().any(changes))
        && (!to.captures(declaration) || file.is_effectively_final(declaration) == Some(true))
}

/// The write that a use of a local begins, if it begins one.
pub(super) fn write_at<'a>(file: &File<'a>, used: Node<'a>) -> Result<Option<Write<'a>>, Declined> {
    let statement = |whole: Node<'a>| {
        whole.parent().and_then(|it| it.of(Kind::ExpressionStatement)).ok_or(TANGLED)
    };
    if used.access() != Access::Read {
        let assignment = used.wrapped().parent().ok_or(TANGLED)?;
        let right = assignment.get(Role::Right).ok_or(TANGLED)?;
        let mut operands = summands(file, right);
        let extends = operands.len() > 1
            && operands.first().is_some_and(|first| file.local(*first) == file.local(used));
        if extends {
            operands.remove(0);
        }
        let resets = !extends && used.access() == Access::Write;
        return Ok(Some(Write { statement: statement(assignment)?, operands, resets }));
    }
    let calls = std::iter::successors(Call::on(used), |it| Call::on(it.node));
    match calls.take_while(|it| it.name == "append").last() {
        Some(last) => {
            let (start, operands) = appended(last.node);
            let statement = statement(last.node).ok().filter(|_| start == used).ok_or(TANGLED)?;
            Ok(Some(Write { statement, operands, resets: false }))
        }
        None => match Call::on(used) {
            Some(Call { node, name: "setLength" })
                if node.arguments().all(|it| it.text() == "0") =>
            {
                Ok(Some(Write { statement: statement(node)?, operands: Vec::new(), resets: true }))
            }
            _ => Ok(None),
        },
    }
}

/// In source order, the writes whose text the local may hold at `used`. The first is a reset that
/// surely ran, unless the declaration has no value.
pub(super) fn reaching<'a>(
    file: &File<'a>,
    declaration: Node<'a>,
    used: Node<'a>,
) -> Result<Vec<Write<'a>>, Declined> {
    let mut writes = Vec::new();
    if declaration.is(Kind::VariableDeclarator)
        && let (Some(value), Some(statement)) = (declaration.get(Role::Value), declaration.parent())
    {
        writes.push(Write { statement, operands: vec![value], resets: true });
    }
    for reference in file.references(declaration).ok_or(TANGLED)? {
        // The `sql.append(a)` of `run(sql.append(a).toString())` is read by the caller.
        if reference != used {
            writes.extend(write_at(file, reference)?);
        }
    }
    let last_reset = writes.iter().rposition(|it| it.resets && dominates(it.statement, used));
    let origin = last_reset.and_then(|at| writes.get(at)).map_or(declaration, |it| it.statement);
    writes.drain(..last_reset.unwrap_or(0));
    let repeated = loop_without(used, origin);
    let is_late = |it: &Write<'a>| {
        repeated.is_some_and(|repeated| repeated.contains(it.statement))
            || it.statement.captures(declaration)
    };
    if writes.iter().any(is_late) {
        return Err(TANGLED);
    }
    writes.retain(|it| it.statement.end() <= used.start() && !exclude(it.statement, used));
    Ok(writes)
}

/// Whether the two are in different branches of one `if`, which no loop repeats between them.
pub(super) fn exclude(first: Node<'_>, second: Node<'_>) -> bool {
    let common = first.ancestors().find(|it| it.contains(second));
    common.and_then(|it| it.of(Kind::IfStatement)).is_some_and(|branching| {
        branching.get(Role::Consequence).is_some_and(|it| it.contains(first))
    })
}
