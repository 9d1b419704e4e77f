use crate::rules::prelude::*;
use crate::rules::shared::branches::{fits_one_line, is_rung, sole};
use crate::rules::shared::condition::{declares_pattern, is_logical};
use crate::rules::shared::indentation::shift;
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::statements::has_braces;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "collapsible-if",
    stage: Stage::Simplify,
    title: "Merge nested if statements",
    why: "An `if` that holds nothing but another `if` is one condition. `&&` evaluates the \
          second part just when the inner `if` did, and the code moves a level to the left.",
    also: &["pmd:CollapsibleIfStatements", "sonar:S1066"],
    habit: Some(Habit { tally, percent: 95 }),
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Merges an `if` into the `if` around it, where neither has an `else`. Under `considerate`, only
/// if the repository nearly always writes so.
///
/// # Why it is safe
/// `&&` evaluates the inner condition only if the outer one holds, and pattern variables keep
/// their scope.
///
/// # Left alone
/// Conditions with `||`, an assignment or a conditional, which would need parentheses; more than
/// four operands, or a long line; constant conditions, which switch builds; comments between the
/// two.
///
/// # Example
/// ```java,before
/// void ship(List<String> items, boolean paid) {
///     if (paid) {
///         if (!items.isEmpty()) {
///             items.clear();
///         }
///     }
/// }
/// ```
/// ```java,after
/// void ship(List<String> items, boolean paid) {
///     if (paid && !items.isEmpty()) {
///         items.clear();
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, outer: Node<'a>) -> Option<Change> {
    let inner = nested(outer)?;
    let [first, second] = [outer.get(Role::Condition)?, inner.get(Role::Condition)?];
    let (source, head) = (cx.source(), first.start()..second.end());
    let tail = inner.end()..outer.end();
    let has_patterns = |it: Node<'a>| it.descendants().any(declares_pattern);
    let is_negated = |it: Node<'a>| it.descendants().any(|it| it.operator() == Some("!"));
    // Two variables of one name may be bound in nested statements, but not in one condition.
    if (has_patterns(first) && has_patterns(second) && is_negated(first))
        || (is_rung(outer) && !has_braces(inner.get(Role::Consequence)?))
        || cx.has_comment_in(head.clone())
        || cx.has_comment_in(tail.start..source.line_at(tail.end).end)
        || [first, second].into_iter().any(|it| cx.constant(it).is_some())
    {
        return None;
    }
    let joined = format!("({})", Phrase::of(first).join(cx, "&&", &Phrase::of(second))?.text);
    if !fits_one_line(cx, head.clone(), &joined) {
        return None;
    }

    let (from, to) = (source.indent_at(inner.start()), source.indent_at(outer.start()));
    let mut edits = vec![Edit::replace(head, joined), Edit::delete(tail)];
    edits.extend(shift(source, second.end()..inner.end(), from, to));
    let message = format!("the test of {} holds only another test", quote(first.bare().text()));
    Some(Change::new(outer.range(), message, edits).relying_on(outer.range()))
}

/// The `if` that is all of `outer`'s body, if by their syntax the two make one readable condition.
fn nested(outer: Node<'_>) -> Option<Node<'_>> {
    const MAX_OPERANDS: usize = 4;
    let [first, body] = outer.exactly()?;
    let inner = sole(body)?.of(Kind::IfStatement)?;
    let [second, _] = inner.exactly()?;
    let parts = first.descendants().chain(second.descendants());
    let is_plain =
        |it: Node<'_>| it.operator() != Some("||") && it.precedence() > Precedence::Conditional;
    (parts.clone().all(is_plain) && parts.filter(|it| is_logical(*it)).count() + 2 <= MAX_OPERANDS)
        .then_some(inner)
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let is_merged = |it: Node<'_>| match nested(it) {
        Some(_) => Some(false),
        None => (it.get(Role::Condition)?.bare().operator()? == "&&").then_some(true),
    };
    let tests = unit.source.root().descendants().filter(|it| it.is(Kind::IfStatement));
    vec![tests.filter_map(is_merged).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn merges_two_plain_tests() {
        let method =
            |body: &str| format!("void f(boolean a, Boolean b, int n, Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("if (a) if (b) if (n > 0) n++;", "if (a && b && n > 0) n++;"),
                turns("if (a & b) { if (n > 0) n++; }", "if ((a & b) && n > 0) n++;"),
                turns(
                    "if (a)\r\n{\r\n\tif (b)\r\n\t{\r\n\t\t// Both.\r\n\t\tn++;\r\n\t}\r\n}",
                    "if (a && b)\r\n{\r\n\t// Both.\r\n\tn++;\r\n}",
                ),
                turns(
                    "if (o instanceof String s) { if (s.isEmpty()) n++; }",
                    "if (o instanceof String s && s.isEmpty()) n++;",
                ),
                keeps("if (a) { if (b) n++; } else n--;"),
                keeps("if (a) if (b) n++; else n--;"),
                keeps("if (a) { if (b) n++; n--; }"),
                keeps("if (a || b) { if (n > 0) n++; }"),
                keeps("if (a) { /* why */ if (b) n++; }"),
                keeps("if (false) { if (b) n++; }"),
                keeps("if (!(o instanceof String s)) { if (!(o instanceof Long s)) n++; }"),
                leaves("<T> T get() { return null; } void f(int n) { if (n > 0) if (get()) n++; }"),
                leaves(&method("if (a) if (b) n++;")).considerate(),
            ],
        );
    }
}
