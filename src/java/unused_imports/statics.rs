//! Whether a file needs a static import. One brings in a field, methods and a type of its name at
//! once, and the members of a class around the name hide each of those separately (JLS 6.4.1).

use crate::java::symbols::{Class, Flags};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, Meaning};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespace {
    Field,
    Method,
    Type,
}

/// Whether `import static owner.name` surely supplies nothing.
pub(super) fn is_single_unused(file: &File<'_>, owner: &str, name: &str) -> bool {
    let known = file.ancestry(owner).filter(|it| it.is_complete());
    let listed = known.iter().flat_map(|it| &it.classes).flat_map(|class| members(class));
    let mut spaces: Vec<Namespace> = listed.filter(|it| it.0 == name).map(|it| it.1).collect();
    if spaces.is_empty() {
        spaces = vec![Namespace::Field, Namespace::Method, Namespace::Type];
    }
    !spaces.into_iter().any(|space| may_supply(file, name, space))
}

/// Whether `import static owner.*` surely supplies nothing.
pub(super) fn is_wildcard_unused(file: &File<'_>, owner: &str) -> bool {
    file.ancestry(owner).is_some_and(|all| {
        let mut listed = all.classes.iter().flat_map(|class| members(class));
        all.is_complete()
            && !listed.any(|(name, space)| may_supply(file, name, space))
            && !has_unexplained_name(file)
    })
}

fn members(class: &Class) -> impl Iterator<Item = (&str, Namespace)> {
    let fields = class.fields.iter().filter(|it| it.flags.has(Flags::STATIC));
    let methods = class.methods.iter().filter(|it| it.is_static());
    let fields = fields.map(|it| (&*it.name, Namespace::Field));
    let types = class.member_types.iter().map(|(name, _)| (&**name, Namespace::Type));
    fields.chain(methods.map(|it| (&*it.name, Namespace::Method))).chain(types)
}

fn may_supply<'a>(file: &File<'a>, name: &str, space: Namespace) -> bool {
    let classes = |at: Node<'a>| {
        at.ancestors().filter(|it| it.is(Kind::TypeBody)).filter_map(|body| file.class_of(body))
    };
    let is_open = |used: &Node<'a>| match space {
        Namespace::Method => {
            is_called(*used)
                && classes(*used)
                    .all(|class| file.methods(&class.own_type(), name).found.is_empty())
        }
        Namespace::Field => {
            used.is_used_as_value()
                && match file.meaning(*used) {
                    Some(Meaning::Local(_)) => false,
                    Some(Meaning::Field(field, _)) => {
                        classes(*used).all(|it| it.name != field.owner)
                    }
                    _ => true,
                }
        }
        Namespace::Type => {
            let holder = used.parent().map(Node::kind);
            used.is(Kind::TypeIdentifier)
                || matches!(
                    holder,
                    Some(Kind::Annotation | Kind::ScopedIdentifier | Kind::ModuleDirective)
                )
                || (used.role() == Some(Role::Object) && file.local(*used).is_none())
        }
    };
    file.mentions().in_code(name).iter().filter(|it| !it.is_qualified()).any(is_open)
        || file.mentions().is_documented_simply(name)
}

fn is_called(name: Node<'_>) -> bool {
    name.names_method() && name.parent().is_some_and(|it| it.is(Kind::MethodInvocation))
}

/// A method or variable that nothing is known to declare may be one that an annotation processor
/// adds to the imported class, or that another version of it has.
fn has_unexplained_name(file: &File<'_>) -> bool {
    let mut calls =
        file.nodes(Kind::MethodInvocation).iter().filter(|it| it.get(Role::Object).is_none());
    let mut values = file
        .nodes(Kind::Identifier)
        .iter()
        .filter(|it| it.is_used_as_value() && it.role() != Some(Role::Object));
    calls.any(|call| file.candidates(*call).is_none_or(|it| it.found.is_empty() && it.is_complete))
        || values.any(|it| {
            matches!(file.variable_named(it.text(), *it), Some(None)) && file.meaning(*it).is_none()
        })
}
