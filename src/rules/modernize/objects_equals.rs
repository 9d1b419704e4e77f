use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{arguments, called, has_known_equals, is_source_of};
use crate::rules::shared::null_tests::null_test;
use crate::rules::shared::operands::equality;
use crate::rules::shared::swaps::as_call;
use crate::rules::shared::synthetic::may_use_accessor;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "objects-equals",
    stage: Stage::Modernize,
    title: "Compare nullable values with Objects.equals()",
    why: "`Objects.equals` is this very comparison, with the same answer for `null` on either \
          side.",
    since: 7,
    also: &["EqualsReplaceableByObjectsCall"],
    looks_at: &[Kind::TernaryExpression, Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

const OBJECTS: &str = "java.util.Objects";

/// Replaces `a == null ? b == null : a.equals(b)`, its mirrored and negated forms, and `a == b || a
/// != null && a.equals(b)` with `Objects.equals(a, b)`.
///
/// # Why it is safe
/// The operands are variables, so reading them once is enough. `Objects.equals` skips `equals` for
/// one and the same object; where the old code didn't, `a` is a string, a box or a JDK collection,
/// which equals itself.
///
/// # Left alone
/// Operands that are calls or volatile; overloads of `equals`; a conditional over other classes;
/// the body of a lambda that would then suit another overload.
///
/// # Example
/// ```java,before
/// boolean same(String a, String b) { return a == null ? b == null : a.equals(b); }
/// ```
/// ```java,after
/// boolean same(String a, String b) { return Objects.equals(a, b); }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let (call, is_equal) = if test.is(Kind::TernaryExpression) {
        conditional(cx, test)?
    } else {
        (shortcut(test)?, true)
    };
    let (a, b) = compared(call)?;
    let is_variable = |it| {
        cx.variable(it).is_some()
            && cx.effects(it) < Effects::Any
            && cx.type_of(it).is_some_and(|it| it.is_reference())
    };
    if !is_variable(a)
        || !is_variable(b)
        || !cx.call(call)?.method.parameters.first()?.is(Type::OBJECT)
        || is_source_of(cx, OBJECTS)
        || may_use_accessor(cx, test)
    {
        return None;
    }
    let (objects, (whole, not)) = (cx.type_name(OBJECTS, test), as_call(cx, test, is_equal)?);
    let edit =
        Edit::replace(whole.range(), format!("{not}{objects}.equals({}, {})", a.text(), b.text()));
    let message = format!("{} spells out `Objects.equals`", quote(test.text()));
    Some(Change::new(test.range(), message, vec![edit]).importing(objects))
}

fn compared(call: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let ((receiver, _), [other]) = (called(call, &["equals"])?, arguments(call)?);
    Some((receiver.bare(), other.bare()))
}

/// The call in `a == null ? b == null : a.equals(b)`, and whether the whole means "equal".
fn conditional<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<(Node<'a>, bool)> {
    let [condition, first, second] = test.exactly()?;
    let (tested, is_present) = null_test(condition)?;
    let (absent, present) =
        if is_present { (second, first.bare()) } else { (first, second.bare()) };
    let (other, differs) = null_test(absent)?;
    let is_equal = !differs;
    let call = match is_equal {
        true => present,
        false => present.get(Role::Operand).filter(|_| present.operator() == Some("!"))?.bare(),
    };
    let (a, b) = compared(call)?;
    (a.is_written_as(tested) && b.is_written_as(other) && has_known_equals(cx, a))
        .then_some((call, is_equal))
}

/// The call in `a == b || a != null && a.equals(b)`.
fn shortcut(test: Node<'_>) -> Option<Node<'_>> {
    let [same, rest] = Some(test).filter(|it| it.operator() == Some("||"))?.exactly()?;
    let [guard, call] = Some(rest.bare()).filter(|it| it.operator() == Some("&&"))?.exactly()?;
    let ((a, b), (left, right, is_same)) = (compared(call.bare())?, equality(same.bare())?);
    let (tested, is_present) = null_test(guard)?;
    let are = |x: Node<'_>, y: Node<'_>| x.is_written_as(a) && y.is_written_as(b);
    (is_same && is_present && tested.is_written_as(a) && (are(left, right) || are(right, left)))
        .then(|| call.bare())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, overloaded, turns};

    #[test]
    fn takes_each_spelling_that_means_the_same() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "String s; boolean f(Subject o) { if («s != null ? !s.equals(o.s) : o.s != \
                     null→!Objects.equals(s, o.s)») return false; return true; }",
                ),
                turns(
                    "boolean f(Object a, Object b) { return «!((a == b) || (a != null && \
                     a.equals(b)))→!Objects.equals(a, b)»; }",
                ),
                leaves(
                    "boolean f(Subject a, Subject b) { return a == null ? b == null : \
                     a.equals(b); }",
                ),
                leaves(
                    "boolean f(String a, String b) { return a == null ? b != null : a.equals(b); \
                     }",
                ),
                leaves(
                    "String g() { return null; } boolean f(String a) { return a == null ? g() == \
                     null : a.equals(g()); }",
                ),
                leaves(
                    "boolean equals(Subject o) { return true; } boolean f(Subject a, Subject b) \
                     { return a == b || a != null && a.equals(b); }",
                ),
                leaves(
                    "boolean f(Integer a, int b) { return a == b || a != null && a.equals(b); }",
                ),
                leaves(&overloaded("String a, String b", "a == null ? b == null : a.equals(b)")),
            ],
        );
    }
}
