use crate::rules::prelude::*;
use crate::rules::shared::fixed_type::may_be_checked;
use crate::rules::shared::jdk_calls::{
    arguments, called, has_own_type, is_never_null, names_class,
};
use crate::rules::shared::operands::{may_be_statement, other_operand, passed_to};
use crate::rules::shared::swaps::unwrapped;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-to-string",
    stage: Stage::StaticAnalysis,
    title: "Drop conversions of what is or becomes a string",
    why: "These calls convert a value that is already a string, or that the concatenation \
          converts in the same way.",
    also: &[
        "pmd:StringToString",
        "pmd:UselessStringValueOf",
        "sonar:S1858",
        "sonar:S1153",
        "spotbugs:DM_STRING_TOSTRING",
    ],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Removes `toString()` from a string, and `String.valueOf(n)` or `Integer.toString(n)` from an
/// operand of a concatenation or around a primitive that is appended to a builder.
///
/// # Why it is safe
/// `String.toString` returns its receiver, which here can't be `null` or throws straight
/// afterwards. Concatenation prints primitives, boxes and strings as `String.valueOf` does.
///
/// # Left alone
/// A string that may be `null`; other objects and `char[]`; constants; a conversion that is what
/// makes `+` a concatenation.
///
/// # Example
/// ```java,before
/// String label(int n) { return "No. " + String.valueOf(n); }
/// ```
/// ```java,after
/// String label(int n) { return "No. " + n; }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, _) = called(call, &["toString", "valueOf"])?;
    let (kept, room) = match arguments(call) {
        None => (is_already_text(cx, call, receiver)?.then(|| receiver.bare())?, call.room()),
        Some([value]) if !prints_plainly(cx, call, receiver, value)? => return None,
        Some([value]) if is_joined(cx, call) => (value, Precedence::Multiplicative),
        Some([value]) => (is_appended(cx, call, value)?.then_some(value)?, call.room()),
    };
    // What is left could make the whole a constant, and so an interned string.
    if cx.is_constant(kept)? || !has_own_type(cx, kept) || may_be_checked(cx, kept) {
        return None;
    }
    let message = format!("{} converts nothing that needs it", quote(call.text()));
    let change = Change::new(call.range(), message, unwrapped(call, kept, room));
    Some(change.relying_on(kept.range()))
}

fn is_already_text<'a>(cx: &Context<'a>, call: Node<'a>, receiver: Node<'a>) -> Option<bool> {
    let [] = arguments(call).filter(|_| call.name() == Some("toString"))?;
    let next = call.parent()?.of(Kind::MethodInvocation);
    let is_dereferenced = next.is_some_and(|it| it.arguments().all(|it| it.kind().is_literal()));
    Some(
        cx.has_type(receiver, Type::STRING)
            && (is_dereferenced || is_never_null(cx, receiver))
            && !may_be_statement(call)
            && !receiver.is(Kind::This),
    )
}

/// Whether the static call gives the text that a concatenation would.
fn prints_plainly<'a>(
    cx: &Context<'a>,
    call: Node<'a>,
    class: Node<'a>,
    value: Node<'a>,
) -> Option<bool> {
    Some(match call.name()? {
        "valueOf" => {
            names_class(cx, class, Type::STRING)
                && cx.is_plain_value(value)
                && !value.bare().is(Kind::NullLiteral)
        }
        _ => names_class(cx, class, cx.primitive_type(value)?.wrapper()),
    })
}

fn is_joined<'a>(cx: &Context<'a>, call: Node<'a>) -> bool {
    let other = other_operand(call).filter(|_| call.parent().and_then(Node::operator) == Some("+"));
    other.is_some_and(|other| {
        // Of two conversions, the left one stays.
        let is_converted =
            called(other, &["toString", "valueOf"]).is_some() && other.arguments().count() == 1;
        !(is_converted && call.role() == Some(Role::Left)) && cx.has_type(other, Type::STRING)
    })
}

fn is_appended<'a>(cx: &Context<'a>, call: Node<'a>, value: Node<'a>) -> Option<bool> {
    let (append, _) = passed_to(call)?;
    let ((builder, _), [_]) = (called(append, &["append"])?, arguments(append)?);
    cx.primitive_type(value)?;
    let is_builder = matches!(
        cx.type_of(builder)?.class_name()?,
        "java.lang.StringBuilder" | "java.lang.StringBuffer"
    );
    Some(is_builder && !builder.is(Kind::This))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn drops_only_conversions_that_change_nothing() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { int n = 1; \
                     System.out.print(String.valueOf(n) + «String.valueOf(n + 1)→(n + 1)» + \
                     «Integer.toString(n)→n»); }",
                ),
                turns(
                    "int f(String s) { String t = «s.trim().toString()→s.trim()»; return \
                     «t.toString()→t».length(); }",
                ),
                leaves(
                    "String f(String s, Object o) { s.trim().toString(); return s.toString() + \
                     o.toString(); }",
                ),
                leaves(
                    "String f(char[] all, char c, int n) { return String.valueOf(n) + n + \
                     String.valueOf(all) + Integer.toString(c) + Integer.toString(n, 2); }",
                ),
                leaves("String f() { return \"a\" + String.valueOf(1); }"),
                turns(
                    "void f(StringBuilder b, java.io.StringWriter w, int n) { \
                     b.append(«Integer.toString(n + 1)→n + 1»); w.append(String.valueOf(n)); }",
                ),
            ],
        );
    }
}
