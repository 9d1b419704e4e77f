use crate::rules::prelude::*;
use crate::rules::shared::branches::{has_other_comments, is_rung};
use crate::rules::shared::condition::declares_pattern;
use crate::rules::shared::fixed_type::{fixed_type, may_be_checked};
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::statements::unwrap;
use crate::rules::shared::substitution::{may_become_constant, substitute};
use crate::rules::shared::synthetic::{captures_local, has_numbered_code, may_use_accessor};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "same-branches",
    stage: Stage::Simplify,
    title: "Drop choices between equal branches",
    why: "Both branches are the same, so the condition decides nothing, and it has no effects. \
          If they were meant to differ, this is the place to fix.",
    also: &[
        "sonar:S3923",
        "spotbugs:DB_DUPLICATE_BRANCHES",
        "IfStatementWithIdenticalBranches",
        "ConditionalExpressionWithIdenticalBranches",
    ],
    looks_at: &[Kind::IfStatement, Kind::TernaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` or a conditional whose two branches are the same with one of them.
///
/// # Why it is safe
/// The condition has no effects and can't throw, and the same code runs for both outcomes.
///
/// # Left alone
/// Constant conditions, which switch builds; the end of an `else if` chain, which names its cases
/// on purpose; comments; lambdas and classes, whose numbers would change; values that would become
/// constant; locals that would clash; conditions that read a captured local, which may be
/// serialised.
///
/// # Example
/// ```java,before
/// int fee(boolean member, int base) {
///     if (member) {
///         return base;
///     } else {
///         return base;
///     }
/// }
/// ```
/// ```java,after
/// int fee(boolean member, int base) {
///     return base;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, choice: Node<'a>) -> Option<Change> {
    let [condition, first, second] = choice.exactly()?;
    if first.numbers().len() != second.numbers().len() || !first.is_written_as(second) {
        return None;
    }
    if is_rung(choice)
        || has_other_comments(cx, choice.range(), &[])
        || has_numbered_code(choice)
        || condition.descendants().any(declares_pattern)
        || cx.type_of(condition)? != Type::BOOLEAN
        || cx.effects(condition) != Effects::None
        || cx.is_constant(condition)?
        || may_use_accessor(cx, choice)
        || captures_local(cx, condition)
    {
        return None;
    }
    let message =
        format!("both outcomes of {} lead to the same code", quote(condition.bare().text()));
    if choice.is(Kind::IfStatement) {
        return Some(
            unwrap(cx, choice, first)?.change(choice.range(), message).relying_on(choice.range()),
        );
    }
    if fixed_type(cx, first)? == Type::Null
        || may_be_checked(cx, first)
        || may_become_constant(cx, choice, first)
    {
        return None;
    }
    substitute(cx, choice, &Phrase::of(first), message)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn needs_a_condition_without_effects() {
        let method =
            |body: &str| format!("void f(boolean a, Boolean b, int n, Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (a) {\n\tn++;\n\tn--;\n} else {\n\tn++;\n\tn--;\n}", "n++;\nn--;"),
                turns("while (a) if (n > 0) n++; else n++;", "while (a) n++;"),
                turns("n = 2 * (a ? n + 1 : n + 1);", "n = 2 * (n + 1);"),
                keeps("if (b) n++; else n++;"),
                keeps("if (n++ > 0) a = true; else a = true;"),
                keeps("if (1 / n > 0) a = true; else a = true;"),
                keeps("if (a) { int m = n; } else { int m = n; } int m = 0;"),
                keeps("if (a) n++; /* for now */ else n++;"),
                keeps("if (a) n--; else if (n > 0) n++; else n++;"),
                keeps("while (a ? true : true) n++; n--;"),
                keeps("a = \"ab\" == \"a\" + (a ? \"b\" : \"b\");"),
                leaves(
                    "Object f(boolean a) { return new java.io.Serializable() { int g(int n) { \
                     return a ? n : n; } }; }",
                ),
            ],
        );
    }
}
