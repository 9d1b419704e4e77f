use super::dropping::{is_idle_test, removal};
use crate::rules::prelude::*;
use crate::rules::shared::statements::is_empty;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-switch",
    stage: Stage::DeadCode,
    title: "Remove `switch` statements that do nothing",
    why: "No case of these statements does anything, and their subjects are primitive values \
          without effects.",
    also: &["pmd:EmptyControlStatement", "sonar:S108"],
    looks_at: &[Kind::SwitchStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `switch` whose cases hold nothing but `break`.
///
/// # Why it is safe
/// Its subject is a primitive value that can neither fail nor have an effect.
///
/// # Left alone
/// A subject that is an enum, a string or a box, since `null` would throw; a `switch` with a
/// comment in, beside or above it.
///
/// # Example
/// ```java,before
/// int handle(int key) {
///     switch (key) {
///         case 1:
///             break;
///         default:
///     }
///     return key;
/// }
/// ```
/// ```java,after
/// int handle(int key) {
///     return key;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, switch: Node<'a>) -> Option<Change> {
    let is_idle = |it: Node<'a>| {
        it.is(Kind::SwitchLabel)
            || is_empty(cx, it)
            || (it.is(Kind::BreakStatement) && it.first_part().is_none())
    };
    let subject = switch.get(Role::Condition)?;
    let does_nothing = switch.get(Role::Body)?.parts().flat_map(Node::parts).all(is_idle);
    (does_nothing && is_idle_test(cx, subject)).then_some(())?;
    let at = switch.start()..subject.end();
    Some(Change::new(at, "This `switch` does nothing", vec![removal(cx, switch)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_switch_that_cannot_fail() {
        assert_rule(
            &super::RULE,
            &[
                becomes("switch (n) {} g();", "g();"),
                becomes("switch (n) { case 1 -> {} default -> {} } g();", "g();"),
                stays("switch (boxed) {}"),
                stays("switch (g()) {}"),
                stays("out: while (b) switch (n) { case 1: break out; }"),
                stays("switch (n) { case 1: /* Later. */ break; }"),
            ],
        );
    }
}
