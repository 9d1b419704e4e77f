use super::keyword::{add_final, is_only_read, tally_final};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "final-parameter",
    stage: Stage::FinalKeywords,
    title: "Make parameters final",
    why: "These parameters are never assigned. With `final`, a reader knows that each holds the \
          caller's value throughout, and the compiled code stays the same.",
    also: &["pmd:MethodArgumentCouldBeFinal", "checkstyle:FinalParameters"],
    habit: Some(Habit { tally: |unit| tally_final(unit, is_place, |_| true), percent: 80 }),
    looks_at: &[Kind::FormalParameter],
    check,
    ..Rule::SAFE
};

/// Adds `final` to a parameter of a method or a constructor that is never assigned.
///
/// # Why it is safe
/// The keyword is no part of the signature, and a parameter is never a constant.
///
/// # Left alone
/// Methods without a body; the parameters of lambdas and `catch` clauses; a record's components.
///
/// # Example
/// ```java,before
/// int clamp(int value, int limit) {
///     if (value > limit) value = limit;
///     return value;
/// }
/// ```
/// ```java,after
/// int clamp(int value, final int limit) {
///     if (value > limit) value = limit;
///     return value;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, parameter: Node<'a>) -> Option<Change> {
    let name = parameter.get(Role::Name)?;
    if parameter.has_modifier("final") || !is_place(parameter) || !is_only_read(cx, parameter, name)
    {
        return None;
    }
    Some(add_final(parameter, name, "is never assigned")?.standing_apart())
}

fn is_place(node: Node<'_>) -> bool {
    let has_body = |owner: Node<'_>| owner.kind().is_callable() && owner.get(Role::Body).is_some();
    node.is(Kind::FormalParameter) && node.ancestors().nth(1).is_some_and(has_body)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn marks_only_parameters_that_stay_as_they_are() {
        let among_final = |last| {
            format!("void f(final int a, final int b, final int c, final int d, {last}) {{}}")
        };
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "int n; Subject(int n, @Deprecated int[] a, String... s) { this.n = a[0]++; }",
                    "int n; Subject(final int n, @Deprecated final int[] a, final String... s) { this.n = a[0]++; }",
                ),
                rewrites(
                    "void f(Subject this, int a[]) {}",
                    "void f(Subject this, final int a[]) {}",
                ),
                leaves("void f(int a, int b, int c) { a++; --(b); ((c)) += 1; }"),
                leaves("interface I { void f(int a); } native void g(int a); record R(int a) {}"),
                leaves("Comparator<String> c = (String a, String b) -> 0;"),
                leaves("void f(int a) {}").considerate(),
                rewrites(&among_final("int e"), &among_final("final int e")).considerate(),
            ],
        );
    }
}
