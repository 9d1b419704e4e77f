use super::dropping::{can_go, is_explained, names_something};
use crate::rules::prelude::*;
use crate::rules::shared::statements;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "constant-if",
    stage: Stage::DeadCode,
    title: "Remove branches that can never run",
    why: "These conditions consist of literals, so the same branch is taken every time.",
    also: &["pmd:UnconditionalIfStatement", "sonar:S1145", "ConstantConditions", "ConstantValue"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` whose condition is made of literals with the branch that it always takes.
///
/// # Why it is safe
/// The other branch never ran, and nothing in it matters to the compiler: it has no jump that
/// makes later code reachable, and throws nothing that a `catch` needs.
///
/// # Left alone
/// Named constants, as in `if (DEBUG)`; `if (true) return;`, which is there to keep later code
/// compiling; a comment in the dropped branch or above the `if`; a dropped branch with a lambda, a
/// class or an `assert`; variables that would clash with later ones.
///
/// # Example
/// ```java,before
/// void greet(String name) {
///     if (true) {
///         System.out.println("Hello, " + name);
///     } else {
///         System.out.println("Hi");
///     }
/// }
/// ```
/// ```java,after
/// void greet(String name) {
///     System.out.println("Hello, " + name);
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let condition = statement.get(Role::Condition).filter(|it| !names_something(*it))?;
    let Constant::Boolean(is_met) = cx.constant(condition)? else { return None };
    let (first, second) = (statement.get(Role::Consequence), statement.get(Role::Alternative));
    let (kept, dropped) = if is_met { (first, second) } else { (second, first) };
    if dropped.is_some_and(|it| !can_go(cx, it)) || is_explained(cx, statement) {
        return None;
    }
    let at = statement.start()..condition.end();
    let message = format!("{} is always {is_met}", quote(condition.bare().text()));
    let Some(kept) = kept else {
        return Some(Change::new(at, message, vec![statements::remove(cx, statement)?]));
    };
    (cx.can_complete(kept)? == cx.can_complete(statement)?).then_some(())?;
    Some(statements::unwrap(cx, statement, kept)?.change(at, message))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn keeps_the_branch_that_runs() {
        assert_rule(
            &super::RULE,
            &[
                becomes("g();\nif (false) {\n  n++;\n}\ng();", "g();\ng();"),
                becomes("if (1 > 2) n++; else n--;", "n--;"),
                becomes("if (b) n++; else if (false) n--;", "if (b) n++;"),
                becomes(
                    "if (b) {\n  n++;\n} else if (true) {\n  n--;\n} else {\n  g();\n}",
                    "if (b) {\n  n++;\n} else {\n  n--;\n}",
                ),
                becomes(
                    "if (b) if (false) n++; else if (false) n--; else g(); else n = 1;",
                    "if (b) g(); else n = 1;",
                ),
                becomes("while (b) if (false) n++;", "while (b) {}"),
                becomes(
                    "\tif (true)\r\n\t{\r\n\t\t// Why.\r\n\t\to = \"\"\"\r\n\t\t  a\r\n\t\t\"\"\";\r\n\r\n\t\tg(); // So.\r\n\t}\r\n",
                    "\t// Why.\r\n\to = \"\"\"\r\n\t\t  a\r\n\t\t\"\"\";\r\n\r\n\tg(); // So.\r\n",
                ),
                becomes(
                    "if (true) { int a = 1; n = a; } if (true) { int a = 2; n = a; }",
                    "if (true) { int a = 1; n = a; } int a = 2; n = a;",
                ),
                stays("if (DEBUG) n++;"),
                stays("if (true) return; n++;"),
                stays("if (true) { int field = 1; n = field; } n = field;"),
                stays("if (true) { class List {} } List<String> names;"),
                stays("if (true) if (!(o instanceof String field)) return; n = field;"),
                stays("while (true) { if (false) break; } n++;"),
                stays("try { if (false) io(); } catch (java.io.IOException e) {}"),
                stays(
                    "java.util.concurrent.Callable<Object> c = () -> { if (false) return 1; throw new Error(); };",
                ),
                stays("if (false) { assert b; }"),
                stays("if (false) { n++; /* Until the next release. */ }"),
            ],
        );
    }
}
