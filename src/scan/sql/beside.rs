//! Prepares a query on the connection of a `Statement` that has to stay.

use super::draft::{Draft, has_handlers, place_of};
use super::fix::Parameterised;
use super::reasons::{NO_ROOM, STATEMENT_SHARED};
use super::statement::{Creation, arguments};
use super::uses::{Usage, holder_of, mentions, usage};
use super::writes::{exclude, loop_without, statement_of};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::{Call, taker_of};
use crate::scan::rule::Declined;

const SCROLLS: &str =
    "absolute relative previous first last beforeFirst afterLast updateRow insertRow deleteRow";
const SETTINGS: &str = "MaxRows LargeMaxRows FetchSize FetchDirection QueryTimeout MaxFieldSize";

pub(super) fn prepare<'a>(
    draft: &mut Draft<'_, 'a>,
    it: &Parameterised<'_, 'a>,
    creation: Option<Creation<'a>>,
) -> Result<(), Declined> {
    let (file, call) = (draft.file, draft.call);
    let (receiver, method) = call.get(Role::Object).zip(call.name()).ok_or(NO_ROOM)?;
    let (place, old) = (place_of(file, call)?, receiver.text());
    let all = mentions(file, receiver, call).unwrap_or_default();
    let readers = readers(file, &all, call, place)?;
    let is_own = file
        .local(receiver)
        .is_some_and(|it| it.is(Kind::Resource) || it.is(Kind::VariableDeclarator));
    let leaves_results = call.arguments().count() > 1
        || method == "execute"
            && !matches!(it.found.verb.as_str(), "insert" | "update" | "delete" | "merge");
    let runs_batch =
        readers.iter().filter_map(|it| Call::on(*it)).any(|it| it.name.ends_with("Batch"));
    let batches =
        all.iter().filter_map(|it| Call::on(*it)).filter(|it| it.name == "addBatch").count();
    if leaves_results && !is_own && readers.is_empty()
        || method == "addBatch" && !(is_own && runs_batch && batches == 1)
    {
        return Err(STATEMENT_SHARED);
    }

    let mut results: Vec<Node<'a>> = readers
        .iter()
        .filter_map(|it| Call::on(*it))
        .filter(|it| matches!(it.name, "getResultSet" | "getGeneratedKeys"))
        .map(|it| it.node)
        .collect();
    results.extend((method == "executeQuery").then_some(call));
    let last = last_needed(file, place, &readers, &results);
    let is_closed = file.level() >= 7 && (place.is(Kind::Resource) || last.is_some());
    if !is_closed && (results.is_empty() || file.level() < 7) {
        return Err(STATEMENT_SHARED);
    }

    let known =
        creation.filter(|it| it.call.arguments().all(|it| file.is_constant(it) == Some(true)));
    let connection = creation.and_then(|it| it.connection(file, call));
    let mut arguments = arguments(it, call, known.map(|it| it.call))?;
    let scrolls = call.outermost_member().into_iter().flat_map(Node::descendants).any(|it| {
        it.is(Kind::MethodInvocation) && SCROLLS.split(' ').any(|name| it.name() == Some(name))
    });
    if known.is_none() && scrolls && call.arguments().count() == 1 && !all.is_empty() {
        arguments += &format!(", {old}.getResultSetType(), {old}.getResultSetConcurrency()");
    }
    let is_idle = all.iter().all(|it| *it == receiver || readers.contains(it));
    let retired = known.filter(|it| {
        is_idle && is_closed && connection.is_some() && retire(draft, it.place, place)
    });
    let name = if retired.is_some() {
        old.to_owned()
    } else {
        draft.name(&["prepared", "preparedStatement"])
    };
    let connection = connection.map_or_else(|| format!("{old}.getConnection()"), str::to_owned);
    let class = draft.class("java.sql.PreparedStatement");
    let resource = format!("{class} {name} = {connection}.prepareStatement({arguments})");

    let mut lines = Vec::new();
    for setter in all
        .iter()
        .filter(|it| it.start() < call.start())
        .filter_map(|it| Call::on(*it)?.name.strip_prefix("set"))
    {
        SETTINGS.split(' ').find(|it| *it == setter).ok_or(STATEMENT_SHARED)?;
        let line = format!("{name}.set{setter}({old}.get{setter}());");
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if creation.is_none() {
        draft.caution(format!("The query now has a statement of its own. Limits that other code sets on `{old}`, such as a timeout, don't apply to it."));
    }
    lines.extend(it.setters(draft, &name));
    draft.replace(call.range(), format!("{name}.{method}()"));
    readers.iter().for_each(|reader| draft.replace(reader.range(), &name));
    match last {
        _ if place.is(Kind::Resource) => return draft.split(place, Some(&resource), lines),
        Some(last) => draft.enclose([place, last], &resource, lines),
        None => {
            draft.caution(format!(
                "`{name}` is closed with its result set, and no longer with `{old}`."
            ));
            draft.before(place, [format!("{resource};"), format!("{name}.closeOnCompletion();")]);
            draft.before(place, lines);
        }
    }
    Ok(())
}

/// The uses of the statement that read this call's results.
fn readers<'a>(
    file: &File<'a>,
    all: &[Node<'a>],
    call: Node<'a>,
    place: Node<'a>,
) -> Result<Vec<Node<'a>>, Declined> {
    let scope = if place.is(Kind::Resource) {
        statement_of(place).and_then(|it| it.get(Role::Body))
    } else {
        place.parent().filter(|it| it.is(Kind::Block))
    };
    let (scope, mut readers, mut is_rivalled) = (scope.unwrap_or(place), Vec::new(), false);
    for &used in all.iter().filter(|it| it.start() >= call.end() && !exclude(call, **it)) {
        match usage(file, used, 0) {
            Usage::Neutral | Usage::Configures => {}
            Usage::Reads if scope.contains(used) && !is_rivalled && !used.captures(place) => {
                readers.push(used)
            }
            Usage::Runs | Usage::Assigned => {
                let list = statement_of(used).and_then(Node::parent);
                if list.is_some_and(|it| it.contains(call)) {
                    break;
                }
                is_rivalled = true;
            }
            Usage::Reads | Usage::Escapes => return Err(STATEMENT_SHARED),
        }
    }
    let repeated =
        file.local(call.get(Role::Object).unwrap_or(call)).and_then(|it| loop_without(call, it));
    let reads_earlier = |it: &Node<'a>| {
        repeated.is_some_and(|repeated| repeated.contains(*it))
            && it.end() < call.start()
            && usage(file, *it, 0) == Usage::Reads
    };
    if all.iter().any(reads_earlier) { Err(STATEMENT_SHARED) } else { Ok(readers) }
}

