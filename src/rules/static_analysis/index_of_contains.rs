use crate::java::jdk;
use crate::rules::prelude::*;
use crate::rules::shared::containers::may_search_oddly;
use crate::rules::shared::jdk_calls::{arguments, called, is_source_of};
use crate::rules::shared::swaps::{around, as_call};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "index-of-contains",
    stage: Stage::StaticAnalysis,
    title: "Test for presence with contains()",
    why: "`contains` says directly what these comparisons of `indexOf` mean. Each receiver is a \
          string or a JDK list, whose contract makes the two agree.",
    also: &["IndexOfReplaceableByContains", "ListIndexOfReplaceableByContains"],
    looks_at: &[Kind::BinaryExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `text.indexOf(part) >= 0`, and the other ways to compare it with -1, with `contains`.
/// Lists count too.
///
/// # Why it is safe
/// `contains` is specified as `indexOf` finding something, and `null` is treated alike.
///
/// # Left alone
/// A search for a `char` or from an offset; `> 0`; other receivers; classes that define `contains`
/// themselves; the body of a lambda that would then suit another overload; types with a subclass in
/// the project that overrides just one of the two methods.
///
/// # Example
/// ```java,before
/// boolean isUrl(String text) { return text.indexOf("://") != -1; }
/// ```
/// ```java,after
/// boolean isUrl(String text) { return text.contains("://"); }
/// ```
fn check<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<Change> {
    let call = test.get(Role::Left)?;
    let (receiver, name) = called(call, &["indexOf"])?;
    let is_found = match (test.operator()?, test.get(Role::Right)?.text()) {
        (">=", "0") | ("!=" | ">", "-1") => true,
        ("<", "0") | ("==" | "<=", "-1") => false,
        _ => return None,
    };
    let [sought] = arguments(call)?;
    let agrees = match cx.type_of(receiver)?.class_name()? {
        Type::STRING => cx.has_type(sought, Type::STRING),
        // There the receiver may be the object itself, and `contains` may end up calling this code.
        other => {
            jdk::is_container(other) && !defines_contains(test) && !may_search_oddly(cx, other)
        }
    };
    if !agrees || is_source_of(cx, Type::STRING) {
        return None;
    }
    let (whole, not) = as_call(cx, test, is_found)?;
    let mut edits = around(whole, call, not, "");
    edits.push(Edit::replace(name.range(), "contains"));
    Some(Change::new(test.range(), format!("{} tests for presence", quote(test.text())), edits))
}

fn defines_contains(node: Node<'_>) -> bool {
    let mut members = node.ancestors().filter(|it| it.is(Kind::TypeBody)).flat_map(Node::parts);
    members.any(|member| member.name() == Some("contains"))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, overloaded, turns};

    #[test]
    fn rewrites_tests_for_presence() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "boolean f(String s, List<Integer> all) { return «s.indexOf(\"a\") < \
                     0→!s.contains(\"a\")» && «!(all.indexOf(1) == -1)→all.contains(1)»; }",
                ),
                leaves(
                    "boolean f(String s, StringBuilder b) { return s.indexOf(\"a\") > 0 || \
                     s.indexOf('a') >= 0 || s.indexOf(\"a\", 1) >= 0 || b.indexOf(\"a\") >= 0; }",
                ),
                leaves(
                    "class Bag extends ArrayList<String> { public boolean contains(Object o) { \
                     List<String> self = this; return self.indexOf(o) >= 0; } }",
                ),
                leaves(&overloaded("String s", "s.indexOf(\"ab\") >= 0")),
                leaves("boolean f(List<String> all) { return all.indexOf(\"a\") >= 0; }").beside(
                    "Caseless.java",
                    "class Caseless extends java.util.ArrayList<String> { public boolean \
                     contains(Object o) { return super.contains(o.toString().toLowerCase()); } }",
                ),
            ],
        );
    }
}
