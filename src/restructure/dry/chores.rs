//! Statements that repeat by their nature, and that nobody wants merged.

use super::atoms::is_value;
use crate::restructure::prelude::*;

/// The first words of methods that fill, register, print or log.
const VERBS: [&str; 21] = [
    "set",
    "add",
    "put",
    "with",
    "append",
    "register",
    "bind",
    "configure",
    "enable",
    "disable",
    "print",
    "println",
    "printf",
    "write",
    "log",
    "trace",
    "debug",
    "info",
    "warn",
    "warning",
    "error",
];

/// Each class has its own, however alike they look.
pub(super) fn is_object_method(member: Node<'_>) -> bool {
    matches!(
        (member.name(), member.parameters().count()),
        (Some("equals"), 1) | (Some("hashCode" | "toString"), 0)
    )
}

pub(super) fn is_chore(statement: Node<'_>) -> bool {
    match statement.kind() {
        Kind::ExpressionStatement if fills_array(statement) => true,
        Kind::ExpressionStatement | Kind::ReturnStatement => {
            statement.first_part().is_none_or(is_routine)
        }
        Kind::LocalVariableDeclaration => {
            statement.all(Role::Declarator).filter_map(|it| it.get(Role::Value)).all(is_routine)
        }
        Kind::IfStatement => statement.get(Role::Condition).is_some_and(asks_for_log_level),
        Kind::SwitchStatement => is_table(statement),
        Kind::BreakStatement | Kind::EmptyStatement | Kind::ExplicitConstructorInvocation => true,
        _ => false,
    }
}

/// Whether the statement at `position` of a block is a row of a table: it has a twin beside it, or
/// is a step in a round of up to four that comes three times.
pub(super) fn is_row(hashes: &[u64], position: usize) -> bool {
    let is_twin = |offset: isize| {
        position.checked_add_signed(offset).is_some_and(|at| hashes.get(at) == hashes.get(position))
    };
    let recurs = |step: isize| is_twin(step) && (is_twin(-step) || is_twin(2 * step));
    is_twin(1) || is_twin(-1) || (2..=4).any(|step| recurs(step) || recurs(-step))
}

/// Whether it is one of several stores into an array.
fn fills_array<'a>(statement: Node<'a>) -> bool {
    let array = |it: Node<'a>| {
        let store =
            it.of(Kind::ExpressionStatement)?.first_part()?.of(Kind::AssignmentExpression)?;
        Some(store.get(Role::Left)?.get(Role::Array)?.text())
    };
    array(statement).is_some_and(|own| {
        [statement.previous(), statement.next()]
            .into_iter()
            .any(|it| it.and_then(array) == Some(own))
    })
}

fn is_routine(expression: Node<'_>) -> bool {
    let node = expression.bare();
    match node.kind() {
        Kind::AssignmentExpression => {
            node.operator() == Some("=") && node.get(Role::Right).is_some_and(is_routine)
        }
        Kind::MethodInvocation => {
            let chain = std::iter::successors(Some(node), |it| {
                it.get(Role::Object)?.of(Kind::MethodInvocation)
            });
            let builds = chain.filter_map(Node::name).any(|it| matches!(it, "build" | "builder"));
            let verb = node.name().map(first_word).unwrap_or_default();
            let is_listing = verb == "of" || node.name() == Some("asList");
            builds
                || VERBS.contains(&verb)
                || is_logger(node.get(Role::Object))
                || ((is_listing || matches!(verb, "get" | "is")) && is_data(node))
        }
        Kind::SwitchExpression => is_table(node),
        _ => is_data(node),
    }
}

/// Names, values, getters and new objects, with nothing worked out.
fn is_data(expression: Node<'_>) -> bool {
    expression.descendants_while(|it| !is_value(it)).all(|it| match it.kind() {
        Kind::MethodInvocation => {
            it.name().is_some_and(|it| matches!(first_word(it), "get" | "is" | "of" | "as"))
        }
        Kind::UnaryExpression => is_value(it),
        Kind::BinaryExpression
        | Kind::TernaryExpression
        | Kind::UpdateExpression
        | Kind::LambdaExpression
        | Kind::SwitchExpression
        | Kind::TypeBody => false,
        _ => true,
    })
}

/// A switch that only maps values to values.
fn is_table(switch: Node<'_>) -> bool {
    let cases = switch.get(Role::Body).into_iter().flat_map(Node::parts);
    cases
        .flat_map(Node::parts)
        .all(|it| matches!(it.kind(), Kind::SwitchLabel | Kind::ThrowStatement) || is_chore(it))
}

fn asks_for_log_level(condition: Node<'_>) -> bool {
    condition.bare().of(Kind::MethodInvocation).is_some_and(|it| is_logger(it.get(Role::Object)))
}

fn is_logger(receiver: Option<Node<'_>>) -> bool {
    let name = receiver.map(|it| it.name().unwrap_or(it.text()));
    name.is_some_and(|name| ["log", "logger"].iter().any(|it| it.eq_ignore_ascii_case(name)))
}

fn first_word(name: &str) -> &str {
    name.split(char::is_uppercase).next().unwrap_or(name)
}
