//! Takes a clause off a `try`.

use crate::rules::prelude::*;
use crate::rules::shared::statements::unwrap;

/// Removes a `catch` or `finally`, and the `try` itself if that was all it had.
pub(super) fn remove_clause<'a>(
    cx: &Context<'a>,
    clause: Node<'a>,
    message: &str,
) -> Option<Change> {
    let statement = clause.parent()?;
    let gone = clause.previous()?.end()..clause.end();
    if !layout::comments_beside(cx.unit, gone.clone()).is_empty() {
        return None;
    }
    let others = statement.parts().filter(|it| *it != clause && it.role() != Some(Role::Body));
    if others.clone().next().is_none() {
        let unwrapped = unwrap(cx, statement, statement.get(Role::Body)?)?;
        return Some(unwrapped.change(clause.range(), message));
    }
    // A `try` needs one of them, and a later `catch` must not grow wider.
    let header = |it: Node<'a>| {
        it.start()..it.first_part().map_or(it.end(), |first| {
            if it.is(Kind::CatchClause) { first.end() } else { first.start() }
        })
    };
    let change = Change::new(clause.range(), message, vec![Edit::delete(gone)]);
    Some(others.map(header).fold(change, Change::relying_on))
}
