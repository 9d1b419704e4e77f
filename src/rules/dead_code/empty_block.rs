use super::dropping::{removal, stands_alone};
use crate::rules::prelude::*;
use crate::rules::shared::statements::is_empty;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-block",
    stage: Stage::DeadCode,
    title: "Remove empty blocks",
    why: "These blocks stand among other statements and hold nothing.",
    also: &["pmd:EmptyControlStatement", "sonar:S108"],
    looks_at: &[Kind::Block],
    check,
    ..Rule::SAFE
};

/// Removes a `{}` that stands among other statements.
///
/// # Why it is safe
/// It does nothing and declares nothing.
///
/// # Left alone
/// The body of a method, a loop or any other statement; a block with a comment in, beside or above
/// it.
///
/// # Example
/// ```java,before
/// void close(Scanner input) {
///     {
///     }
///     input.close();
/// }
/// ```
/// ```java,after
/// void close(Scanner input) {
///     input.close();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, block: Node<'a>) -> Option<Change> {
    (is_empty(cx, block) && !stands_alone(block)).then_some(())?;
    Some(Change::new(block.range(), "This block is empty", vec![removal(cx, block)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_blocks_that_are_no_body() {
        assert_rule(
            &super::RULE,
            &[
                becomes("g(); {} g();", "g(); g();"),
                stays("while (g() > 1) {} switch (n) { case 1 -> {} default -> {} }"),
                stays("g(); { /* Later. */ }"),
            ],
        );
    }
}
