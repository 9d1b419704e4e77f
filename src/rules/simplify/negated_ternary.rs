use crate::rules::prelude::*;
use crate::rules::shared::branches::is_multiline;
use crate::rules::shared::fixed_type::fixed_type;
use crate::rules::shared::phrase::{Phrase, Place};
use crate::rules::shared::synthetic::{has_numbered_code, may_use_accessor};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "negated-ternary",
    stage: Stage::Simplify,
    title: "Test the positive case in conditionals",
    why: "`ready ? a : b` is easier to follow than `!ready ? b : a`. The same arm is evaluated \
          in each case.",
    also: &["ConditionalExpressionWithNegatedCondition"],
    habit: Some(Habit { tally, percent: 98 }),
    looks_at: &[Kind::TernaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `!ready ? a : b` with `ready ? b : a`. Under `considerate`, only if the repository
/// hardly ever negates there.
///
/// # Why it is safe
/// The same arm runs for each outcome, and the type of a conditional does not depend on the order
/// of its arms.
///
/// # Left alone
/// Chains of conditionals; conditionals over several lines or with comments; arms of unrelated or
/// unresolved types; arms with lambdas or classes, whose numbers would change.
///
/// # Example
/// ```java,before
/// int fee(boolean member) { return !member ? 5 : 0; }
/// ```
/// ```java,after
/// int fee(boolean member) { return member ? 0 : 5; }
/// ```
fn check<'a>(cx: &Context<'a>, choice: Node<'a>) -> Option<Change> {
    let positive = negated(choice)?;
    let [condition, first, second] = choice.exactly()?;
    let neighbours = [first.bare(), second.bare(), choice.wrapped().parent()?];
    if neighbours.iter().any(|it| it.is(Kind::TernaryExpression))
        || is_multiline(choice.text())
        || cx.has_comment_in(choice.range())
        || has_numbered_code(choice)
        || first.precedence() < Precedence::Conditional
    {
        return None;
    }
    // The bound that two unrelated classes erase to may depend on their order.
    fixed_type(cx, first).and(fixed_type(cx, second)).and(cx.type_of(choice))?;
    if may_use_accessor(cx, choice) {
        return None;
    }
    let edits = vec![
        Edit::replace(condition.range(), Phrase::of(positive).at(Place::Conditional)),
        Edit::replace(first.range(), second.text()),
        Edit::replace(second.range(), first.text()),
    ];
    let message = format!("{} puts the negative case first", quote(condition.text()));
    Some(Change::new(choice.range(), message, edits).relying_on(choice.range()))
}

/// What the conditional's condition negates.
fn negated(choice: Node<'_>) -> Option<Node<'_>> {
    let condition = choice.get(Role::Condition)?.bare();
    condition.get(Role::Operand).filter(|_| condition.operator() == Some("!"))
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let choices = unit.source.root().descendants().filter(|it| it.is(Kind::TernaryExpression));
    vec![choices.map(|it| negated(it).is_none()).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn swaps_the_arms() {
        let method =
            |body: &str| format!("Object f(boolean a, Boolean b, int n, Object o) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return (!b) ? n++ : 2.5;", "return b ? 2.5 : n++;"),
                turns("return !(a && b) ? null : \"x\";", "return a && b ? \"x\" : null;"),
                turns(
                    "return !(o instanceof String s) ? 0 : s.length();",
                    "return o instanceof String s ? s.length() : 0;",
                ),
                keeps("return !(n != 0 ? a : b);"),
                keeps("return !a && b ? 1 : 2;"),
                keeps("return !a ? n = 1 : 2;"),
                keeps("return !a ? 1 : b ? 2 : 3;"),
                keeps("return !a ? 1 /* rare */ : 2;"),
                keeps("Runnable r = !a ? () -> { } : () -> { }; return r;"),
                leaves(&method("return !a ? 1 : 2;")).considerate(),
            ],
        );
    }
}
