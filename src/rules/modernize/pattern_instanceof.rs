use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{ancestors, modifiers, operator, parts, unparenthesized};
use crate::java::{Edit, layout};
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "pattern-instanceof",
    stage: Stage::Modernize,
    title: "Bind variables in instanceof instead of casting",
    why: "A pattern tests, casts and names a value in one step, so the test and the cast can't \
          drift apart. Each cast came straight after its test, so the variable has the same value.",
    since: 16,
    looks_at: "if_statement",
    check,
};

/// Moves a cast that directly follows an `instanceof` test into the test, as a pattern.
///
/// # Why it is safe
/// The tested value is a local variable, and nothing runs between the test and the cast.
///
/// # Left alone
/// Fields and calls as the tested value; a name that the pattern could hide further down; before
/// Java 21, a test that is not known to narrow the type, since a pattern there must; annotated
/// variables; a cast with a comment beside or above it.
///
/// # Example
/// ```java,before
/// int width(Object value) {
///     if (value instanceof String) {
///         String text = (String) value;
///         return text.length();
///     }
///     return 0;
/// }
/// ```
/// ```java,after
/// int width(Object value) {
///     if (value instanceof String text) {
///         return text.length();
///     }
///     return 0;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let test = last_conjunct(statement.child_by_field_name("condition")?)?;
    if test.kind() != "instanceof_expression" || parts(test).len() != 2 {
        return None;
    }
    let (subject, tested) = (test.child_by_field_name("left")?, test.child_by_field_name("right")?);
    let block = statement.child_by_field_name("consequence").filter(|n| n.kind() == "block")?;
    let declaration = *parts(block).first()?;
    let name = copied_into(cx, declaration, subject, tested)?;
    if !cx.file.is_local(subject) || !narrows(cx, subject, tested) {
        return None;
    }
    // When an `else` cannot complete, the pattern's variable lives on after the `if`.
    if statement.child_by_field_name("alternative").is_some() {
        let mut around = ancestors(statement);
        let limit =
            around.find(|n| matches!(n.kind(), "block" | "constructor_body" | "switch_block"));
        if cx.unit().is_mentioned_in(name, statement.end_byte()..limit?.end_byte()) {
            return None;
        }
    }
    if layout::comment_above(cx.unit(), declaration.start_byte()).is_some() {
        return None;
    }

    let mut edits =
        vec![Edit::insert(tested.end_byte(), format!(" {name}")), cx.removal(declaration)?];
    match modifiers(declaration).as_slice() {
        [] => {}
        [only] if cx.text(*only) == "final" => {
            edits.push(Edit::insert(tested.start_byte(), "final "))
        }
        _ => return None,
    }
    let message = format!("{} is followed by a cast into {}", quote(cx.text(test)), quote(name));
    Some(Change { at: test.byte_range(), message, edits })
}

fn last_conjunct(condition: Node<'_>) -> Option<Node<'_>> {
    let mut last = unparenthesized(condition);
    while operator(last) == Some("&&") {
        last = unparenthesized(last.child_by_field_name("right")?);
    }
    Some(last)
}

/// The name in `Tested name = (Tested) subject;`.
fn copied_into<'a>(
    cx: &Context<'a>,
    declaration: Node<'a>,
    subject: Node<'a>,
    tested: Node<'a>,
) -> Option<&'a str> {
    let declarator = declaration.child_by_field_name("declarator")?;
    let [name, value] = parts(declarator)[..] else { return None };
    let cast = unparenthesized(value);
    let [cast_type, cast_value] = parts(cast)[..] else { return None };
    let declared = cx.text(declaration.child_by_field_name("type")?);
    let is_copy = parts(declaration).last() == Some(&declarator)
        && cast.kind() == "cast_expression"
        && cx.text(cast_value) == cx.text(subject)
        && cx.text(cast_type) == cx.text(tested)
        && (declared == cx.text(tested) || declared == "var");
    is_copy.then(|| cx.text(name))
}

fn narrows<'a>(cx: &Context<'a>, subject: Node<'a>, tested: Node<'a>) -> bool {
    let known = || {
        let wide = cx.file.type_of(subject)?.into_name()?;
        match cx.file.resolve(tested) {
            Some(narrow) => Some(cx.file.is_strict_subtype(&narrow.into_name()?, &wide)),
            None => Some(wide == "java.lang.Object" && !cx.text(tested).ends_with("Object")),
        }
    };
    cx.level() >= 21 || known() == Some(true)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn binds_only_where_the_name_keeps_its_meaning() {
        let method = |body: &str| {
            format!(
                "interface Shape {{}} class Dot implements Shape {{}} Object field; String s; \
                 Object f(Object o, Shape shape, String text) {{ {body} return null; }}"
            )
        };
        let turns = |before, after| rewrites(&method(before), &method(after));
        let keeps = |body| leaves(&method(body));
        let plain = "if (o instanceof String) { String t = (String) o; return t; }";
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "if (o != null && shape instanceof Dot) { final Dot d = (Dot) shape; return d; }",
                    "if (o != null && shape instanceof final Dot d) { return d; }",
                ),
                turns(
                    "if (o instanceof int[]) { var all = (int[]) o; return all; }",
                    "if (o instanceof int[] all) { return all; }",
                ),
                keeps(plain).at_level(11),
                keeps(&plain.replace("String t = (String) o", "String t = (String) o, u = t")),
                keeps(&plain.replace("(String) o", "(String) field")),
                keeps(&plain.replace("String t", "CharSequence t")),
                keeps(&plain.replace("return t", "/* checked */ return t")),
                keeps("if (o instanceof String || s == null) { String t = (String) o; }"),
                keeps("if (o instanceof String && (o = 1) != null) { String t = (String) o; }"),
                keeps("if (field instanceof String) { String t = (String) field; }"),
                keeps("if (text instanceof String) { String t = (String) text; }"),
                keeps("if (o instanceof List) { List<String> t = (List<String>) o; }"),
                keeps("if (o instanceof String) { String s = (String) o; } else return 1; o = s;"),
            ],
        );
    }
}
