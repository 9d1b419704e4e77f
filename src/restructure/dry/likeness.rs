//! Whether runs that look alike mean the same, and in which values they differ.

use std::collections::BTreeMap;

use super::atoms::is_value;
use super::place::Place;
use super::values::parameter_type;
use crate::java::Meaning;
use crate::java::symbols::Type;
use crate::restructure::prelude::*;

/// With more, the calls are harder to read than the copies.
const MOST_DIFFERENCES: usize = 3;
/// More are too many for one patch.
const MOST_COPIES: usize = 30;

/// What a run means. Two with one `gist` differ only in local names and in values.
struct Reading {
    gist: Vec<String>,
    /// By the position of the atom: what the value is, and whether it can be a parameter.
    values: BTreeMap<usize, (String, bool)>,
}

/// The places in sets of true copies. One that has no copy is left out.
pub(super) fn copies_among<'f, 'a>(places: &[Place<'f, 'a>]) -> Vec<Vec<Place<'f, 'a>>> {
    /// So that a thousand runs which only look alike aren't compared pair by pair.
    const SETS_TRIED: usize = 16;
    let readings: Vec<Reading> = places.iter().map(Reading::of).collect();
    let mut by_gist: BTreeMap<&[String], Vec<Vec<usize>>> = BTreeMap::new();
    for (position, reading) in readings.iter().enumerate() {
        let sets = by_gist.entry(&reading.gist).or_default();
        let admits = |set: &&mut Vec<usize>| {
            let members = set.iter().filter_map(|it| readings.get(*it));
            differing(&members.chain([reading]).collect::<Vec<_>>()).is_some()
        };
        match sets
            .iter_mut()
            .rev()
            .take(SETS_TRIED)
            .filter(|it| it.len() < MOST_COPIES)
            .find(admits)
        {
            Some(set) => set.push(position),
            None => sets.push(vec![position]),
        }
    }
    let mut sets: Vec<Vec<usize>> =
        by_gist.into_values().flatten().filter(|it| it.len() > 1).collect();
    sets.sort();
    sets.iter().map(|set| set.iter().filter_map(|it| places.get(*it).cloned()).collect()).collect()
}

/// For each parameter that the copies need, the positions of the atoms that it stands for.
pub(super) fn differences(copies: &[Place<'_, '_>]) -> Option<Vec<Vec<usize>>> {
    let readings: Vec<Reading> = copies.iter().map(Reading::of).collect();
    differing(&readings.iter().collect::<Vec<_>>())
}

fn differing(readings: &[&Reading]) -> Option<Vec<Vec<usize>>> {
    let mut found: Vec<(Vec<&str>, Vec<usize>)> = Vec::new();
    for (position, (first, _)) in &readings.first()?.values {
        let all: Vec<_> =
            readings.iter().map(|it| it.values.get(position)).collect::<Option<_>>()?;
        if all.iter().all(|(value, _)| value == first) {
            continue;
        }
        let column: Vec<&str> = all
            .iter()
            .map(|(value, may_vary)| may_vary.then_some(&**value))
            .collect::<Option<_>>()?;
        match found.iter_mut().find(|(known, _)| *known == column) {
            Some((_, positions)) => positions.push(*position),
            None => found.push((column, vec![*position])),
        }
    }
    (found.len() <= MOST_DIFFERENCES).then(|| found.into_iter().map(|(_, it)| it).collect())
}

impl Reading {
    fn of(place: &Place<'_, '_>) -> Self {
        let (file, mut locals) = (place.file, Vec::new());
        let mut reading = Self { gist: Vec::new(), values: BTreeMap::new() };
        for (position, atom) in place.atoms().enumerate() {
            let gist = if let Some(declaration) = place.local(atom) {
                let known = locals.iter().position(|it| *it == declaration);
                locals.extend(known.is_none().then_some(declaration));
                known.map_or_else(|| local_gist(place, declaration), |it| format!("local {it}"))
            } else if let Some(found) = file.type_of(atom).filter(|_| is_value(atom)) {
                let may_vary = parameter_type(file, atom).is_some();
                reading.values.insert(position, (meaning_of(file, atom), may_vary));
                format!("a {found:?}")
            } else {
                meaning_of(file, atom)
            };
            reading.gist.push(gist);
        }
        reading
    }
}

/// The type of one that the run declares follows from the run's own text.
fn local_gist<'a>(place: &Place<'_, 'a>, declaration: Node<'a>) -> String {
    if place.contains(declaration) {
        let value = declaration.get(Role::Value).filter(|_| declaration.has_modifier("final"));
        let may_be_constant = value.is_some_and(|it| place.file.is_constant(it) != Some(false));
        return format!("a new local {may_be_constant}");
    }
    let file = place.file;
    match (file.variable_type(declaration).filter(Type::is_exact), declaration.type_node()) {
        (Some(found), _) => format!("a local {found:?}"),
        (None, Some(written)) if written.text() != "var" => as_written(file, written),
        _ => format!("{} {}", as_written(file, declaration), declaration.number()),
    }
}

fn meaning_of<'a>(file: &File<'a>, atom: Node<'a>) -> String {
    let text = atom.text();
    let parent = atom.parent().unwrap_or(atom);
    let is_member = atom.role() == Some(Role::Name);
    let known = match atom.kind() {
        Kind::This | Kind::Super if !parent.is(Kind::Wildcard) => None,
        Kind::TypeIdentifier if text != "var" => {
            let whole = atom.ancestors().take_while(|it| it.is(Kind::ScopedTypeIdentifier)).last();
            file.resolve(whole.unwrap_or(atom)).map(|it| format!("{it:?}"))
        }
        Kind::Identifier if is_member && parent.is(Kind::MethodInvocation) => {
            // The receiver and the arguments, which are compared too, settle a qualified call.
            called(file, parent)
                .or_else(|| parent.get(Role::Object).map(|_| String::new()))
                .map(|it| format!("{text} {it}"))
        }
        Kind::Identifier if !atom.is_used_as_value() => Some(text.to_owned()),
        Kind::Identifier | Kind::FieldAccess => file.meaning(atom).map(|it| match it {
            Meaning::Field(field, found) => format!("{}.{} {found:?}", field.owner, field.name),
            other => format!("{other:?}"),
        }),
        Kind::Token if text == "new" => Some(format!("new {:?}", called(file, parent))),
        Kind::Token if text == "return" => {
            let result = atom.enclosing_callable().and_then(|it| file.result_type(it));
            Some(format!("return {result:?}"))
        }
        _ => Some(text.to_owned()),
    };
    known.unwrap_or_else(|| as_written(file, atom))
}

fn called<'a>(file: &File<'a>, call: Node<'a>) -> Option<String> {
    let method = &file.call(call)?.method;
    Some(format!("{} {:?}", method.owner, method.parameters))
}

/// What isn't understood means the same only within one class.
fn as_written(file: &File<'_>, node: Node<'_>) -> String {
    let class = node.enclosing(Kind::TypeBody).map(Node::number);
    format!("{} in {} {class:?}", node.text(), file.home.path)
}
