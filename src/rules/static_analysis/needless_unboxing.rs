use crate::rules::prelude::*;
use crate::rules::shared::boxing::{AUTOBOXING, one_argument_at_a_time, unboxing, wants_primitive};
use crate::rules::shared::jdk_calls::has_own_type;
use crate::rules::shared::swaps::unwrapped;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-unboxing",
    stage: Stage::StaticAnalysis,
    title: "Leave unboxing to the compiler",
    why: "The compiler inserts these very calls by itself where a primitive is wanted, and `null` \
          still throws.",
    also: &["pmd:UnnecessaryBoxing", "sonar:S2153", "UnnecessaryUnboxing"],
    habit: Some(AUTOBOXING),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Removes `intValue()` and its like from a box of that type where a primitive is wanted. Under
/// `considerate`, only where literals are mostly not boxed by hand.
///
/// # Why it is safe
/// Unboxing conversion makes the same call at the same moment. An argument still selects the same
/// overload.
///
/// # Left alone
/// Calls that convert to another type; `==` with another box; concatenation, which would print
/// `null`; `var`, lambdas and the arms of conditionals.
///
/// # Example
/// ```java,before
/// int next(Integer count) { return count.intValue() + 1; }
/// ```
/// ```java,after
/// int next(Integer count) { return count + 1; }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, primitive) = unboxing(call)?;
    let boxed = Type::named(primitive.wrapper());
    let value = receiver.bare();
    if cx.type_of(value)? != boxed
        || value.is(Kind::This)
        || !has_own_type(cx, value)
        || !wants_primitive(cx, call, &boxed)
    {
        return None;
    }
    let message = format!("{} does what the compiler would", quote(call.text()));
    let change = Change::new(call.range(), message, unwrapped(call, value, call.room()));
    Some(one_argument_at_a_time(cx, call, change))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn drops_only_calls_that_the_compiler_would_insert() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "long f(Object o, Boolean b) { if («b.booleanValue()→b») return \
                     «((Integer) o).intValue()→(Integer) o»; return 0; }",
                ),
                turns(
                    "boolean f(Integer a, int b, String s) { return «a.intValue()→a» == \
                     b && s.charAt(«a.intValue()→a») > 0; }",
                ),
                leaves(
                    "boolean f(Integer a, Integer b) { return a.intValue() == \
                     b.intValue() || a.intValue() == b; }",
                ),
                leaves("void f(List<Integer> all, Integer at) { all.remove(at.intValue()); }"),
                leaves(
                    "String f(Integer a) { var b = a.intValue(); Integer c = \
                     a.intValue(); return \"\" + a.intValue(); }",
                ),
                leaves("int f(Long a, Number b) { return a.intValue() + b.intValue(); }"),
                leaves(
                    "void f(Integer a) { switch (a.intValue()) { default: } \
                     a.intValue(); }",
                ),
            ],
        );
    }
}
