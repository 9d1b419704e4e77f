use crate::rules::prelude::*;
use crate::rules::shared::boxing::{Boxing, one_argument_at_a_time, unboxing, wants_primitive};
use crate::rules::shared::jdk_calls::is_source_of;
use crate::rules::shared::swaps::around;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "parse-primitive",
    stage: Stage::StaticAnalysis,
    title: "Parse straight to a primitive",
    why: "These calls parse text into a box only to unbox it. `parseInt` and its like give the \
          same value and throw the same exceptions.",
    also: &["sonar:S2130", "spotbugs:DM_BOXED_PRIMITIVE_FOR_PARSING"],
    looks_at: &[Kind::MethodInvocation, Kind::ObjectCreationExpression],
    check,
    ..Rule::SAFE
};

/// Replaces `Integer.valueOf(text)` and `new Integer(text)` with `Integer.parseInt(text)` where the
/// result is unboxed, and likewise for the other boxes.
///
/// # Why it is safe
/// Both are specified as the result of that same method, boxed.
///
/// # Left alone
/// A result that stays a box, is converted to another type by a call, or would select another
/// overload.
///
/// # Example
/// ```java,before
/// int port(String text) { return Integer.valueOf(text).intValue(); }
/// ```
/// ```java,after
/// int port(String text) { return Integer.parseInt(text); }
/// ```
fn check<'a>(cx: &Context<'a>, node: Node<'a>) -> Option<Change> {
    let Boxing { primitive, from, arguments } = Boxing::of(cx, node)?;
    if !from.is_string() || is_source_of(cx, primitive.wrapper()) {
        return None;
    }
    let opened =
        node.wrapped().parent().filter(|it| unboxing(*it).is_some_and(|it| it.1 == primitive));
    let whole = opened
        .or_else(|| wants_primitive(cx, node, &Type::Primitive(primitive)).then_some(node))?;
    let (initial, rest) = primitive.keyword().split_at(1);
    let parser = format!(
        "{}.parse{}{rest}",
        cx.type_name(primitive.wrapper(), node),
        initial.to_uppercase()
    );
    let message = format!("{} makes a box only to open it", quote(whole.text()));
    let change = Change::new(whole.range(), message, around(whole, arguments, &parser, ""));
    Some(one_argument_at_a_time(cx, whole, change))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn parses_without_a_box_where_none_is_needed() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { long a = \
                     «Long.valueOf→Long.parseLong»(\"ff\", 16); double b = «new \
                     Double(\"1.5\").doubleValue()→Double.parseDouble(\"1.5\")»; if \
                     («Boolean.valueOf→Boolean.parseBoolean»(\"true\")) \
                     System.out.print(a + b); }",
                ),
                leaves("Integer f(String s) { return Integer.valueOf(s); }"),
                leaves("int f(String s) { return Double.valueOf(s).intValue(); }"),
                leaves(
                    "void f(List<Integer> all, String s) { \
                     all.remove(Integer.valueOf(s)); }",
                ),
                leaves("boolean f(String s, Integer n) { return Integer.valueOf(s) == n; }"),
                leaves(
                    "Object f(String s, boolean b) { return b ? Integer.valueOf(s) : \
                     null; }",
                ),
            ],
        );
    }
}
