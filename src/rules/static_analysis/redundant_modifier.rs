use crate::java::Unit;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "redundant-modifier",
    stage: Stage::StaticAnalysis,
    title: "Drop modifiers that the language implies",
    why: "These declarations have the same modifiers whether or not they are written, so the \
          class files do not change.",
    also: &["pmd:UnnecessaryModifier", "sonar:S2333", "checkstyle:RedundantModifier"],
    habit: Some(Habit { tally, percent: 80 }),
    looks_at: &[Kind::Modifiers],
    check,
    ..Rule::SAFE
};

/// Removes `public`, `abstract`, `static` and `final` where an interface implies them, `static`
/// from nested enums, records and interfaces, `final` from records, and `private` from an enum's
/// constructors. Under `considerate`, only if four such declarations in five do without.
///
/// # Why it is safe
/// The language gives the declaration these modifiers anyway.
///
/// # Left alone
/// Modifiers that have no effect but show in class files, such as `final` on a private method.
///
/// # Example
/// ```java,before
/// interface Shape { public abstract double area(); }
/// ```
/// ```java,after
/// interface Shape { double area(); }
/// ```
fn check<'a>(cx: &Context<'a>, list: Node<'a>) -> Option<Change> {
    let declaration = list.parent()?;
    let implied = implied(declaration);
    let needless: Vec<Node<'a>> = list.parts().filter(|it| implied.contains(&it.text())).collect();
    let first = needless.first()?;
    let text = cx.source().text();
    let with_gap = |it: &Node<'_>| it.start()..text.len() - text[it.end()..].trim_start().len();
    let edits = needless.iter().map(|it| Edit::delete(with_gap(it))).collect();
    let words: Vec<&str> = needless.iter().map(|it| it.text()).collect();
    let name = declaration.get(Role::Declarator).unwrap_or(declaration).get(Role::Name)?;
    let message = format!("{} is {} anyway", quote(name.text()), quote(&words.join(" ")));
    Some(Change::new(first.start()..name.end(), message, edits))
}

fn implied(declaration: Node<'_>) -> &'static [&'static str] {
    use Kind::*;
    let Some(body) = declaration.parent() else { return &[] };
    let owner = body.of(TypeBody).and_then(Node::parent).map(Node::kind);
    let in_interface = matches!(owner, Some(InterfaceDeclaration | AnnotationTypeDeclaration));
    match (declaration.kind(), in_interface) {
        (MethodDeclaration | AnnotationTypeElementDeclaration, true) => &["public", "abstract"],
        (FieldDeclaration | RecordDeclaration, true) => &["public", "static", "final"],
        (InterfaceDeclaration | AnnotationTypeDeclaration, true) => {
            &["public", "abstract", "static"]
        }
        (ClassDeclaration | EnumDeclaration, true) => &["public", "static"],
        (InterfaceDeclaration | AnnotationTypeDeclaration, false) if owner.is_some() => {
            &["abstract", "static"]
        }
        (RecordDeclaration, false) => &["static", "final"],
        (EnumDeclaration, false) if owner.is_some() => &["static"],
        (ConstructorDeclaration, _) if owner == Some(EnumDeclaration) => &["private"],
        _ => &[],
    }
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let bodies = unit.source.root().descendants().filter(|it| it.is(Kind::TypeBody));
    let places = bodies.flat_map(Node::parts).filter(|it| !implied(*it).is_empty());
    vec![places.map(|it| !implied(it).iter().any(|word| it.has_modifier(word))).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn drops_only_what_is_implied() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "interface A { «public static final →»int N = 1; «public →»static \
                     void f() {} @Deprecated «public →»default void g() {} private void \
                     h() {} «public static →»final class B { public static final int M = \
                     1; } }",
                ),
                turns(
                    "private «static →»enum E { A; «private →»E() {} } «static final \
                     →»record R() {} «abstract static →»interface I {}",
                ),
                turns("@interface A { «public abstract →»int n(); }"),
                leaves(
                    "interface A { Object O = new Object() { public int hashCode() { \
                     return 0; } }; }",
                ),
                leaves("static final class A { private A() {} private final void f() {} }"),
                leaves("interface A { public void f(); }").considerate(),
            ],
        );
    }
}
