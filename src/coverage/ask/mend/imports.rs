//! Works the imports out anew, from the names that the code uses.

use std::collections::{BTreeMap, BTreeSet};

use super::{Mender, libraries};
use crate::java::library::Library;
use crate::java::symbols::Flags;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File, Import, Unit};

#[derive(Clone, Copy)]
enum Use {
    Type,
    Annotation,
    /// With the number of its arguments.
    Call(usize),
    Constant,
}

pub(super) fn edits(file: &File<'_>, mender: &Mender<'_>, example: Option<&Unit>) -> Vec<Edit> {
    let finder = Finder { file, mender, example };
    let (mut statics, mut types) = (BTreeSet::new(), BTreeSet::new());
    let mut unknown = BTreeSet::new();
    for (name, usage) in free_names(file.source().root()) {
        let is_static = matches!(usage, Use::Call(_) | Use::Constant);
        let is_of_framework = matches!(usage, Use::Annotation)
            && libraries::of_framework(name, mender.framework).is_some();
        if !is_static && !is_of_framework && finder.needs_no_import(name) {
            continue;
        }
        match finder.find(name, usage) {
            Some(found) if is_static || finder.is_member(&found) => {
                _ = statics.insert(format!("import static {found};\n"))
            }
            Some(found) => _ = types.insert(format!("import {found};\n")),
            None => _ = unknown.insert(is_static),
        }
    }
    // A wildcard stays only if it may be what brings a name that is still unknown.
    let wildcards =
        imports(file.unit).filter(|it| it.is_wildcard && unknown.contains(&it.is_static));
    for import in wildcards.filter(|it| !libraries::is_of_another(&it.name, mender.framework)) {
        if import.is_static {
            statics.insert(format!("import static {import};\n"));
        } else if !Library::is_jdk_package(&import.name) {
            types.insert(format!("import {import};\n"));
        }
    }
    let root = file.source().root();
    let Some(class) = root.parts().find(|it| it.kind().is_type_declaration()) else {
        return Vec::new();
    };
    let start = root.part(Kind::PackageDeclaration).map_or(0, Node::end);
    let groups = [statics, types].into_iter().filter(|it| !it.is_empty());
    let text: String = groups.map(|it| it.into_iter().collect::<String>() + "\n").collect();
    vec![Edit::replace(
        start..class.start(),
        format!("{}{text}", if start > 0 { "\n\n" } else { "" }),
    )]
}

fn imports(unit: &Unit) -> impl Iterator<Item = &Import> {
    unit.imports.iter().map(|(_, import)| import)
}

fn stated(unit: &Unit, name: &str) -> Option<String> {
    let mut singles = imports(unit).filter(|it| it.single().is_some_and(|(_, it)| it == name));
    singles.next().map(|import| import.name.clone())
}

/// The simple names that the file uses and doesn't declare.
fn free_names(root: Node<'_>) -> BTreeMap<&str, Use> {
    let code =
        || root.parts().filter(|it| it.kind().is_type_declaration()).flat_map(Node::descendants);
    let declares = |it: &Node<'_>| {
        it.kind().is_type_declaration()
            || matches!(
                it.kind(),
                Kind::MethodDeclaration
                    | Kind::VariableDeclarator
                    | Kind::TypeParameter
                    | Kind::EnumConstant
            )
    };
    let declared: BTreeSet<&str> = code().filter(declares).filter_map(Node::name).collect();
    let identifiers =
        code().filter(|it| it.kind().is_identifier() && !declared.contains(it.text()));
    identifiers.filter_map(|it| Some((it.text(), usage(it)?))).collect()
}

fn usage(name: Node<'_>) -> Option<Use> {
    let (parent, text) = (name.parent()?, name.text());
    let is_capital = text.starts_with(char::is_uppercase);
    let is_constant = is_capital && !text.contains(char::is_lowercase);
    match (parent.kind(), name.role()) {
        (Kind::MethodInvocation, Some(Role::Name)) if parent.get(Role::Object).is_none() => {
            Some(Use::Call(parent.arguments().count()))
        }
        (Kind::ScopedTypeIdentifier, _) if parent.first_part() != Some(name) => None,
        (Kind::Annotation, _) => Some(Use::Annotation),
        (Kind::SwitchLabel, _) | (_, Some(Role::Name)) => None,
        _ if !is_capital => None,
        // Before a dot, `UUID` is a type and `ZERO` a constant, which shows once it is found.
        (_, Some(Role::Object)) => Some(Use::Type),
        _ if name.is(Kind::Identifier) && is_constant => Some(Use::Constant),
        _ => Some(Use::Type),
    }
}

struct Finder<'a, 'f> {
    file: &'a File<'f>,
    mender: &'a Mender<'a>,
    example: Option<&'a Unit>,
}

