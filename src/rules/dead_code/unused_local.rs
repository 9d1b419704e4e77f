use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-local",
    stage: Stage::DeadCode,
    title: "Remove unused local variables",
    why: "Nothing reads or assigns these variables, and computing their values has no effect. \
          They only make a reader look for their purpose.",
    also: &["pmd:UnusedLocalVariable", "sonar:S1481", "unused"],
    looks_at: &[Kind::LocalVariableDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes a local variable that is never named again.
///
/// # Why it is safe
/// It has no initial value, or one that cannot fail or have an effect: a literal, or a new empty
/// JDK collection, map or `StringBuilder`.
///
/// # Left alone
/// Any other initial value; several variables in one declaration; a block's only statement;
/// variables of `for`, `try` and `switch`; annotated variables; `@SuppressWarnings("unused")`; a
/// declaration with a comment beside or above it.
///
/// # Example
/// ```java,before
/// int twice(int number) {
///     int result = 0;
///     return 2 * number;
/// }
/// ```
/// ```java,after
/// int twice(int number) {
///     return 2 * number;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let declarator = declaration.get(Role::Declarator)?;
    let block = declaration.parent()?.of(Kind::Block)?;
    if declaration.last_part() != Some(declarator)
        || !cx.references(declarator)?.is_empty()
        || declarator.get(Role::Value).is_some_and(|value| cx.effects(value) != Effects::None)
        || block.exactly::<1>().is_some()
        || declaration.annotations().next().is_some()
        || layout::comment_above(cx.unit, declaration.start()).is_some()
    {
        return None;
    }
    let message = format!("{} is declared and never used", quote(declarator.name()?));
    Some(Change::new(declaration.range(), message, vec![cx.removal(declaration)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_only_what_has_no_effect() {
        let method = |body| format!("void f(Integer n, int[] all) {{ {body} }}");
        let keeps = |body| leaves(&method(body));
        assert_rule(
            &super::RULE,
            &[
                rewrites(&method("int a; long b = -1; String c = null; n++;"), &method("n++;")),
                rewrites(
                    &method("{ int a = 1; n++; } int a = 2; n = a;"),
                    &method("{ n++; } int a = 2; n = a;"),
                ),
                rewrites(
                    "import java.util.ArrayList;\nclass A { void f() { Object a = new ArrayList<>(); f(); } }",
                    "class A { void f() { f(); } }",
                ),
                keeps("int a = n; n++;"),
                keeps("int a = all[0]; n++;"),
                keeps("int a = 1 / 0; n++;"),
                keeps("Object a = new ArrayList<>(-1); n++;"),
                keeps("int a = 0, b = n++; n++;"),
                keeps("int a; a = n++;"),
                keeps("int a = 0; Runnable r = () -> all[a]++;"),
                keeps("int \\u0061 = 0; n = a;"),
                keeps("switch (n) { case 0: int a; n++; default: a = 1; }"),
                keeps("int breakpoint = 0;"),
                keeps("int a = 0; /* for the debugger */ n++;"),
                leaves("@SuppressWarnings(\"unused\") void f() { int a = 0; f(); }"),
                leaves(
                    "class HashSet { HashSet() { f(); } } void f() { Object a = new HashSet(); f(); }",
                ),
            ],
        );
    }
}
