//! Which imports a file doesn't need, and which of those an edit left so.

mod statics;

use super::symbols::Type;
use super::syntax::{Kind, Node, Role};
use super::{File, Import, Meaning, layout, library};

/// The imports of `after` that `is_unused` holds for, unless they were unused in `before` too or
/// have a comment on their line.
pub(crate) fn orphans<'a>(
    before: &File<'_>,
    after: &File<'a>,
    is_unused: fn(&File<'_>, &Import) -> bool,
) -> Vec<Node<'a>> {
    let was_unused = |import: &Import| {
        before.unit.imports.iter().any(|(_, it)| it == import) && is_unused(before, import)
    };
    let is_orphan = |declaration: &Node<'a>| {
        let import = Import::of(*declaration);
        is_unused(after, &import)
            && !was_unused(&import)
            && layout::comments_beside(after.unit, declaration.range()).is_empty()
    };
    after.nodes(Kind::ImportDeclaration).iter().copied().filter(is_orphan).collect()
}

/// Whether it is a single import whose name neither the code nor a Javadoc reference has.
pub(crate) fn is_unnamed(file: &File<'_>, import: &Import) -> bool {
    import.single().is_some_and(|(_, name)| !file.mentions().has_simple(name))
}

/// Whether it surely supplies nothing, whatever its kind.
pub(crate) fn is_unused(file: &File<'_>, import: &Import) -> bool {
    match import.single() {
        Some(_) if is_unnamed(file, import) => true,
        Some((owner, name)) => import.is_static && statics::is_single_unused(file, owner, name),
        None if import.is_static => statics::is_wildcard_unused(file, &import.name),
        None => import.is_wildcard && supplies_nothing(file, &import.name),
    }
}

/// Whether every name that could be a type is known to come from elsewhere.
fn supplies_nothing<'a>(file: &File<'a>, package: &str) -> bool {
    // Which types the JDK had before then is not known.
    if file.level() < library::OLDEST_LISTED {
        return false;
    }
    let is_elsewhere = |name: &'a str, at| match file.type_named(name, at) {
        Some(Type::Class(found, _)) => {
            found.rsplit_once('.') != Some((package, name)) && file.class(package).is_none()
        }
        Some(_) => true,
        None => match name {
            "var" => !package.starts_with("lombok"),
            // The start of a qualified name, which looks like a type with members.
            "java" | "javax" | "jakarta" | "org" | "com" => true,
            _ => file.exports(package, name) == Some(false),
        },
    };
    let root = file.source().root();
    let code =
        root.parts().filter(|it| !it.is(Kind::ImportDeclaration)).flat_map(Node::descendants);
    code.filter(|node| may_be_imported_type(file, *node))
        .all(|node| is_elsewhere(node.text(), node))
        && file.mentions().documented_types().all(|name| is_elsewhere(name, root))
}

fn may_be_imported_type<'a>(file: &File<'a>, name: Node<'a>) -> bool {
    if !name.kind().is_identifier() || name.is_qualified() {
        return false;
    }
    match name.parent().map(Node::kind) {
        _ if name.is(Kind::TypeIdentifier) => true,
        Some(Kind::ScopedIdentifier) => name
            .ancestors()
            .find(|it| !it.is(Kind::ScopedIdentifier))
            .is_some_and(|it| !it.is(Kind::PackageDeclaration)),
        Some(Kind::Annotation | Kind::ModuleDirective | Kind::ReceiverParameter) => true,
        _ => {
            name.role() == Some(Role::Object)
                && !matches!(file.meaning(name), Some(Meaning::Local(_) | Meaning::Field(..)))
        }
    }
}
