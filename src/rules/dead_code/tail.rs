//! Jumps to where control would go anyway.

use super::dropping::{removal, stands_alone};
use crate::rules::prelude::*;

/// Removes `jump` if nothing would run between it and the end of `body`.
pub(super) fn remove_jump<'a>(
    cx: &Context<'a>,
    jump: Node<'a>,
    body: Node<'a>,
    message: &str,
) -> Option<Change> {
    if stands_alone(jump) {
        return None;
    }
    let (mut inner, mut elses) = (jump, Vec::new());
    while inner != body {
        let outer = inner.parent()?;
        match outer.kind() {
            Kind::Block if inner.next().is_none() => {}
            Kind::IfStatement => {
                let chain = std::iter::successors(Some(outer), |it| it.get(Role::Alternative));
                elses.extend(chain.filter_map(|it| it.token("else")));
            }
            // In `finally` a jump discards the exception under way, and in `catch` it guards
            // whatever is later added below.
            Kind::TryStatement | Kind::SynchronizedStatement => {}
            _ => return None,
        }
        inner = outer;
    }
    let change = Change::new(jump.range(), message, vec![removal(cx, jump)?]);
    // The jump makes an `else` needless, and the `else` the jump. Only one of them can go.
    Some(elses.into_iter().map(Node::range).fold(change, Change::relying_on))
}
