use crate::rules::prelude::*;
use crate::rules::shared::members::member_removal;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-type",
    stage: Stage::DeadCode,
    title: "Remove unused private types",
    why: "Only its own file can name a private type, and nothing there names these. No string or \
          configuration file does either, and they have no annotation that a framework looks for.",
    also: &["sonar:S3985", "unused"],
    looks_at: &[
        Kind::ClassDeclaration,
        Kind::InterfaceDeclaration,
        Kind::EnumDeclaration,
        Kind::RecordDeclaration,
        Kind::AnnotationTypeDeclaration,
    ],
    check,
    ..Rule::SAFE
};

/// Removes a private class, interface, enum or record that nothing outside it names.
///
/// # Why it is safe
/// A type that no code names is never loaded, so even its static initialiser never runs.
///
/// # Left alone
/// Types that a framework or reflection may find; subtypes of a sealed type; one that hides an
/// inherited type; one that Javadoc links to, or with an ordinary comment beside or above it; one
/// for which the compiler adds something that shows in a serialised form.
///
/// # Example
/// ```java,before
/// int size;
///
/// private static class Node {
///     Node next;
/// }
/// ```
/// ```java,after
/// int size;
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let name = declaration.get(Role::Name).filter(|_| declaration.has_modifier("private"))?;
    let is_inside = |it: &Node<'_>| declaration.contains(*it);
    let may_be_permitted = || {
        declaration.descendants().any(|it| it.is(Kind::TypeClause))
            && cx.nodes(Kind::Modifier).iter().any(|it| it.text() == "sealed" && !is_inside(it))
    };
    if !cx.mentions().in_code(name.text()).iter().all(is_inside)
        || cx.mentions().is_documented(name.text())
        || cx.unit.imports.iter().any(|(_, it)| it.name.split('.').any(|it| it == name.text()))
        || may_be_permitted()
        || hides_inherited(cx, declaration, name.text())?
        || cx.is_type_exposed(declaration)
        || cx.removal_may_change_serial_form(declaration)
    {
        return None;
    }
    let message = format!("{} is private and never used", quote(name.text()));
    Some(
        Change::new(name.range(), message, vec![member_removal(cx, declaration)?])
            .dropping_comments(),
    )
}

/// Subclasses would then inherit the hidden type, in place of what they mean by that name now.
fn hides_inherited<'a>(cx: &Context<'a>, declaration: Node<'a>, name: &str) -> Option<bool> {
    let ancestry = cx.ancestry(&cx.class_around(declaration)?.name)?;
    Some(
        ancestry
            .classes
            .iter()
            .skip(1)
            .flat_map(|it| &it.member_types)
            .any(|(it, _)| **it == *name),
    )
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_what_nothing_names() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private enum A { X } private record B(A a) {} private interface C {} int n;",
                    "int n;",
                ),
                leaves("private static class A { static int n; } int m = A.n;"),
                leaves("private static class A {} String name = \"Subject$A\";"),
                leaves("private static class A {}").with_resource("<bean class='Subject$A'/>"),
                leaves(
                    "private static class A {} Object all = Subject.class.getDeclaredClasses();",
                ),
                leaves(
                    "private static class A1 {} Object f(int n) throws Exception { return Class.forName(\"Subject$A\" + n); }",
                ),
                leaves("@interface Test {} private static class A { @Test void f() {} }"),
                leaves(
                    "private static class A1 {} static final String P = \"Subject$\"; Object f(String n) throws Exception { return Class.forName(P + n); }",
                ),
                leaves("sealed interface S {} private record A() implements S {}"),
                leaves("/** Like {@link A}. */ int n;\nprivate static class A {}"),
                leaves("static class T extends Thread { private enum State {} }"),
            ],
        );
    }
}
