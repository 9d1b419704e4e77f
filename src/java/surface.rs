//! What a file's text shows of its API and serialised forms. Class files tell more, so this is
//! for when there are none to compare. It errs towards listing too much.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::Source;
use super::syntax::{
    ancestors, descendants, has_modifier, is_annotation, is_type_body, is_type_declaration,
    modifiers, parts,
};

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
        for declaration in descendants(source.root()).filter(|node| is_type_declaration(*node)) {
            if let Some(name) = qualified_name(source, declaration) {
                surface.add(source, declaration, &name);
            }
        }
        surface
    }

    fn add(&mut self, source: &Source, declaration: Node<'_>, name: &str) {
        let entry = |node| (name.to_owned(), header(source, node));
        let has = |node: Node<'_>, keyword: &str| has_modifier(source, node, keyword);
        let members = members(declaration);
        let open_to_all =
            matches!(declaration.kind(), "interface_declaration" | "annotation_type_declaration");
        let exposed = |member: &Node<'_>| {
            has(*member, "public")
                || has(*member, "protected")
                || member.kind() == "enum_constant"
                || (open_to_all && !has(*member, "private"))
        };
        self.api.extend(members.iter().copied().filter(exposed).map(entry));
        if exposed(&declaration) {
            self.api.insert(entry(declaration));
        }

        let is_constructor = |it: &Node<'_>| it.kind() == "constructor_declaration";
        if exposed(&declaration) && !members.iter().any(is_constructor) {
            self.api.insert((name.to_owned(), "its implicit constructor".to_owned()));
        }
        // Lombok makes public members of private fields, as its annotations say.
        if source.text().contains("lombok.") {
            let fields = members.iter().copied().filter(|it| it.kind() == "field_declaration");
            for node in fields.chain([declaration]) {
                let notes = modifiers(node).into_iter().filter(|it| is_annotation(*it));
                let notes: String =
                    notes.flat_map(|it| source.text_of(it).split_whitespace()).collect();
                self.api.insert((name.to_owned(), format!("{notes} {}", header(source, node))));
            }
        }

        let inherits = ["superclass", "interfaces"]
            .iter()
            .any(|it| declaration.child_by_field_name(it).is_some());
        if inherits && declaration.kind() == "class_declaration" {
            let is_id = |member: &Node<'_>| header(source, *member).contains(" serialVersionUID =");
            let has_id = members.iter().any(is_id);
            let matters = |member: &Node<'_>| match member.kind() {
                "field_declaration" if !has(*member, "static") && !has(*member, "transient") => {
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
    for node in std::iter::once(declaration).chain(ancestors(declaration)) {
        match node.kind() {
            _ if is_type_declaration(node) => {
                names.push(source.text_of(node.child_by_field_name("name")?))
            }
            _ if is_type_body(node) => {}
            "enum_body_declarations" | "program" => {}
            _ => return None,
        }
    }
    let package =
        parts(source.root()).into_iter().find(|node| node.kind() == "package_declaration");
    names.extend(package.and_then(|package| parts(package).pop()).map(|name| source.text_of(name)));
    names.reverse();
    Some(names.join("."))
}

fn members(declaration: Node<'_>) -> Vec<Node<'_>> {
    let direct = declaration.child_by_field_name("body").map(parts).unwrap_or_default();
    let all = direct
        .into_iter()
        .flat_map(|it| if it.kind() == "enum_body_declarations" { parts(it) } else { vec![it] });
    all.filter(|member| !is_type_declaration(*member) && member.kind() != "block").collect()
}

/// Sorted modifiers and the rest, without bodies, annotations and what callers can't see.
fn header(source: &Source, declaration: Node<'_>) -> String {
    let keywords = modifiers(declaration).into_iter().filter(|it| !is_annotation(*it));
    let mut words: Vec<&str> = keywords.map(|it| source.text_of(it)).collect();
    words.sort_unstable();
    let is_constant = declaration.kind() == "constant_declaration" || words.contains(&"final");
    let mut pending = vec![declaration];
    while let Some(node) = pending.pop() {
        let is =
            |field: &str| node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node);
        let in_method = || {
            declaration.kind() != "record_declaration"
                && ancestors(node).any(|it| it.kind() == "formal_parameters")
        };
        // An initialiser is part of the API only if it could be a constant.
        let computed = || {
            descendants(node).any(|it| {
                matches!(it.kind(), "argument_list" | "lambda_expression" | "array_initializer")
            })
        };
        let hidden = node != declaration
            && (node.is_extra()
                || is_annotation(node)
                || matches!(node.kind(), "modifiers" | "block" | "argument_list")
                || is("body")
                || (is("name") && in_method())
                || (is("value") && (!is_constant || computed())));
        match node.child_count() {
            _ if hidden => {}
            0 => words.push(source.text_of(node)),
            _ => pending
                .extend(node.children(&mut node.walk()).collect::<Vec<_>>().into_iter().rev()),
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
        assert_ne!(surface("interface A { int N = 1; }"), surface("interface A { int N = 2; }"));
    }

    #[test]
    fn private_code_can_take_public_members_away() {
        let loses = |old, new| !surface(old).api.is_subset(&surface(new).api);
        assert!(loses("public class A {}", "public class A { private A() {} }"));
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
