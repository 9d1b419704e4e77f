use super::dropping::{can_go, removal};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "never-run-loop",
    stage: Stage::DeadCode,
    title: "Remove loops that never run",
    why: "The counters of these loops fail their tests from the start, so the bodies never run.",
    also: &["sonar:S2252"],
    looks_at: &[Kind::ForStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `for` loop whose counter starts at a literal that already fails the test.
///
/// # Why it is safe
/// Only the declaration and the comparison ever ran, and neither has an effect. Nothing in the
/// rest matters to the compiler.
///
/// # Left alone
/// Bounds that are named constants; a counter that steps away from its bound, where the comparison
/// is likely the wrong way round; a loop with a comment in, beside or above it.
///
/// # Example
/// ```java,before
/// void retry(Runnable task) {
///     task.run();
///     for (int i = 0; i < 0; i++) {
///         task.run();
///     }
/// }
/// ```
/// ```java,after
/// void retry(Runnable task) {
///     task.run();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, repeated: Node<'a>) -> Option<Change> {
    let test = repeated.get(Role::Condition)?.of(Kind::BinaryExpression)?;
    let literal = |node: Node<'a>| cx.constant(node.of(Kind::IntegerLiteral)?)?.integer();
    let bound = literal(test.get(Role::Right)?)?;
    let [written, counter] =
        repeated.get(Role::Init)?.of(Kind::LocalVariableDeclaration)?.exactly()?;
    let start = literal(counter.get(Role::Value)?)?;
    let is_met = match (test.operator()?, repeated.get(Role::Update)?.operator()?) {
        ("<", "++") => start < bound,
        ("<=", "++") => start <= bound,
        (">", "--") => start > bound,
        (">=", "--") => start >= bound,
        _ => return None,
    };
    if is_met
        || !matches!(written.text(), "int" | "long")
        || cx.local(test.get(Role::Left)?)? != counter
        || !can_go(cx, repeated)
    {
        return None;
    }
    let message = format!("{} is false from the start", quote(test.text()));
    Some(Change::new(repeated.start()..test.end(), message, vec![removal(cx, repeated)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_loop_that_fails_its_first_test() {
        assert_rule(
            &super::RULE,
            &[
                becomes("g(); for (long i = 1; i > 1; i--) { if (b) break; }", "g();"),
                stays("for (int i = 0; i <= 0; i++) g();"),
                stays("for (int i = 9; i < 0; i--) g();"),
                stays("for (int i = 0; n < 0; i++) g();"),
                stays("for (int i = 0, j = g(); i < 0; i++) g();"),
                stays("try { for (int i = 0; i < 0; i++) io(); } catch (java.io.IOException e) {}"),
            ],
        );
    }
}
