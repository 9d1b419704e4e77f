//! Which parts of a test class each of its tests needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::coverage::draft::Draft;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Import, Source};

pub(super) struct Anatomy<'a> {
    pub source: &'a Source,
    pub tests: BTreeMap<&'a str, Node<'a>>,
    /// Imports, and the members that aren't tests, with those of nested test classes.
    parts: Vec<Node<'a>>,
    by_name: BTreeMap<&'a str, Vec<Node<'a>>>,
}

/// Whom a fault at some place costs.
pub(super) enum Users<'a> {
    /// It lies in the set-up, or in what that needs.
    All,
    Tests(Vec<&'a str>),
    /// It lies in this part, which can go.
    Nobody(Node<'a>),
}

impl<'a> Anatomy<'a> {
    pub(super) fn of(source: &'a Source, draft: &Draft) -> Self {
        let names: BTreeSet<&str> = draft.tests.iter().map(|it| it.name.as_str()).collect();
        let is_test = |node: Node<'_>| {
            node.is(Kind::MethodDeclaration)
                && node.name().is_some_and(|name| names.contains(name))
                && node.annotations().next().is_some()
        };
        let is_frame = |node: Node<'_>| {
            node.is(Kind::Program)
                || ((node.is(Kind::TypeBody) || node.kind().is_type_declaration())
                    && node.descendants().any(is_test))
        };
        let (mut tests, mut parts) = (BTreeMap::new(), Vec::new());
        for node in source.root().descendants_while(is_frame) {
            let is_member =
                node.parent().is_some_and(|it| matches!(it.kind(), Kind::Program | Kind::TypeBody));
            if is_test(node) {
                tests.extend(node.name().map(|name| (name, node)));
            } else if is_member && !node.is(Kind::Token) && !is_frame(node) {
                parts.push(node);
            }
        }
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for part in &parts {
            declared(*part).into_iter().for_each(|it| by_name.entry(it).or_default().push(*part));
        }
        Self { source, tests, parts, by_name }
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    pub(super) fn users(&self, offset: usize) -> Users<'a> {
        let holds = |node: &Node<'_>| node.range().contains(&offset);
        if let Some((name, _)) = self.tests.iter().find(|(_, test)| holds(test)) {
            return Users::Tests(vec![name]);
        }
        let Some(part) = self.parts.iter().copied().find(holds) else { return Users::All };
        let set_up = self.parts.iter().copied().filter(|it| is_set_up(*it));
        if self.needed_by(set_up.collect()).contains(&part) {
            return Users::All;
        }
        let users = self.tests.iter().filter(|(_, it)| self.needed_by(vec![**it]).contains(&part));
        let users: Vec<&str> = users.map(|(name, _)| *name).collect();
        if users.is_empty() { Users::Nobody(part) } else { Users::Tests(users) }
    }

    /// With `roots` themselves. A string may name a method too, as for `@MethodSource`.
    fn needed_by(&self, roots: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let (mut needed, mut next) = (roots, 0);
        while let Some(node) = needed.get(next).copied() {
            next += 1;
            let words = node.descendants().filter(|it| {
                !node.is(Kind::ImportDeclaration)
                    && (it.kind().is_identifier()
                        || (it.is(Kind::StringLiteral) && it.enclosing(Kind::Annotation).is_some()))
            });
            for part in words.flat_map(|word| self.named(word.text().trim_matches('"'))) {
                if !needed.contains(&part) {
                    needed.push(part);
                }
            }
        }
        needed
    }
}

fn declared(part: Node<'_>) -> Vec<&str> {
    match part.kind() {
        Kind::ImportDeclaration if Import::of(part).is_wildcard => Vec::new(),
        Kind::ImportDeclaration => part.segments().last().into_iter().collect(),
        Kind::FieldDeclaration => part.all(Role::Declarator).filter_map(Node::name).collect(),
        _ => part.name().into_iter().collect(),
    }
}

/// Whether it runs for every test, though none names it.
fn is_set_up(part: Node<'_>) -> bool {
    let is_hook = |name: &str| {
        name.starts_with("Before")
            || name.starts_with("After")
            || ["Rule", "ClassRule", "RegisterExtension"].contains(&name)
    };
    part.annotations().filter_map(Node::annotation_name).any(is_hook)
        || matches!(
            part.kind(),
            Kind::PackageDeclaration
                | Kind::ConstructorDeclaration
                | Kind::StaticInitializer
                | Kind::Block
        )
}
