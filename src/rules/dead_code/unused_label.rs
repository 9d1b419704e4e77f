use crate::rules::prelude::*;
use crate::rules::shared::indentation::starts_line;
use crate::rules::shared::statements::{declared_names, is_in_list, replace_with};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-label",
    stage: Stage::DeadCode,
    title: "Remove unused labels",
    why: "No `break` or `continue` names these labels.",
    also: &["sonar:S1065", "UnusedLabel", "unused"],
    looks_at: &[Kind::LabeledStatement],
    check,
    ..Rule::SAFE
};

/// Removes the label of a loop or a `switch` if nothing jumps to it.
///
/// # Why it is safe
/// A label means nothing but to the jumps inside its statement.
///
/// # Left alone
/// Labels of other statements, which serve as headings; a label among the cases of a `switch`,
/// which may be a misspelt `case`; one with a comment after it.
///
/// # Example
/// ```java,before
/// void drain(Queue<String> queue) {
///     outer:
///     while (!queue.isEmpty()) {
///         queue.remove();
///     }
/// }
/// ```
/// ```java,after
/// void drain(Queue<String> queue) {
///     while (!queue.isEmpty()) {
///         queue.remove();
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, labeled: Node<'a>) -> Option<Change> {
    let ([label, statement], source) = (labeled.exactly()?, cx.source());
    let is_jump = |it: &Node<'a>| {
        it.parent()
            .is_some_and(|it| matches!(it.kind(), Kind::BreakStatement | Kind::ContinueStatement))
    };
    if !(statement.kind().is_loop() || statement.is(Kind::SwitchStatement))
        || labeled.parent()?.is(Kind::SwitchGroup)
        || cx.mentions().within(label.text(), statement.range()).iter().any(is_jump)
        || cx.has_comment_in(label.start()..statement.start())
        // Releases differ on whether a pattern's variable outlives a labelled statement.
        || !declared_names(statement).is_empty()
    {
        return None;
    }
    // A label may hang to the left of its block, so the statement's neighbours show the level.
    let neighbour = labeled
        .previous()
        .or(labeled.next())
        .filter(|it| is_in_list(*it) && starts_line(source, it.start()));
    let level = neighbour.map(|it| source.indent_at(it.start()));
    let edits = match layout::own_lines(source, label.start()..labeled.token(":")?.end()) {
        Some(line) if level != Some(source.indent_at(label.start())) => vec![Edit::delete(line)],
        _ if is_hanging(cx, labeled) => return None,
        _ => replace_with(cx, labeled, statement)?,
    };
    Some(Change::new(label.range(), format!("Nothing jumps to {}", quote(label.text())), edits))
}

/// Whether the label stands in the margin of its statement's line.
fn is_hanging(cx: &Context<'_>, labeled: Node<'_>) -> bool {
    let source = cx.source();
    source.line_of(labeled.start())
        == labeled.last_part().map_or(0, |it| source.line_of(it.start()))
        && source.indent_at(labeled.start()) != source.indent_at(labeled.end() - 1)
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_label_that_no_jump_names() {
        assert_rule(
            &super::RULE,
            &[
                becomes("n: while (n > 0) { break; }", "while (n > 0) { break; }"),
                becomes(
                    "  g();\nout:\n  while (b) {\n    g();\n  }",
                    "  g();\n  while (b) {\n    g();\n  }",
                ),
                becomes("g();\nout:\n  while (b) {\n    g();\n  }", "g();\nwhile (b) {\n  g();\n}"),
                stays("out: while (b) { while (b) continue out; }"),
                stays("switch (n) { case 1: g(); case2: while (b) g(); }"),
                stays("http://example.invalid\nwhile (b) g();"),
                stays("given: g();"),
            ],
        );
    }
}
