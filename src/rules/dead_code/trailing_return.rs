use super::tail::remove_jump;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "trailing-return",
    stage: Stage::DeadCode,
    title: "Remove `return` at the end of a method",
    why: "Nothing would run after these statements anyway.",
    also: &["pmd:UnnecessaryReturn", "sonar:S3626", "UnnecessaryReturnStatement"],
    looks_at: &[Kind::ReturnStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `return;` after which the method, constructor or lambda would end anyway.
///
/// # Why it is safe
/// It is the last statement of the body, or of a branch that is.
///
/// # Left alone
/// A block's only statement; `return` in a loop, a `switch`, a `catch` or a `finally`; one with a
/// comment beside or above it.
///
/// # Example
/// ```java,before
/// void close(Scanner input) {
///     input.close();
///     return;
/// }
/// ```
/// ```java,after
/// void close(Scanner input) {
///     input.close();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, jump: Node<'a>) -> Option<Change> {
    jump.first_part().is_none().then_some(())?;
    let body = jump.enclosing_callable()?.get(Role::Body)?;
    remove_jump(cx, jump, body, "Nothing would run after this `return`")
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_return_that_skips_nothing() {
        assert_rule(
            &super::RULE,
            &[
                becomes(
                    "if (b) { g(); return; } else { n++; return; }",
                    "if (b) { g(); } else { n++; }",
                ),
                becomes("try { g(); return; } finally { n++; }", "try { g(); } finally { n++; }"),
                becomes(
                    "Runnable r = () -> { g(); return; }; r.run();",
                    "Runnable r = () -> { g(); }; r.run();",
                ),
                stays("if (b) { g(); return; } n++;"),
                stays("while (b) { g(); return; }"),
                stays("try { io(); } finally { g(); return; }"),
                stays("switch (n) { case 1: g(); return; default: n++; }"),
                stays("try { io(); } catch (Exception e) { g(); return; }"),
                stays("if (b) return; else g();"),
                stays("g(); return; // Done."),
            ],
        );
    }
}
