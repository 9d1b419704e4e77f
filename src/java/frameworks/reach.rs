//! Sets of classes that reflection reaches. They go by simple name, which errs towards too many.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, Project};

const EVERY_CLASS: &str = "Object";

#[derive(Default)]
pub(super) struct Reach {
    exact: FxHashSet<Box<str>>,
    /// With all their subclasses.
    families: FxHashSet<Box<str>>,
}

/// How far a reader goes from an object that it is given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Shallow,
    /// Into the classes that its fields are declared to hold.
    Declared,
    /// Into whatever its fields hold, so a field of type `Object` leads anywhere.
    Actual,
}

/// Empty for an anonymous class.
pub(super) fn simple_name(class: &str) -> &str {
    class.rsplit(['.', '#']).next().unwrap_or(class)
}

pub(super) fn name_of(body: Node<'_>) -> &str {
    let declaration = body.parent().filter(|it| it.kind().is_type_declaration());
    declaration.and_then(Node::name).unwrap_or_default()
}

/// The simple names in a written type, or in all the types under a node.
pub(super) fn type_names(written: Node<'_>) -> impl Iterator<Item = &str> {
    written.descendants().filter(|it| it.is(Kind::TypeIdentifier)).map(Node::text)
}

impl Reach {
    pub(super) fn add_class(&mut self, name: &str) {
        self.exact.insert(simple_name(name).into());
    }

    pub(super) fn add_family(&mut self, name: &str) {
        self.families.insert(simple_name(name).into());
    }

    pub(super) fn add_everything(&mut self) {
        self.add_family(EVERY_CLASS);
    }

    /// The families of the classes that `written` names, if it says more than `Object`.
    pub(super) fn add_written(&mut self, written: Node<'_>) {
        type_names(written).filter(|it| *it != EVERY_CLASS).for_each(|it| self.add_family(it));
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.exact.extend(other.exact.iter().cloned());
        self.families.extend(other.families.iter().cloned());
    }

    pub(super) fn is_everything(&self) -> bool {
        self.families.contains(EVERY_CLASS)
    }

    /// Whether it has the class with this body.
    pub(super) fn has<'a>(&self, file: &File<'a>, body: Node<'a>) -> bool {
        let is_heir = || {
            let ancestry = file.class_of(body).and_then(|class| file.ancestry(&class.name));
            ancestry.is_none_or(|all| {
                all.classes.iter().any(|it| self.families.contains(simple_name(&it.name)))
            })
        };
        self.is_everything()
            || self.exact.contains(name_of(body))
            || (!self.families.is_empty() && is_heir())
    }

    /// Adds subclasses, superclasses and, as far as `depth` says, what they all hold.
    pub(super) fn spread(&mut self, lineage: &Lineage<'_>, depth: Depth) {
        let exact = self.exact.drain().map(|name| (name, false));
        let mut open: Vec<_> = exact.chain(self.families.drain().map(|it| (it, true))).collect();
        while let Some((name, is_family)) = open.pop() {
            let Some(links) = lineage.0.get(&*name) else {
                if is_family { &mut self.families } else { &mut self.exact }.insert(name);
                continue;
            };
            if is_family && self.families.insert(name.clone()) {
                open.extend(links.children.iter().map(|it| ((*it).into(), true)));
            }
            if self.exact.insert(name) {
                open.extend(links.parents.iter().map(|it| ((*it).into(), false)));
                let held = links.held.iter().filter(|it| match depth {
                    Depth::Shallow => false,
                    Depth::Declared => **it != EVERY_CLASS,
                    Depth::Actual => true,
                });
                open.extend(held.map(|it| ((*it).into(), true)));
            }
        }
    }
}

/// How the project's classes extend and hold each other, from syntax alone.
pub(super) struct Lineage<'a>(FxHashMap<&'a str, Links<'a>>);

#[derive(Default)]
struct Links<'a> {
    parents: Vec<&'a str>,
    children: Vec<&'a str>,
    held: Vec<&'a str>,
}

impl<'a> Lineage<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        let mut lineage = Self(FxHashMap::default());
        for unit in project.homes().iter().map(|home| &home.unit) {
            unit.classes.iter().for_each(|(body, _)| lineage.add(unit.source.node(*body)));
        }
        lineage
    }

    fn add(&mut self, body: Node<'a>) {
        let Some(declaration) = body.parent() else { return };
        let name = name_of(body);
        let clauses = declaration.all(Role::Superclass).chain(declaration.all(Role::Interfaces));
        for supertype in clauses.flat_map(Node::parts).chain(declaration.get(Role::Type)) {
            let raw = supertype.of(Kind::GenericType).and_then(Node::first_part);
            let Some(parent) = type_names(raw.unwrap_or(supertype)).last() else { continue };
            self.0.entry(parent).or_default().children.extend((!name.is_empty()).then_some(name));
            let links = self.0.entry(name).or_default();
            links.parents.push(parent);
            links.held.extend(supertype.part(Kind::TypeArguments).into_iter().flat_map(type_names));
        }
        let fields = body.parts().filter(|it| it.is(Kind::FieldDeclaration));
        let fields = fields.filter(|it| !it.has_modifier("static")).chain(declaration.parameters());
        let links = self.0.entry(name).or_default();
        for written in fields.filter_map(|it| it.get(Role::Type)) {
            links.held.extend(type_names(written));
            links.held.extend(written.descendants().any(is_open).then_some(EVERY_CLASS));
        }
    }
}

/// Whether a part of a type leaves open what it holds: a bare `?`, or a raw collection.
fn is_open(part: Node<'_>) -> bool {
    match part.kind() {
        Kind::Wildcard => part.token("extends").is_none(),
        Kind::TypeIdentifier => {
            matches!(part.text(), "Collection" | "List" | "Set" | "Map" | "ArrayList" | "HashMap")
                && part.parent().is_some_and(|it| !it.is(Kind::GenericType))
        }
        _ => false,
    }
}