impl Finder<'_, '_> {
    fn needs_no_import(&self, name: &str) -> bool {
        let package = &*self.file.unit.package;
        let beside = if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") };
        let is_chosen = stated(self.file.unit, name).is_some_and(|it| self.exists(&it));
        !is_chosen && (self.exists(&beside) || self.exists(&format!("java.lang.{name}")))
    }

    /// What the model wrote counts if it exists, and comes last otherwise.
    fn find(&self, name: &str, usage: Use) -> Option<String> {
        let own = stated(self.file.unit, name);
        let of_framework = libraries::of_framework(name, self.mender.framework);
        let is_sound = |it: &String| self.exists(it) && !libraries::is_of_a_framework(it);
        let others = || self.example.into_iter().chain([&*self.mender.target.unit]);
        own.clone()
            .filter(is_sound)
            // The project may have a `Rule` or a `Test` of its own.
            .or(of_framework.clone().filter(|_| !matches!(usage, Use::Type)))
            .or_else(|| others().find_map(|unit| stated(unit, name)))
            .or_else(|| others().chain([self.file.unit]).find_map(|unit| self.offered(unit, name)))
            .or_else(|| match usage {
                Use::Type | Use::Annotation => {
                    self.of_project(name).or_else(|| self.of_libraries(name))
                }
                Use::Call(arguments) => {
                    self.of_target(name).or_else(|| libraries::member(name, arguments))
                }
                Use::Constant => self.of_target(name).or_else(|| libraries::member(name, 0)),
            })
            .or(of_framework)
            .or(own)
    }

    /// By one of the wildcards in `unit`.
    fn offered(&self, unit: &Unit, name: &str) -> Option<String> {
        let wildcards =
            imports(unit).filter(|it| it.is_wildcard && !libraries::is_of_a_framework(&it.name));
        wildcards.map(|it| format!("{}.{name}", it.name)).find(|it| self.exists(it))
    }

    fn exists(&self, qualified: &str) -> bool {
        self.file.class(qualified).is_some() || self.is_member(qualified)
    }

    /// Whether it is a static method or field that a class declares.
    fn is_member(&self, qualified: &str) -> bool {
        let is_usable = |flags: Flags| flags.has(Flags::STATIC) && !flags.has(Flags::PRIVATE);
        let Some((owner, name)) = qualified.rsplit_once('.') else { return false };
        self.file.class(owner).is_some_and(|class| {
            class.methods_named(name).iter().any(|it| is_usable(it.flags))
                || class.fields.iter().any(|it| &*it.name == name && is_usable(it.flags))
        })
    }

    fn of_target(&self, name: &str) -> Option<String> {
        let classes = declared_classes(&self.mender.target.unit);
        classes.map(|class| format!("{class}.{name}")).find(|it| self.exists(it))
    }

    /// The target's own, or else the one whose package is nearest.
    fn of_project(&self, name: &str) -> Option<String> {
        let package = &self.file.unit.package;
        let homes =
            self.file.project.homes().iter().filter(|it| it.unit.source.text().contains(name));
        let named = homes.flat_map(|home| declared_classes(&home.unit));
        let named = named.filter(|class| class.rsplit('.').next() == Some(name));
        let shared = |class: &String| {
            class.split('.').zip(package.split('.')).take_while(|(a, b)| a == b).count()
        };
        let is_nested = |class: &String| {
            class.rsplit('.').nth(1).is_some_and(|it| it.starts_with(char::is_uppercase))
        };
        // Another class's `Map` or `Date` is less likely meant than the JDK's.
        let likely = named.filter(|class| !is_nested(class) || self.of_libraries(name).is_none());
        self.of_target(name).or_else(|| likely.max_by_key(shared))
    }

    fn of_libraries(&self, name: &str) -> Option<String> {
        let mut of_jdk = libraries::JDK_PACKAGES.iter().map(|package| format!("{package}.{name}"));
        libraries::type_of_mockito(name).or_else(|| of_jdk.find(|it| self.file.class(it).is_some()))
    }
}

/// By their canonical names, without the private and the local.
fn declared_classes(unit: &Unit) -> impl Iterator<Item = String> {
    let outside_code = unit.source.root().descendants_while(|it| !it.kind().is_callable());
    let classes =
        outside_code.filter(|it| it.kind().is_type_declaration() && !it.has_modifier("private"));
    classes.map(|class| {
        let around = class.ancestors().filter(|it| it.kind().is_type_declaration());
        let mut names: Vec<&str> =
            [class].into_iter().chain(around).filter_map(Node::name).collect();
        names.extend(Some(&*unit.package).filter(|it| !it.is_empty()));
        names.reverse();
        names.join(".")
    })
}
