use std::collections::HashSet;

use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{descendants, has_modifier, is_annotation, modifiers, words};
use crate::java::{Project, layout};
use crate::rules::{Change, Context, Rule, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-method",
    stage: Stage::DeadCode,
    title: "Remove unused private methods",
    why: "Only its own file can call a private method, and nothing there names these. No string \
          in the Java sources names them either, and none has an annotation or a name that \
          frameworks look for.",
    since: 5,
    looks_at: "method_declaration",
    check,
};

/// Called by serialization, by Lombok's output, or by containers that an XML file tells to.
const HOOKS: [&str; 20] = [
    "readObject",
    "readObjectNoData",
    "readResolve",
    "writeObject",
    "writeReplace",
    "build",
    "builder",
    "canEqual",
    "toBuilder",
    "cleanup",
    "close",
    "create",
    "destroy",
    "dispose",
    "init",
    "initialize",
    "setup",
    "shutdown",
    "start",
    "stop",
];

/// Object mappers call private accessors, and JUnitParams calls `parametersFor…`.
const HOOK_PREFIXES: [&str; 4] = ["get", "set", "is", "parametersFor"];

/// Removes a private method that nothing names, with its Javadoc.
///
/// # Why it is safe
/// Only its own file can call it. Its name appears nowhere else in that file, and in no string
/// of the project's Java sources. Private methods are not part of a default `serialVersionUID`.
///
/// # Left alone
/// Overloads of a used name; annotated methods; serialization hooks, accessors and life-cycle
/// names such as `init`; files with native methods; `@SuppressWarnings("unused")`; a method with
/// an ordinary comment beside or above it; a method whose removal could change a serialised form.
/// In a project that lists declared methods by reflection or computes their names, every method.
///
/// # Example
/// ```java,before
/// int total(int net) { return net + 19; }
///
/// /** The rate until 2007. */
/// private int oldTotal(int net) { return net + 16; }
/// ```
/// ```java,after
/// int total(int net) { return net + 19; }
/// ```
fn check<'a>(cx: &Context<'a>, method: Node<'a>) -> Option<Change> {
    let (unit, identifier) = (cx.unit(), method.child_by_field_name("name")?);
    let name = cx.text(identifier);
    if !has_modifier(cx.source(), method, "private")
        || unit.is_mentioned_in(name, 0..method.start_byte())
        || unit.is_mentioned_in(name, method.end_byte()..usize::MAX)
        || is_hook(name)
        || modifiers(method).into_iter().any(is_annotation)
        || cx.is_meant_to_be_unused(method)
        || unit.nodes("modifier").any(|modifier| cx.text(modifier) == "native")
        || may_change_serial_form(cx, method)
    {
        return None;
    }
    let reflection = cx.survey(Reflection::of)?;
    if reflection.is_open_ended || reflection.words.contains(name) {
        return None;
    }

    let javadoc = layout::comment_above(unit, method.start_byte());
    let start = javadoc.as_ref().map_or(method.start_byte(), |comment| comment.start);
    let is_doc = javadoc.is_none() || cx.source().text()[start..].starts_with("/**");
    let whole = start..method.end_byte();
    let is_bare = layout::comments_beside(unit, whole.clone()) == unit.comments_in(whole.clone());
    // With an empty line in between, a Javadoc comment would pass to the next member.
    let before = cx.source().text()[..start].trim_end().len();
    let above = unit.comments_in(before.saturating_sub(1)..before).first();
    let leaves_doc =
        above.is_some_and(|comment| cx.source().text()[comment.clone()].starts_with("/**"));
    if !is_doc || !is_bare || leaves_doc || layout::comment_above(unit, start).is_some() {
        return None;
    }
    Some(Change {
        at: identifier.start_byte()..method.child_by_field_name("parameters")?.end_byte(),
        message: format!("{} is private and never called", quote(name)),
        edits: vec![layout::remove(cx.source(), whole)],
    })
}

fn is_hook(name: &str) -> bool {
    let is_prefix = |prefix| {
        name.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(char::is_uppercase))
    };
    HOOKS.contains(&name) || HOOK_PREFIXES.into_iter().any(is_prefix) || name.contains('$')
}

/// What the compiler adds for a method can show in a serialised form: a field for `assert`, the
/// numbers of anonymous classes and, before Java 11, accessors between nested classes.
fn may_change_serial_form(cx: &Context<'_>, method: Node<'_>) -> bool {
    let unit = cx.unit();
    let nests = unit.nodes("class_body").chain(unit.nodes("enum_body")).nth(1).is_some();
    let adds_members = (nests && cx.level() < 11)
        || descendants(method).any(|node| matches!(node.kind(), "assert_statement" | "class_body"));
    let has_supertype = |class: &Node<'_>| {
        ["superclass", "interfaces"]
            .iter()
            .any(|clause| class.child_by_field_name(clause).is_some())
    };
    let heirs = unit.nodes("class_declaration").filter(has_supertype).count();
    adds_members && heirs > unit.mentions("serialVersionUID").len()
}

/// How the project might reach a method without calling it.
#[derive(Default)]
struct Reflection {
    /// The words in its strings.
    words: HashSet<String>,
    /// It can reach methods whose names it never spells.
    is_open_ended: bool,
}

impl Reflection {
    fn of<'a>(project: &'a Project<'a>) -> Self {
        let mut found = Self::default();
        for unit in project.files().map(|file| file.unit) {
            let text = |node| unit.source.text_of(node);
            let strings =
                unit.nodes("string_fragment").chain(unit.nodes("multiline_string_fragment"));
            found.words.extend(strings.flat_map(|node| words(text(node))).map(str::to_owned));

            let spells_name = |call: &Node<'a>| {
                let first =
                    call.child_by_field_name("arguments").and_then(|list| list.named_child(0));
                call.child_by_field_name("name")
                    .is_some_and(|name| text(name) == "getDeclaredMethod")
                    && first.is_some_and(|first| first.kind() == "string_literal")
            };
            let lookups = unit.mentions("getDeclaredMethod").len();
            found.is_open_ended |= !unit.mentions("getDeclaredMethods").is_empty()
                || (lookups > 0
                    && lookups > unit.nodes("method_invocation").filter(spells_name).count());
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_only_what_nothing_can_reach() {
        let elsewhere = |code: &str| {
            leaves("private void old() {}").beside("B.java", &format!(
                "class B {{ Object f(Class<?> c, String s) throws Exception {{ return {code}; }} }}"
            ))
        };
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private int a(int n) { return a(n) + b(); } private int b() { return 1; } int c;",
                    "int c;",
                ),
                leaves("private void old() {} Runnable r = this::old;"),
                leaves("private void add(int n) {} void add(long n) {}"),
                leaves("/** See {@link #old}. */ int c;\nprivate void old() {}"),
                leaves("@Deprecated private void old() {}"),
                leaves("private Object readResolve() { return this; }"),
                leaves("private void setId(long id) {}"),
                leaves("native void run(); private void callback() {}"),
                leaves("// Kept for the next release.\nprivate void old() {}"),
                leaves("private void old() {} // Kept for the next release."),
                leaves("/** Old. */\n\nprivate void old() {}\nint c;"),
                leaves("@SuppressWarnings(\"unused\") class A { private void old() {} }"),
                leaves(
                    "class A implements java.io.Serializable { private void old() { assert true; } }",
                ),
                elsewhere("c.getDeclaredMethod(\"old\")"),
                elsewhere("c.getDeclaredMethod(\"o\" + s)"),
                elsewhere("c.getDeclaredMethods()"),
            ],
        );
    }
}
