//! Whether a run of a handler's statements means the same inside a service.

use super::fields::{is_optional, is_set_once, twin_of};
use super::logic::Handler;
use super::service::Service;
use crate::java::Home;
use crate::java::symbols::{Field, Flags, Type};
use crate::restructure::prelude::*;
use crate::restructure::region::{
    Destination, Mention, Mentioned, NewMethod, Plan, Region, TypeText,
};

const MOST_PARAMETERS: usize = 5;

pub(super) struct Move<'s, 'a> {
    pub region: Region<'a>,
    pub service: &'s Service<'a>,
    /// The controller's fields that become parameters.
    pub passed: Vec<(TypeText<'a>, String)>,
    replacements: Vec<Edit>,
}

impl<'s, 'a> Move<'s, 'a> {
    pub(super) fn of(
        file: &File<'a>,
        handler: &Handler<'a>,
        services: &'s [Service<'a>],
        statements: &[Node<'a>],
    ) -> Result<Self, Declined> {
        let service = home_for(file, handler, services, statements)?;
        service.check()?;
        if is_optional(file, &service.field) {
            let reason = format!("The controller may have no `{}`.", service.name());
            return Err(Declined::Unable(reason));
        }
        let region =
            Region::of(file, statements).map_err(Declined::Unable)?.with_leading_comments(file);
        if region.nodes().any(|it| it.is(Kind::TypeBody)) {
            return Err(Declined::Unable("The logic declares a class.".to_owned()));
        }
        let mut planned = Self { region, service, passed: Vec::new(), replacements: Vec::new() };
        for mention in planned.region.mentions(file) {
            planned.adapt(file, &mention)?;
        }
        let signature =
            planned.region.inputs.iter().map(|it| &it.written).chain(&planned.region.result);
        for found in signature
            .chain(planned.passed.iter().map(|it| &it.0))
            .filter_map(|it| it.resolved(file))
        {
            planned.check_type(file, &found)?;
        }
        if planned.region.inputs.len() + planned.passed.len() > MOST_PARAMETERS {
            return Err(Declined::Unable(
                "The service's method would need too many parameters.".to_owned(),
            ));
        }
        let target = service.target();
        planned
            .method(file, "moved", "", Destination::Class(&target.file, target.body))
            .map_err(Declined::Unable)?;
        Ok(planned)
    }

    /// By its first and last statement, so that it outlives edits elsewhere.
    pub(super) fn key(&self) -> String {
        let start = |it: Node<'a>| it.text().lines().next().unwrap_or_default().trim();
        format!("From `{}` through `{}`", start(self.region.first), start(self.region.last))
    }

    pub(super) fn method(
        &self,
        file: &File<'a>,
        name: &str,
        modifiers: &str,
        destination: Destination<'_, 'a>,
    ) -> Result<NewMethod, String> {
        let overrides = self.service.interface().is_some();
        let plan = Plan {
            modifiers,
            destination,
            heading: overrides.then(|| "@Override".to_owned()).into_iter().collect(),
            extra_parameters: self.passed.clone(),
            replacements: self.replacements.clone(),
            ..Plan::private(&self.region, name)
        };
        self.region.method(file, &plan)
    }

    fn adapt(&mut self, file: &File<'a>, mention: &Mention<'a>) -> Result<(), Declined> {
        match &mention.what {
            Mentioned::Field(field) if is_same(field, &self.service.field) => {
                self.call_directly(file, mention.node)
            }
            Mentioned::Field(field) if !field.flags.has(Flags::STATIC) => {
                self.supply(file, mention.node, field)
            }
            Mentioned::Field(field) => self.check_owner(file, &field.owner, mention),
            Mentioned::Method(method) => self.check_owner(file, &method.owner, mention),
            Mentioned::Type(named) => self.check_type(file, named),
            Mentioned::This | Mentioned::Unknown => Ok(()),
        }
    }

    fn check_owner(
        &self,
        file: &File<'a>,
        owner: &str,
        mention: &Mention<'a>,
    ) -> Result<(), Declined> {
        let controller = file.class_around(self.region.member);
        match controller.is_some_and(|it| file.is_subclass(&it.name, owner) == Some(true)) {
            true => Err(Declined::Unable(format!(
                "The logic uses the controller's `{}`.",
                mention.node.text()
            ))),
            false => self.check_type(file, &Type::named(owner)),
        }
    }

    /// The service must not come to depend on the controller's file, package or module.
    fn check_type(&self, file: &File<'a>, used: &Type) -> Result<(), Declined> {
        let service = &self.service.target().file;
        let is_above = |part: &Type| {
            let class = part.class_name().and_then(|it| file.class(it));
            class.and_then(|it| file.locate(it.origin)).is_some_and(|(home, _)| {
                let in_package = home.unit.package == file.unit.package
                    && home.unit.package != service.unit.package;
                home.path == file.home.path || in_package || !is_known_in(service, home)
            })
        };
        match used.contains(&is_above) {
            true => Err(Declined::Unable(format!(
                "The service would come to depend on `{used}`, which belongs to the web layer or another module."
            ))),
            false => Ok(()),
        }
    }

