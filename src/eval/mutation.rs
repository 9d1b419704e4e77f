//! Small edits for a benchmark: faults, and harmless ones that still change a method's code.

use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, Source};

pub(super) struct Mutation {
    pub kind: &'static str,
    pub line: usize,
    pub edit: Edit,
}

const SWAPS: [(&str, &str, &str); 13] = [
    ("<", "<=", "boundary"),
    ("<=", "<", "boundary"),
    (">", ">=", "boundary"),
    (">=", ">", "boundary"),
    ("==", "!=", "equality"),
    ("!=", "==", "equality"),
    ("&&", "||", "logic"),
    ("||", "&&", "logic"),
    ("+", "-", "arithmetic"),
    ("-", "+", "arithmetic"),
    ("*", "/", "arithmetic"),
    ("/", "*", "arithmetic"),
    ("%", "*", "arithmetic"),
];

/// Every fault that can be put into `source`. Some won't compile.
pub(super) fn faults(source: &Source) -> Vec<Mutation> {
    let all = source.root().descendants().filter_map(|node| {
        let (kind, at, text) = fault(node)?;
        Some(Mutation {
            kind,
            line: source.line_of(at.start()),
            edit: Edit::replace(at.range(), text),
        })
    });
    all.collect()
}

fn fault<'a>(node: Node<'a>) -> Option<(&'static str, Node<'a>, String)> {
    let text = node.text();
    // What only the compiler reads, as `@SuppressWarnings("x")`, has no behaviour to change.
    let in_annotation = || node.ancestors().any(|it| it.is(Kind::Annotation));
    Some(match node.kind() {
        Kind::BinaryExpression => {
            let (_, other, kind) = SWAPS.iter().find(|(it, ..)| Some(*it) == node.operator())?;
            (*kind, node.get(Role::Operator)?, (*other).to_owned())
        }
        Kind::IfStatement => {
            let condition = node.get(Role::Condition)?;
            ("negation", condition, format!("(!{})", condition.text()))
        }
        Kind::BooleanLiteral if !in_annotation() => ("boolean", node, (text != "true").to_string()),
        Kind::IntegerLiteral if !in_annotation() => {
            ("number", node, text.parse::<i32>().ok()?.checked_add(1)?.to_string())
        }
        Kind::StringLiteral if !in_annotation() => ("string", node, format!("({text} + \"?\")")),
        Kind::ExpressionStatement if !in_switch_rule(node) => {
            ("dropped-statement", node, "{}".to_owned())
        }
        Kind::ReturnStatement => {
            let value = node.last_part().filter(|value| value.kind() != Kind::NullLiteral)?;
            ("null-result", value, "null".to_owned())
        }
        _ => return None,
    })
}

fn in_switch_rule(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.is(Kind::SwitchRule))
}

/// For each method: the line of its first statement, and where another can go before that.
pub(super) fn method_starts(source: &Source) -> Vec<(usize, usize)> {
    let methods = source.root().descendants().filter(|node| node.is(Kind::MethodDeclaration));
    let firsts = methods.filter_map(|method| method.get(Role::Body)?.first_part());
    firsts.map(|first| (source.line_of(first.start()), first.start())).collect()
}

/// Another `number` gives other bytecode, so that no verdict can come from a cache.
pub(super) fn harmless_statement(at: usize, number: usize) -> Edit {
    Edit::insert(at, format!("java.lang.Math.abs({number}); "))
}
