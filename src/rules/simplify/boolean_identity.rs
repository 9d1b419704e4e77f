use crate::rules::prelude::*;
use crate::rules::shared::branches::is_multiline;
use crate::rules::shared::condition::literal;
use crate::rules::shared::substitution::drop_operand;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-identity",
    stage: Stage::Simplify,
    title: "Drop && true and || false",
    why: "`&& true` and `|| false` never decide a result. The other operand is evaluated just as \
          before.",
    also: &["sonar:S1125", "PointlessBooleanExpression"],
    looks_at: &[Kind::BooleanLiteral],
    check,
    ..Rule::SAFE
};

/// Drops `true` from `&&`, and `false` from `||`.
///
/// # Why it is safe
/// The other operand is still evaluated once and decides the result, as it did. A `Boolean` is
/// still unboxed.
///
/// # Left alone
/// `&& false` and `|| true`, which switch code off on purpose and may follow a call with effects;
/// a repeated operand, which hints at a typo; a literal that heads a list with one operand a line.
///
/// # Example
/// ```java,before
/// boolean isOpen(int hour) { return true && hour > 8; }
/// ```
/// ```java,after
/// boolean isOpen(int hour) { return hour > 8; }
/// ```
fn check<'a>(cx: &Context<'a>, operand: Node<'a>) -> Option<Change> {
    let pair = operand.wrapped().parent()?;
    let sign = if literal(operand)? { "&&" } else { "||" };
    if pair.operator()? != sign || is_multiline(pair.text()) {
        return None;
    }
    drop_operand(cx, operand, format!("`{sign} {}` decides nothing", operand.text()))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_only_what_decides_nothing() {
        let method =
            |body: &str| format!("Object f(boolean a, Boolean b, int n, Object o) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return a && true;", "return a;"),
                turns("return false || n++ > 0;", "return n++ > 0;"),
                turns("return a && true && b && (true);", "return a && b;"),
                turns("return a && ((a || b) && true);", "return a && (a || b);"),
                turns("return !(a || false);", "return !a;"),
                turns("if (b && true) n++; return n;", "if (b) n++; return n;"),
                // One `&&` has to stay, to unbox.
                turns("return b && true && true;", "return b && true;"),
                keeps("return b || false;"),
                keeps("return n++ > 0 && false;"),
                keeps("return a || true;"),
                keeps("return true\n&& a\n&& b;"),
                keeps("if (!(o instanceof String s) && true) return 1; int s = 2; return s;"),
            ],
        );
    }
}
