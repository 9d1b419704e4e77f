use crate::rules::prelude::*;
use crate::rules::shared::boxing::Boxing;
use crate::rules::shared::jdk_calls::{called, is_source_of};
use crate::rules::shared::swaps::{around, as_arguments};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "static-box-method",
    stage: Stage::Modernize,
    title: "Call the static methods of the boxes",
    why: "These boxes exist only for one call. The static method gives the same result from the \
          primitive.",
    also: &[
        "pmd:UnnecessaryConversionTemporary",
        "sonar:S1158",
        "sonar:S2131",
        "spotbugs:DM_BOXED_PRIMITIVE_TOSTRING",
        "spotbugs:DM_BOXED_PRIMITIVE_FOR_COMPARE",
    ],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `toString`, `hashCode` (from Java 8) and `compareTo` (from Java 7) on a box that was
/// just made with the static `toString`, `hashCode` and `compare`.
///
/// # Why it is safe
/// Each static method is specified to return what the instance method does. The operands are
/// evaluated in the same order.
///
/// # Left alone
/// Boxes that are parsed from text; a comparison with a box that could be `null`.
///
/// # Example
/// ```java,before
/// int order(long a, long b) { return Long.valueOf(a).compareTo(Long.valueOf(b)); }
/// ```
/// ```java,after
/// int order(long a, long b) { return Long.compare(a, b); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, name) = called(call, &["toString", "hashCode", "compareTo"])?;
    let boxing = Boxing::of(cx, receiver.bare())?;
    let value = boxing.value().filter(|it| cx.primitive_type(*it).is_some())?;
    if is_source_of(cx, boxing.primitive.wrapper()) {
        return None;
    }
    let class = cx.type_name(boxing.primitive.wrapper(), call);
    let edits = match (name.text(), &call.arguments().collect::<Vec<_>>()[..]) {
        ("toString", []) => around(call, value, &format!("{class}.toString("), ")"),
        ("hashCode", []) if cx.level() >= 8 => {
            around(call, value, &format!("{class}.hashCode("), ")")
        }
        ("compareTo", [other]) if cx.level() >= 7 => {
            let other = Boxing::of(cx, other.bare()).map_or(Some(*other), |it| it.value())?;
            cx.primitive_type(other)?;
            as_arguments(cx, call, &format!("{class}.compare("), [value, other])
        }
        _ => return None,
    };
    Some(Change::new(
        call.range(),
        format!("{} makes a box for one call", quote(call.text())),
        edits,
    ))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn skips_the_box() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { System.out.print(«new \
                     Integer('a').toString()→Integer.toString('a')» + \
                     «Long.valueOf(-1).hashCode()→Long.hashCode(-1)» + «new \
                     Double(0.0).compareTo(-0.0)→Double.compare(0.0, -0.0)»); }",
                ),
                leaves("int f(long n) { return Long.valueOf(n).hashCode(); }").at_level(7),
                leaves("int f(int a, Integer b) { return Integer.valueOf(a).compareTo(b); }"),
                leaves(
                    "String f(double d) { return Integer.valueOf(\"01\").toString() + new \
                     Float(d).toString(); }",
                ),
                leaves(
                    "int f(int a) { return Integer.valueOf(a).compareTo(Integer.valueOf(\"1\")); \
                     }",
                ),
            ],
        );
    }
}
