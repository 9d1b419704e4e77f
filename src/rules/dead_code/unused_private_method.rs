use std::collections::HashSet;

use crate::java::Project;
use crate::java::syntax::words;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-method",
    stage: Stage::DeadCode,
    title: "Remove unused private methods",
    why: "Only its own file can call a private method, and nothing there names these. No string \
          in the Java sources names them either, and none has an annotation or a name that \
          frameworks look for.",
    also: &["pmd:UnusedPrivateMethod", "sonar:S1144", "unused"],
    looks_at: &[Kind::MethodDeclaration],
    check,
    ..Rule::SAFE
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
    let (unit, identifier) = (cx.unit, method.get(Role::Name)?);
    let name = identifier.text();
    if !method.has_modifier("private")
        || cx.mentions().any_within(name, 0..method.start())
        || cx.mentions().any_within(name, method.end()..usize::MAX)
        || is_hook(name)
        || method.annotations().next().is_some()
        || cx.nodes(Kind::Modifier).iter().any(|modifier| modifier.text() == "native")
        || may_change_serial_form(cx, method)
    {
        return None;
    }
    let reflection = cx.project.survey(Reflection::of);
    if reflection.is_open_ended || reflection.words.contains(name) {
        return None;
    }

    let javadoc = layout::comment_above(unit, method.start());
    let start = javadoc.as_ref().map_or(method.start(), |comment| comment.start);
    let is_doc = javadoc.is_none() || cx.source().text()[start..].starts_with("/**");
    let whole = start..method.end();
    let is_bare = layout::comments_beside(unit, whole.clone()) == unit.comments_in(whole.clone());
    // With an empty line in between, a Javadoc comment would pass to the next member.
    let before = cx.source().text()[..start].trim_end().len();
    let above = unit.comments_in(before.saturating_sub(1)..before).first();
    let leaves_doc =
        above.is_some_and(|comment| cx.source().text()[comment.clone()].starts_with("/**"));
    if !is_doc || !is_bare || leaves_doc || layout::comment_above(unit, start).is_some() {
        return None;
    }
    Some(
        Change::new(
            identifier.start()..method.get(Role::Parameters)?.end(),
            format!("{} is private and never called", quote(name)),
            vec![layout::remove(cx.source(), whole)],
        )
        .dropping_comments(),
    )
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
    let nests = cx.nodes(Kind::TypeBody).len() > 1;
    let adds_members = (nests && cx.level() < 11)
        || method
            .descendants()
            .any(|node| matches!(node.kind(), Kind::AssertStatement | Kind::TypeBody));
    let heirs =
        cx.nodes(Kind::ClassDeclaration).iter().filter(|it| it.part(Kind::TypeClause).is_some());
    adds_members && heirs.count() > cx.mentions().in_code("serialVersionUID").len()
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
    fn of(project: &Project) -> Self {
        let mut found = Self::default();
        for node in project.homes().iter().flat_map(|home| home.unit.source.root().descendants()) {
            if node.is(Kind::StringLiteral) {
                found.words.extend(words(node.text()).map(str::to_owned));
            } else if node.is(Kind::MethodInvocation)
                && node.name().is_some_and(|it| it.starts_with("getDeclaredMethod"))
            {
                found.is_open_ended |=
                    !node.arguments().next().is_some_and(|it| it.is(Kind::StringLiteral));
            }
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
