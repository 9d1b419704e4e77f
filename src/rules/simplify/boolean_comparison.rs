use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::Type;
use crate::java::syntax::{descendants, operator};
use crate::rules::condition::{Kept, is_statement_condition, is_tight, literal, with_wrappers};
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-comparison",
    stage: Stage::Simplify,
    title: "Drop comparisons with true and false",
    why: "A boolean is a condition already, so comparing it with `true` or `false` only adds \
          something to read. Each operand is still evaluated once, with the same result.",
    since: 5,
    looks_at: "binary_expression",
    check,
};

/// Replaces `ready == true` with `ready`, and `ready == false` with `!ready`.
///
/// # Why it is safe
/// The operand is known to be a `boolean`, or a `Boolean` that is still unboxed at the same
/// point. It is still evaluated once.
///
/// # Left alone
/// Operands of other or unresolved types; operands that declare a pattern variable, whose scope
/// would change; comments the edit would erase.
///
/// # Example
/// ```java,before
/// int fee(boolean member) { return member == false ? 5 : 0; }
/// ```
/// ```java,after
/// int fee(boolean member) { return !member ? 5 : 0; }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let is_equality = operator(test).filter(|sign| matches!(*sign, "==" | "!="))? == "==";
    let (left, right) = (test.child_by_field_name("left")?, test.child_by_field_name("right")?);
    let (operand, value) = match (literal(left), literal(right)) {
        (None, Some(value)) => (left, value),
        (Some(value), None) => (right, value),
        _ => return None,
    };
    let (whole, is_inverted) =
        if is_tight(operand) { with_wrappers(cx, test) } else { (test, false) };
    let is_negated = (value != is_equality) != is_inverted;

    let parent = whole.parent()?;
    let is_unboxed = is_negated
        || is_statement_condition(parent)
        || matches!(operator(parent), Some("&&" | "||"));
    let fits = match cx.file.type_of(operand)? {
        Type::Named(name) => name == "java.lang.Boolean" && is_unboxed,
        other => other == Type::BOOLEAN,
    };
    if !fits || descendants(operand).any(declares_pattern) {
        return None;
    }

    let stands_alone = matches!(
        parent.kind(),
        "parenthesized_expression" | "return_statement" | "variable_declarator"
    ) && !cx.source().text()[..whole.start_byte()]
        .ends_with(char::is_alphabetic);
    let kept = Kept { condition: operand, is_negated, stands_alone };
    let edits = kept.edits(cx, whole.byte_range(), ["", ""]);
    let message = format!("{} compares a boolean with `{value}`", quote(cx.text(test)));
    (!cx.erases_comment(&edits)).then(|| Change { at: test.byte_range(), message, edits })
}

fn declares_pattern(node: Node<'_>) -> bool {
    node.kind() == "record_pattern"
        || (node.kind() == "instanceof_expression" && node.child_by_field_name("name").is_some())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn rewrites_only_known_booleans() {
        let method = |body| format!("Object f(boolean a, Boolean b, int n, Object o) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return a == true;", "return a;"),
                turns("return true != a;", "return !a;"),
                turns("return a != false && (a == true);", "return a && a;"),
                turns("return !(a == false);", "return a;"),
                turns("return !a == false;", "return a;"),
                turns("return(a == true);", "return(a);"),
                turns("return(n > 1) == true;", "return(n > 1);"),
                turns("return (n == 1) == false;", "return n != 1;"),
                turns("return n > 1 == false;", "return !(n > 1);"),
                turns("return a && (a || n > 1) == true;", "return a && (a || n > 1);"),
                turns("return (a == true) == false;", "return !a;"),
                turns("if (b == true) n++; return b == false;", "if (b) n++; return !b;"),
                turns(
                    "do { } while ((n > 1) == true); return n;",
                    "do { } while (n > 1); return n;",
                ),
                // Without the comparison a null would be returned, not thrown.
                keeps("return b == true;"),
                turns("return !b == false;", "return !!b;"),
                keeps("return a == /* for now */ true;"),
                keeps("return System.getenv().isEmpty() == true;"),
                keeps("return (o instanceof String s) == false;"),
            ],
        );
    }
}
