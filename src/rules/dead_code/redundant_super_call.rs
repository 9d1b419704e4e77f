use super::dropping::removal;
use crate::java::Unit;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "redundant-super-call",
    stage: Stage::DeadCode,
    title: "Remove `super()` from constructors",
    why: "The compiler adds this call by itself, and the repository's other constructors rely on \
          that.",
    also: &["UnnecessaryCallToSuper"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::ExplicitConstructorInvocation],
    check,
    ..Rule::SAFE
};

/// Removes `super();` at the start of a constructor. Under `considerate`, only where the
/// repository hardly ever writes it.
///
/// # Why it is safe
/// A constructor that calls no other starts with `super();` (JLS 8.8.7).
///
/// # Left alone
/// A constructor's only statement; `outer.super()`; a call after other statements; one with a
/// comment beside or above it.
///
/// # Example
/// ```java,before
/// class Basket {
///     int count;
///
///     Basket(int count) {
///         super();
///         this.count = count;
///     }
/// }
/// ```
/// ```java,after
/// class Basket {
///     int count;
///
///     Basket(int count) {
///         this.count = count;
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    (is_implied(call) && call.previous().is_none() && call.next().is_some()).then_some(())?;
    Some(Change::new(
        call.range(),
        "The compiler adds `super()` by itself",
        vec![removal(cx, call)?],
    ))
}

fn is_implied(call: Node<'_>) -> bool {
    call.exactly().is_some_and(|[target, arguments]| {
        target.is(Kind::Super) && arguments.first_part().is_none()
    })
}

/// Of the constructors that start with `super()`, those that don't say so.
fn tally(unit: &Unit) -> Vec<Tally> {
    let all = unit.source.root().descendants().filter(|it| it.is(Kind::ConstructorDeclaration));
    let is_silent = |constructor: Node<'_>| match constructor
        .get(Role::Body)?
        .part(Kind::ExplicitConstructorInvocation)
    {
        Some(call) => is_implied(call).then_some(false),
        None => Some(true),
    };
    vec![all.filter_map(is_silent).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves};

    #[test]
    fn removes_only_the_implied_call() {
        assert_rule(
            &super::RULE,
            &[
                leaves("int a; Subject() { this(1); a++; } Subject(int a) { super(); }"),
                leaves("class A extends Error { A() { super(\"a\"); getCause(); } }"),
                leaves(
                    "class A {} static class B extends A { B(Subject s) { s.super(); toString(); } }",
                ),
                leaves("int a; Subject() { super(); a++; }").considerate(),
            ],
        );
    }
}
