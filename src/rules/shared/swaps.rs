//! Edits that change the text around operands, and leave those in place.

use super::condition::with_wrappers;
use crate::rules::prelude::*;

/// Replaces `whole` with `before`, `kept` and `after`.
pub(in crate::rules) fn around(
    whole: Node<'_>,
    kept: Node<'_>,
    before: &str,
    after: &str,
) -> Vec<Edit> {
    vec![
        Edit::replace(whole.start()..kept.start(), before),
        Edit::replace(kept.end()..whole.end(), after),
    ]
}

/// Replaces `whole` with `kept`, in parentheses if it is looser than `room`.
pub(in crate::rules) fn unwrapped(whole: Node<'_>, kept: Node<'_>, room: Precedence) -> Vec<Edit> {
    let (open, close) = if kept.precedence() < room { ("(", ")") } else { ("", "") };
    around(whole, kept, open, close)
}

/// `test` with its parentheses and negations, and the `!`, if any, that a call in their place needs.
pub(in crate::rules) fn as_call(test: Node<'_>, is_positive: bool) -> (Node<'_>, &'static str) {
    let (whole, is_inverted) = with_wrappers(test);
    (whole, if is_positive == is_inverted { "!" } else { "" })
}

/// Replaces `whole` with `opening`, the two operands as arguments, and `)`.
pub(in crate::rules) fn as_arguments(
    whole: Node<'_>,
    opening: &str,
    operands: [Node<'_>; 2],
) -> Vec<Edit> {
    let [first, second] = operands.map(Node::bare);
    vec![
        Edit::replace(whole.start()..first.start(), opening),
        Edit::replace(first.end()..second.start(), ", "),
        Edit::replace(second.end()..whole.end(), ")"),
    ]
}
