use crate::rules::prelude::*;
use crate::rules::shared::unused_fields::removal;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-field",
    stage: Stage::DeadCode,
    title: "Remove unused private fields",
    why: "Only its own file can read a private field, and nothing there reads these. They are \
          part of no stored form, and no framework or reflection that the project shows can \
          reach them. Calls that computed their values are kept.",
    also: &[
        "pmd:UnusedPrivateField",
        "sonar:S1068",
        "spotbugs:URF_UNREAD_FIELD",
        "spotbugs:UUF_UNUSED_FIELD",
        "unused",
    ],
    looks_at: &[Kind::FieldDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes a private field that nothing reads, with its Javadoc and the statements that assign it.
/// Of `field = call();` the call stays.
///
/// # Why it is safe
/// Only its own file can read it. Computing the values that go has no effect and cannot fail, and
/// the field keeps no object alive that anything else knows.
///
/// # Left alone
/// Fields that a framework, serialisation, native code or reflection may use; one whose initial
/// value may have an effect; one that is given a shared object; `volatile` fields and padding; a
/// row in a table of five or more numbers; one whose assignment is all that a block does; one with
/// an ordinary comment beside or above it.
///
/// # Example
/// ```java,before
/// private int calls;
///
/// int twice(int number) {
///     calls++;
///     return 2 * number;
/// }
/// ```
/// ```java,after
/// int twice(int number) {
///     return 2 * number;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, field: Node<'a>) -> Option<Change> {
    field.all(Role::Declarator).find_map(|declarator| {
        let (edits, stores) = removal(cx, declarator, |_| false)?;
        let name = declarator.get(Role::Name)?;
        let fault = if stores.is_empty() { "never used" } else { "assigned but never read" };
        let message = format!("{} is private and {fault}", quote(name.text()));
        Some(Change::new(name.range(), message, edits).dropping_comments())
    })
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_what_nothing_reads() {
        let serial = "static class A implements java.io.Serializable";
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private int a, b, c = 1; private List<String> d = new ArrayList<>(); int f() { return b; }",
                    "private int b; int f() { return b; }",
                ),
                rewrites(
                    "private final String a; int b; Subject(String a) { this.a = a; b = 1; }",
                    "int b; Subject(String a) { b = 1; }",
                ),
                rewrites(
                    "private int a; int f() { a = f(); return 0; }",
                    "int f() { f(); return 0; }",
                ),
                rewrites(
                    &format!(
                        "{serial} {{ private static final int B = 1; private transient int c; }}"
                    ),
                    &format!("{serial} {{ }}"),
                ),
                leaves("private int a; int f() { return a++; }"),
                leaves("static int n; private int a = n++; private int b = 1 / n;"),
                leaves("private int a; void f(Integer n) { a = n; f(n); }"),
                leaves("private int a; void f(int n) { a /= n; f(n); }"),
                leaves("private Integer a; void f() { a++; f(); }"),
                leaves("private int a; void f(Subject o) { o.a = 1; f(o); }"),
                leaves("private int a; void f(boolean b) { if (b) a = 1; f(b); }"),
                leaves("private int a; void f(int n) { a = n; }"),
                leaves("private String a; void f(List<String> l) { a = l.remove(0); f(l); }"),
                leaves("private Object a; void keep(Object o) { a = o; keep(o); }"),
                leaves(
                    &(0..5)
                        .map(|n| format!("private static final int A{n} = {n}; "))
                        .collect::<String>(),
                ),
                leaves("private volatile int a; private long p1, padding, unused2;"),
                rewrites("private int unusedCount; int n;", "int n;"),
                leaves(
                    "class B<T> { T v; } class C extends B<String> { private String a; void f() { a = v; f(); } }",
                ),
                leaves("static class A { private static int a; } void f() { A.a = 1; f(); }"),
                leaves(&format!(
                    "{serial} {{ private static final long serialVersionUID = 1; private int a; }}"
                )),
                leaves(&format!("{serial} {{ private static int a = 1; }}")),
                leaves("private int a; void f() {\n// Counts.\na++;\nf();\n}"),
            ],
        );
    }
}
