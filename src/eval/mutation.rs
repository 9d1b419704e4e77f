//! Small edits for a benchmark: faults, and harmless ones that still change a method's code.

use tree_sitter::Node;

use crate::java::syntax::{ancestors, descendants, is_annotation, operator, parts};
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
    let all = descendants(source.root()).filter_map(|node| {
        let (kind, at, text) = fault(source, node)?;
        Some(Mutation {
            kind,
            line: source.line_of(at.start_byte()),
            edit: Edit::replace(at.byte_range(), text),
        })
    });
    all.collect()
}

fn fault<'a>(source: &Source, node: Node<'a>) -> Option<(&'static str, Node<'a>, String)> {
    let text = source.text_of(node);
    // What only the compiler reads, as `@SuppressWarnings("x")`, has no behaviour to change.
    let in_annotation = || ancestors(node).any(is_annotation);
    Some(match node.kind() {
        "binary_expression" => {
            let (_, other, kind) = SWAPS.iter().find(|(it, ..)| Some(*it) == operator(node))?;
            (*kind, node.child_by_field_name("operator")?, (*other).to_owned())
        }
        "if_statement" => {
            let condition = node.child_by_field_name("condition")?;
            ("negation", condition, format!("(!{})", source.text_of(condition)))
        }
        "true" | "false" if !in_annotation() => ("boolean", node, (text != "true").to_string()),
        "decimal_integer_literal" if !in_annotation() => {
            ("number", node, text.parse::<i32>().ok()?.checked_add(1)?.to_string())
        }
        "string_literal" if !in_annotation() => ("string", node, format!("({text} + \"?\")")),
        "expression_statement" if !in_switch_rule(node) => {
            ("dropped-statement", node, "{}".to_owned())
        }
        "return_statement" => {
            let value = parts(node).pop().filter(|value| value.kind() != "null_literal")?;
            ("null-result", value, "null".to_owned())
        }
        _ => return None,
    })
}

fn in_switch_rule(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == "switch_rule")
}

/// For each method: the line of its first statement, and where another can go before that.
pub(super) fn method_starts(source: &Source) -> Vec<(usize, usize)> {
    let methods = descendants(source.root()).filter(|node| node.kind() == "method_declaration");
    let firsts =
        methods.filter_map(|method| parts(method.child_by_field_name("body")?).first().copied());
    firsts.map(|first| (source.line_of(first.start_byte()), first.start_byte())).collect()
}

/// Another `number` gives other bytecode, so that no verdict can come from a cache.
pub(super) fn harmless_statement(at: usize, number: usize) -> Edit {
    Edit::insert(at, format!("java.lang.Math.abs({number}); "))
}
