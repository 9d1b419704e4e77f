use super::dropping::{can_go, removal};
use crate::rules::prelude::*;
use crate::rules::shared::statements::{is_empty, unwrap};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-try",
    stage: Stage::DeadCode,
    title: "Remove empty `try` statements",
    why: "These statements try nothing, so their `catch` blocks can never run.",
    also: &["pmd:EmptyControlStatement", "sonar:S108", "EmptyTryBlock"],
    looks_at: &[Kind::TryStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `try` with an empty block. The statements of its `finally` stay.
///
/// # Why it is safe
/// An empty block throws nothing, and nothing in the `catch` blocks matters to the compiler.
///
/// # Left alone
/// A `try` with resources, which are opened and closed; a comment in what would go.
///
/// # Example
/// ```java,before
/// void close(Scanner input) {
///     try {
///     } finally {
///         input.close();
///     }
/// }
/// ```
/// ```java,after
/// void close(Scanner input) {
///     input.close();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let body = statement.get(Role::Body).filter(|it| is_empty(cx, *it))?;
    let mut catches = statement.parts().filter(|it| it.is(Kind::CatchClause));
    if statement.get(Role::Resources).is_some() || !catches.all(|it| can_go(cx, it)) {
        return None;
    }
    let (at, message) = (statement.start()..body.end(), "This `try` is empty");
    match statement.part(Kind::FinallyClause) {
        Some(clause) => Some(unwrap(cx, statement, clause.first_part()?)?.change(at, message)),
        None => Some(Change::new(at, message, vec![removal(cx, statement)?])),
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_try_with_nothing_in_it() {
        assert_rule(
            &super::RULE,
            &[
                becomes("try {} catch (RuntimeException e) { n++; } g();", "g();"),
                stays("try (Scanner in = new Scanner(\"\")) {}"),
                stays("while (true) { try {} catch (Error e) { break; } } g();"),
                stays("try { /* Later. */ } finally { g(); }"),
            ],
        );
    }
}
