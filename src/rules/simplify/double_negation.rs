use crate::rules::prelude::*;
use crate::rules::shared::condition::{is_logical, operands};
use crate::rules::shared::substitution::reduce;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "double-negation",
    stage: Stage::Simplify,
    title: "Drop double negations",
    why: "Two negations cancel out, and a reader has to work that out. The operands are \
          evaluated just as before.",
    also: &["sonar:S2761", "DoubleNegation"],
    looks_at: &[Kind::UnaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `!!ready` with `ready`, and `!(!a && b != c)` with `a || b == c`.
///
/// # Why it is safe
/// By De Morgan's laws the same operands are evaluated in the same order, and pattern variables
/// keep their scope. A `Boolean` is still unboxed.
///
/// # Left alone
/// Negated conditions in which any operand is positive, since the `!` would only move.
///
/// # Example
/// ```java,before
/// boolean anyOf(boolean card, boolean cash) { return !(!card && !cash); }
/// ```
/// ```java,after
/// boolean anyOf(boolean card, boolean cash) { return card || cash; }
/// ```
fn check<'a>(cx: &Context<'a>, negation: Node<'a>) -> Option<Change> {
    let inner = negation.get(Role::Operand).filter(|_| negation.operator() == Some("!"))?.bare();
    let is_negative = |it: Node<'a>| matches!(it.bare().operator(), Some("!" | "!="));
    let cancels = inner.operator() == Some("!")
        || (is_logical(inner) && operands(inner).into_iter().all(is_negative));
    if !cancels {
        return None;
    }
    reduce(cx, negation, (inner, false), format!("{} negates twice", quote(negation.text())))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn cancels_negations() {
        let method =
            |body: &str| format!("Object f(boolean a, Boolean b, int n, Object o) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return !!a;", "return a;"),
                turns("return !!!a;", "return !a;"),
                turns("return a && !(!(a || b));", "return a && (a || b);"),
                turns("return a && !(!a && n != 0);", "return a && (a || n == 0);"),
                turns("return !(!a || !b || (n != 0));", "return a && b && n == 0;"),
                turns("if (!!b) n++; return n;", "if (b) n++; return n;"),
                turns(
                    "return !(!(o instanceof String s) || s.length() != 0) ? s : o;",
                    "return o instanceof String s && s.length() == 0 ? s : o;",
                ),
                keeps("return !!b;"),
                keeps("return !(!a && b);"),
                keeps("return !(a ? !a : !b);"),
                keeps("return - -n;"),
            ],
        );
    }
}
