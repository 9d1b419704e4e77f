use crate::rules::prelude::*;
use crate::rules::shared::statements::{is_before_else, is_empty, remove};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-else",
    stage: Stage::DeadCode,
    title: "Remove empty `else` branches",
    why: "These branches hold nothing, not even a comment.",
    also: &["pmd:EmptyControlStatement", "sonar:S108", "StatementWithEmptyBody"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Removes `else {}`.
///
/// # Why it is safe
/// An `if` without `else` also does nothing when its test fails.
///
/// # Left alone
/// A branch with a comment in or beside it; one that keeps a later `else` with an outer `if`.
///
/// # Example
/// ```java,before
/// void add(List<String> names, String name) {
///     if (name != null) {
///         names.add(name);
///     } else {
///     }
/// }
/// ```
/// ```java,after
/// void add(List<String> names, String name) {
///     if (name != null) {
///         names.add(name);
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let empty = statement.get(Role::Alternative)?.of(Kind::Block)?;
    (is_empty(cx, empty) && !is_before_else(empty)).then_some(())?;
    let at = statement.token("else")?.start()..empty.end();
    Some(Change::new(at, "This `else` is empty", vec![remove(cx, empty)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_an_else_that_holds_nothing() {
        assert_rule(
            &super::RULE,
            &[
                becomes("if (b)\n  g();\nelse\n{\n}\nn++;", "if (b)\n  g();\nn++;"),
                becomes("if (b) if (n > 0) g(); else {} else {}", "if (b) if (n > 0) g();"),
                stays("if (b) if (n > 0) g(); else {} else n++;"),
                stays("if (b) while (b) if (n > 0) g(); else {} else n++;"),
                stays("if (b) g(); else { /* Nothing to do. */ }"),
            ],
        );
    }
}
