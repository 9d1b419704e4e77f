//! The class that would gain a constructor, and what forbids that.

use super::quiet::run_in_building;
use crate::java::SerialForm;
use crate::restructure::prelude::*;

const LOMBOK_CONSTRUCTORS: &str =
    "RequiredArgsConstructor AllArgsConstructor NoArgsConstructor Builder SuperBuilder Data Value";

pub(super) struct Owner<'a> {
    pub class: Node<'a>,
    pub body: Node<'a>,
    pub name: &'a str,
    pub constructors: Vec<Node<'a>>,
    /// The constructor in which all others end. `None` if it is implicit.
    pub root: Option<Node<'a>>,
}

impl<'a> Owner<'a> {
    pub(super) fn of(file: &File<'a>, class: Node<'a>) -> Result<Self, Declined> {
        let name = class.name().unwrap_or_default();
        let unable = |reason: &str| Declined::Unable(format!("`{name}` {reason}."));
        let body = class.get(Role::Body).ok_or_else(|| unable("has no body"))?;
        let constructors: Vec<Node<'a>> =
            body.parts().filter(|it| it.is(Kind::ConstructorDeclaration)).collect();
        let mut roots = constructors.iter().copied().filter(|it| !delegates(*it));
        let root = roots.next();
        if roots.next().is_some() {
            return Err(unable("has several constructors that don't call one another"));
        }
        let mut parameters = root.into_iter().flat_map(Node::parameters);
        let is_checked_by_lombok = file.source().text().contains("lombok")
            && parameters.any(|it| it.annotation_among("NonNull").is_some());
        if class.annotation_among(LOMBOK_CONSTRUCTORS).is_some() || is_checked_by_lombok {
            return Err(unable("has a constructor that Lombok writes from its fields or adds to"));
        }
        if root.is_some_and(|it| it.get(Role::TypeParameters).is_some()) {
            return Err(unable("has a generic constructor"));
        }
        if file.serial_form(body) == SerialForm::Derived {
            return Err(Declined::Harmful(format!(
                "`{name}` may be serialisable and has no `serialVersionUID`, so a new constructor \
                 would make stored objects unreadable."
            )));
        }
        Ok(Self { class, body, name, constructors, root })
    }

    /// A call with `null`, or with a subtype, must not come to fit the new constructor.
    pub(super) fn check_overloads(&self, added: usize) -> Result<(), Declined> {
        let count = self.parameters().count() + added;
        let competes = |it: &Node<'a>| {
            it.parameters().count() == count || it.parameters().any(|it| it.token("...").is_some())
        };
        match self.constructors.iter().any(competes) {
            true => Err(Declined::Unable(format!(
                "`{}` has a constructor that could be confused with the new one.",
                self.name
            ))),
            false => Ok(()),
        }
    }

    pub(super) fn parameters(&self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        self.root.into_iter().flat_map(Node::parameters)
    }

    /// The values of instance fields and the instance initialisers, in order.
    pub(super) fn initialisers(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let members = self
            .body
            .parts()
            .filter(|it| matches!(it.kind(), Kind::FieldDeclaration | Kind::Block));
        members.filter(|it| !it.has_modifier("static")).flat_map(run_in_building)
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.root.into_iter().flat_map(run_in_building)
    }
}

fn delegates(constructor: Node<'_>) -> bool {
    let call =
        constructor.get(Role::Body).and_then(|it| it.part(Kind::ExplicitConstructorInvocation));
    call.and_then(|it| it.get(Role::Constructor)).is_some_and(|it| it.is(Kind::This))
}
