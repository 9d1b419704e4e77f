use super::dropping::{is_explained, is_idle_test, removal};
use crate::rules::prelude::*;
use crate::rules::shared::statements::{is_before_else, is_empty};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-if",
    stage: Stage::DeadCode,
    title: "Remove empty branches of `if`",
    why: "These branches hold nothing. Where there is an `else` the test is turned round, and \
          otherwise it has no effect and goes too.",
    also: &["pmd:EmptyControlStatement", "sonar:S108", "StatementWithEmptyBody"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Removes an `if` with an empty block. If it has an `else`, that becomes the only branch, under
/// the opposite test.
///
/// # Why it is safe
/// A test goes only if it can neither fail nor have an effect. One that is turned round is still
/// evaluated once.
///
/// # Left alone
/// A branch with a comment; `if (…);`, which is likely a bug; named constants; an empty branch
/// before `else if`; tests whose opposite would need parentheses.
///
/// # Example
/// ```java,before
/// void add(List<String> names, String name) {
///     if (name == null) {
///     } else {
///         names.add(name);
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
    let empty = statement.get(Role::Consequence)?.of(Kind::Block).filter(|it| is_empty(cx, *it))?;
    let condition = statement.get(Role::Condition)?;
    let edits = match statement.get(Role::Alternative) {
        None => vec![is_idle_test(cx, condition).then(|| removal(cx, statement))??],
        Some(other) => {
            let gap = empty.start()..other.start();
            let is_plain = other.is(Kind::Block)
                && other.first_part().is_some()
                && !is_before_else(statement)
                && layout::comments_beside(cx.unit, gap.clone()).is_empty()
                && !is_explained(cx, statement);
            vec![is_plain.then(|| negation(condition.bare()))??, Edit::delete(gap)]
        }
    };
    Some(Change::new(statement.start()..condition.end(), "This branch is empty", edits))
}

/// The test stands alone in the parentheses of an `if`, which unboxes it either way.
fn negation(test: Node<'_>) -> Option<Edit> {
    let sign = test.get(Role::Operator);
    match test.operator() {
        Some("!") => Some(Edit::delete(sign?.range())),
        Some("==") => Some(Edit::replace(sign?.range(), "!=")),
        Some("!=") => Some(Edit::replace(sign?.range(), "==")),
        _ => (test.precedence() == Precedence::Primary).then(|| Edit::insert(test.start(), "!")),
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_an_empty_branch() {
        assert_rule(
            &super::RULE,
            &[
                becomes("g(); if (n > 0 && o != null) {}", "g();"),
                becomes("if (b) { g(); } else if (n > 0) {}", "if (b) { g(); }"),
                becomes("if (o.equals(all)) {} else { g(); }", "if (!o.equals(all)) { g(); }"),
                becomes("if (!b) {} else { g(); }", "if (b) { g(); }"),
                stays("if (g() > 0) {}"),
                stays("if (boxed > 0) {}"),
                stays("Boolean maybe = null; if (maybe) {}"),
                stays("if (DEBUG) {}"),
                stays("if (b); { g(); }"),
                stays("if (b) { /* Fine. */ } else { g(); }"),
                stays("if (b) {} else if (n > 0) { g(); }"),
                stays("if (n > 0) if (b) {} else { g(); } else n++;"),
            ],
        );
    }
}
