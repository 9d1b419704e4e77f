use crate::rules::prelude::*;
use crate::rules::shared::branches::is_multiline;
use crate::rules::shared::condition::{declares_pattern, literal};
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::substitution::{may_widen_patterns, reduce, substitute};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-ternary",
    stage: Stage::Simplify,
    title: "Write boolean conditionals as conditions",
    why: "A conditional that yields `true` or `false` is a condition in disguise. The plain form \
          evaluates the same operands in the same order.",
    also: &[
        "pmd:SimplifiedTernary",
        "sonar:S1125",
        "SimplifiableConditionalExpression",
        "RedundantConditionalExpression",
    ],
    looks_at: &[Kind::TernaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `a ? true : false` with `a`, `a ? true : b` with `a || b`, `a ? b : false` with `a &&
/// b`, and so on.
///
/// # Why it is safe
/// Both arms are primitive `boolean`s, so nothing is unboxed that was not before. `&&` and `||`
/// skip their right side just when the conditional skipped that arm.
///
/// # Left alone
/// Arms that are a `Boolean` or of an unresolved type; chains of conditionals; conditionals over
/// several lines, unless both arms are literals; pattern variables whose scope would grow.
///
/// # Example
/// ```java,before
/// boolean isBlank(String text) { return text == null ? true : text.isEmpty(); }
/// ```
/// ```java,after
/// boolean isBlank(String text) { return text == null || text.isEmpty(); }
/// ```
fn check<'a>(cx: &Context<'a>, choice: Node<'a>) -> Option<Change> {
    let [condition, first, second] = choice.exactly()?.map(Node::bare);
    let message = || format!("{} is a condition in disguise", quote(choice.text()));
    // The outcome of the condition on which the literal is the result.
    let (value, outcome, other) = match (literal(first), literal(second)) {
        (Some(value), Some(other)) if value != other && !may_widen_patterns(choice) => {
            return reduce(cx, choice, (condition, value), message());
        }
        (Some(value), None) => (value, true, second),
        (None, Some(value)) => (value, false, first),
        _ => return None,
    };
    let is_chained =
        other.is(Kind::TernaryExpression) || choice.wrapped().parent()?.is(Kind::TernaryExpression);
    if is_chained
        || is_multiline(choice.text())
        || cx.type_of(other)? != Type::BOOLEAN
        || other.descendants().any(declares_pattern)
        || may_widen_patterns(choice)
    {
        return None;
    }
    let left = Phrase::when(cx, condition, outcome == value)?;
    let phrase = left.join(cx, if value { "||" } else { "&&" }, &Phrase::of(other))?;
    substitute(cx, choice, &phrase, message())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_evaluation_and_boxing() {
        let method = |body: &str| {
            format!("Object f(boolean a, boolean c, Boolean b, int n, Object o) {{ {body} }}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return (n > 0) ? true : false;", "return n > 0;"),
                turns("return a ? false : true;", "return !a;"),
                turns("return !(a ? false : true);", "return a;"),
                turns("return a ? true : c;", "return a || c;"),
                turns("return a ? c : false;", "return a && c;"),
                turns("return n == 0 ? false : c;", "return n != 0 && c;"),
                turns("return a ? c : true;", "return !a || c;"),
                turns("return a || b ? c : false;", "return (a || b) && c;"),
                turns("return a ? true : c && n > 0;", "return a || (c && n > 0);"),
                turns("return !(a ? true : c);", "return !(a || c);"),
                turns("return c && (a ? true : c);", "return c && (a || c);"),
                turns(
                    "return o instanceof String s ? s.isEmpty() : false;",
                    "return o instanceof String s && s.isEmpty();",
                ),
                keeps("if (o instanceof String s ? true : false) { int s = 0; } return o;"),
                keeps("return b ? true : false;"),
                keeps("return a ? Boolean.TRUE : b;"),
                keeps("return a ? true : b;"),
                keeps("return a ? true : null;"),
                keeps("return a ? true : n;"),
                keeps("return a ? true : c ? false : n > 0;"),
                keeps("return a ? /* yes */ true : false;"),
            ],
        );
    }
}
