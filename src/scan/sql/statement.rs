//! Turns a `Statement` that runs one query into a `PreparedStatement`.

use super::beside;
use super::cells::Cell;
use super::draft::{Draft, has_handlers, place_of};
use super::fix::Parameterised;
use super::reasons::{NO_ROOM, STATEMENT_SHARED};
use super::uses::{Usage, holder_of, usage};
use super::writes::{dominates, is_unchanged, loop_without, statement_of};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, File, layout};
use crate::scan::code::end_of_own_line;
use crate::scan::rule::Declined;

/// The `createStatement` call that gave a local the value which it has at a use.
#[derive(Clone, Copy)]
pub(super) struct Creation<'a> {
    pub call: Node<'a>,
    pub declaration: Node<'a>,
    /// The statement or resource with the call.
    pub place: Node<'a>,
}

impl<'a> Creation<'a> {
    pub(super) fn of(file: &File<'a>, used: Node<'a>) -> Option<Self> {
        let declaration = file.local(used)?;
        let all = file.references(declaration)?;
        let assigned = all
            .iter()
            .filter(|it| it.access() != Access::Read)
            .filter_map(|it| it.parent()?.get(Role::Right));
        let mut values = declaration
            .get(Role::Value)
            .into_iter()
            .chain(assigned)
            .filter(|it| !it.is(Kind::NullLiteral));
        let call = values
            .next()
            .filter(|it| it.name() == Some("createStatement") && values.next().is_none())?;
        let (_, place) = holder_of(call)?;
        call.get(Role::Object)?;
        (place.is(Kind::Resource) || dominates(place, used)).then_some(Self {
            call,
            declaration,
            place,
        })
    }

    /// The connection, if it can be named again at `later`.
    pub(super) fn connection(&self, file: &File<'a>, later: Node<'a>) -> Option<&'a str> {
        let connection = self.call.get(Role::Object)?;
        let is_same = match file.variable(connection)? {
            crate::java::Variable::Local(local) => is_unchanged(file, local, connection, later),
            crate::java::Variable::Field(field) => {
                file.declaration(field.origin)?.has_modifier("final")
            }
        };
        is_same.then(|| connection.text())
    }
}

