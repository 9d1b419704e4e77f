use crate::java::symbols::{Method, Origin};
use crate::java::{Signature, Unit};
use crate::rules::prelude::*;
use crate::rules::shared::indentation::starts_line;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "missing-override",
    stage: Stage::StaticAnalysis,
    title: "Mark overriding methods with @Override",
    why: "With `@Override`, the compiler reports a method that no longer overrides anything. The \
          annotation is not kept in class files.",
    since: 6,
    also: &["pmd:MissingOverride", "sonar:S1161", "MissingOverride"],
    habit: Some(Habit { tally, percent: 60 }),
    looks_at: &[Kind::MethodDeclaration],
    check,
    ..Rule::SAFE
};

/// Names that nearly always override, so that the habit shows without resolving anything.
const WELL_KNOWN: [&str; 4] = ["compareTo", "equals", "hashCode", "toString"];

/// Adds `@Override` to a method that overrides or implements another. Under `considerate`, only if
/// most methods such as `toString` and `equals` have it.
///
/// # Why it is safe
/// The annotation exists only in source, and the overridden method is known.
///
/// # Left alone
/// Methods of supertypes that are unknown, or newer than the project's Java release.
///
/// # Example
/// ```java,before
/// public String toString() {
///     return "subject";
/// }
/// ```
/// ```java,after
/// @Override
/// public String toString() {
///     return "subject";
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    if is_marked(declaration)
        || declaration.modifiers().any(|it| matches!(it.text(), "static" | "private"))
    {
        return None;
    }
    let name = declaration.get(Role::Name)?;
    let ancestry = cx.ancestry(&cx.class_around(declaration)?.name)?;
    ancestry.classes.iter().skip(1).find(|it| !it.methods_named(name.text()).is_empty())?;
    let method = cx.method_of(declaration)?;
    let overridden = cx.overridden_by(declaration)?.found;
    let other = overridden
        .iter()
        .find(|it| is_subsignature(&method, it) && is_old_enough(cx, &it.method))?;

    let (source, start) = (cx.source(), declaration.start());
    let indent = source.indent_at(start);
    let gap = match starts_line(source, start) {
        true => format!("{}{indent}", source.newline_at(start)),
        false => " ".to_owned(),
    };
    let edit =
        Edit::insert(start, format!("@{}{gap}", cx.type_name("java.lang.Override", declaration)));
    let message = format!(
        "{} overrides a method of `{}`",
        quote(name.text()),
        Type::named(&other.method.owner)
    );
    Some(Change::new(name.range(), message, vec![edit]).standing_apart())
}

fn is_marked(method: Node<'_>) -> bool {
    method.annotations().any(|it| it.annotation_name() == Some("Override"))
}

/// JLS 8.4.2. With `T` as `List<Long>`, an `f(List<String>)` only overloads an `f(T)`.
fn is_subsignature(method: &Method, other: &Signature) -> bool {
    let pairs = || method.parameters.iter().zip(&other.parameters);
    let mut declared = method.parameters.iter().zip(&other.method.parameters);
    declared.all(|(ours, theirs)| ours.erased() == theirs.erased())
        || (method.type_parameters.is_empty()
            && (pairs().all(|(ours, theirs)| ours.is_same(theirs))
                || pairs().all(|(ours, theirs)| ours.is_same(&theirs.erased()))))
}

/// Which release added a method of the JDK is known only from Java 8 on.
fn is_old_enough(cx: &Context<'_>, method: &Method) -> bool {
    cx.level() >= 8
        || !matches!(method.origin, Origin::Jdk { .. })
        || method.owner.starts_with("java.lang.")
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let methods = unit.source.root().descendants().filter(|it| it.is(Kind::MethodDeclaration));
    let known = methods.filter(|it| it.name().is_some_and(|name| WELL_KNOWN.contains(&name)));
    vec![known.filter(|it| !it.has_modifier("static")).map(is_marked).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn marks_only_what_surely_overrides() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "class A implements Comparable<A> { «→@Override »public int \
                     compareTo(A a) { return 0; } int compareTo(int n) { return 0; } }",
                ),
                turns(
                    "Runnable r = new Runnable() {\r\n\t/** Runs. \
                     */\r\n\t«→@Override\r\n\t»@Deprecated\r\n\tpublic void run() \
                     {}\r\n};",
                ),
                turns(
                    "class A { <T> void f(T t) {} } class B extends A { «→@Override »<U> \
                     void f(U u) {} }",
                ),
                turns(
                    "class Override {} «→@java.lang.Override »public int hashCode() { \
                     return 0; }",
                ),
                leaves(
                    "class A<T> { void f(T t) {} } class B extends A<List<Long>> { void \
                     f(List<String> all) {} }",
                ),
                leaves(
                    "static class A { private void f() {} static void g() {} } static \
                     class B extends A { void f() {} static void g() {} }",
                ),
                leaves(
                    "interface Copy { Object clone(); } boolean equals(Subject other) { \
                     return true; }",
                ),
                leaves(
                    "abstract class A implements CharSequence { public boolean isEmpty() \
                     { return true; } }",
                )
                .at_level(11),
                leaves("class B extends A { void f() {} }")
                    .with_unknown("A.java", "class A { void f() {} }"),
                leaves("public int hashCode() { return 0; }").considerate(),
            ],
        );
    }
}
