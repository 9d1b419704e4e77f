use crate::rules::prelude::*;
use crate::rules::shared::branches::is_rung;
use crate::rules::shared::condition::declares_pattern;
use crate::rules::shared::statements::{has_braces, unwrap_after};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "else-after-jump",
    stage: Stage::Simplify,
    title: "Drop else after a jump",
    why: "The first branch always leaves, so the code after it runs only in the other case. \
          Without `else` it does the same, a level further to the left.",
    also: &["ConfusingElseBranch"],
    habit: Some(Habit { tally, percent: 97 }),
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Drops the `else` after a branch that ends in `return`, `throw`, `break`, `continue` or `yield`.
/// Under `considerate`, only if the repository nearly always writes so.
///
/// # Why it is safe
/// The first branch can't complete, so what follows the `if` is reached just when the `else` was.
///
/// # Left alone
/// `else if` chains; locals and classes whose names are used further down; comments around the
/// `else`.
///
/// # Example
/// ```java,before
/// int size(String text) {
///     if (text == null) {
///         return 0;
///     } else {
///         String trimmed = text.trim();
///         return trimmed.length();
///     }
/// }
/// ```
/// ```java,after
/// int size(String text) {
///     if (text == null) {
///         return 0;
///     }
///     String trimmed = text.trim();
///     return trimmed.length();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let [condition, first, second] = statement.exactly()?;
    if !is_guard(statement)? {
        return None;
    }
    // Releases differ on how far a pattern variable reaches in the later groups of a switch.
    if statement.parent()?.is(Kind::SwitchGroup) && condition.descendants().any(declares_pattern) {
        return None;
    }
    let message =
        format!("the branch for {} leaves, so it needs no `else`", quote(condition.bare().text()));
    // It claims the jump too, which another rule may find needless while the `else` is there.
    let change = unwrap_after(cx, statement, first, second)?.change(statement.range(), message);
    Some(change.relying_on(second.range()))
}

/// Whether the first branch ends in a jump, and the `if` is no part of a chain.
fn is_guard(statement: Node<'_>) -> Option<bool> {
    use Kind::*;
    let branch = statement.get(Role::Consequence)?;
    let last = if has_braces(branch) { branch.last_part()? } else { branch };
    Some(
        matches!(
            last.kind(),
            ReturnStatement | ThrowStatement | BreakStatement | ContinueStatement | YieldStatement
        ) && !is_rung(statement)
            && !statement.get(Role::Alternative).is_some_and(|it| it.is(IfStatement)),
    )
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let tests = unit.source.root().descendants().filter(|it| it.is(Kind::IfStatement));
    let guards = tests.filter(|it| is_guard(*it) == Some(true));
    vec![guards.map(|it| it.get(Role::Alternative).is_none()).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn unwraps_what_follows_a_jump() {
        let method =
            |body: &str| format!("void f(boolean a, Boolean b, int n, Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (a) return; else n++;", "if (a) return; n++;"),
                turns(
                    "while (a) {\n\tif (b) \
                     {\n\t\tcontinue;\n\t}\n\telse {\n\t\t// Next.\n\t\tn++;\n\t}\n}",
                    "while (a) {\n\tif (b) {\n\t\tcontinue;\n\t}\n\t// Next.\n\tn++;\n}",
                ),
                turns(
                    "if (a) { return; } else { if (b) { return; } else { int m = n; } }",
                    "if (a) { return; } if (b) { return; } int m = n;",
                ),
                turns(
                    "if (a) { return; } else { if (b) { return; } else { int m = n; } } int m;",
                    "if (a) { return; } if (b) { return; } else { int m = n; } int m;",
                ),
                keeps("if (a) { return; } else { int m = n; } int m = 0;"),
                keeps("if (a) { return; } else { if (!(o instanceof String s)) return; } int s;"),
                keeps("if (a) { if (b) return; } else n++;"),
                keeps("while (b) if (a) return; else n++;"),
                keeps("if (a) n++; else if (b) return; else n--;"),
                keeps("if (a) return; else if (b) n++;"),
                keeps("if (a) return; /* why */ else n++;"),
                leaves(&method("if (a) return; else n++;")).considerate(),
            ],
        );
    }
}
