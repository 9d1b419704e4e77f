//! Removes a member of a class together with its Javadoc.

use crate::java::File;
use crate::rules::prelude::*;

/// `None` if an ordinary comment stands above or beside it, since that may be about more than the
/// member, or if an anonymous class would get another name. The comments inside it go too, so the
/// change must be `dropping_comments`.
pub(in crate::rules) fn member_removal(file: &File<'_>, member: Node<'_>) -> Option<Edit> {
    let (source, text) = (file.source(), file.source().text());
    let gap = member.previous().map_or(member.parent()?.start(), Node::end)..member.start();
    let comments = source.comments_in(gap);
    let is_doc = |comment: &&std::ops::Range<usize>| {
        ["/**", "///"].iter().any(|it| text[(*comment).clone()].starts_with(it))
            && text[source.line_at(comment.start).start..comment.start].trim().is_empty()
    };
    let mut start = member.start();
    for comment in comments.iter().rev().take_while(is_doc) {
        // Past an empty line, it would pass to the next member.
        (source.line_of(start) <= source.line_of(comment.end) + 1).then_some(())?;
        start = comment.start;
        if text[comment.clone()].starts_with("/**") {
            break;
        }
    }
    let whole = start..member.end();
    let is_bare =
        layout::comments_beside(file.unit, whole.clone()) == source.comments_in(whole.clone());
    let leaves_doc = comments.iter().rfind(|it| it.end <= start).is_some_and(|it| is_doc(&it));
    let is_headed =
        comments.iter().any(|it| layout::comment_above(file.unit, start).as_ref() == Some(it));
    (is_bare && !leaves_doc && !is_headed && !renumbers_classes(member))
        .then(|| layout::remove(source, whole))
}

/// The anonymous classes of a class are numbered, and logs and configuration files show that.
fn renumbers_classes(member: Node<'_>) -> bool {
    let is_numbered = |it: &Node<'_>| {
        it.is(Kind::TypeBody)
            && it.parent().is_some_and(|it| !it.kind().is_type_declaration())
            && it.enclosing(Kind::TypeBody) == member.parent()
    };
    let has_one = |it: Node<'_>| it.descendants().any(|it| is_numbered(&it));
    has_one(member) && std::iter::successors(member.next(), |it| it.next()).any(has_one)
}
