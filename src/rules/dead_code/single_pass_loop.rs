use crate::rules::prelude::*;
use crate::rules::shared::statements;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "single-pass-loop",
    stage: Stage::DeadCode,
    title: "Unwrap loops that run once",
    why: "These `do` loops end in `while (false)` and nothing jumps out of them, so they are \
          plain statements.",
    looks_at: &[Kind::DoStatement],
    check,
    ..Rule::SAFE
};

/// Replaces `do { … } while (false);` with its statements.
///
/// # Why it is safe
/// The body runs exactly once, and no `break` or `continue` refers to the loop.
///
/// # Left alone
/// A loop that is there to be left with `break`; named constants; variables that would clash with
/// later ones.
///
/// # Example
/// ```java,before
/// void close(Scanner input) {
///     do {
///         input.close();
///     } while (false);
/// }
/// ```
/// ```java,after
/// void close(Scanner input) {
///     input.close();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, repeated: Node<'a>) -> Option<Change> {
    let condition = repeated.get(Role::Condition).filter(|it| it.bare().text() == "false")?;
    let body = repeated.get(Role::Body)?;
    if body.descendants().any(|it| it.jump_target() == Some(repeated)) {
        return None;
    }
    let unwrapped = statements::unwrap(cx, repeated, body)?;
    Some(unwrapped.change(condition.range(), "This loop runs exactly once"))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn unwraps_a_loop_that_nothing_leaves() {
        assert_rule(
            &super::RULE,
            &[
                becomes("if (b) do { g(); } while (false); else n++;", "if (b) { g(); } else n++;"),
                stays("if (b) do if (n > 0) g(); while (false); else n++;"),
                stays("do { if (b) break; g(); } while (false);"),
                stays("once: do { while (b) continue once; } while (false);"),
                stays("do { g(); } while (DEBUG);"),
            ],
        );
    }
}
