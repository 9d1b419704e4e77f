use crate::rules::prelude::*;
use crate::rules::shared::condition::literal;
use crate::rules::shared::substitution::{may_widen_patterns, reduce};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-comparison",
    stage: Stage::Simplify,
    title: "Drop comparisons with true and false",
    why: "A boolean is a condition already, so comparing it with `true` or `false` only adds \
          something to read. Each operand is still evaluated once, with the same result.",
    also: &[
        "pmd:SimplifyBooleanExpressions",
        "sonar:S1125",
        "checkstyle:SimplifyBooleanExpression",
        "PointlessBooleanExpression",
    ],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `ready == true` with `ready`, and `ready == false` with `!ready`.
///
/// # Why it is safe
/// The operand is known to be a `boolean`, or a `Boolean` that is still unboxed at the same point.
/// It is still evaluated once.
///
/// # Left alone
/// Operands of other or unresolved types; pattern variables whose scope would grow; the body of a
/// lambda that would then suit another overload; comments the edit would erase.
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
    let [left, right] = test.exactly()?;
    let (operand, value) = match (literal(left.bare()), literal(right.bare())) {
        (None, Some(value)) => (left, value),
        (Some(value), None) => (right, value),
        _ => return None,
    };
    if cx.type_of(operand)?.unboxed()? != Primitive::Boolean || may_widen_patterns(test) {
        return None;
    }
    let message = format!("{} compares a boolean with `{value}`", quote(test.text()));
    reduce(cx, test, (operand, value == is_equality), message)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, overloaded, rewrites};

    #[test]
    fn rewrites_only_known_booleans() {
        let method = |body: &str| {
            format!("Object f(boolean a, Boolean b, int n, double x, Object o) {{ {body} }}")
        };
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
                turns("return(a == true);", "return a;"),
                turns("return (n == 1) == false;", "return n != 1;"),
                turns("return n > 1 == false;", "return n <= 1;"),
                turns("return x > 1 == false;", "return !(x > 1);"),
                turns("return a && (a || n > 1) == true;", "return a && (a || n > 1);"),
                turns("return \"\" + (n > 1 == true);", "return \"\" + (n > 1);"),
                turns("return (a == true) == false;", "return !a;"),
                turns("if (b == true) n++; return b == false;", "if (b) n++; return !b;"),
                turns("boolean c = b == true; return c;", "boolean c = b; return c;"),
                turns(
                    "return (o instanceof String s) == false;",
                    "return !(o instanceof String s);",
                ),
                // Without the comparison a null would be returned, not thrown.
                keeps("return b == true;"),
                keeps("return !b == false;"),
                keeps("return a == /* for now */ true;"),
                keeps("if ((o instanceof String s) == false) return 1; int s = 2; return s;"),
                leaves("boolean f(Lib l) { return l.on() == true; }")
                    .with_unknown("Lib.java", "class Lib { Boolean on() { return null; } }"),
                leaves(
                    "interface Task { void run(int n); } interface Test { boolean run(int n); } \
                 void on(Task t) { } void on(Test t) { } boolean ok(int n) { return n > 0; } \
                 void f() { on(n -> ok(n) == true); }",
                ),
                leaves(&overloaded("String s", "s.isEmpty() == true")),
                rewrites(
                    "void f(List<String> all) { all.removeIf(s -> s.isEmpty() == true); }",
                    "void f(List<String> all) { all.removeIf(s -> s.isEmpty()); }",
                ),
            ],
        );
    }
}
