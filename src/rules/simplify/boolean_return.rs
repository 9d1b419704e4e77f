use crate::rules::prelude::*;
use crate::rules::shared::branches::{has_other_comments, is_multiline, is_rung, returned};
use crate::rules::shared::condition::{is_logical, literal, operands};
use crate::rules::shared::phrase::Phrase;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-return",
    stage: Stage::Simplify,
    title: "Return conditions directly",
    why: "Each of these `if` statements only turns its condition into `true` or `false`. \
          Returning the condition says the same in one line, and evaluates it just as before.",
    also: &[
        "pmd:SimplifyBooleanReturns",
        "sonar:S1126",
        "checkstyle:SimplifyBooleanReturn",
        "RedundantIfStatement",
    ],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` that only chooses between `return true` and `return false` with a `return` of
/// its condition.
///
/// # Why it is safe
/// The condition or the method's result is a primitive `boolean`, so a `Boolean` is still unboxed.
/// The condition is still evaluated once. `<` becomes `>=` only between whole numbers, never where
/// NaN could occur.
///
/// # Left alone
/// The last of a row of guards or of an `else if` chain, and a long condition that would need a `!`
/// around it, which read better as they are; comments on the branches.
///
/// # Example
/// ```java,before
/// boolean isAdult(int age) {
///     if (age >= 18) {
///         return true;
///     }
///     return false;
/// }
/// ```
/// ```java,after
/// boolean isAdult(int age) {
///     return age >= 18;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let value = returned_literal(statement.get(Role::Consequence)?)?;
    let is_listed = matches!(statement.parent()?.kind(), Kind::Block | Kind::SwitchGroup);
    let otherwise = statement.get(Role::Alternative).or(statement.next().filter(|_| is_listed))?;
    let ends_guards =
        is_rung(statement) || (is_listed && statement.previous().is_some_and(is_guard));
    if returned_literal(otherwise)? == value || ends_guards {
        return None;
    }

    let condition = statement.get(Role::Condition)?.bare();
    let whole = statement.start()..otherwise.end();
    let phrase = Phrase::when(cx, condition, value)?;
    let result = statement.enclosing_callable()?.get(Role::Type);
    let is_unboxed = result.is_some_and(|it| it.text() == "boolean") || phrase.is_primitive(cx);
    if !is_unboxed || has_other_comments(cx, whole.clone(), &[condition]) {
        return None;
    }
    let is_long_row =
        is_logical(condition) && (operands(condition).len() > 2 || is_multiline(condition.text()));
    if is_long_row && phrase.text.starts_with("!(") && !value {
        return None;
    }
    let text = realigned(&phrase.text, cx.source().indent_at(statement.start()));
    let edit = Edit::replace(whole.clone(), format!("return {text};"));
    let message = format!("{} only chooses between `true` and `false`", quote(condition.text()));
    Some(Change::new(whole, message, vec![edit]))
}

/// `return ` is wider than `if (`. Lines that are indented further than a continuation is are taken
/// to be aligned with the first, and move along.
fn realigned(condition: &str, indent: &str) -> String {
    let deep = format!("\n{indent}{:9}", "");
    match condition.contains("\"\"\"") {
        true => condition.to_owned(),
        false => condition.replace(&deep, &format!("{deep}   ")),
    }
}

fn returned_literal(branch: Node<'_>) -> Option<bool> {
    literal(returned(branch)?.bare())
}

fn is_guard(statement: Node<'_>) -> bool {
    statement.get(Role::Consequence).and_then(returned).is_some()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn rewrites_only_a_plain_choice() {
        let method = |body: &str| {
            format!("boolean f(boolean a, Boolean b, double x, String s) {{ {body} }}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (b) return true; else { return false; }", "return b;"),
                turns("if (a) return false; return true;", "return !a;"),
                turns("if (!(a && b)) return false; return true;", "return a && b;"),
                turns("if (x == 1) return false; return true;", "return x != 1;"),
                turns("if (s.length() < 1) return false; return true;", "return s.length() >= 1;"),
                turns(
                    "if (s == null || s.isEmpty() || !(a || b)) return false; return true;",
                    "return s != null && !s.isEmpty() && (a || b);",
                ),
                turns("if (a || b) return false; return true;", "return !(a || b);"),
                // `x >= 1` would differ for NaN.
                turns("if (x < 1) return false; return true;", "return !(x < 1);"),
                turns("if (!a || x < 1) return false; return true;", "return !(!a || x < 1);"),
                turns("if (a /* or */ || b) return true; return false;", "return a /* or */ || b;"),
                turns(
                    "switch (s) { case \"\": if (a) return true; return false; } return b;",
                    "switch (s) { case \"\": return a; } return b;",
                ),
                turns(
                    "return Optional.of(s).filter(t -> { if (a) return true; return false; \
                     }).isPresent();",
                    "return Optional.of(s).filter(t -> { return a; }).isPresent();",
                ),
                rewrites(
                    "Boolean f(boolean a) { if (a) return true; return false; }",
                    "Boolean f(boolean a) { return a; }",
                ),
                keeps("if (a) return true; return true;"),
                keeps("if (a) { x++; return true; } return false;"),
                keeps("if (a) return true; /* rare */ return false;"),
                keeps("if (a) return true;\nreturn false; // not found\n"),
                keeps("if (b) return false; if (a) return false; return true;"),
                keeps("if (b) x++; else if (a) return true; return false;"),
                keeps("if (b) if (a) return true; else x++; else return false; return a;"),
                keeps("while (b) if (a) return true; return false;"),
                leaves("Boolean f(Boolean b) { if (b) return true; return false; }"),
                leaves(
                    "<T> T get() { return null; } boolean f() { if (get()) return false; \
                     return true; }",
                ),
                keeps("if (a || b || s.isEmpty()) return false; return true;"),
                turns(
                    "\nif (s.startsWith(s,\n                 1)) return true;\nreturn false;",
                    "\nreturn s.startsWith(s,\n                    1);",
                ),
            ],
        );
    }
}
