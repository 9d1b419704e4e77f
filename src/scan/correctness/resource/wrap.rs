//! Turns the opening of a resource, and the statements that need it, into a try-with-resources.

use std::ops::Range;

use super::holder::Holder;
use super::ownership::{self, Fate};
use super::plan::Plan;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File, Source, layout};
use crate::scan::code::{self, CROWDED};
use crate::scan::correctness::blocks::{Frame, following, is_plain_return};
use crate::scan::correctness::reading::called;
use crate::scan::rule::{Declined, Repair};

/// `offspring` are resources that this one opens. Each is closed too, if that is as plain.
pub(super) fn close<'a>(
    file: &File<'a>,
    opening: Node<'a>,
    offspring: &[Node<'a>],
) -> Result<Repair, Declined> {
    let mut repair = Repair::default();
    let mut plans = vec![Plan::of(file, opening, &mut repair)?];
    for &child in offspring {
        let leaks = matches!(ownership::fate(file, child), Fate::Leaks(_));
        if leaks && Holder::of(file, child).is_some() {
            let fits = |it: &Plan<'a>| {
                plans.iter().all(|outer| {
                    outer.first != it.first
                        && (it.range().start >= outer.range().end
                            || it.range().end <= outer.range().end)
                })
            };
            let plan = Plan::of(file, child, &mut repair).ok().filter(fits);
            plans.extend(plan);
        }
    }
    repair.edits = edits(file.source(), &plans).ok_or(CROWDED)?;
    Ok(repair)
}

/// The plans are in source order. Those that follow each other directly share a `try`.
fn edits<'a>(source: &'a Source, plans: &[Plan<'a>]) -> Option<Vec<Edit>> {
    let joins = |a: &Plan<'a>, b: &Plan<'a>| {
        a.holder.is_some() && a.first.next() == Some(b.first) && only_closes_follow(b, a, plans)
    };
    let groups: Vec<&[Plan<'a>]> = plans.chunk_by(joins).collect();
    let mut removed: Vec<Range<usize>> = Vec::new();
    let (mut edits, mut shifts) = (Vec::new(), Vec::new());
    // Inner blocks first, so that their braces close first.
    for (index, group) in groups.iter().enumerate().rev() {
        let (outer, inner) = (group.first()?, group.last()?);
        let encloses = |it: &&&[Plan<'a>]| {
            it.first().is_some_and(|it| it.range().contains(&outer.first.start()))
        };
        let depth = groups.iter().take(index).filter(encloses).count();
        let frame = Frame::around(source, outer.first)?;
        let end = code::end_of_own_line(source, outer.last)?;
        let opening = format!("){}{{", frame.gap(depth));
        if let Some(naming) = &outer.naming {
            let (class, name) = (&naming.written_class, &naming.name);
            let head = format!("try ({class} {name} = {}{opening}", naming.value.text());
            edits.push(Edit::insert(outer.first.start(), head + &frame.line(depth + 1)));
            edits.push(Edit::replace(naming.value.range(), name));
        } else {
            edits.push(Edit::insert(outer.first.start(), "try ("));
            edits.push(Edit::replace(inner.first.end() - 1..inner.first.end(), opening));
        }
        for (place, plan) in group.iter().enumerate() {
            // A further resource stands deeper than the body.
            if place > 0 {
                shifts.extend(frame.deepen(plan.first.previous()?.end()..plan.first.end()));
            }
            let Some(holder) = plan.holder else { continue };
            if let Some(declaration) = holder.early_declaration() {
                let class = declaration.get(Role::Type)?.text();
                edits.push(Edit::insert(plan.first.start(), format!("{class} ")));
                removed.push(layout::own_lines(source, declaration.range())?);
            }
            let closes = plan.uses.iter().filter_map(|it| it.parent()?.parent());
            let is_own = |it: &Node<'a>| closed_by(*it) == holder.declarator.name();
            let closes = closes.filter(is_own).filter(|it| is_redundant(*it, plan, plans));
            removed.extend(closes.filter_map(|it| own_line(source, it)));
        }
        edits.push(Edit::insert(end, format!("{}}}", frame.line(depth))));
        let head_end = if outer.naming.is_some() { outer.first.start() } else { outer.first.end() };
        shifts.extend(frame.deepen(head_end..end));
    }
    shifts.retain(|shift| !removed.iter().any(|it| it.contains(&shift.range.start)));
    // Indentation goes before whatever else is inserted at the start of a statement.
    shifts.extend(edits.into_iter().chain(removed.into_iter().map(Edit::delete)));
    shifts.sort_by_key(|it| (it.range.start, it.range.end));
    Some(shifts)
}

/// Whether `inner` may stay open until `outer` ends, since nothing happens in between.
fn only_closes_follow<'a>(inner: &Plan<'a>, outer: &Plan<'a>, plans: &[Plan<'a>]) -> bool {
    let mut rest = following(inner.last).take_while(|it| it.end() <= outer.last.end());
    rest.all(|it| is_idle(it, plans))
}

fn is_idle<'a>(statement: Node<'a>, plans: &[Plan<'a>]) -> bool {
    let names = || plans.iter().filter_map(|it| it.holder?.declarator.name());
    is_plain_return(statement)
        || closed_by(statement).is_some_and(|it| names().any(|name| name == it))
}

/// The `name` of `name.close();`.
fn closed_by(statement: Node<'_>) -> Option<&str> {
    let call = statement.of(Kind::ExpressionStatement)?.first_part()?;
    Some(call.get(Role::Object).filter(|_| called(call) == Some("close"))?.text())
}

/// Whether leaving the new block does what this `close()` does, at the same moment.
fn is_redundant<'a>(close: Node<'a>, plan: &Plan<'a>, plans: &[Plan<'a>]) -> bool {
    let rest = following(close).take_while(|it| it.end() <= plan.last.end());
    let mut between = close.ancestors().take_while(|it| !it.contains(plan.first));
    let leaves = close.parent() == plan.first.parent()
        || (rest.clone().any(is_plain_return) && between.all(|it| !it.is(Kind::TryStatement)));
    leaves && rest.clone().all(|it| is_idle(it, plans))
}

/// From the end of the code before a statement to the end of its line, if it has that to itself.
fn own_line(source: &Source, statement: Node<'_>) -> Option<Range<usize>> {
    layout::own_lines(source, statement.range())?;
    let before = source.text()[..statement.start()].trim_end().len();
    let start = before + source.text()[before..].find(['\r', '\n'])?;
    Some(start..code::end_of_own_line(source, statement)?)
}