/// The last statement beside `first` that needs the new statement open, or a variable that is
/// declared while it is. `None` if a result set outlives their block.
fn last_needed<'a>(
    file: &File<'a>,
    first: Node<'a>,
    readers: &[Node<'a>],
    results: &[Node<'a>],
) -> Option<Node<'a>> {
    let block = first.parent().filter(|it| it.is(Kind::Block));
    let mut needed = readers.to_vec();
    for &result in results {
        let Some((name, _)) = holder_of(result) else {
            let is_used_up = Call::on(result).is_some()
                || is_consumed(result)
                || result.parent()?.is(Kind::ExpressionStatement);
            is_used_up.then_some(())?;
            continue;
        };
        (name.role() == Some(Role::Name) || file.local(name).is_some()).then_some(())?;
        for used in
            mentions(file, name, result)?.into_iter().filter(|it| it.start() >= result.end())
        {
            let is_inside = block.unwrap_or(first).contains(used);
            match usage(file, used, 0) {
                Usage::Assigned
                    if statement_of(used)
                        .and_then(Node::parent)
                        .is_some_and(|it| it.contains(first)) =>
                {
                    break;
                }
                _ if Call::on(used).is_some_and(|call| gives_live_value(call.name)) => return None,
                Usage::Neutral | Usage::Assigned => {}
                _ if is_inside
                    && !used.captures(first)
                    && (Call::on(used).is_some() || is_consumed(used)) =>
                {
                    needed.push(used)
                }
                _ => return None,
            }
        }
    }
    let mut end = needed.iter().map(|it| it.end()).fold(first.end(), usize::max);
    let Some(block) = block else {
        return (end == first.end() && !first.is(Kind::LocalVariableDeclaration)).then_some(first);
    };
    let mut last = first;
    for statement in block.parts().skip_while(|it| *it != first) {
        if statement.start() >= end {
            break;
        }
        last = statement;
        for declarator in statement.all(Role::Declarator) {
            end = file.references(declarator)?.iter().map(|it| it.end()).fold(end, usize::max);
        }
    }
    Some(last)
}

/// Whether it is handed to a method, which is taken to read it at once unless it is a collection's.
fn is_consumed(result: Node<'_>) -> bool {
    let method = taker_of(result).and_then(|it| it.of(Kind::MethodInvocation)).and_then(Node::name);
    method.is_some_and(|name| !["add", "put", "set", "of"].iter().any(|it| name.starts_with(it)))
}

/// Takes an idle statement out of the header of a `try` whose body holds `place`, if it can do without.
fn retire<'a>(draft: &mut Draft<'_, 'a>, resource: Node<'a>, place: Node<'a>) -> bool {
    let Some(list) =
        resource.of(Kind::Resource).and_then(Node::parent).filter(|it| !it.contains(place))
    else {
        return false;
    };
    let range = match (resource.previous(), resource.next(), list.next()) {
        (Some(previous), ..) => previous.end()..resource.end(),
        (None, Some(next), _) => resource.start()..next.start(),
        (None, None, Some(body)) if list.parent().is_some_and(has_handlers) => {
            list.start()..body.start()
        }
        _ => return false,
    };
    let is_bare = draft.file.source().comments_in(range.clone()).is_empty();
    if is_bare {
        draft.replace(range, "");
    }
    is_bare
}

/// What such a getter gives can be read only while its statement is open.
fn gives_live_value(getter: &str) -> bool {
    ["Stream", "Blob", "Clob", "Array", "SQLXML"].iter().any(|kind| getter.ends_with(kind))
}
