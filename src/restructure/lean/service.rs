//! A service that a controller holds, and whether it can take a new method.

use std::sync::Arc;

use crate::java::SerialForm;
use crate::java::endpoints::Layer;
use crate::java::symbols::{Class, Field, Flags, Name};
use crate::restructure::exempt::boundaries::{self, Boundary};
use crate::restructure::naming;
use crate::restructure::prelude::*;
use crate::restructure::question::Excerpt;

const METHODS_SHOWN: usize = 20;

pub(super) struct Service<'a> {
    /// The controller's.
    pub field: Arc<Field>,
    /// The type of that field.
    pub declared: Declared<'a>,
    /// Where that is an interface, its only implementation.
    implementation: Option<Declared<'a>>,
    subtypes: usize,
}

pub(super) struct Declared<'a> {
    pub file: File<'a>,
    pub class: Arc<Class>,
    pub declaration: Node<'a>,
    pub body: Node<'a>,
}

impl<'a> Declared<'a> {
    fn of(file: &File<'a>, name: &str) -> Option<Self> {
        let class = file.class(name)?;
        let (home, declaration) = file.locate(class.origin)?;
        let body = declaration.get(Role::Body)?;
        Some(Self { file: File::new(file.project, home), class, declaration, body })
    }

    /// Whether a test, an anonymous class or a lambda may implement it, and so lack a new method.
    fn has_stand_ins(&self) -> bool {
        let name = self.declaration.name().unwrap_or_default();
        let homes = self.file.project.homes().iter();
        self.declaration.annotation_among("FunctionalInterface").is_some()
            || homes.filter(|it| it.unit.source.text().contains(name)).any(|home| {
                let written =
                    home.unit.source.root().descendants().filter_map(|it| match it.kind() {
                        Kind::TypeClause if home.is_test() => Some(it),
                        Kind::ObjectCreationExpression => {
                            it.get(Role::Body).and(it.get(Role::Type))
                        }
                        _ => None,
                    });
                written.flat_map(Node::segments).any(|it| it == name)
            })
    }

    /// Annotations such as `@Transactional` are inherited, and only the project's own are read.
    fn has_foreign_base(&self) -> bool {
        let is_read = |it: &Class| {
            it.is_interface()
                || it.name.starts_with("java.")
                || self.file.locate(it.origin).is_some()
        };
        let ancestry = self.file.ancestry(&self.class.name).filter(|it| it.is_whole);
        self.declaration.get(Role::Superclass).is_some()
            && !ancestry.is_some_and(|all| all.classes.iter().all(|it| is_read(it)))
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.body.parts().filter(|it| it.is(Kind::MethodDeclaration))
    }
}

impl<'a> Service<'a> {
    /// Of the class that `handler` is in.
    pub(super) fn all(file: &File<'a>, handler: Node<'a>) -> Vec<Self> {
        let application = file.project.application();
        let held = |field: &Arc<Field>| {
            let name = field
                .declared_type
                .class_name()
                .filter(|it| application.layer(it) == Some(Layer::Service))?;
            let (declared, subtypes): (_, Vec<&Name>) =
                (Declared::of(file, name)?, application.subtypes_of(name));
            let only =
                subtypes.first().filter(|_| subtypes.len() == 1 && declared.class.is_interface());
            let implementation = only.and_then(|it| Declared::of(file, it));
            let subtypes = subtypes.len()
                + usize::from(declared.class.is_interface() && declared.has_stand_ins());
            Some(Self { field: Arc::clone(field), declared, implementation, subtypes })
        };
        let controller = file.class_around(handler);
        let fields = controller.iter().flat_map(|it| &it.fields);
        fields.filter(|it| !it.flags.has(Flags::STATIC)).filter_map(held).collect()
    }

