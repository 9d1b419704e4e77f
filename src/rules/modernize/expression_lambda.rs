use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::columns::fits;
use crate::rules::shared::functions::{alone_in_call, may_drop_braces, sole_expression};
use crate::rules::shared::indentation::is_one_line;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "expression-lambda",
    stage: Stage::Modernize,
    title: "Drop the braces of one-line lambdas",
    why: "A lambda with one short statement needs no braces and no `return`. It implements the \
          same interface as before.",
    since: 8,
    also: &["sonar:S1602", "CodeBlock2Expr"],
    habit: Some(Habit { tally, percent: 75 }),
    looks_at: &[Kind::LambdaExpression],
    check,
    ..Rule::SAFE
};

/// Replaces a lambda's block with the one expression in it.
///
/// # Why it is safe
/// The code is the same. A bare call suits interfaces both with and without a result, so it is
/// written only where that can't lead to another overload.
///
/// # Left alone
/// Blocks with comments; expressions that would not fit on the lambda's line; calls through method
/// handles, whose type depends on being a statement.
///
/// # Example
/// ```java,before
/// void dropBlank(List<String> lines) {
///     lines.removeIf(line -> {
///         return line.trim().isEmpty();
///     });
/// }
/// ```
/// ```java,after
/// void dropBlank(List<String> lines) {
///     lines.removeIf(line -> line.trim().isEmpty());
/// }
/// ```
fn check<'a>(cx: &Context<'a>, lambda: Node<'a>) -> Option<Change> {
    let (source, block) = (cx.source(), lambda.get(Role::Body)?);
    let (expression, arrow) = (sole_expression(block)?, lambda.token("->")?);
    if !is_one_line(source, expression.range())
        || cx.has_comment_in(arrow.end()..block.start())
        || !fits(source, arrow.end() + 1..block.end(), expression.text())
        || !may_drop_braces(cx, lambda, lambda.parameters().count(), block)
    {
        return None;
    }
    let edits = vec![
        Edit::replace(arrow.end()..expression.start(), " "),
        Edit::delete(expression.end()..block.end()),
    ];
    let message = format!("this lambda's block holds only {}", quote(expression.text()));
    Some(alone_in_call(cx, lambda, Change::new(lambda.range(), message, edits)))
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let lambdas = unit.source.root().descendants().filter(|it| it.is(Kind::LambdaExpression));
    let bodies = lambdas.filter_map(|it| it.get(Role::Body));
    let short = bodies.filter(|it| !it.is(Kind::Block) || sole_expression(*it).is_some());
    vec![short.map(|body| !body.is(Kind::Block)).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_the_overload() {
        let method = |body: &str| {
            format!(
                "void f(java.util.concurrent.ExecutorService pool,\n\
                 java.lang.invoke.MethodHandle handle) {{\n{body}\n}}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                turns("pool.execute(() -> { hashCode(); });", "pool.execute(() -> hashCode());"),
                turns("pool.submit(() -> { return 1 + 2; });", "pool.submit(() -> 1 + 2);"),
                keeps("pool.submit(() -> { hashCode(); });"),
                keeps("pool.execute(() -> { hashCode(); /* why */ });"),
                keeps("pool.execute(() -> { return; });"),
                keeps("pool.execute(() -> { throw new Error(); });"),
                keeps(
                    "interface I { void go() throws Throwable; }\nI i = () -> { handle.invokeExact(); };",
                ),
                keeps("pool.execute(() -> { hashCode(); });").considerate(),
            ],
        );
    }
}
