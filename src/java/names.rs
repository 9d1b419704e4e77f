//! What a name means where it stands (JLS 6.5), through scopes, supertypes and imports.

use std::cell::Cell;

use tree_sitter::Node;

use super::declarations::{Declared, Reach, Space};
use super::project::qualify;
use super::syntax::{has_modifier, is_type_body, parts, path_to};
use super::{File, Type, jdk};

/// Enough for any real hierarchy, and an end to cyclic ones. It also bounds the recursion.
const STEPS: u32 = 200;

/// One question, with the work that may still be spent on it.
pub(super) struct Query(Cell<u32>);

pub(super) type Found<'a> = (File<'a>, &'a Declared);

/// A class, interface, enum or record of the project, named or not.
#[derive(Clone, Copy)]
pub(super) struct Class<'a> {
    pub file: File<'a>,
    pub body: Node<'a>,
}

/// The declarations that a name may mean.
pub(super) struct Candidates<'a> {
    pub found: Vec<Found<'a>>,
    /// False if a supertype from outside the project could add more.
    pub is_complete: bool,
}

impl<'a> Class<'a> {
    pub(super) fn named(from: File<'a>, qualified: &str) -> Option<Self> {
        let (file, declared) = from.find_type(qualified)?;
        Some(Self { file, body: file.unit.node(declared.node).child_by_field_name("body")? })
    }

    /// The classes around `node`, innermost first.
    pub(super) fn around(file: File<'a>, node: Node<'a>) -> impl Iterator<Item = Self> {
        let bodies: Vec<_> =
            path_to(&file.unit.source, node).filter(|n| is_type_body(*n)).collect();
        bodies.into_iter().rev().map(move |body| Self { file, body })
    }

    fn written_supertypes(self) -> Vec<Node<'a>> {
        let Some(declaration) = self.body.parent() else { return Vec::new() };
        if declaration.kind() == "object_creation_expression" {
            return declaration.child_by_field_name("type").into_iter().collect();
        }
        let clauses = parts(declaration).into_iter().filter(|part| {
            matches!(part.kind(), "superclass" | "super_interfaces" | "extends_interfaces")
        });
        let listed =
            |node: Node<'a>| if node.kind() == "type_list" { parts(node) } else { vec![node] };
        clauses.flat_map(parts).flat_map(listed).collect()
    }
}

impl Query {
    /// An answer reached after running out of steps may rest on a gap, so it is dropped.
    pub(super) fn ask<T>(question: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        let query = Self(Cell::new(STEPS));
        question(&query).filter(|_| query.0.get() > 0)
    }

    pub(super) fn step(&self) -> Option<()> {
        self.0.get().checked_sub(1).map(|left| self.0.set(left))
    }

    /// The direct supertypes, each `None` if it could not be resolved.
    pub(super) fn supertypes(&self, class: Class<'_>) -> Vec<Option<String>> {
        let written = class.written_supertypes().into_iter();
        written.map(|node| self.written_type(class.file, node)?.into_name()).collect()
    }

