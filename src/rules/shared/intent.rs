//! Signs that code which looks like a mistake is meant as it is.

use crate::rules::prelude::*;

/// Whether a comment in or above the member around `node` has one of these lower-case words.
pub(in crate::rules) fn is_explained(cx: &Context<'_>, node: Node<'_>, words: &[&str]) -> bool {
    let Some(member) = node.outermost_member() else { return false };
    let start =
        layout::comment_above(cx.unit, member.start()).map_or(member.start(), |it| it.start);
    let comments = layout::comments_beside(cx.unit, start..member.end()).iter();
    let mut said =
        comments.flat_map(|it| crate::java::syntax::words(&cx.source().text()[it.clone()]));
    said.any(|word| words.iter().any(|it| word.eq_ignore_ascii_case(it)))
}

/// Whether an assertion, of the language or of a test, is about `node`.
pub(in crate::rules) fn is_asserted(node: Node<'_>) -> bool {
    let statement = node.ancestors().find(|it| it.kind().is_statement());
    let mut calls = node.ancestors().take_while(|it| Some(*it) != statement);
    statement.is_some_and(|it| it.is(Kind::AssertStatement))
        || calls.any(|it| {
            it.is(Kind::MethodInvocation)
                && it.name().is_some_and(|name| name.starts_with("assert"))
        })
}