/// Gives the statement of the query's that it has moved, if any.
pub(super) fn prepare<'a>(
    draft: &mut Draft<'_, 'a>,
    it: &Parameterised<'_, 'a>,
) -> Result<Option<Node<'a>>, Declined> {
    let (file, call) = (draft.file, draft.call);
    let receiver = call.get(Role::Object).ok_or(NO_ROOM)?;
    let place = place_of(file, call)?;
    if let Some(connection) =
        receiver.get(Role::Object).filter(|_| receiver.name() == Some("createStatement"))
    {
        if call.name() == Some("addBatch") {
            return Err(STATEMENT_SHARED);
        }
        let (class, name) =
            (draft.class("java.sql.PreparedStatement"), draft.name(&["statement", "prepared"]));
        let arguments = arguments(it, call, Some(receiver))?;
        let mut lines =
            vec![format!("{class} {name} = {}.prepareStatement({arguments});", connection.text())];
        lines.extend(it.setters(draft, &name));
        draft.replace(call.range(), format!("{name}.{}()", call.name().unwrap_or_default()));
        return draft.precede(call, lines).map(|()| None);
    }
    let creation = Creation::of(file, receiver);
    let Some(own) = creation.filter(|it| runs_only(file, it, receiver)) else {
        return beside::prepare(draft, it, creation).map(|()| None);
    };
    let start = if own.place.is(Kind::Resource) {
        statement_of(own.place).ok_or(NO_ROOM)?
    } else {
        own.place
    };
    let has_constant_options = call.arguments().skip(1).all(|it| {
        it.descendants().all(|it| file.local(it).is_none() && !it.is(Kind::MethodInvocation))
    });
    let arguments = arguments(it, call, Some(own.call))?;
    let (name, mut lines, mut moved) = (receiver.text(), Vec::new(), None);
    let written_type = own.declaration.type_node().filter(|it| it.text() != "var");
    let class = draft.class("java.sql.PreparedStatement");

    let is_ready = has_constant_options && is_ready(file, it, own.call, call);
    let movable = movable(file, it, start).filter(|_| has_constant_options && !is_ready);
    if is_ready || movable.is_some() {
        if let Some(declaration) = movable {
            let source = file.source();
            let (from, to) =
                (source.indent_at(declaration.start()), source.indent_at(start.start()));
            let text = it.rewrite.text(declaration)?.unwrap_or_default();
            draft.before(start, [text.replace(&format!("\n{from}"), &format!("\n{to}"))]);
            draft.remove(declaration);
            moved = movable;
        }
        let method = own.call.get(Role::Name).ok_or(NO_ROOM)?;
        draft.replace(method.start()..own.call.end(), format!("prepareStatement({arguments})"));
    } else if let Some(connection) =
        own.connection(file, call).filter(|_| can_wait(file, &own, place))
    {
        draft.remove(own.place);
        let is_declared_there = own.place.contains(own.declaration);
        let declared = if is_declared_there { format!("{class} ") } else { String::new() };
        lines.push(format!("{declared}{name} = {connection}.prepareStatement({arguments});"));
        moved = Some(own.place);
    } else if let Some(last) = postponable(file, it, &own, call).filter(|_| has_constant_options) {
        let connection = own.connection(file, call).ok_or(NO_ROOM)?;
        let declared = if written_type.is_some() { class.as_str() } else { "var" };
        let header =
            format!("try ({declared} {name} = {connection}.prepareStatement({arguments})) {{");
        draft.postpone(start, last, &header)?;
        moved = Some(own.place);
    } else {
        return beside::prepare(draft, it, creation).map(|()| None);
    }
    if let Some(written) = written_type.filter(|it| !moved.is_some_and(|moved| moved.contains(*it)))
    {
        draft.replace(written.range(), class);
    }
    lines.extend(it.setters(draft, name));
    draft.replace(call.get(Role::Arguments).ok_or(NO_ROOM)?.range(), "()");
    draft.precede(call, lines).map(|()| moved)
}

/// For `prepareStatement`: the query, then the keys that `call` asks for or the options of `creation`.
pub(super) fn arguments<'a>(
    it: &Parameterised<'_, 'a>,
    call: Node<'a>,
    creation: Option<Node<'a>>,
) -> Result<String, Declined> {
    let keys: Vec<&str> = call.arguments().skip(1).map(Node::text).collect();
    let options: Vec<&str> =
        creation.into_iter().flat_map(Node::arguments).map(Node::text).collect();
    if !keys.is_empty() && !options.is_empty() {
        return Err(Declined::unsure(
            "No `prepareStatement` takes both generated keys and options for results. Prepare this query on a statement of its own.",
        ));
    }
    Ok([vec![it.text.as_str()], keys, options].concat().join(", "))
}

/// Whether the statement is given no other query, and its declaration is its own.
fn runs_only<'a>(file: &File<'a>, creation: &Creation<'a>, receiver: Node<'a>) -> bool {
    let declaration = creation.declaration;
    let is_alone = declaration.is(Kind::Resource)
        || declaration.parent().is_some_and(|it| it.all(Role::Declarator).count() == 1);
    let is_harmless = |it: &Node<'a>| {
        *it == receiver || !matches!(usage(file, *it, 0), Usage::Runs | Usage::Escapes)
    };
    is_alone && file.references(declaration).is_some_and(|all| all.iter().all(is_harmless))
}

/// Whether the query's new text can be evaluated at `early` as well as at `call`.
fn is_ready<'a>(
    file: &File<'a>,
    it: &Parameterised<'_, 'a>,
    early: Node<'a>,
    call: Node<'a>,
) -> bool {
    let mut writes = it.query.moments.iter().filter(|it| it.variable.is_some());
    let mut kept = it.argument.descendants().filter(|node| !it.rewrite.has_dropped(*node));
    writes.all(|it| it.statement.end() <= early.start())
        && kept.all(|node| match file.local(node) {
            Some(local) => local.end() <= early.start() && is_unchanged(file, local, early, call),
            None if node.is(Kind::MethodInvocation) => {
                matches!(node.name(), Some("toString" | "format" | "formatted" | "concat"))
            }
            None => file.variable(node).is_none() || file.is_constant(node) == Some(true),
        })
}

