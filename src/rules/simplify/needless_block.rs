use crate::rules::prelude::*;
use crate::rules::shared::statements::{declared_names, has_braces, unwrap};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-block",
    stage: Stage::Simplify,
    title: "Drop braces that group nothing",
    why: "These blocks stand among other statements and limit no variable. The compiled code is \
          the same, a level further to the left.",
    also: &["sonar:S1199", "checkstyle:AvoidNestedBlocks", "UnnecessaryCodeBlock"],
    looks_at: &[Kind::Block],
    check,
    ..Rule::SAFE
};

/// Drops the braces of a block inside a block, if it declares nothing or is all that the outer one
/// holds.
///
/// # Why it is safe
/// The statements run in the same order, and no name reaches code that it did not reach before.
///
/// # Left alone
/// Blocks with a comment above or beside their opening brace, and blocks next to others of their
/// kind, which divide a method into sections.
///
/// # Example
/// ```java,before
/// void reset(List<String> items) {
///     items.clear();
///     {
///         items.add("first");
///     }
/// }
/// ```
/// ```java,after
/// void reset(List<String> items) {
///     items.clear();
///     items.add("first");
/// }
/// ```
fn check<'a>(cx: &Context<'a>, block: Node<'a>) -> Option<Change> {
    let around = block.parent().filter(|it| has_braces(*it) && has_braces(block))?;
    let first = block.first_part()?;
    let is_alone = around.exactly::<1>().is_some();
    let is_section = around.parts().any(|it| it != block && it.is(Kind::Block))
        || layout::comment_above(cx.unit, block.start()).is_some()
        || cx.has_comment_in(block.start()..first.start());
    if is_section || !(is_alone || block.parts().all(|it| declared_names(it).is_empty())) {
        return None;
    }
    let change = unwrap(cx, block, block)?.change(block.range(), "a block groups nothing");
    Some(change.relying_on(block.range()))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_scopes_and_sections() {
        let method =
            |body: &str| format!("void f(boolean a, Boolean b, int n, Object o) {{\n{body}\n}}");
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("n++; { n--; }", "n++; n--;"),
                turns("if (a) { { int m = n; } } int m;", "if (a) { int m = n; } int m;"),
                turns("{ { int m = n; } } int m;", "{ int m = n; } int m;"),
                keeps("{ int m = n; } n++;"),
                keeps("{ if (!(o instanceof String s)) return; } n++;"),
                keeps("{ n++; } { n--; }"),
                keeps("// Set-up.\n{ n++; }"),
                keeps("done: { if (a) break done; n++; }"),
                keeps("o = new Object() { { hashCode(); } };"),
            ],
        );
    }
}
