use super::clauses::remove_clause;
use crate::rules::prelude::*;
use crate::rules::shared::statements::is_empty;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-finally",
    stage: Stage::DeadCode,
    title: "Remove empty `finally` blocks",
    why: "These blocks hold nothing. A `try` that has no other clause goes with them.",
    also: &["pmd:EmptyControlStatement", "sonar:S108", "EmptyFinallyBlock"],
    looks_at: &[Kind::FinallyClause],
    check,
    ..Rule::SAFE
};

/// Removes `finally {}`, and the `try` around the statements if nothing else needs it.
///
/// # Why it is safe
/// An empty `finally` lets every result, jump and exception pass.
///
/// # Left alone
/// A block with a comment; variables that would clash with later ones once the `try` is gone.
///
/// # Example
/// ```java,before
/// void close(Scanner input) {
///     try {
///         input.close();
///     } finally {
///     }
/// }
/// ```
/// ```java,after
/// void close(Scanner input) {
///     input.close();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, clause: Node<'a>) -> Option<Change> {
    is_empty(cx, clause.first_part()?)
        .then(|| remove_clause(cx, clause, "This `finally` is empty"))?
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_the_clause_and_a_try_without_purpose() {
        assert_rule(
            &super::RULE,
            &[
                becomes(
                    "try { io(); } catch (Exception e) { g(); } finally {}",
                    "try { io(); } catch (Exception e) { g(); }",
                ),
                becomes(
                    "try (Scanner in = null) { g(); } finally {}",
                    "try (Scanner in = null) { g(); }",
                ),
                becomes("if (b) try { g(); } finally {} else n++;", "if (b) { g(); } else n++;"),
                stays("try { int a = g(); } finally {} int a;"),
                stays("try { g(); } finally { /* Nothing to close. */ }"),
            ],
        );
    }
}
