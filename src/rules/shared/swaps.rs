//! Edits that change the text around operands, and leave those in place.

use std::ops::Range;

use super::condition::with_wrappers;
use super::indentation::is_one_line;
use super::substitution::must_not_be_call;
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

/// `test` with its parentheses and negations, and any `!` that a call in their place needs.
/// Declines where a call may not stand.
pub(in crate::rules) fn as_call<'a>(
    cx: &Context<'a>,
    test: Node<'a>,
    is_positive: bool,
) -> Option<(Node<'a>, &'static str)> {
    let (whole, is_inverted) = with_wrappers(test);
    let not = if is_positive == is_inverted { "!" } else { "" };
    (!not.is_empty() || !must_not_be_call(cx, whole)).then_some((whole, not))
}

/// Replaces `whole` with `opening`, the two operands as arguments, and `)`.
pub(in crate::rules) fn as_arguments(
    cx: &Context<'_>,
    whole: Node<'_>,
    opening: &str,
    operands: [Node<'_>; 2],
) -> Vec<Edit> {
    let [first, second] = operands.map(Node::bare);
    let gap = first.end()..second.start();
    let space = Some(line_break(cx, gap.clone())).filter(|it| !it.is_empty());
    vec![
        Edit::replace(whole.start()..first.start(), opening),
        Edit::replace(gap, format!(",{}", space.as_deref().unwrap_or(" "))),
        Edit::replace(second.end()..whole.end(), ")"),
    ]
}

/// The line end and indent to keep of a `gap` between operands, if it spans lines.
pub(in crate::rules) fn line_break(cx: &Context<'_>, gap: Range<usize>) -> String {
    let source = cx.source();
    match is_one_line(source, gap.clone()) {
        true => String::new(),
        false => [source.newline_at(gap.start), source.indent_at(gap.end)].concat(),
    }
}
