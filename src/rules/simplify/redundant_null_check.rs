use crate::rules::prelude::*;
use crate::rules::shared::condition::is_logical;
use crate::rules::shared::fixed_type::may_be_checked;
use crate::rules::shared::null_tests::{guarded_by, is_repeated, null_test, rules_out_null};
use crate::rules::shared::phrase::Phrase;
use crate::rules::shared::substitution::{drop_operand, may_become_constant, substitute};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "redundant-null-check",
    stage: Stage::Simplify,
    title: "Drop null checks that decide nothing",
    why: "Each of these values is already known not to be `null`, or the code next to the test \
          treats `null` the same way. The result never depended on the test.",
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

/// Drops a test for `null` that an earlier operand or an enclosing `if` has already made, as in `x
/// == null || (x != null && ok)`. Also drops the test in `x != null && "yes".equals(x)`, and
/// replaces `x == null ? null : x` with `x`.
///
/// # Why it is safe
/// An earlier test counts only for a local that nothing assigns in between. `String.equals` and
/// `equalsIgnoreCase` are false for `null`, and their argument is read without effects.
///
/// # Left alone
/// Fields that were tested earlier, since a call or another thread may have changed them; a test
/// that is the whole condition, whose other branch would be dead.
///
/// # Example
/// ```java,before
/// boolean isMissing(String name) {
///     return name == null || (name != null && name.isEmpty());
/// }
/// ```
/// ```java,after
/// boolean isMissing(String name) {
///     return name == null || name.isEmpty();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let (subject, when) = null_test(test)?;
    let around = test.wrapped().parent()?;
    let message = || format!("{} decides nothing", quote(test.text()));
    if let Some([_, first, second]) = around.of(Kind::TernaryExpression).and_then(Node::exactly) {
        let (present, absent) = if when { (first, second) } else { (second, first) };
        // As an arm, a lone box would make the outer conditional a numeric one.
        let is_same = absent.bare().is(Kind::NullLiteral)
            && test.wrapped().role() == Some(Role::Condition)
            && is_repeated(cx, subject, present)
            && !around.wrapped().parent()?.is(Kind::TernaryExpression)
            && cx.type_of(subject)?.unboxed().is_none()
            && !may_be_checked(cx, subject)
            && !may_become_constant(cx, around, present);
        return is_same.then(|| substitute(cx, around, &Phrase::of(present), message()))?;
    }
    if around.operator()? != if when { "&&" } else { "||" } {
        return None;
    }
    let is_needless =
        is_settled(cx, test, subject) == Some(true) || precedes_equals(cx, test) == Some(true);
    is_needless.then(|| drop_operand(cx, test, message()))?
}

/// Whether `test` runs only once the local `subject` is known not to be null.
fn is_settled<'a>(cx: &Context<'a>, test: Node<'a>, subject: Node<'a>) -> Option<bool> {
    let name = subject.of(Kind::Identifier)?.text();
    let mut outward = test
        .ancestors()
        .take_while(|it| !it.kind().runs_later())
        .scan(test, |inner, outer| Some((std::mem::replace(inner, outer).role(), outer)));
    let (_, region) = outward.find(|(role, outer)| {
        let (earlier, outcome) = match role {
            Some(Role::Right) if is_logical(*outer) => (Role::Left, outer.operator() == Some("&&")),
            Some(Role::Consequence) => (Role::Condition, true),
            Some(Role::Alternative) => (Role::Condition, false),
            _ => return false,
        };
        outer.get(earlier).is_some_and(|it| rules_out_null(it, outcome, name))
    })?;
    let local = cx.local(subject)?;
    let is_written = |it: &Node<'a>| region.contains(*it) && it.access() != Access::Read;
    Some(!region.contains(local) && !cx.references(local)?.iter().any(is_written))
}

fn precedes_equals<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<bool> {
    let (subject, call) = guarded_by(test)?;
    let [argument] = call.of(Kind::MethodInvocation)?.get(Role::Arguments)?.exactly()?;
    Some(
        matches!(call.name()?, "equals" | "equalsIgnoreCase")
            && is_repeated(cx, subject, argument)
            && matches!(cx.constant(call.get(Role::Object)?)?, Constant::String(_)),
    )
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_only_what_is_known() {
        let method = |body: &str| {
            format!("String own; Object f(boolean a, String s, Object o, Integer n) {{ {body} }}")
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("return o instanceof String && o != null;", "return o instanceof String;"),
                turns("return s != null && a && s != null && a;", "return s != null && a && a;"),
                turns("return s != null && (s == null || a);", "return s != null && a;"),
                turns(
                    "if (s == null) return 1; else if (s != null && a) return 2; return 3;",
                    "if (s == null) return 1; else if (a) return 2; return 3;",
                ),
                turns(
                    "return own != null && \"y\".equalsIgnoreCase(own);",
                    "return \"y\".equalsIgnoreCase(own);",
                ),
                turns("return s == null || !\"y\".equals(s);", "return !\"y\".equals(s);"),
                turns("return (s != null ? s : null).length();", "return s.length();"),
                keeps("return a ? 1 : n == null ? null : n;"),
                keeps("return s == null ? s : null;"),
                keeps("return s != null && own.equals(s);"),
                keeps("return s != null && !\"y\".equals(s);"),
                keeps("return s != null || (s != null && a);"),
                keeps("return (s != null || a) && s != null && a;"),
                keeps("return s != null && (s = own) != o && s != null && a;"),
                keeps("if (s != null) while (s != null && a) s = own; return s;"),
                keeps("return own != null && o.equals(s) && own != null && a;"),
                keeps("if (own != null) { String own = s; return own != null && a; } return s;"),
                // The loop would become endless for the compiler.
                keeps("if (s != null) { while (s != null && 1 < 2) o = s; a = true; } return a;"),
            ],
        );
    }
}
