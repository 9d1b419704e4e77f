//! A lock that is released only if nothing fails.
//!
//! # Left alone
//! A method that doesn't release the lock further down the same block: it may be meant to keep it.

use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, Effects, File, layout};
use crate::scan::code::{self, CROWDED};
use crate::scan::correctness::blocks::{Frame, following, is_plain_return, span_from};
use crate::scan::correctness::reading::{around, called, catches, handlers, is_a, own_code};
use crate::scan::rule::{Declined, Repair, Ruling, Spot};

const TANGLED: Declined = Declined::unsure(
    "The lock is also taken or released in between. Release it once, in a `finally` block.",
);
const NEEDED_LATER: Declined = Declined::unsure(
    "A variable that is declared under the lock is used after it. Declare it first, and release \
     the lock in a `finally` block.",
);

pub(in crate::scan) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let unreleased = || {
        let (lock, taking, release) = parts(spot.at)?;
        let mut member = own_code(around(taking).last()?);
        let is_cleanup = |it: Node<'a>| {
            is_call(it, lock, "unlock")
                && around(it).any(|it| matches!(it.kind(), Kind::FinallyClause | Kind::CatchClause))
        };
        let may_leave = |it: Node<'a>| match it.kind() {
            Kind::ReturnStatement | Kind::ThrowStatement => true,
            Kind::MethodInvocation | Kind::ObjectCreationExpression => {
                let mut inner = handlers(it).filter(|clause| clause.end() <= release.start());
                file.effects(it) != Effects::None
                    && it.enclosing(Kind::CatchClause).is_none_or(|it| it.contains(taking))
                    && !inner.any(|it| catches(it, "Exception Throwable"))
            }
            _ => false,
        };
        let held = following(taking).take_while(|it| *it != release);
        (is_a(file, lock, "java.util.concurrent.locks.Lock")
            && held.flat_map(own_code).any(may_leave)
            && !member.any(is_cleanup))
        .then_some(spot.at)
    };
    unreleased().into()
}

pub(in crate::scan) fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let (source, (lock, taking, release)) = (file.source(), parts(spot.at).ok_or(TANGLED)?);
    let held: Vec<Node<'a>> = following(taking).take_while(|it| *it != release).collect();
    let touches = |it: Node<'a>| is_call(it, lock, "unlock") || is_call(it, lock, "lock");
    let first = held.first().filter(|_| !held.iter().flat_map(|it| it.descendants()).any(touches));
    let last = span_from(*first.ok_or(TANGLED)?, release.end()).pop().unwrap_or(release);
    let returns_local = is_plain_return(last) && release.next() == Some(last);
    if last != release && !returns_local {
        return Err(NEEDED_LATER);
    }
    let frame = Frame::around(source, taking).ok_or(CROWDED)?;
    let start = code::end_of_own_line(source, taking).ok_or(CROWDED)?;
    let end = code::end_of_own_line(source, last).ok_or(CROWDED)?;
    let line = layout::own_lines(source, release.range()).ok_or(CROWDED)?;
    let gone = source.text()[..line.start].trim_end().len()
        ..code::end_of_own_line(source, release).ok_or(CROWDED)?;

    let mut edits = frame.deepen(start..end);
    edits.retain(|it| !gone.contains(&it.range.start));
    let finally = frame.braced(0, "finally", release.text());
    edits.push(Edit::insert(start, format!("{}try{}{{", frame.line(0), frame.gap(0))));
    edits.push(Edit::delete(gone));
    edits.push(Edit::insert(end, format!("{}}}{}{finally}", frame.line(0), frame.gap(0))));
    Ok(edits.into())
}

/// The lock, and the statements that take and release it.
fn parts(call: Node<'_>) -> Option<(Node<'_>, Node<'_>, Node<'_>)> {
    let (lock, taking) = (call.get(Role::Object)?, call.parent()?.of(Kind::ExpressionStatement)?);
    let releases = |it: &Node<'_>| {
        it.is(Kind::ExpressionStatement) && it.parts().any(|it| is_call(it, lock, "unlock"))
    };
    Some((lock, taking, following(taking).find(releases)?))
}

fn is_call(node: Node<'_>, lock: Node<'_>, method: &str) -> bool {
    called(node) == Some(method) && node.get(Role::Object).is_some_and(|it| it.is_written_as(lock))
}