    /// `receiver` names the service.
    fn call_directly(&mut self, file: &File<'a>, receiver: Node<'a>) -> Result<(), Declined> {
        let (service, target) = (self.service, self.service.target());
        let call = receiver.parent().filter(|it| {
            receiver.role() == Some(Role::Object)
                && matches!(it.kind(), Kind::MethodInvocation | Kind::MethodReference)
        });
        let Some((call, name)) = call.and_then(|it| Some((it, it.get(Role::Name)?))) else {
            return Err(Declined::Unable(format!(
                "The logic does more with `{}` than call it.",
                receiver.text()
            )));
        };
        let called = format!("`{}.{}`", service.name(), name.text());
        if let Some(boundary) = service.boundary_of(name.text()) {
            return Err(Declined::Harmful(format!(
                "{called} is wrapped in {boundary}, which a call from inside the service would miss. \
                 Where that boundary should lie is yours to decide."
            )));
        }
        // What a library's class declares may have a boundary that can't be seen here.
        let outside = file.methods(&service.field.declared_type, name.text()).found;
        let inside = target.file.methods(&target.class.own_type(), name.text()).found;
        let is_known = outside.iter().all(|it| file.locate(it.method.origin).is_some());
        if outside.len() != inside.len()
            || !is_known
            || (outside.is_empty() && target.class.is_complete)
        {
            return Err(Declined::Unable(format!(
                "{called} may mean another method inside the service."
            )));
        }
        self.replacements.push(
            match call.is(Kind::MethodInvocation) && call.get(Role::TypeArguments).is_none() {
                true => Edit::delete(receiver.start()..name.start()),
                false => Edit::replace(receiver.range(), "this"),
            },
        );
        Ok(())
    }

    /// Gives the moved code another field of the controller, which `node` names.
    fn supply(&mut self, file: &File<'a>, node: Node<'a>, field: &Field) -> Result<(), Declined> {
        let name = &*field.name;
        let mut locals = self
            .region
            .member
            .descendants()
            .filter(|it| it.declares_local())
            .filter_map(Node::declared_name);
        let is_logger = matches!(field.declared_type.to_string().as_str(), "Logger" | "Log");
        let declarator =
            file.declaration(field.origin).filter(|it| !is_logger && is_set_once(file, *it));
        let Some(written) = declarator.and_then(|it| TypeText::of_variable(file, it)) else {
            return Err(Declined::Unable(format!(
                "The logic uses `{name}`, which is state of the controller."
            )));
        };
        // Another field of the controller may become a parameter.
        let member = self.region.member.range();
        let is_taken =
            |twin: &str| twin != name && file.mentions().any_within(twin, member.clone());
        let text = match twin_of(file, self.service, field) {
            Some(twin) if locals.any(|it| it.text() == twin) || is_taken(&twin) => {
                format!("this.{twin}")
            }
            Some(twin) => twin,
            None if locals.any(|it| it.text() == name) => {
                return Err(Declined::Unable(format!(
                    "The field `{name}` can't be passed, since a local has its name."
                )));
            }
            None => {
                if self.passed.iter().all(|(_, it)| it != name) {
                    self.passed.push((written, name.to_owned()));
                }
                name.to_owned()
            }
        };
        self.replacements.push(Edit::replace(node.range(), text));
        Ok(())
    }
}

/// The service that the statements call most, else that which the handler does, else the only one.
fn home_for<'s, 'a>(
    file: &File<'a>,
    handler: &Handler<'a>,
    services: &'s [Service<'a>],
    statements: &[Node<'a>],
) -> Result<&'s Service<'a>, Declined> {
    let uses = |service: &Service<'a>| {
        let all = file
            .declaration(service.field.origin)
            .and_then(|it| file.references(it))
            .unwrap_or_default();
        let within = |code: &[Node<'a>]| {
            all.iter().filter(|it| code.iter().any(|code| code.contains(**it))).count()
        };
        (within(statements), within(&[handler.method]))
    };
    let best = services.iter().rev().max_by_key(|it| uses(it));
    best.filter(|it| services.len() == 1 || uses(it).1 > 0).ok_or_else(|| {
        let reason =
            "The controller has no service that this logic clearly belongs to. Give it one.";
        Declined::Unable(reason.to_owned())
    })
}

fn is_same(one: &Field, other: &Field) -> bool {
    (&one.name, &one.owner) == (&other.name, &other.owner)
}

/// Whether the module of `file` has the package of `other`, or imports from it already.
fn is_known_in(file: &File<'_>, other: &Home) -> bool {
    let module = |home: &Home| home.path.split_once("src/").map(|(module, _)| module.to_owned());
    let own = module(file.home);
    let imports_it = |home: &&Home| {
        let mut imports = home.unit.imports.iter();
        imports.any(|(_, it)| {
            it.single().map_or(&*it.name, |(package, _)| package) == &*other.unit.package
        })
    };
    module(other) == own
        || file
            .project
            .homes()
            .iter()
            .filter(imports_it)
            .any(|it| !it.is_test() && module(it) == own)
}
