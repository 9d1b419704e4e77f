//! Private methods that several classes have alike. They move whole, and leave no stub behind.

use std::ops::Range;

use super::comments::{Comments, says_the_same};
use super::merger::{Copy, Merger};
use super::reuse::is_plain_method;
use crate::restructure::prelude::*;
use crate::restructure::region::comments_above;

pub(super) struct Twin<'a> {
    /// The method's lines, with the comments above it.
    pub lines: Range<usize>,
    /// Those comments.
    heading: &'a str,
    pub calls: Vec<Node<'a>>,
}

/// One for each copy, and the lines above the method that replaces them.
pub(super) fn twins<'a>(merger: &Merger<'_, 'a>) -> Option<(Vec<Twin<'a>>, Vec<String>)> {
    let (pattern, comments) = (&merger.pattern, Comments::of(merger));
    let heading = Twin::of(pattern)?.heading;
    let slots = |copy: &Copy<'_, 'a>| -> Vec<_> {
        copy.region.inputs.iter().map(|it| copy.place.slot_of(it.declaration)).collect()
    };
    let twin = |copy| {
        let is_alike = slots(copy) == slots(pattern) && comments.above_call(copy).is_empty();
        Twin::of(copy)
            .filter(|it| is_alike && (it.heading.is_empty() || says_the_same(it.heading, heading)))
    };
    let all: Vec<Twin<'a>> = merger.copies.iter().map(twin).collect::<Option<_>>()?;
    // A link would point at what the other class doesn't have.
    let has_link = ["{@link", "{@value", "@see", "@throws", "@exception"]
        .iter()
        .any(|it| heading.contains(it));
    let lines = heading.lines().map(str::trim).map(|it| match it.starts_with('*') {
        true => format!(" {it}"),
        false => it.to_owned(),
    });
    (merger.differences.is_empty() && !has_link).then(|| (all, lines.collect()))
}

impl<'a> Twin<'a> {
    fn of(copy: &Copy<'_, 'a>) -> Option<Self> {
        let (file, method) = (copy.place.file, copy.region.member);
        let (source, name) = (file.source(), method.get(Role::Name)?);
        let above = comments_above(file, method).unwrap_or(method.start()..method.start());
        let lines = layout::own_lines(source, above.start..method.end())?;
        let others = file.mentions().in_code(name.text()).iter().filter(|it| **it != name);
        let call = |it: &Node<'a>| {
            let call = it.parent()?.of(Kind::MethodInvocation).filter(|_| it.names_method())?;
            let target = file.declaration(file.call(call)?.method.origin);
            (target == Some(method) && call.get(Role::Object).is_none()).then_some(*it)
        };
        let calls: Vec<Node<'a>> = others.map(call).collect::<Option<_>>()?;
        let comments = |range| source.comments_in(range).len();
        let can_go = copy.is_whole_method()
            && is_plain_method(copy)
            && method.has_modifier("private")
            && method.parameters().all(|it| it.token("...").is_none())
            && comments(method.range()) == comments(copy.region.span.clone())
            && !source.text().contains(&format!("#{}", name.text()))
            && !calls.is_empty()
            && !calls.iter().any(|it| method.contains(*it))
            && !file.is_method_exposed(method);
        can_go.then_some(Self { lines, heading: source.text().get(above)?, calls })
    }
}
