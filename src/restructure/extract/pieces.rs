//! The parts of a method that can become methods, the best first.

use std::cmp::Reverse;

use super::names;
use super::seams::{self, Run};
use crate::java::symbols::{Flags, Type};
use crate::java::{SerialForm, Variable};
use crate::restructure::prelude::*;
use crate::restructure::region::{Body, Exit, Local, Obstacle, Region, TypeText};

const MOST_PARAMETERS: usize = 5;
/// Only so many runs, the likeliest, have their flow analysed.
const MOST_RUNS: usize = 600;

pub(super) struct Piece<'a> {
    pub region: Region<'a>,
    pub lines: usize,
    /// What the code itself says that it does.
    pub name: Option<String>,
    score: isize,
}

impl Piece<'_> {
    /// Whether one patch can't take both.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.region, &other.region);
        ours.contains(theirs.first)
            || theirs.contains(ours.first)
            || withholds(ours, theirs)
            || withholds(theirs, ours)
    }
}

/// Never empty.
pub(super) fn ranked<'a>(
    file: &File<'a>,
    member: Node<'a>,
    limit: usize,
) -> Result<Vec<Piece<'a>>, Obstacle> {
    let body = Body::of(file, member)?;
    let mut runs = seams::runs(file, member, limit);
    runs.sort_by_key(|it| Reverse(it.score));
    let (mut pieces, mut first_obstacle) = (Vec::new(), None);
    for run in runs.iter().take(MOST_RUNS) {
        match piece(file, &body, run) {
            Ok(piece) => pieces.push(piece),
            Err(obstacle) => drop(first_obstacle.get_or_insert((run, obstacle))),
        }
    }
    pieces.sort_by_key(|it| Reverse(it.score));
    if !pieces.is_empty() {
        return Ok(pieces);
    }
    let likeliest = first_obstacle.and_then(|(run, obstacle)| {
        let place = lines_of(file, *run.statements.first()?, *run.statements.last()?);
        Some(format!(
            "No part of it can become a method as it stands. The likeliest is {place}. {obstacle}"
        ))
    });
    Err(likeliest.unwrap_or_else(|| "It has no run of statements of a size worth a method.".into()))
}

/// Such as "lines 4 to 12".
pub(super) fn lines_of(file: &File<'_>, first: Node<'_>, last: Node<'_>) -> String {
    let line = |offset| file.source().line_of(offset);
    format!("lines {} to {}", line(first.start()), line(last.end()))
}

fn piece<'a>(file: &File<'a>, body: &Body<'a>, run: &Run<'a>) -> Result<Piece<'a>, Obstacle> {
    let region = Region::within(file, body, &run.statements)?;
    let parameters = region.inputs.len();
    if parameters > MOST_PARAMETERS || parameters >= run.lines {
        return Err(format!("It would need {parameters} parameters."));
    }
    if region.guesses_throws && region.throws.iter().any(|it| catches_all(file, it)) {
        return Err("It has a call that can't be resolved, so it would throw `Exception`.".into());
    }
    if may_change_serial_form(file, &region) {
        return Err("It could change how a class of this file is serialised.".into());
    }
    let is_output =
        |it: &&Local<'a>| region.output.as_ref().is_some_and(|output| output.name == it.name);
    let flaws = 2 * parameters
        + 4 * parameters.saturating_sub(3)
        + 4 * region.inputs.iter().filter(|it| it.is_assigned).count()
        + 5 * region.inputs.iter().filter(|it| is_left_behind(body, &region, it)).count()
        + 3 * region.scratch.iter().filter(|it| !is_output(it)).count()
        + 3 * usize::from(region.guesses_throws)
        + 3 * usize::from(region.exit == Exit::Returns)
        + 12 * usize::from(has_stray_result(body, &region));
    let name = names::of(file, &region, run.is_paragraph);
    let score = run.score + 6 * isize::from(name.is_some()) - flaws.cast_signed();
    Ok(Piece { region, lines: run.lines, name, score })
}

/// Whether it is what a `catch` around the piece takes in place of anything in particular.
fn catches_all<'a>(file: &File<'a>, thrown: &TypeText<'a>) -> bool {
    let is_any = |it: Type| it.is("java.lang.Exception") || it.is("java.lang.Throwable");
    matches!(thrown, TypeText::Written(node, _) if node.enclosing(Kind::CatchType).is_some())
        && thrown.resolved(file).is_some_and(is_any)
}

/// Whether `input` is declared beside the region for it alone, and so belongs in it.
fn is_left_behind<'a>(body: &Body<'a>, region: &Region<'a>, input: &Local<'a>) -> bool {
    input.declaration.ancestors().nth(1) == region.first.parent()
        && body.uses_of(input.declaration).iter().all(|it| region.contains(*it))
}

/// Whether its result is only declared in it, and belongs to the code after it.
fn has_stray_result<'a>(body: &Body<'a>, region: &Region<'a>) -> bool {
    region.output.as_ref().is_some_and(|output| {
        let value = output.declaration.get(Role::Value).into_iter().flat_map(Node::descendants);
        let mut sources = value.filter(|it| it.is_used_as_value());
        let is_inner = |name: Node<'a>| {
            region.nodes().any(|it| it.declares_local() && it.name() == Some(name.text()))
        };
        !body.uses_of(output.declaration).iter().any(|it| region.contains(*it))
            && !sources.any(is_inner)
    })
}

/// Whether `writer` would keep to itself an assignment without which `reader` can't be called.
fn withholds(writer: &Region<'_>, reader: &Region<'_>) -> bool {
    let returned = writer.output.as_ref().map(|it| it.name);
    let kept = writer.scratch.iter().filter(|it| Some(it.name) != returned);
    let mut blank = kept.filter(|it| it.declaration.get(Role::Value).is_none());
    blank.any(|kept| reader.inputs.iter().any(|it| it.declaration == kept.declaration))
}

/// A private method doesn't count towards a derived `serialVersionUID`. But the compiler numbers
/// anonymous classes, and before Java 11 the accessors between nested classes, in source order.
fn may_change_serial_form<'a>(file: &File<'a>, region: &Region<'a>) -> bool {
    let bodies = || file.nodes(Kind::TypeBody).iter().copied();
    let has_class = region.nodes().any(|it| it.is(Kind::TypeBody));
    let needs_accessor = |node: Node<'a>| {
        let (flags, owner) = match node.kind() {
            Kind::MethodInvocation | Kind::ObjectCreationExpression => {
                file.call(node).map(|it| (it.method.flags, it.method.owner.clone()))?
            }
            _ => match file.variable(node)? {
                Variable::Field(field) => (field.flags, field.owner.clone()),
                Variable::Local(_) => return None,
            },
        };
        (flags.has(Flags::PRIVATE) && file.class_around(node)?.name != owner).then_some(())
    };
    (has_class && bodies().any(|it| file.is_serialisable_closure(it)))
        || (file.level() < 11
            && bodies().nth(1).is_some()
            && bodies().any(|it| file.serial_form(it) == SerialForm::Derived)
            && region.nodes().any(|it| needs_accessor(it).is_some()))
}
