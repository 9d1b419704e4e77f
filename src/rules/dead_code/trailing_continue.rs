use super::tail::remove_jump;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "trailing-continue",
    stage: Stage::DeadCode,
    title: "Remove `continue` at the end of a loop",
    why: "The loops would go on to their next pass here anyway.",
    also: &["sonar:S3626", "UnnecessaryContinue"],
    looks_at: &[Kind::ContinueStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `continue` after which its loop would go on anyway.
///
/// # Why it is safe
/// It is the last statement of the loop's body, or of a branch that is.
///
/// # Left alone
/// A label, which says where it leads; a block's only statement; `continue` in an inner loop, a
/// `switch`, a `catch` or a `finally`; one with a comment beside or above it.
///
/// # Example
/// ```java,before
/// void print(List<String> names) {
///     for (String name : names) {
///         System.out.println(name);
///         continue;
///     }
/// }
/// ```
/// ```java,after
/// void print(List<String> names) {
///     for (String name : names) {
///         System.out.println(name);
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, jump: Node<'a>) -> Option<Change> {
    jump.first_part().is_none().then_some(())?;
    let body = jump.jump_target()?.get(Role::Body)?;
    remove_jump(cx, jump, body, "The loop would go on without this `continue`")
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_continue_that_skips_nothing() {
        assert_rule(
            &super::RULE,
            &[
                becomes(
                    "do { if (b) { g(); continue; } else n++; } while (b);",
                    "do { if (b) { g(); } else n++; } while (b);",
                ),
                stays("while (b) { if (n > 0) { g(); continue; } n++; }"),
                stays("out: while (b) { while (n > 0) { g(); continue out; } }"),
                stays("while (b) { try { io(); } finally { g(); continue; } }"),
                stays("while (g() > 1) continue;"),
                stays("retry: while (b) { g(); continue retry; }"),
            ],
        );
    }
}
