use crate::rules::prelude::*;
use crate::rules::shared::condition::{Kept, literal};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "boolean-return",
    stage: Stage::Simplify,
    title: "Return conditions directly",
    why: "Each of these `if` statements only turns its condition into `true` or `false`. \
          Returning the condition says the same in one line, and evaluates it just as before.",
    also: &["pmd:SimplifyBooleanReturns", "sonar:S1126"],
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces an `if` that only chooses between `return true` and `return false` with a `return`
/// of its condition.
///
/// # Why it is safe
/// The method returns a primitive `boolean`, so the condition is converted just as the `if`
/// converted it. It is still evaluated once.
///
/// # Left alone
/// Lambdas and methods of other result types; the last of a row of guards or of an `else if`
/// chain, which reads better as it is; comments the edit would erase.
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
    statement.parent()?.of(Kind::Block)?;
    let otherwise = statement.get(Role::Alternative).or(statement.next())?;
    let ends_guards = statement.previous().is_some_and(is_guard);
    if returned_literal(otherwise)? == value || ends_guards {
        return None;
    }
    if statement.enclosing_callable()?.get(Role::Type)?.text() != "boolean" {
        return None;
    }

    let condition = statement.get(Role::Condition)?.bare();
    let whole = statement.start()..otherwise.end();
    let kept = Kept { condition, is_negated: !value, stands_alone: true };
    let edits = kept.edits(cx, whole.clone(), ["return ", ";"]);
    let message = format!("{} only chooses between `true` and `false`", quote(condition.text()));
    Some(Change::new(whole, message, edits))
}

fn returned_literal(statement: Node<'_>) -> Option<bool> {
    literal(only_return(statement)?.last_part()?.bare())
}

fn only_return(statement: Node<'_>) -> Option<Node<'_>> {
    let [only] = if statement.is(Kind::Block) { statement.exactly()? } else { [statement] };
    only.of(Kind::ReturnStatement)
}

fn is_guard(statement: Node<'_>) -> bool {
    statement.get(Role::Consequence).and_then(only_return).is_some()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn rewrites_only_a_plain_choice() {
        let method = |body| format!("boolean f(boolean a, Boolean b, double x) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (b) return true; else { return false; }", "return b;"),
                turns("if (a) return false; return true;", "return !a;"),
                turns("if (!(a && b)) return false; return true;", "return a && b;"),
                turns("if (x == 1) return false; return true;", "return x != 1;"),
                // `x >= 1` would differ for NaN.
                turns("if (x < 1) return false; return true;", "return !(x < 1);"),
                turns("if (a /* or */ || b) return true; return false;", "return a /* or */ || b;"),
                keeps("if (a) return true; return true;"),
                keeps("if (a) { x++; return true; } return false;"),
                keeps("if (a) return true; /* rare */ return false;"),
                keeps("if (b) return false; if (a) return false; return true;"),
                keeps("if (b) x++; else if (a) return true; return false;"),
                keeps("while (b) if (a) return true; return false;"),
                leaves("Boolean f(Boolean b) { if (b) return true; return false; }"),
                keeps(
                    "java.util.function.Supplier<Boolean> s = () -> { if (b) return true; \
                     return false; }; return a;",
                ),
            ],
        );
    }
}
