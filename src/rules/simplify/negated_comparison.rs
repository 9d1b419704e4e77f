use crate::rules::prelude::*;
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::substitution::reduce;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "negated-comparison",
    stage: Stage::Simplify,
    title: "Turn negated comparisons around",
    why: "The opposite operator says the same without a `!` and its parentheses. `<` and its \
          like are turned only between whole numbers, where no NaN can tell the difference.",
    also: &["pmd:LogicInversion", "sonar:S1940"],
    looks_at: &[Kind::UnaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `!(a == b)` with `a != b`, and `!(a < b)` with `a >= b`.
///
/// # Why it is safe
/// `==` and `!=` are opposites for all values, and `<` and `>=` for all whole numbers. The
/// operands stay as they are.
///
/// # Left alone
/// `<`, `<=`, `>` and `>=` with a `float`, a `double` or an unresolved operand, since all four are
/// false for NaN.
///
/// # Example
/// ```java,before
/// boolean isSoldOut(int stock) { return !(stock > 0); }
/// ```
/// ```java,after
/// boolean isSoldOut(int stock) { return stock <= 0; }
/// ```
fn check<'a>(cx: &Context<'a>, negation: Node<'a>) -> Option<Change> {
    let inner = negation.get(Role::Operand).filter(|_| negation.operator() == Some("!"))?.bare();
    Phrase::flipped(cx, inner.of(Kind::BinaryExpression)?)?;
    let message = format!("{} negates a comparison", quote(negation.text()));
    reduce(cx, negation, (inner, false), message)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn minds_nan() {
        let method = |body: &str| {
            format!("Object f(boolean a, Long n, char c, double x, Float y) {{ {body} }}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return !(x == 1);", "return x != 1;"),
                turns("return a && !(n != null);", "return a && n == null;"),
                turns("return !(n < c) || !(c >= 'a');", "return n >= c || c < 'a';"),
                turns("return !(n <= 1) == a;", "return (n > 1) == a;"),
                turns("return \"\" + !(c > 1);", "return \"\" + (c <= 1);"),
                turns("return !(n /* id */ == 1);", "return n /* id */ != 1;"),
                keeps("return !(x > 0);"),
                keeps("return !(n < y);"),
                keeps("return !(n < 1.5);"),
                keeps("return !(a & a);"),
                keeps("return !(/* id */ n == 1);"),
            ],
        );
    }
}