    /// The members of `class` called `name`, its own and inherited.
    pub(super) fn members<'a>(
        &self,
        class: Class<'a>,
        space: Space,
        name: &str,
    ) -> Option<Candidates<'a>> {
        self.step()?;
        let own = class.file.unit.declarations.named(space, name).filter(|declared| {
            declared.reach == Reach::Member && declared.scope == class.body.byte_range()
        });
        let mut all = Candidates {
            found: own.map(|declared| (class.file, declared)).collect(),
            is_complete: space != Space::Method || !jdk::is_implicit_method(name),
        };
        // A field or a type hides those above it. Methods overload them.
        if space != Space::Method && !all.found.is_empty() {
            return Some(all);
        }
        for supertype in self.supertypes(class) {
            let supertype = supertype.unwrap_or_default();
            match Class::named(class.file, &supertype) {
                Some(parent) => {
                    let above = self.members(parent, space, name)?;
                    if !above.found.iter().all(|member| is_inherited(*member, class.file)) {
                        return None;
                    }
                    all.found.extend(above.found);
                    all.is_complete &= above.is_complete;
                }
                None => {
                    all.is_complete &= space == Space::Variable && jdk::has_no_fields(&supertype)
                }
            }
        }
        Some(all)
    }

    /// What the simple name `name` may mean at `at`, short of imports.
    pub(super) fn in_scope<'a>(
        &self,
        file: File<'a>,
        space: Space,
        name: &str,
        at: Node<'a>,
    ) -> Option<Candidates<'a>> {
        let lexical = file.unit.declarations.innermost(space, name, at.start_byte());
        if space != Space::Type || file.project.has_member_type(name) {
            for class in Class::around(file, at) {
                if lexical.is_some_and(|declared| declared.scope.start > class.body.start_byte()) {
                    break;
                }
                let members = self.members(class, space, name)?;
                // Library classes are taken not to hide a type that the file names. Otherwise
                // even `String` would be unknown in every class that extends one.
                if !members.found.is_empty() || (!members.is_complete && space != Space::Type) {
                    return Some(members);
                }
            }
        }
        match lexical {
            Some(declared) if declared.reach == Reach::Unsure => None,
            _ => Some(Candidates {
                found: lexical.map(|declared| (file, declared)).into_iter().collect(),
                is_complete: true,
            }),
        }
    }

    pub(super) fn simple_type<'a>(&self, file: File<'a>, name: &str, at: Node<'a>) -> Option<Type> {
        self.step()?;
        match self.in_scope(file, Space::Type, name, at)?.found.as_slice() {
            [] => imported_type(file, name).map(Type::Named),
            [(_, declared)] => Some(declared.qualified.clone().map_or(Type::Local, Type::Named)),
            _ => None,
        }
    }

    /// The type that a dotted name, such as `Map.Entry` or `java.util.List`, stands for.
    pub(super) fn dotted_type<'a>(
        &self,
        file: File<'a>,
        names: &[&str],
        at: Node<'a>,
    ) -> Option<Type> {
        let (first, rest) = names.split_first()?;
        let Some(mut outer) = self.simple_type(file, first, at) else {
            let starts_with_package = !rest.is_empty() && first.starts_with(char::is_lowercase);
            return starts_with_package.then(|| Type::Named(names.join(".")));
        };
        for name in rest {
            let owner = outer.into_name()?;
            outer = Type::Named(match Class::named(file, &owner) {
                Some(class) => {
                    self.members(class, Space::Type, name)?.one()?.1.qualified.clone()?
                }
                None => qualify(&owner, name),
            });
        }
        Some(outer)
    }
}

impl<'a> Candidates<'a> {
    pub(super) fn one(mut self) -> Option<Found<'a>> {
        self.found.pop().filter(|_| self.found.is_empty())
    }
}

fn is_inherited((home, member): Found<'_>, heir: File<'_>) -> bool {
    let mut node = home.unit.node(member.node);
    if node.kind() == "variable_declarator" {
        node = node.parent().unwrap_or(node);
    }
    let has = |keyword| has_modifier(&home.unit.source, node, keyword);
    let in_interface = node.parent().is_some_and(|body| body.kind() == "interface_body");
    let is_open = has("public") || has("protected") || in_interface;
    !has("private") && (is_open || home.unit.package == heir.unit.package)
}

/// A single import hides the file's package, which hides every wildcard (JLS 6.4.1).
fn imported_type(file: File<'_>, name: &str) -> Option<String> {
    let imports = || file.unit.imports.iter().map(|(_, import)| import);
    if let Some(import) = imports().find(|i| i.single().is_some_and(|(_, last)| last == name)) {
        let is_type = !import.is_static || file.find_type(&import.name).is_some();
        return is_type.then(|| import.name.clone());
    }
    if file.sees_project_type(&file.unit.package, name)? {
        return Some(qualify(&file.unit.package, name));
    }
    // Were the name in two of them, the file would not compile. So the first is the only one.
    let wildcards = imports().filter(|import| import.is_wildcard && !import.is_static);
    let mut packages = wildcards.map(|import| import.name.as_str()).chain(["java.lang"]);
    let home = packages.find(|package| {
        jdk::declares(package, name, file.project.level).unwrap_or_else(|| {
            let found = file.find_type(&qualify(package, name));
            file.sees_project_type(package, name) == Some(true) && found.is_some_and(is_public)
        })
    });
    home.map(|package| qualify(package, name))
}

fn is_public((home, declared): Found<'_>) -> bool {
    has_modifier(&home.unit.source, home.unit.node(declared.node), "public")
}