/// The query's declaration, if its new text is constant and it can stand before `start`.
fn movable<'a>(file: &File<'a>, it: &Parameterised<'_, 'a>, start: Node<'a>) -> Option<Node<'a>> {
    let ([(local, used)], [_, only]) = (&it.query.variables[..], &it.query.moments[..]) else {
        return None;
    };
    let (declaration, references) = (only.statement, file.references(*local)?);
    let is_constant =
        it.query.cells.iter().filter_map(Cell::value).all(|value| it.rewrite.has_dropped(value));
    let is_at_hand = it.query.cells.iter().filter_map(Cell::value).all(|value| {
        file.has_type(value, "java.lang.String") || file.primitive_type(value).is_some()
    });
    let mut rivals =
        file.mentions().within(used.text(), start.start()..start.parent()?.end()).iter();
    let is_free = rivals.all(|it| local.contains(*it) || references.contains(it));
    let is_bare = layout::comments_beside(file.unit, declaration.range())
        .iter()
        .all(|it| declaration.range().contains(&it.start))
        && layout::comment_above(file.unit, declaration.start()).is_none();
    let is_alone = declaration.contains(*local) && declaration.all(Role::Declarator).count() == 1;
    let is_fixed = references.iter().all(|it| it.access() == Access::Read) && *used == it.argument;
    (is_constant
        && is_at_hand
        && is_free
        && is_bare
        && is_alone
        && is_fixed
        && declaration.start() > start.start())
    .then_some(declaration)
}

/// Whether the statement can be created just before `place`, since nothing needs it sooner.
fn can_wait<'a>(file: &File<'a>, creation: &Creation<'a>, place: Node<'a>) -> bool {
    let is_beside = place.parent() == creation.place.parent();
    let is_later = |it: &Node<'a>| creation.place.contains(*it) || it.start() >= place.start();
    !creation.place.is(Kind::Resource)
        && is_beside
        && loop_without(place, creation.place).is_none()
        && creation.call.arguments().all(|it| file.is_constant(it) == Some(true))
        && layout::comments_beside(file.unit, creation.place.range()).is_empty()
        && file.references(creation.declaration).is_some_and(|all| all.iter().all(is_later))
}

/// In a `try` that only closes the statement, the last of the leading statements that build the
/// query, if they can stand before it.
fn postponable<'a>(
    file: &File<'a>,
    it: &Parameterised<'_, 'a>,
    creation: &Creation<'a>,
    call: Node<'a>,
) -> Option<Node<'a>> {
    let list = creation.place.of(Kind::Resource)?.parent().filter(|it| it.parts().count() == 1)?;
    let whole = list.parent().filter(|it| !has_handlers(*it))?;
    let (body, block) = (whole.get(Role::Body)?, whole.parent()?.of(Kind::Block)?);
    let rest = body.parts().find(|it| it.contains(call))?;
    let last = rest.previous().filter(|it| end_of_own_line(file.source(), *it).is_some())?;
    creation.connection(file, call)?;
    let declared =
        body.parts().take_while(|it| *it != rest).flat_map(|it| it.all(Role::Declarator));
    let mut names = declared.filter_map(Node::name);
    let can_wait = names
        .all(|name| file.mentions().within(name, whole.end()..block.end()).is_empty())
        && file.references(creation.declaration)?.iter().all(|it| it.start() >= rest.start())
        && creation.call.arguments().all(|it| file.is_constant(it) == Some(true))
        && file.source().comments_in(whole.start()..body.start()).is_empty();
    (can_wait && is_ready(file, it, rest, call)).then_some(last)
}
