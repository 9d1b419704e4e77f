use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{ancestors, is_type_body, operator, parts};
use crate::java::{Edit, jdk};
use crate::rules::condition::with_wrappers;
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "is-empty",
    stage: Stage::StaticAnalysis,
    title: "Test for emptiness with isEmpty()",
    why: "`isEmpty()` says directly what these size comparisons mean. Each receiver is a JDK \
          collection, map or string, whose contract makes the two agree.",
    since: 6,
    looks_at: "binary_expression",
    check,
};

/// Replaces `items.size() == 0` and `text.length() == 0` with `isEmpty()`, and their opposites
/// with `!isEmpty()`.
///
/// # Why it is safe
/// The receiver's type is `String` or one of the JDK's collections and maps, whose contracts
/// define `isEmpty()` as a size of zero. It is still evaluated once, and `null` still throws.
///
/// # Left alone
/// Other or unresolved receiver types; code inside a class that defines `size` or `isEmpty`
/// itself; comments the edit would erase.
///
/// # Example
/// ```java,before
/// boolean hasItems(List<String> items) { return items.size() > 0; }
/// ```
/// ```java,after
/// boolean hasItems(List<String> items) { return !items.isEmpty(); }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let (left, right) = (test.child_by_field_name("left")?, test.child_by_field_name("right")?);
    let sign = operator(test)?;
    let (call, means_empty) = match (left.kind(), right.kind()) {
        ("method_invocation", "decimal_integer_literal") => (left, meaning(sign, cx.text(right))?),
        ("decimal_integer_literal", "method_invocation") => {
            (right, meaning(mirrored(sign), cx.text(left))?)
        }
        _ => return None,
    };
    let name = call.child_by_field_name("name")?;
    let receiver = cx.file.type_of(call.child_by_field_name("object")?)?.into_name()?;
    let measures = match cx.text(name) {
        "size" => jdk::is_container(&receiver),
        "length" => receiver == "java.lang.String",
        _ => false,
    };
    if !measures || is_in_a_container(cx, test) {
        return None;
    }

    let (whole, is_inverted) = with_wrappers(cx, test);
    let not = if means_empty == is_inverted { "!" } else { "" };
    let edits = vec![
        Edit::replace(whole.start_byte()..call.start_byte(), not),
        Edit::replace(name.start_byte()..whole.end_byte(), "isEmpty()"),
    ];
    let message = format!("{} tests a `{receiver}` for emptiness", quote(cx.text(test)));
    (!cx.erases_comment(&edits)).then(|| Change { at: test.byte_range(), message, edits })
}

/// Whether `size() <sign> <number>` means empty or not empty, if it means either.
fn meaning(sign: &str, number: &str) -> Option<bool> {
    match (sign, number) {
        ("==" | "<=", "0") | ("<", "1") => Some(true),
        ("!=" | ">", "0") | (">=", "1") => Some(false),
        _ => None,
    }
}

fn mirrored(sign: &str) -> &str {
    match sign {
        "<" => ">",
        ">" => "<",
        "<=" => ">=",
        ">=" => "<=",
        symmetric => symmetric,
    }
}

/// There the receiver may be the object itself, and `isEmpty` may end up calling this code.
fn is_in_a_container(cx: &Context<'_>, node: Node<'_>) -> bool {
    let mut members = ancestors(node).filter(|around| is_type_body(*around)).flat_map(parts);
    members.any(|member| {
        let name = member.child_by_field_name("name");
        name.is_some_and(|name| matches!(cx.text(name), "size" | "isEmpty"))
    })
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn rewrites_every_spelling_and_nothing_else() {
        let method = |test| format!("boolean f(Map<?, ?> m, String s) {{ return {test}; }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        assert_rule(
            &super::RULE,
            &[
                turns("m.size() == 0 || m.size() < 1", "m.isEmpty() || m.isEmpty()"),
                turns("0 < m.size() && 1 <= m.size()", "!m.isEmpty() && !m.isEmpty()"),
                turns("!(m.size() > 0)", "m.isEmpty()"),
                turns("(s.trim().length() != 0)", "!s.trim().isEmpty()"),
                leaves(&method("m.size() == 1 || m.size() >= 0 || 0 > m.size()")),
                leaves(&method("m.size() /* cheap */ == 0")),
                leaves("boolean f(java.io.File log) { return log.length() == 0; }"),
                leaves("boolean f(BitSet bits) { return bits.size() == 0; }"),
                leaves(
                    "abstract class Bag extends AbstractList<String> { public boolean isEmpty() \
                     { List<String> self = this; return self.size() == 0; } }",
                ),
            ],
        );
    }
}
