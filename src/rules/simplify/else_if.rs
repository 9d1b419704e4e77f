use crate::rules::prelude::*;
use crate::rules::shared::branches::sole;
use crate::rules::shared::indentation::shift;
use crate::rules::shared::statements::{has_braces, is_before_else};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "else-if",
    stage: Stage::Simplify,
    title: "Write else if",
    why: "An `else` that holds nothing but an `if` is the next case of one decision. The \
          compiled code is the same, a level further to the left.",
    habit: Some(Habit { tally, percent: 95 }),
    looks_at: &[Kind::IfStatement],
    check,
    ..Rule::SAFE
};

/// Replaces `else { if (…) … }` with `else if (…) …`. Under `considerate`, only if the repository
/// nearly always writes so.
///
/// # Why it is safe
/// Only braces go, and only where no later `else` could then attach to another `if`.
///
/// # Left alone
/// A first branch that ends in an `if` too, where the nesting shows a symmetry; an inner `if`
/// without the braces that the outer one has; comments around the inner `if`.
///
/// # Example
/// ```java,before
/// int sign(int n) {
///     if (n < 0) {
///         return -1;
///     } else {
///         if (n > 0) {
///             return 1;
///         }
///     }
///     return 0;
/// }
/// ```
/// ```java,after
/// int sign(int n) {
///     if (n < 0) {
///         return -1;
///     } else if (n > 0) {
///         return 1;
///     }
///     return 0;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, outer: Node<'a>) -> Option<Change> {
    let inner = nested(outer)?;
    let (source, keyword) = (cx.source(), outer.token("else")?);
    let (head, tail) = (keyword.end()..inner.start(), inner.end()..outer.end());
    if is_before_else(outer)
        || cx.has_comment_in(head.clone())
        || cx.has_comment_in(tail.start..source.line_at(tail.end).end)
    {
        return None;
    }
    let (from, to) = (source.indent_at(inner.start()), source.indent_at(keyword.start()));
    let mut edits = vec![Edit::replace(head, " "), Edit::delete(tail)];
    edits.extend(shift(source, inner.range(), from, to));
    let tested = quote(inner.get(Role::Condition)?.bare().text());
    Some(Change::new(
        keyword.start()..outer.end(),
        format!("an `else` holds only the test of {tested}"),
        edits,
    ))
}

/// The `if` that is all of the block after `else`, if it would read well as an `else if`.
fn nested(outer: Node<'_>) -> Option<Node<'_>> {
    let [_, first, second] = outer.exactly()?;
    let inner = sole(second)?.of(Kind::IfStatement).filter(|_| has_braces(second))?;
    let ending = if has_braces(first) { first.last_part() } else { Some(first) };
    let is_symmetric = ending.is_some_and(|it| it.is(Kind::IfStatement));
    let loses_braces = has_braces(first) && !has_braces(inner.get(Role::Consequence)?);
    (!is_symmetric && !loses_braces).then_some(inner)
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let is_flat = |it: Node<'_>| match it.get(Role::Alternative)?.kind() {
        Kind::IfStatement => Some(true),
        _ => nested(it).map(|_| false),
    };
    let tests = unit.source.root().descendants().filter(|it| it.is(Kind::IfStatement));
    vec![tests.filter_map(is_flat).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn flattens_a_staircase() {
        let method =
            |body: &str| format!("void f(boolean a, Boolean b, int n, Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "if (a) n++; else { if (b) n--; else { if (n > 0) n = 0; } }",
                    "if (a) n++; else if (b) n--; else if (n > 0) n = 0;",
                ),
                turns(
                    "if (a)\n{\n  n++;\n}\nelse\n{\n  if (b)\n  {\n    n--;\n  }\n}",
                    "if (a)\n{\n  n++;\n}\nelse if (b)\n{\n  n--;\n}",
                ),
                turns(
                    "if (a) return; else { if (!(o instanceof String s)) return; } int s;",
                    "if (a) return; else if (!(o instanceof String s)) return; int s;",
                ),
                keeps("if (n > 0) if (a) n++; else { if (b) n--; } else n = 0;"),
                keeps("if (a) n++; else { if (b) n--; n = 0; }"),
                keeps("if (a) { if (b) { n++; } } else { if (b) { n--; } }"),
                keeps("if (a) { n++; } else { if (b) n--; }"),
                keeps("if (a) n++; else { /* why */ if (b) n--; }"),
                leaves(&method("if (a) n++; else { if (b) n--; }")).considerate(),
            ],
        );
    }
}
