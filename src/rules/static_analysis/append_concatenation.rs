use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::appending::{can_chain, links, operands};
use crate::rules::shared::columns::fits;
use crate::rules::shared::jdk_calls::{arguments, called};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "append-concatenation",
    stage: Stage::StaticAnalysis,
    title: "Append the pieces, not their concatenation",
    why: "These arguments build a string only to copy it into a builder. Appending each piece \
          gives the same text.",
    also: &["pmd:InefficientStringBuffering", "StringConcatenationInsideStringBufferAppend"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `builder.append(a + b)` with `builder.append(a).append(b)`. Under `considerate`, only
/// if nine calls of `append` in ten take no concatenation.
///
/// # Why it is safe
/// The pieces are strings, primitives or boxes. None after the first can throw or read the builder,
/// so nobody sees it half written.
///
/// # Left alone
/// `StringBuffer`, whose calls are each atomic; later pieces that call a method; joined constants;
/// lines that would grow too long.
///
/// # Example
/// ```java,before
/// void show(StringBuilder out, int id) { out.append("id=" + id); }
/// ```
/// ```java,after
/// void show(StringBuilder out, int id) { out.append("id=").append(id); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, _) = called(call, &["append"])?;
    let [sum] = arguments(call)?;
    let pieces = operands(cx, sum.of(Kind::BinaryExpression)?);
    let (first, later) = pieces.split_first()?;
    let last = later.last()?;
    if !cx.has_type(receiver, "java.lang.StringBuilder")
        || later.iter().any(|it| cx.effects(*it) != Effects::None)
        || !pieces.iter().all(|it| cx.is_plain_value(*it))
        || !can_chain(cx, &pieces)
    {
        return None;
    }
    let mut edits = links(&pieces);
    edits.push(Edit::delete(first.start()..first.bare().start()));
    edits.push(Edit::delete(last.bare().end()..last.end()));
    let (added, removed): (usize, usize) =
        (edits.iter().map(|it| it.text.len()).sum(), edits.iter().map(|it| it.range.len()).sum());
    let line = cx.source().line_at(sum.start());
    let message = format!("{} is built only to be appended", quote(sum.text()));
    fits(cx.source(), sum.start()..sum.start(), &" ".repeat(added.saturating_sub(removed)))
        .then(|| Change::new(sum.range(), message, edits).relying_on(line))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let calls = unit.source.root().descendants().filter(|it| called(*it, &["append"]).is_some());
    vec![calls.map(|call| call.arguments().all(|it| it.operator() != Some("+"))).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn splits_only_what_nobody_sees_half_written() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { int n = 1; var b = new \
                     StringBuilder();\nb.append(«n + 2 + \"x\" + (n - 1)→n + \
                     2).append(\"x\").append(n - 1»);\nSystem.out.print(b); }",
                ),
                leaves(
                    "void f(StringBuilder b) { b.append(\"n\" + b.length()); \
                     b.append(\"n\" + b); }",
                ),
                leaves(
                    "void f(StringBuilder b, char[] c, int n) { b.append(\"n\" + c); \
                     b.append(n + 1); }",
                ),
                leaves(
                    "void f(StringBuilder b, int n) { b.append(\"n\" + 1 / n); \
                     b.append(\"a\" + \"b\"); }",
                ),
                leaves("void f(StringBuffer b, int n) { b.append(\"n\" + n); }"),
                leaves("void f(StringBuilder b, int n) { b.append(\"n\" + n); }").considerate(),
                leaves("void f(StringBuilder b, Object o) { b.append(\"n\" + o); }"),
            ],
        );
    }
}
