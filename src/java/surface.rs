//! What a file's text shows of its API and serialised forms. Class files tell more, so this is
//! for when there are none to compare. It errs towards listing too much.

use crate::java::syntax::{Kind, Node, Role};
use std::collections::BTreeSet;

use super::Source;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Surface {
    /// The qualified name of a type, and its header or that of a public or protected member.
    pub api: BTreeSet<(String, String)>,
    /// The same, for whatever its serialised form may depend on.
    pub serial: BTreeSet<(String, String)>,
}

impl Surface {
    pub(crate) fn of(source: &Source) -> Self {
        let mut surface = Self::default();
        for declaration in
            source.root().descendants().filter(|node| node.kind().is_type_declaration())
        {
            if let Some(name) = qualified_name(source, declaration) {
                surface.add(source, declaration, &name);
            }
        }
        surface
    }

    fn add(&mut self, source: &Source, declaration: Node<'_>, name: &str) {
        let entry = |node| (name.to_owned(), header(node));
        let has = |node: Node<'_>, keyword: &str| node.has_modifier(keyword);
        let members = members(declaration);
        let open_to_all = matches!(
            declaration.kind(),
            Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration
        );
        let exposed = |member: &Node<'_>| {
            has(*member, "public")
                || has(*member, "protected")
                || member.is(Kind::EnumConstant)
                || (open_to_all && !has(*member, "private"))
        };
        self.api.extend(members.iter().copied().filter(exposed).map(entry));
        if exposed(&declaration) {
            self.api.insert(entry(declaration));
        }

        let is_constructor = |it: &Node<'_>| it.is(Kind::ConstructorDeclaration);
        if exposed(&declaration) && !members.iter().any(is_constructor) {
            // As it would be written, since writing it out changes nothing.
            let access = if has(declaration, "protected") { "protected" } else { "public" };
            let simple = declaration.name().unwrap_or_default();
            self.api.insert((name.to_owned(), format!("{access} {simple} ( )")));
        }
        // Lombok makes public members of private fields, as its annotations say.
        if source.text().contains("lombok.") {
            let fields = members.iter().copied().filter(|it| it.is(Kind::FieldDeclaration));
            for node in fields.chain([declaration]) {
                let notes = node.modifiers().filter(|it| it.is(Kind::Annotation));
                let notes: String = notes.flat_map(|it| it.text().split_whitespace()).collect();
                self.api.insert((name.to_owned(), format!("{notes} {}", header(node))));
            }
        }

        let inherits =
            declaration.get(Role::Superclass).or(declaration.get(Role::Interfaces)).is_some();
        if inherits && declaration.is(Kind::ClassDeclaration) {
            let is_id = |member: &Node<'_>| header(*member).contains(" serialVersionUID =");
            let has_id = members.iter().any(is_id);
            let matters = |member: &Node<'_>| match member.kind() {
                Kind::FieldDeclaration if !has(*member, "static") && !has(*member, "transient") => {
                    true
                }
                _ => is_id(member) || (!has_id && !has(*member, "private")),
            };
            self.serial
                .extend(members.iter().copied().filter(matters).chain([declaration]).map(entry));
        }
    }
}

/// `None` for a local type, which nothing outside its method can name.
fn qualified_name(source: &Source, declaration: Node<'_>) -> Option<String> {
    let mut names = Vec::new();
    for node in std::iter::once(declaration).chain(declaration.ancestors()) {
        match node.kind() {
            _ if node.kind().is_type_declaration() => names.push(node.get(Role::Name)?.text()),
            Kind::TypeBody | Kind::Program => {}
            _ => return None,
        }
    }
    let package = source.root().parts().find(|node| node.is(Kind::PackageDeclaration));
    names.extend(package.and_then(|package| package.last_part()).map(|name| name.text()));
    names.reverse();
    Some(names.join("."))
}

fn members(declaration: Node<'_>) -> Vec<Node<'_>> {
    let all = declaration.get(Role::Body).into_iter().flat_map(Node::parts);
    all.filter(|it| !it.kind().is_type_declaration() && !it.kind().is_statement()).collect()
}

/// Sorted modifiers and the rest, without bodies, annotations and what callers can't see.
fn header(declaration: Node<'_>) -> String {
    let keywords = declaration.modifiers().filter(|it| !it.is(Kind::Annotation));
    let mut words: Vec<&str> = keywords.map(|it| it.text()).collect();
    words.sort_unstable();
    let in_interface = declaration.ancestors().nth(1).is_some_and(|it| {
        matches!(it.kind(), Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration)
    });
    let is_constant =
        (declaration.is(Kind::FieldDeclaration) && in_interface) || words.contains(&"final");
    let mut pending = vec![declaration];
    while let Some(node) = pending.pop() {
        let is = |role| node.role() == Some(role);
        let in_method = || {
            declaration.kind() != Kind::RecordDeclaration
                && node.ancestors().any(|it| it.is(Kind::FormalParameters))
        };
        // An initialiser is part of the API only if it could be a constant.
        let computed = || {
            node.descendants().any(|it| {
                matches!(
                    it.kind(),
                    Kind::ArgumentList | Kind::LambdaExpression | Kind::ArrayInitializer
                )
            })
        };
        let hidden = node != declaration
            && (node.is(Kind::Annotation)
                || matches!(node.kind(), Kind::Modifiers | Kind::Block | Kind::ArgumentList)
                || is(Role::Body)
                || (is(Role::Name) && in_method())
                || (!is_constant && node.text() == "=")
                || (is(Role::Value) && (!is_constant || computed())));
        if !hidden {
            words.extend(node.is_leaf().then(|| node.text()));
            pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
        }
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::Surface;
    use crate::java::Source;

    fn surface(text: &str) -> Surface {
        Surface::of(&Source::parse(&text.as_bytes().into()).unwrap())
    }

    #[test]
    fn only_what_callers_see_is_api() {
        let old = surface(
            "package a; public class A { static public int f(int x) { return 1; } private void g() {} }",
        );
        let new =
            surface("package a; public class A { public static int f(final int y) { return 2; } }");
        assert_eq!(old, new);
        assert!(old.api.contains(&("a.A".to_owned(), "public static int f ( int )".to_owned())));
        assert_eq!(surface("class A { public int n = 0; }"), surface("class A { public int n; }"));
        assert_ne!(surface("interface A { int N = 1; }"), surface("interface A { int N = 2; }"));
    }

    #[test]
    fn private_code_can_take_public_members_away() {
        let loses = |old, new| !surface(old).api.is_subset(&surface(new).api);
        assert!(loses("public class A {}", "public class A { private A() {} }"));
        assert!(!loses("public class A {}", "public class A { public A() {} A(int n) {} }"));
        assert!(loses(
            "@lombok.Data class A { private int n; }",
            "@lombok.Data class A { private final int n; }"
        ));
    }

    #[test]
    fn final_on_a_private_field_may_change_a_serialised_form() {
        let with =
            |field| surface(&format!("class A extends B {{ private {field} n = 0; }}")).serial;
        assert_ne!(with("int"), with("final int"));
        assert_eq!(with("static int"), with("static final int"));
    }
}
