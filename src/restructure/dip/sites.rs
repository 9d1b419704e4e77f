//! The places where a class creates a collaborator.

use heck::ToLowerCamelCase;

use super::collaborators::{is_component, judge};
use super::quiet::is_stateless;
use crate::java::Access;
use crate::restructure::prelude::*;

pub(super) struct Site<'a> {
    /// Of the field that holds it or would, and so of the parameter.
    pub name: String,
    /// The parameter's type.
    pub written: Node<'a>,
    pub creation: Node<'a>,
    pub place: Place<'a>,
    pub is_clear: bool,
}

pub(super) enum Place<'a> {
    /// With the field's declarator.
    Initialiser(Node<'a>),
    /// With the assignment, which is a statement of the constructor's own block.
    Constructor(Node<'a>),
    /// With each creation of that class.
    Methods(Vec<Node<'a>>),
}

impl<'a> Site<'a> {
    pub(super) fn class_name(&self) -> &'a str {
        created_name(self.creation).unwrap_or_default()
    }
}

/// Those of fields first, each kind in source order.
pub(super) fn of<'a>(file: &File<'a>, class: Node<'a>) -> Vec<Site<'a>> {
    // Creating collaborators is the job of these.
    let assembles = class.annotation_among("Configuration SpringBootApplication Module").is_some()
        || class
            .name()
            .is_some_and(|it| ["Factory", "Builder", "Module"].iter().any(|end| it.ends_with(end)));
    let members = || class.get(Role::Body).into_iter().flat_map(Node::parts);
    let mut constructors = members().filter(|it| it.is(Kind::ConstructorDeclaration)).peekable();
    let is_closed =
        constructors.peek().is_some() && constructors.all(|it| it.has_modifier("private"));
    if assembles || is_closed || class.outermost_member().is_some() {
        return Vec::new();
    }
    let own = || members().filter(|it| !it.has_modifier("static"));
    let fields =
        own().filter(|it| it.is(Kind::FieldDeclaration)).flat_map(|it| it.all(Role::Declarator));
    let mut sites: Vec<Site<'a>> = fields.filter_map(|it| in_field(file, class, it)).collect();
    let methods = own().filter(|it| it.is(Kind::MethodDeclaration));
    let code = methods.flat_map(|it| it.descendants_while(|it| !it.is(Kind::TypeBody)));
    for creation in code.filter(|it| it.is(Kind::ObjectCreationExpression)) {
        let known = sites.iter_mut().find(|it| Some(it.class_name()) == created_name(creation));
        match known.map(|it| &mut it.place) {
            Some(Place::Methods(all)) => all.push(creation),
            Some(_) => {}
            None => sites.extend(in_method(file, class, creation)),
        }
    }
    sites
}

fn created_name(creation: Node<'_>) -> Option<&str> {
    let written = creation.get(Role::Type)?;
    written.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(written).segments().last()
}

/// A field that something else may fill can be replaced already.
fn in_field<'a>(file: &File<'a>, class: Node<'a>, declarator: Node<'a>) -> Option<Site<'a>> {
    let is_closed = declarator.has_modifier("final") || declarator.has_modifier("private");
    let written = declarator.type_node().filter(|it| !it.is(Kind::PrimitiveType))?;
    if !is_closed || declarator.is_marked_for_framework() {
        return None;
    }
    let uses = file.references(declarator)?;
    let mut writes = uses.iter().filter(|it| it.access() != Access::Read);
    let (creation, place) = match declarator.get(Role::Value) {
        Some(value) => {
            writes.next().is_none().then_some((value, Place::Initialiser(declarator)))?
        }
        None => {
            let all: Option<Vec<Node<'a>>> = writes.map(|it| creating_assignment(*it)).collect();
            let first = *all?.first()?;
            (first.get(Role::Right)?, Place::Constructor(first))
        }
    };
    let creation = creation.of(Kind::ObjectCreationExpression)?;
    uses.iter().find(|it| is_receiver(**it))?;
    let is_clear = judge(file, class, creation)?;
    Some(Site { name: declarator.name()?.to_owned(), written, creation, place, is_clear })
}

fn creating_assignment(target: Node<'_>) -> Option<Node<'_>> {
    let assignment = target.parent()?.of(Kind::AssignmentExpression)?;
    assignment.get(Role::Right)?.of(Kind::ObjectCreationExpression)?;
    assignment.parent()?.of(Kind::ExpressionStatement)?;
    assignment.ancestors().nth(2)?.of(Kind::ConstructorDeclaration).map(|_| assignment)
}

/// Most of what methods create is theirs alone, so only a clear case counts. One with state
/// can only be reported, which is worth it in a component.
fn in_method<'a>(file: &File<'a>, class: Node<'a>, creation: Node<'a>) -> Option<Site<'a>> {
    is_only_called(file, creation).then_some(())?;
    judge(file, class, creation).filter(|is_clear| *is_clear)?;
    let created = file.resolve(creation.get(Role::Type)?)?;
    (is_stateless(file, created.class_name()?) || is_component(file, class)).then_some(())?;
    let name = created_name(creation)?.trim_end_matches("Impl").to_lower_camel_case();
    let (written, place) = (creation.get(Role::Type)?, Place::Methods(vec![creation]));
    Some(Site { name, written, creation, place, is_clear: true })
}

/// Whether nothing is done with the new object but to call its methods.
pub(super) fn is_only_called<'a>(file: &File<'a>, creation: Node<'a>) -> bool {
    let uses = local_for(creation).and_then(|it| file.references(it));
    is_receiver(creation)
        || uses.is_some_and(|all| !all.is_empty() && all.into_iter().all(is_receiver))
}

/// The declarator that it initialises, if that is alone in a statement of a block.
pub(super) fn local_for(creation: Node<'_>) -> Option<Node<'_>> {
    let declarator = creation.parent()?.of(Kind::VariableDeclarator)?;
    let statement = declarator.parent()?.of(Kind::LocalVariableDeclaration)?;
    statement.parent()?.of(Kind::Block)?;
    (statement.all(Role::Declarator).count() == 1).then_some(declarator)
}

fn is_receiver(value: Node<'_>) -> bool {
    let is_call =
        |it: Node<'_>| matches!(it.kind(), Kind::MethodInvocation | Kind::MethodReference);
    value.role() == Some(Role::Object) && value.parent().is_some_and(is_call)
}
