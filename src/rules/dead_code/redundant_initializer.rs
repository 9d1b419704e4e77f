use super::dropping::tests_flag;
use super::values::{Remainder, remainder, store_statement};
use crate::java::Unit;
use crate::rules::prelude::*;
use crate::rules::shared::indentation::is_one_line;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "redundant-initializer",
    stage: Stage::DeadCode,
    title: "Remove initial values that are always overwritten",
    why: "Every path assigns these variables before it reads them. Without the placeholder the \
          compiler checks that this stays so.",
    also: &["pmd:UnusedAssignment", "sonar:S1854", "UnusedAssignment"],
    habit: Some(Habit { tally, percent: 80 }),
    looks_at: &[Kind::VariableDeclarator],
    check,
    ..Rule::SAFE
};

const MAX_WIDTH: usize = 100;

/// Removes a local variable's initial value if nothing can read it. If the next statement assigns
/// the variable, the two become one. Under `considerate`, only where the repository mostly
/// declares such variables without a value.
///
/// # Why it is safe
/// The variable is definitely assigned wherever it is read (JLS 16), which also holds for a
/// `catch` or `finally`, and working out the value can neither fail nor have an effect.
///
/// # Left alone
/// `var`; variables that are assigned only because of a named constant's value; variables of `for`
/// and `switch`; annotated variables; a declaration with a comment beside it.
///
/// # Example
/// ```java,before
/// String sign(int number) {
///     String sign = null;
///     if (number < 0) {
///         sign = "-";
///     } else {
///         sign = "+";
///     }
///     return sign;
/// }
/// ```
/// ```java,after
/// String sign(int number) {
///     String sign;
///     if (number < 0) {
///         sign = "-";
///     } else {
///         sign = "+";
///     }
///     return sign;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declarator: Node<'a>) -> Option<Change> {
    let declaration = declarator.parent()?.of(Kind::LocalVariableDeclaration)?;
    let (block, name) = (declaration.parent()?.of(Kind::Block)?, declarator.name()?);
    let value = declarator.get(Role::Value)?;
    let first = *cx.mentions().within(name, declarator.end()..block.end()).first()?;
    if first.access() != Access::Write
        || matches!(declaration.get(Role::Type)?.text(), "var" | "val")
        || declaration.annotations().next().is_some()
        || !layout::comments_beside(cx.unit, declaration.range()).is_empty()
        || !matches!(remainder(cx, value, declarator)?, Remainder::Nothing)
    {
        return None;
    }
    let trace = cx.trace_local(declarator)?;
    let last_read = trace.uses.iter().rfind(|(it, _)| it.access() == Access::Read)?.0;
    let mut code = std::iter::successors(declaration.next(), |it| it.next())
        .take_while(|it| it.start() < last_read.end());
    if !trace.is_assigned_when_read() || code.any(|it| tests_flag(cx, it)) {
        return None;
    }
    let blank = value.previous()?.end()..value.end();
    let edit = join(cx, declarator, first).unwrap_or_else(|| Edit::delete(blank));
    let message = format!("The initial value of {} is never read", quote(name));
    let change = Change::new(declarator.range(), message, vec![edit]);
    let writes = trace.uses.iter().map(|(it, _)| *it).filter(|it| it.access() == Access::Write);
    let others: Vec<_> = writes.filter(|it| !change.edits[0].range.contains(&it.start())).collect();
    Some(others.into_iter().map(Node::range).fold(change, Change::relying_on))
}

/// Makes one statement of the declaration and the assignment to `name` right after it.
fn join<'a>(cx: &Context<'a>, declarator: Node<'a>, name: Node<'a>) -> Option<Edit> {
    let (source, declaration) = (cx.source(), declarator.parent()?);
    let statement = store_statement(name).filter(|it| declaration.next() == Some(*it))?;
    let between = declarator.get(Role::Value)?.previous()?.end()..name.wrapped().end();
    let width = between.start - source.line_at(between.start).start + statement.end() - between.end;
    let fits = declaration.all(Role::Declarator).count() == 1
        && is_one_line(source, statement.range())
        && width <= MAX_WIDTH
        && !cx.has_comment_in(between.clone());
    fits.then(|| Edit::delete(between))
}

/// Of the variables that the next statement assigns, those declared without a value.
fn tally(unit: &Unit) -> Vec<Tally> {
    let all = unit.source.root().descendants().filter(|it| it.is(Kind::LocalVariableDeclaration));
    let is_blank = |declaration: Node<'_>| {
        let declarator = declaration.get(Role::Declarator)?;
        let value = declarator.get(Role::Value);
        let branches = |it: &Node<'_>| {
            matches!(it.kind(), Kind::TryStatement | Kind::SwitchStatement)
                || it.get(Role::Alternative).is_some()
        };
        let next = declaration
            .next()
            .filter(|_| value.is_none_or(|it| it.kind().is_literal()))
            .filter(branches)?;
        let name = declarator.name()?;
        let first = next.descendants().find(|it| it.is(Kind::Identifier) && it.text() == name)?;
        (first.access() == Access::Write).then_some(value.is_none())
    };
    vec![all.filter_map(is_blank).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::assert_rule;

    #[test]
    fn removes_a_value_that_every_path_replaces() {
        assert_rule(
            &super::RULE,
            &[
                becomes("int a = 0;\na = g();\nfield = a;", "int a = g();\nfield = a;"),
                becomes(
                    "int a = 0, c[] = null; c = all; a = 1; c[a]++;",
                    "int a, c[]; c = all; a = 1; c[a]++;",
                ),
                becomes(
                    "int a = 0; try { a = g(); } catch (Exception e) { return; } field = a;",
                    "int a; try { a = g(); } catch (Exception e) { return; } field = a;",
                ),
                stays("int a = 0; if (b) a = 1; field = a;"),
                stays("int a = 0; try { a = g(); } finally { field = a; }"),
                stays("int a = 0; try { a = g(); } catch (Exception e) {} field = a;"),
                stays("int a = 0; while (b) a = 1; field = a;"),
                stays("int a = 0; if (!DEBUG) a = 1; field = a;"),
                stays("int a = 0; assert (a = 1) > 0; field = a;"),
                stays("int a = 0; a = a + 1; field = a;"),
                stays("int a = take(); a = 1; field = a;"),
                stays("var a = 0L; a = 1; o = a;"),
                stays("int a = 0; if (b) a = 1; else a = 2; field = a;").considerate(),
            ],
        );
    }
}
