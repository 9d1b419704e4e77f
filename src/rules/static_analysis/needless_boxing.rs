use crate::rules::prelude::*;
use crate::rules::shared::boxing::{
    AUTOBOXING, Boxing, declared_target, one_argument_at_a_time, parameter_for_both,
};
use crate::rules::shared::jdk_calls::has_own_type;
use crate::rules::shared::swaps::unwrapped;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-boxing",
    stage: Stage::StaticAnalysis,
    title: "Leave boxing to the compiler",
    why: "The compiler inserts these very calls of `valueOf` by itself. Each value goes to the \
          same variable or method as before.",
    also: &["pmd:UnnecessaryBoxing", "sonar:S2153", "UnnecessaryBoxing"],
    habit: Some(AUTOBOXING),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Removes `Integer.valueOf` and its like around a primitive that is assigned, returned or passed.
/// Under `considerate`, only where literals are mostly not boxed by hand.
///
/// # Why it is safe
/// The argument has exactly the primitive type of the box, so boxing conversion makes the same
/// call. An argument still selects the same overload.
///
/// # Left alone
/// Arguments that are widened or parsed; `var`; lambdas and conditionals, whose types could change;
/// `list.remove(Integer.valueOf(i))` and other overloads.
///
/// # Example
/// ```java,before
/// void add(List<Integer> all, int n) { all.add(Integer.valueOf(n)); }
/// ```
/// ```java,after
/// void add(List<Integer> all, int n) { all.add(n); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let boxing = Boxing::of(cx, call)?;
    let value = boxing.value()?;
    if cx.type_of(value)? != boxing.from || !has_own_type(cx, value) {
        return None;
    }
    let target =
        declared_target(cx, call).or_else(|| parameter_for_both(cx, call, &boxing.from))?;
    // A primitive variable could become a constant.
    if target.primitive().is_some() && cx.is_constant(value)? {
        return None;
    }
    let message = format!("{} does what the compiler would", quote(call.text()));
    let change = Change::new(call.range(), message, unwrapped(call, value, call.room()));
    Some(one_argument_at_a_time(cx, call, change.relying_on(value.range())))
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
                    "Object f(long n) { Long a = «Long.valueOf(n + 1)→n + 1»; return \
                     «Boolean.valueOf(a > 0)→a > 0»; }",
                ),
                turns(
                    "String f(int a, char b) { return String.format(\"%d%c\", \
                     «Integer.valueOf(a)→a», «Character.valueOf(b)→b»); }",
                ),
                leaves("void f(List<Integer> all) { all.remove(Integer.valueOf(1)); }"),
                leaves(
                    "Object f(int n, char c) { Object a = Long.valueOf(n); return \
                     Integer.valueOf(c); }",
                ),
                leaves("void f(int n) { var a = Integer.valueOf(n); Integer.valueOf(n); }"),
                leaves(
                    "Object f(boolean b) { return b ? Integer.valueOf(1) : Double.valueOf(2.0); \
                     }",
                ),
                leaves("static final int A = Integer.valueOf(1);"),
                leaves("Integer f(Integer n) { return Integer.valueOf(n); }"),
                leaves(
                    "void g(long n) {} void g(Object o) {} void f(int n) { \
                     g(Integer.valueOf(n)); }",
                ),
                leaves("Integer a = Integer.valueOf(1);").considerate(),
            ],
        );
    }
}
