use crate::rules::prelude::*;
use crate::rules::shared::unused_methods::{removal_of_all, with_callers};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-method",
    stage: Stage::DeadCode,
    title: "Remove unused private methods",
    why: "Only its own file can call a private method, and nothing there calls these. No string \
          or configuration file names them, and no annotation or reflection that the project \
          shows can reach them.",
    also: &[
        "pmd:UnusedPrivateMethod",
        "sonar:S1144",
        "spotbugs:UPM_UNCALLED_PRIVATE_METHOD",
        "unused",
    ],
    looks_at: &[Kind::MethodDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes a private method that nothing calls, with its Javadoc. Methods that call only each
/// other go together.
///
/// # Why it is safe
/// Only its own file can call it, and every call of that name there selects another method or
/// lies in what is removed. Private methods are not part of a default `serialVersionUID`.
///
/// # Left alone
/// Methods that a framework, serialisation, native code or reflection may call; one that Javadoc
/// links to; one with an ordinary comment beside or above it; one for which the compiler adds
/// something that shows in a serialised form, or in the name of a later anonymous class.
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
    let circle = with_callers(cx, method)?;
    // One that only dead code calls must wait until that has gone, since it may be kept.
    let is_in_circle =
        |it: &Node<'a>| with_callers(cx, *it).is_some_and(|all| all.contains(&method));
    if !circle.iter().skip(1).all(|it| it.start() > method.start() && is_in_circle(it)) {
        return None;
    }
    let edits = removal_of_all(cx, &circle)?;
    let name = method.get(Role::Name)?;
    let message = match circle.get(1).and_then(|it| it.name()) {
        Some(other) => {
            format!("{} and {} are called only from unused code", quote(name.text()), quote(other))
        }
        None => format!("{} is private and never called", quote(name.text())),
    };
    Some(
        Change::new(name.start()..method.get(Role::Parameters)?.end(), message, edits)
            .dropping_comments(),
    )
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_what_nothing_calls() {
        let serial = "static class A implements java.io.Serializable";
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private int a(int n) { return a(n) + b(); } private int b() { return 1; } int c;",
                    "int c;",
                ),
                rewrites("private void a() { b(); } private void b() { a(); } int c;", "int c;"),
                leaves("private void a() { b(); } private void b() { a(); } void c() { b(); }"),
                leaves(
                    "@SuppressWarnings(\"unused\") private void a() { b(); } private void b() {}",
                ),
                rewrites(
                    "private void add(long n) {} private void add(int n) {} void f() { add(1); }",
                    "private void add(int n) {} void f() { add(1); }",
                ),
                rewrites(
                    "private int size() { return 0; } int f(List<?> l) { return l.size(); }",
                    "int f(List<?> l) { return l.size(); }",
                ),
                rewrites(
                    "/** A. */\nint a; private void old() {} int b;",
                    "/** A. */\nint a; int b;",
                ),
                rewrites("/// Old.\n/// Very.\nprivate void old() {}\nint b;", "int b;"),
                leaves("private void old() {} private void old(int n) {} Runnable r = this::old;"),
                leaves("private void old() {} void f(U u) { u.get().old(); }")
                    .with_unknown("U.java", "interface U { Subject get(); }"),
                leaves("/** See {@link #old}. */ int c;\nprivate void old() {}"),
                leaves(
                    "private Object old() { return new Object() {}; } Object now = new Object() {};",
                ),
                leaves("// Kept for the next release.\nprivate void old() {}"),
                leaves("private void old() {} // Kept for the next release."),
                leaves("/** Old. */\n\nprivate void old() {}\nint c;"),
                leaves(&format!("{serial} {{ private void old() {{ assert true; }} }}")),
                leaves(&format!(
                    "{serial} {{ private int n; }} private int old(A a) {{ return a.n; }}"
                ))
                .at_level(8),
                leaves(
                    "private Object old() { return new Object() {}; } Object list = new ArrayList<String>() {};",
                ),
            ],
        );
    }
}
