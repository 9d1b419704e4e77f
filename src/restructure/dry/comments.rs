//! Which comments of the copies go into the shared method, and which stay at a call.

use std::ops::Range;

use super::merger::{Copy, Merger};
use crate::restructure::prelude::*;
use crate::rules::shared::indentation::starts_line;

pub(super) struct Comments<'m, 'f, 'a> {
    merger: &'m Merger<'f, 'a>,
    /// Those of the pattern, and whether each goes into the method.
    own: Vec<(Comment<'a>, bool)>,
}

struct Comment<'a> {
    /// How many atoms come before it.
    position: usize,
    range: Range<usize>,
    /// The end of the code that it heads, or its own if it trails code.
    about: usize,
    text: &'a str,
}

impl<'m, 'f, 'a> Comments<'m, 'f, 'a> {
    /// A comment is about its own copy if another words it differently, or if another lacks it and
    /// it stands by a value that differs.
    pub(super) fn of(merger: &'m Merger<'f, 'a>) -> Self {
        let all: Vec<Vec<Comment<'a>>> = merger.copies.iter().map(comments_of).collect();
        let source = merger.pattern.place.file.source();
        let differing: Vec<usize> =
            merger.replacements().iter().map(|it| source.line_of(it.range.start)).collect();
        let is_shared = |comment: &Comment<'a>| {
            let near = source.line_of(comment.range.start)..=source.line_of(comment.about);
            let is_general = !differing.iter().any(|it| near.contains(it));
            all.iter().all(|theirs| {
                let mut there =
                    theirs.iter().filter(|it| it.position == comment.position).peekable();
                (is_general && there.peek().is_none())
                    || there.any(|it| says_the_same(it.text, comment.text))
            })
        };
        let judged = comments_of(&merger.pattern).into_iter().map(|it| {
            let moves = is_shared(&it);
            (it, moves)
        });
        Self { merger, own: judged.collect() }
    }

    /// Takes those that stay at the call out of the pattern's text.
    pub(super) fn removals(&self) -> Vec<Edit> {
        let source = self.merger.pattern.place.file.source();
        let remove = |(comment, _): &(Comment<'a>, bool)| {
            let Range { start, end } = comment.range;
            let ends_line = source.text().get(end..source.line_at(end).end)?.trim().is_empty();
            let from = if ends_line { source.text().get(..start)?.trim_end().len() } else { start };
            Some(Edit::replace(from..end, if ends_line { "" } else { " " }))
        };
        self.own.iter().filter(|(_, moves)| !moves).filter_map(remove).collect()
    }

    /// The lines above the call that takes the place of `copy`, up to where the call starts.
    pub(super) fn above_call(&self, copy: &Copy<'f, 'a>) -> String {
        let moved = self.own.iter().filter(|(_, moves)| *moves);
        lines_beyond(copy, &moved.map(|(it, _)| it.text).collect::<Vec<_>>())
    }

    /// The same, for a call of the method that `owner` is the body of.
    pub(super) fn above_call_of(owner: &Copy<'f, 'a>, copy: &Copy<'f, 'a>) -> String {
        lines_beyond(copy, &comments_of(owner).iter().map(|it| it.text).collect::<Vec<_>>())
    }
}

fn lines_beyond(copy: &Copy<'_, '_>, kept: &[&str]) -> String {
    let (source, at) = (copy.place.file.source(), copy.place.first.start());
    let comments = comments_of(copy);
    let own =
        comments.iter().filter(|comment| !kept.iter().any(|it| says_the_same(it, comment.text)));
    own.map(|it| [it.text, source.newline_at(at), source.indent_at(at)].concat()).collect()
}

fn comments_of<'a>(copy: &Copy<'_, 'a>) -> Vec<Comment<'a>> {
    let source = copy.place.file.source();
    let starts: Vec<usize> = copy.place.atoms().map(Node::start).collect();
    let read = |range: &Range<usize>| {
        let text = source.text().get(range.clone())?.trim_end();
        let position = starts.partition_point(|it| *it < range.start);
        let next = starts.get(position).filter(|_| starts_line(source, range.start));
        let headed = next.map(|at| source.root().covering(*at..at + 1));
        let headed = headed.and_then(|it| {
            std::iter::once(it).chain(it.ancestors()).find(|it| it.kind().is_statement())
        });
        let about = headed.map_or(range.start, Node::end);
        Some(Comment { position, about, range: range.start..range.start + text.len(), text })
    };
    source.comments_in(copy.region.span.clone()).iter().filter_map(read).collect()
}

pub(super) fn says_the_same(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}
