use super::dropping::{removal, stands_alone};
use super::values::{
    Remainder, drop_store, is_holder, is_unused_on_purpose, keep_call, remainder, store_statement,
};
use crate::java::syntax::words;
use crate::rules::prelude::*;
use crate::rules::shared::statements::is_in_list;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-local",
    stage: Stage::DeadCode,
    title: "Remove unused local variables",
    why: "Nothing reads these variables, so they only make a reader look for their purpose. A \
          call that gave one its value is still made.",
    also: &["pmd:UnusedLocalVariable", "sonar:S1481", "unused"],
    looks_at: &[Kind::VariableDeclarator],
    check,
    ..Rule::SAFE
};

/// Removes a local variable that is never read, with the statements that assign it.
///
/// # Why it is safe
/// A value goes only if working it out can neither fail nor have an effect. A call stays as a
/// statement, if its result needed no cast or unboxing.
///
/// # Left alone
/// A variable that commented-out code names; values that may throw; getters, factories and `new`,
/// which would read oddly on their own; a call's result in a variable such as `unused` or
/// `ignored`; objects that the variable may keep from being collected; a block's only statement;
/// variables of `try`, `catch` and enhanced `for`; annotated variables; a statement with a comment
/// beside or above it.
///
/// # Example
/// ```java,before
/// int store(List<String> names, String name) {
///     int tries = 0;
///     boolean added = names.add(name);
///     tries++;
///     return names.size();
/// }
/// ```
/// ```java,after
/// int store(List<String> names, String name) {
///     names.add(name);
///     return names.size();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declarator: Node<'a>) -> Option<Change> {
    let declaration = declarator.parent().filter(|_| declarator.declares_local())?;
    let name = declarator.name()?;
    let later = cx.mentions().within(name, declarator.end()..declaration.parent()?.end());
    // Most variables are read soon, and that is quick to see.
    let is_read = |it: &Node<'a>| it.access() == Access::Read && cx.local(*it) == Some(declarator);
    if later.iter().any(is_read)
        || is_holder(name)
        || (is_unused_on_purpose(name) && !is_placeholder(cx, declarator, later))
        || declaration.annotations().next().is_some()
        || is_named_in_comment(cx, declarator, name)
    {
        return None;
    }
    let mut edits = vec![undeclare(cx, declaration, declarator)?];
    let uses = cx.references(declarator)?;
    for used in &uses {
        edits.push(drop_store(cx, store_statement(*used)?, declarator)?);
    }
    let verdict =
        if uses.is_empty() { "declared and never used" } else { "assigned and never read" };
    Some(Change::new(declarator.range(), format!("{} is {verdict}", quote(name)), edits))
}

/// A name such as `unused` says that a result is ignored on purpose, but here there is no result.
fn is_placeholder<'a>(cx: &Context<'a>, declarator: Node<'a>, later: &[Node<'a>]) -> bool {
    later.is_empty() && declarator.get(Role::Value).is_none_or(|it| cx.effects(it) == Effects::None)
}

/// Code that is commented out for now may need it.
fn is_named_in_comment<'a>(cx: &Context<'a>, declarator: Node<'a>, name: &str) -> bool {
    let comments = cx.unit.comments_in(cx.scope_of(declarator)).iter();
    let mut code = comments.map(|it| &cx.source().text()[it.clone()]).filter(|it| it.contains(';'));
    code.any(|comment| words(comment).any(|word| word == name))
}

fn undeclare<'a>(cx: &Context<'a>, declaration: Node<'a>, declarator: Node<'a>) -> Option<Edit> {
    let value = declarator.get(Role::Value);
    let left = value.map_or(Some(Remainder::Nothing), |it| remainder(cx, it, declarator))?;
    let previous = declarator.previous().filter(|it| it.is(Kind::VariableDeclarator));
    let with_comma = match (previous, declarator.next()) {
        (Some(previous), _) => previous.end()..declarator.end(),
        (None, Some(next)) => declarator.start()..next.start(),
        (None, None) => {
            return match left {
                Remainder::Call if is_in_list(declaration) => keep_call(cx, declaration, value?),
                Remainder::Nothing if !stands_alone(declaration) => removal(cx, declaration),
                _ => None,
            };
        }
    };
    let is_bare = layout::comments_beside(cx.unit, with_comma.clone()).is_empty();
    (is_bare && matches!(left, Remainder::Nothing)).then(|| Edit::delete(with_comma))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_only_what_has_no_effect() {
        assert_rule(
            &super::RULE,
            &[
                becomes("int a; long c = -1; String d = null; n++;", "n++;"),
                becomes("{ int a = 1; n++; } int a = 2; n = a;", "{ n++; } int a = 2; n = a;"),
                becomes("int a = 0, c = n++, d, e[] = {1}; n = c;", "int c = n++; n = c;"),
                becomes("int a, c, d; n++;", "n++;"),
                becomes(
                    "for (int i = 0, size = n; i < 3; i++) g();",
                    "for (int i = 0; i < 3; i++) g();",
                ),
                becomes("int a = 0;\na += n;\ng();\na++;\na = take();", "g();\ntake();"),
                becomes("int a = take();", "take();"),
                stays("int a = g(); n++;"),
                becomes("int a = 0; if (b) a++; g();", "if (b) {} g();"),
                rewrites(
                    "import java.util.ArrayList;\nclass A { void f() { Object a = new ArrayList<>(); f(); } }",
                    "class A { void f() { f(); } }",
                ),
                stays("int a = boxed; n++;"),
                stays("int a = all[0]; n++;"),
                stays("int a = 1 / 0; n++;"),
                stays("int a = 1; a /= n; n++;"),
                stays("Integer a = null; a++; n++;"),
                stays("String a = \"\"; a += o; n++;"),
                stays("Object a = new ArrayList<>(-1); n++;"),
                stays("Object a = new byte[1 << 30]; n++;"),
                stays("Object a = Map.class; n++;"),
                stays("int a; a = n++;"),
                stays("int a; n = a = 1;"),
                stays("int a = 0; Runnable r = () -> all[a]++;"),
                stays("int \\u0061 = 0; n = a;"),
                stays("final int one = 1; switch (n) { case one: g(); }"),
                stays("final String why = \"all\"; class A { @SuppressWarnings(why) int c; }"),
                stays("int a; n = switch (n) { default -> a = 1; };"),
                stays(
                    "boolean failed = false; try { io(); } catch (Exception e) { failed = true; }",
                ),
                stays("Object held = o; o = null; System.gc();"),
                stays("Queue<String> queue = new ArrayDeque<>(); String head = queue.remove();"),
                stays("int unused = take(); n++;"),
                becomes("int unused = 42; n++;", "n++;"),
                stays("int breakpoint = 0;"),
                stays("int a = n;\nn++;\n// log(a);"),
                stays("int a = 0; /* for the debugger */ n++;"),
                leaves("Integer take() { return null; } void f() { int a = take(); }"),
                leaves("@SuppressWarnings(\"unused\") void f() { int a = 0; f(); }"),
                leaves(
                    "class HashSet { HashSet() { f(); } } void f() { Object a = new HashSet(); f(); }",
                ),
                leaves("private int c; class B { void f() { int a = c; f(); } }").at_level(8),
            ],
        );
    }
}
