use crate::rules::prelude::*;
use crate::rules::shared::condition::{Kept, is_tight, literal, with_wrappers};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-comparison",
    stage: Stage::Simplify,
    title: "Drop comparisons with true and false",
    why: "A boolean is a condition already, so comparing it with `true` or `false` only adds \
          something to read. Each operand is still evaluated once, with the same result.",
    also: &["pmd:SimplifyBooleanExpressions", "sonar:S1125"],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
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
    let is_equality = test.operator().filter(|sign| matches!(*sign, "==" | "!="))? == "==";
    let (left, right) = (test.get(Role::Left)?, test.get(Role::Right)?);
    let (operand, value) = match (literal(left), literal(right)) {
        (None, Some(value)) => (left, value),
        (Some(value), None) => (right, value),
        _ => return None,
    };
    let (whole, is_inverted) = if is_tight(operand) { with_wrappers(test) } else { (test, false) };
    let is_negated = (value != is_equality) != is_inverted;

    let parent = whole.parent()?;
    let is_unboxed = is_negated
        || parent.is_required_parentheses()
        || matches!(parent.operator(), Some("&&" | "||"));
    let fits = match cx.type_of(operand)? {
        Type::Class(name, _) => &*name == "java.lang.Boolean" && is_unboxed,
        other => other == Type::BOOLEAN,
    };
    if !fits || operand.descendants().any(declares_pattern) {
        return None;
    }

    let stands_alone = matches!(
        parent.kind(),
        Kind::ParenthesizedExpression | Kind::ReturnStatement | Kind::VariableDeclarator
    );
    let kept = Kept { condition: operand, is_negated, stands_alone };
    let edits = kept.edits(cx, whole.range(), ["", ""]);
    let message = format!("{} compares a boolean with `{value}`", quote(test.text()));
    Some(Change::new(test.range(), message, edits))
}

fn declares_pattern(node: Node<'_>) -> bool {
    node.is(Kind::RecordPattern)
        || (node.is(Kind::InstanceofExpression) && node.get(Role::Name).is_some())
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
