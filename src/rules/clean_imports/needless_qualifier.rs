use super::wildcards::has_no_rival;
use crate::java::{Import, Meaning};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "needless-qualifier",
    stage: Stage::CleanImports,
    title: "Drop package names that are not needed",
    why: "These types are already in scope by their simple names, which mean the same here.",
    also: &["pmd:UnnecessaryFullyQualifiedName", "UnnecessaryFullyQualifiedName"],
    looks_at: &[Kind::ScopedTypeIdentifier, Kind::FieldAccess, Kind::ScopedIdentifier],
    check,
    ..Rule::SAFE
};

/// Writes `List` for `java.util.List` where an import, the file's package or `java.lang` already
/// supplies it. It adds no import.
///
/// # Why it is safe
/// The simple name resolves to the same class there, no variable obscures it, and no other
/// wildcard or unknown supertype could supply a type of that name.
///
/// # Left alone
/// Files that also name another type of the same simple name, where the package tells the two
/// apart; Javadoc; classes with a supertype that Burnish doesn't know.
///
/// # Example
/// ```java,before
/// import java.util.List;
///
/// class Basket { List<String> items; java.util.List<Integer> prices; }
/// ```
/// ```java,after
/// import java.util.List;
///
/// class Basket { List<String> items; List<Integer> prices; }
/// ```
fn check<'a>(cx: &Context<'a>, written: Node<'a>) -> Option<Change> {
    let qualifier = written.first_part().filter(|it| is_package_like(it.text()))?;
    let (package, name) =
        (qualifier.text(), qualifier.next().filter(|it| it.kind().is_identifier())?);
    let simple = Some(name.text()).filter(|it| it.starts_with(char::is_uppercase))?;
    let holder = written.ancestors().find(|it| !it.is(Kind::ScopedIdentifier))?;
    if (written.is(Kind::ScopedIdentifier) && !holder.is(Kind::Annotation))
        || (written.is(Kind::FieldAccess) && !matches!(cx.meaning(qualifier)?, Meaning::Package(_)))
    {
        return None;
    }
    let qualified = format!("{package}.{simple}");
    if !cx.type_named(simple, written)?.is(&qualified)
        || cx.type_named(qualifier.segments().next()?, written).is_some()
        || cx.variable_named(simple, written)?.is_some()
        || !knows_supertypes(cx, written)
        || has_namesake(cx, simple, package)
    {
        return None;
    }
    let message = format!("{} is in scope without its package", quote(simple));
    let change =
        Change::new(written.range(), message, vec![Edit::delete(written.start()..name.start())]);
    let imports = cx.nodes(Kind::ImportDeclaration).iter().zip(&cx.unit.imports);
    let imported = |is_wildcard, name: &str| {
        let is_it = |it: &Import| {
            !it.is_static && !it.is_module && it.is_wildcard == is_wildcard && it.name == name
        };
        imports.clone().find(|(_, (_, it))| is_it(it)).map(|(node, _)| node.range())
    };
    // The import may have been unused until now.
    match imported(false, &qualified) {
        Some(import) => Some(change.relying_on(import)),
        None if *package == *cx.unit.package => Some(change),
        None => has_no_rival(cx, package, simple)
            .then(|| imported(true, package).into_iter().fold(change, Change::relying_on)),
    }
}

fn is_package_like(text: &str) -> bool {
    text != "this" && text.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_'))
}

/// An unknown supertype may have a member type of any name.
fn knows_supertypes<'a>(cx: &Context<'a>, at: Node<'a>) -> bool {
    at.ancestors().filter(|it| it.is(Kind::TypeBody)).all(|body| {
        cx.class_of(body).and_then(|it| cx.ancestry(&it.name)).is_some_and(|it| it.is_whole)
    })
}

fn has_namesake(cx: &Context<'_>, simple: &str, package: &str) -> bool {
    let qualified = cx.mentions().in_code(simple).iter().filter(|it| it.is_qualified());
    qualified.filter_map(|it| it.parent()?.first_part()).any(|it| it.text() != package)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn drops_a_package_only_where_the_name_means_the_same() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "@java.lang.Deprecated java.util.Map.Entry<?, ?> e; Object o = java.util.List.of(java.util.Set.class);",
                    "@Deprecated Map.Entry<?, ?> e; Object o = List.of(Set.class);",
                ),
                rewrites("package a; class A { a.B b; }", "package a; class A { B b; }")
                    .beside("a/B.java", "package a; class B {}"),
                leaves("java.io.File file;"),
                leaves("class List {} java.util.List<List> all;"),
                leaves("<List> void f(java.util.List<List> all) {}"),
                leaves("int List; Object o = java.util.List.of();"),
                leaves("java.util.Date day; java.sql.Date row;"),
                leaves("import java.sql.*; import java.util.*; class A { java.util.Date day; }"),
                leaves("import static b.B.*; import java.util.*; class A { java.util.Date day; }")
                    .beside("b/B.java", "package b; public class B extends C {}")
                    .beside(
                        "b/C.java",
                        "package b; public class C { public static class Date {} }",
                    ),
                leaves("import b.*; class A { java.lang.Process p; }")
                    .with_unknown("b/Process.java", "package b; public class Process {}"),
                leaves("java.lang.Process p;").beside("Process.java", "class Process {}"),
                leaves("class A extends B { java.util.List<A> all; }")
                    .with_unknown("B.java", "class B { class List {} }"),
            ],
        );
    }
}
