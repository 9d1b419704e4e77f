use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "for-to-while",
    stage: Stage::Simplify,
    title: "Write loops without a counter as while",
    why: "A `for` with nothing but a condition is a `while`. The compiled code is the same.",
    also: &["pmd:ForLoopShouldBeWhileLoop", "sonar:S1264", "ForLoopReplaceableByWhile"],
    looks_at: &[Kind::ForStatement],
    check,
    ..Rule::SAFE
};

/// Replaces `for (; more(); )` with `while (more())`.
///
/// # Why it is safe
/// The two loops run, end and bind pattern variables alike.
///
/// # Left alone
/// `for (;;)`, which is an idiom; comments the edit would erase.
///
/// # Example
/// ```java,before
/// void drain(Iterator<?> items) {
///     for (; items.hasNext(); ) {
///         items.next();
///     }
/// }
/// ```
/// ```java,after
/// void drain(Iterator<?> items) {
///     while (items.hasNext()) {
///         items.next();
///     }
/// }
/// ```
fn check<'a>(_: &Context<'a>, repeated: Node<'a>) -> Option<Change> {
    let [condition, _] = repeated.exactly()?;
    if condition.role() != Some(Role::Condition) {
        return None;
    }
    let edits = vec![
        Edit::replace(repeated.token("for")?.range(), "while"),
        Edit::delete(repeated.token("(")?.end()..condition.start()),
        Edit::delete(condition.end()..repeated.token(")")?.start()),
    ];
    let message = format!("the loop on {} has no start and no step", quote(condition.text()));
    Some(Change::new(repeated.start()..condition.end(), message, edits))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn needs_a_lone_condition() {
        let method = |body: &str| format!("void f(int n) {{ {body} }}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("for(;n > 0;) n--;", "while(n > 0) n--;"),
                turns(
                    "next: for (; n-- > 0; ) continue next;",
                    "next: while (n-- > 0) continue next;",
                ),
                keeps("for (;;) n++;"),
                keeps("for (; n > 0; n--) { }"),
                keeps("for (n = 1; ; ) { }"),
                keeps("for (; n > 0; /* in the body */) n--;"),
            ],
        );
    }
}
