use crate::rules::prelude::*;
use crate::rules::shared::branches::is_multiline;
use crate::rules::shared::condition::is_logical;
use crate::rules::shared::phrase::Place;
use crate::rules::shared::substitution::cut_down;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-parentheses",
    stage: Stage::Simplify,
    title: "Drop needless parentheses",
    why: "These parentheses stand around a single term or a whole expression, so they group \
          nothing. The compiled code is the same.",
    also: &[
        "pmd:UselessParentheses",
        "sonar:S1110",
        "checkstyle:UnnecessaryParentheses",
        "UnnecessaryParentheses",
    ],
    habit: Some(Habit { tally, percent: 97 }),
    looks_at: &[Kind::ParenthesizedExpression],
    check,
    ..Rule::SAFE
};

/// Drops parentheses around a name, a literal or a call, around a whole value that is returned,
/// assigned or passed, and around other parentheses. Under `considerate`, only if the repository
/// hardly has any.
///
/// # Why it is safe
/// The expression is grouped just as before.
///
/// # Left alone
/// All that may help a reader: those between operators, as in `a + (b * c)` and `(a && b) || c`,
/// around the parts of a conditional, an assignment, a lambda or a comparison that is assigned,
/// around `new` before a dot, after `assert`, and in expressions over several lines.
///
/// # Example
/// ```java,before
/// int area(int width, int height) { return (width * (height)); }
/// ```
/// ```java,after
/// int area(int width, int height) { return width * height; }
/// ```
fn check<'a>(_: &Context<'a>, group: Node<'a>) -> Option<Change> {
    let edits = cut_down(group, kept_of(group)?);
    let message = format!("{} has parentheses that group nothing", quote(group.text()));
    Some(Change::new(group.range(), message, edits))
}

/// What stays of `group`, if anything goes. The outermost parentheses decide for those just inside.
fn kept_of(group: Node<'_>) -> Option<Node<'_>> {
    if group.is_required_parentheses() || group.wrapped() != group || is_multiline(group.text()) {
        return None;
    }
    let inner = group.bare();
    if is_needless(group, inner)? { Some(inner) } else { inner.parent().filter(|it| *it != group) }
}

fn is_needless(group: Node<'_>, inner: Node<'_>) -> Option<bool> {
    let parent = group.parent()?;
    // `(this).x` escapes the rules of definite assignment, and `yield` may start a statement.
    let is_special = matches!(inner.text(), "this" | "yield")
        && matches!(group.role(), Some(Role::Object | Role::Array));
    let is_in_column = parent.is(Kind::BinaryExpression) && is_multiline(parent.text());
    // Without them, the lambda would also suit a `void` function.
    let may_choose_overload = parent.is(Kind::LambdaExpression)
        && inner.is_statement_expression()
        && parent.enclosing(Kind::ArgumentList).is_some();
    if is_special
        || is_in_column
        || matches!(parent.kind(), Kind::Guard | Kind::AssertStatement)
        || may_choose_overload
    {
        return Some(false);
    }
    let is_alone = Place::of(group) == Place::Alone;
    let is_assigned =
        matches!(parent.kind(), Kind::VariableDeclarator | Kind::AssignmentExpression);
    Some(match inner.precedence() {
        Precedence::Primary => is_alone || !inner.is(Kind::ObjectCreationExpression),
        Precedence::Assignment => false,
        Precedence::Unary if is_logical(parent) => inner.operator() == Some("!"),
        Precedence::Equality | Precedence::Relational | Precedence::And | Precedence::Or
            if is_assigned =>
        {
            false
        }
        _ => is_alone,
    })
}

fn tally(unit: &crate::java::Unit) -> Vec<Tally> {
    let groups = unit.source.root().descendants().filter(|it| it.is(Kind::ParenthesizedExpression));
    vec![
        groups.filter(|it| !it.is_required_parentheses()).map(|it| kept_of(it).is_none()).collect(),
    ]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_those_that_group_or_help() {
        let method =
            |body: &str| format!("Object f(boolean a, int n, int[] all, String s) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return(n);", "return n;"),
                turns(
                    "int m = (n + 1); return (s).charAt((all[(m - 1)]));",
                    "int m = n + 1; return s.charAt(all[m - 1]);",
                ),
                turns(
                    "if (((a && n > 0))) n++; return (a ? 1 : 2);",
                    "if (a && n > 0) n++; return a ? 1 : 2;",
                ),
                turns("return (!a) && (s.isEmpty());", "return !a && s.isEmpty();"),
                turns("return ((n + 1)) * 2;", "return (n + 1) * 2;"),
                turns("return (Integer) ((-n));", "return (Integer) (-n);"),
                turns("return (long) (n);", "return (long) n;"),
                keeps("return -(-n) + (n + 1) + (n * 2) + (n << 1 | (n & 1));"),
                keeps("return (a && n > 0) || a;"),
                keeps("return (n > 0) ? (n + 1) : (a ? 1 : 2);"),
                keeps("while ((a = n > 0)) n--; a = (n == 0); return a;"),
                keeps("return (new int[2])[0] + (new Object()).hashCode();"),
                keeps("return ((Object) s).hashCode();"),
                keeps("return (n +\n1);"),
                keeps("return (/* all */ n);"),
                leaves(
                    "interface Task { void run(int n); } interface Test { boolean run(int n); } \
                 void on(Task t) { } void on(Test t) { } boolean ok(int n) { return n > 0; } \
                 void f() { on(n -> (ok(n))); }",
                ),
                leaves(&method("return (n);")).considerate(),
                turns("return(-n);", "return -n;"),
                keeps("assert(!a); return (n)\n+ (n << 8);"),
            ],
        );
    }
}
