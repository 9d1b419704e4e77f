use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{is_annotation, modifiers, parts, unparenthesized};
use crate::java::{Type, jdk, layout};
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-local",
    stage: Stage::DeadCode,
    title: "Remove unused local variables",
    why: "Nothing reads or assigns these variables, and computing their values has no effect. \
          They only make a reader look for their purpose.",
    since: 5,
    looks_at: "local_variable_declaration",
    check,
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
    let declarator = declaration.child_by_field_name("declarator")?;
    let name = cx.text(declarator.child_by_field_name("name")?);
    if parts(declaration).last() != Some(&declarator)
        || !declarator.child_by_field_name("value").is_none_or(|value| is_inert(cx, value))
    {
        return None;
    }
    let block =
        declaration.parent().filter(|n| matches!(n.kind(), "block" | "constructor_body"))?;
    if cx.unit().is_mentioned_in(name, declaration.end_byte()..block.end_byte())
        || parts(block).len() == 1
        || modifiers(declaration).into_iter().any(is_annotation)
        || cx.is_meant_to_be_unused(declaration)
        || layout::comment_above(cx.unit(), declaration.start_byte()).is_some()
    {
        return None;
    }
    let message = format!("{} is declared and never used", quote(name));
    Some(Change { at: declaration.byte_range(), message, edits: vec![cx.removal(declaration)?] })
}

fn is_inert<'a>(cx: &Context<'a>, value: Node<'a>) -> bool {
    let value = unparenthesized(value);
    let is_literal = |node: Node<'_>| {
        matches!(node.kind(), "true" | "false")
            || (node.kind().ends_with("_literal") && node.kind() != "class_literal")
    };
    match (value.kind(), parts(value).as_slice()) {
        ("unary_expression", [operand]) => is_literal(*operand),
        ("object_creation_expression", [class, arguments]) if parts(*arguments).is_empty() => {
            let name = cx.file.resolve(*class).and_then(Type::into_name);
            name.is_some_and(|name| jdk::is_container(&name) || name == "java.lang.StringBuilder")
        }
        _ => is_literal(value),
    }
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