    pub(super) fn name(&self) -> &'a str {
        self.declared.declaration.name().unwrap_or_default()
    }

    /// The class that the code would move into.
    pub(super) fn target(&self) -> &Declared<'a> {
        self.implementation.as_ref().unwrap_or(&self.declared)
    }

    pub(super) fn interface(&self) -> Option<&Declared<'a>> {
        self.implementation.as_ref().map(|_| &self.declared)
    }

    pub(super) fn check(&self) -> Result<(), Declined> {
        let (name, target) = (self.name(), self.target());
        let is_concrete = target.declaration.is(Kind::ClassDeclaration)
            && !target.class.flags.has(Flags::ABSTRACT);
        if !is_concrete || self.subtypes > usize::from(self.interface().is_some()) {
            return Err(Declined::Unable(format!(
                "`{name}` has no single implementation to take the logic."
            )));
        }
        if !target.class.type_parameters.is_empty()
            || !self.declared.class.type_parameters.is_empty()
        {
            return Err(Declined::Unable(format!(
                "`{name}` is generic, so its methods have other types inside it."
            )));
        }
        if target.has_foreign_base() {
            return Err(Declined::Unable(format!(
                "`{name}` extends a library's class, which may put a transaction around a new method."
            )));
        }
        if target.file.serial_form(target.body) == SerialForm::Derived {
            return Err(Declined::Harmful(format!(
                "`{name}` may be serialisable and has no `serialVersionUID`, so a new method would \
                 make stored objects unreadable."
            )));
        }
        match boundaries::on_class(&target.file, target.declaration).first() {
            Some(boundary) => Err(Declined::Harmful(format!(
                "Every method of `{name}` is wrapped in {boundary}, which the handler's logic is not \
                 in now. Whether it should be is yours to decide."
            ))),
            None => Ok(()),
        }
    }

    /// What a proxy puts around a method of this name, and a call from inside would miss.
    pub(super) fn boundary_of(&self, method: &str) -> Option<Boundary> {
        let target = self.target();
        if let Some(boundary) =
            boundaries::by_aspect(&target.file, &target.class.name, Some(method))
        {
            return Some(boundary);
        }
        let ancestry = target.file.ancestry(&target.class.name)?;
        let mut all = ancestry.classes.iter().flat_map(|it| it.methods_named(method));
        all.find_map(|it| {
            let (home, declaration) = target.file.locate(it.origin)?;
            target
                .file
                .visit(home, |file| boundaries::on_method(file, declaration).into_iter().next())
        })
    }

    /// The least that works. A proxy may pass on only what is public.
    pub(super) fn access(&self, controller: &File<'a>) -> &'static str {
        let target = self.target();
        let may_be_proxied =
            target.class.methods.iter().any(|it| self.boundary_of(&it.name).is_some())
                || target.declaration.annotations().any(|it| it.text().contains("Scope"));
        let is_near = target.class.package == controller.unit.package && self.interface().is_none();
        if is_near && !may_be_proxied { "" } else { "public" }
    }

    pub(super) fn check_name(&self, name: &str) -> Result<(), String> {
        let Declared { file, class, body, .. } = self.target();
        match boundaries::by_aspect(file, &class.name, Some(name)) {
            Some(boundary) => {
                Err(format!("A method `{name}` would fall under {boundary}. Choose another name."))
            }
            None => naming::check(file, *body, name),
        }
    }

    /// The first line of each method, for a new name to fit in with.
    pub(super) fn outline(&self) -> Excerpt {
        let Declared { file, declaration, .. } = &self.declared;
        let header = |method: Node<'a>| {
            let range = method.get(Role::Type)?.start()..method.get(Role::Parameters)?.end();
            Some(format!("    {};\n", file.source().text().get(range)?))
        };
        let headers: String =
            self.declared.methods().take(METHODS_SHOWN).filter_map(header).collect();
        Excerpt {
            path: file.home.path.to_string(),
            line: file.source().line_of(declaration.start()),
            text: format!("class {} {{\n{headers}}}", self.name()),
        }
    }
}
