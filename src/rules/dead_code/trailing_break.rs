use super::tail::remove_jump;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "trailing-break",
    stage: Stage::DeadCode,
    title: "Remove `break` at the end of an arrow case",
    why: "A case with `->` never falls into the next one.",
    also: &["UnnecessaryBreak"],
    since: 14,
    looks_at: &[Kind::BreakStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `break` at the end of a `case … ->` block.
///
/// # Why it is safe
/// The `switch` ends with that block anyway (JLS 14.11.3).
///
/// # Left alone
/// Cases with a colon; a block's only statement; a `break` with a comment beside or above it.
///
/// # Example
/// ```java,before
/// void handle(int key, Scanner input) {
///     switch (key) {
///         case 27 -> {
///             input.close();
///             break;
///         }
///     }
/// }
/// ```
/// ```java,after
/// void handle(int key, Scanner input) {
///     switch (key) {
///         case 27 -> {
///             input.close();
///         }
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, jump: Node<'a>) -> Option<Change> {
    let case = jump.enclosing(Kind::SwitchRule)?;
    (jump.jump_target()? == case.ancestors().nth(1)?).then_some(())?;
    remove_jump(cx, jump, case.last_part()?, "This case ends without `break`")
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::stays;
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_break_that_skips_nothing() {
        assert_rule(
            &super::RULE,
            &[
                stays("switch (n) { case 1 -> { if (b) { g(); break; } n++; } }"),
                stays("switch (n) { case 1 -> { while (b) { g(); break; } } }"),
                stays("out: while (b) switch (n) { case 1 -> { g(); break out; } }"),
                stays("switch (n) { case 1: g(); break; }"),
            ],
        );
    }
}
