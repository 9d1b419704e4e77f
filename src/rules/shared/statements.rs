//! Removes statements, and moves them out of the blocks and statements around them.
//!
//! These see to syntax, names, comments and layout. Whether the code still does the same, and
//! whether what follows is still reachable, is for the rule to know.

use std::ops::Range;

use super::indentation::{ends_line, is_one_line, shift, starts_line};
use crate::java::File;
use crate::rules::prelude::*;

/// Whether it stands among other statements, rather than as the body of an `if`, a loop or the like.
pub(crate) fn is_in_list(statement: Node<'_>) -> bool {
    statement.parent().is_some_and(|it| it.is(Kind::SwitchGroup) || has_braces(it))
}

/// Whether it is a block with braces. A `switch` and a `;` after it form one without.
pub(crate) fn has_braces(node: Node<'_>) -> bool {
    node.is(Kind::Block) && node.text().starts_with('{')
}

/// Whether it is `;` or `{}`, without even a comment inside.
pub(in crate::rules) fn is_empty(cx: &Context<'_>, statement: Node<'_>) -> bool {
    statement.is(Kind::EmptyStatement)
        || (statement.is(Kind::Block)
            && statement.first_part().is_none()
            && !cx.has_comment_in(statement.range()))
}

/// Whether an `else` written after it would attach to an `if` that it is or ends in.
pub(in crate::rules) fn ends_in_open_if(statement: Node<'_>) -> bool {
    let mut inward = std::iter::successors(Some(statement), |it| match it.kind() {
        Kind::IfStatement => it.get(Role::Alternative),
        Kind::LabeledStatement => it.last_part(),
        Kind::WhileStatement | Kind::ForStatement | Kind::EnhancedForStatement => {
            it.get(Role::Body)
        }
        _ => None,
    });
    inward.any(|it| it.is(Kind::IfStatement) && it.get(Role::Alternative).is_none())
}

/// Whether the next token is `else`, so that no open `if` may take its place.
pub(in crate::rules) fn is_before_else(statement: Node<'_>) -> bool {
    let outward = std::iter::once(statement).chain(statement.ancestors());
    let mut ending_here = outward.take_while(|it| it.end() == statement.end());
    ending_here.any(|it| it.role() == Some(Role::Consequence) && it.next().is_some())
}

/// Removes a statement wherever it stands: an `else` goes with its branch, and any other body
/// becomes `{}`. Declines if a comment stands in or beside it.
pub(in crate::rules) fn remove(cx: &Context<'_>, statement: Node<'_>) -> Option<Edit> {
    let parent = statement.parent()?;
    if matches!(parent.kind(), Kind::Block | Kind::SwitchGroup) {
        return cx.removal(statement).map(|edit| without_trailing_space(cx, edit));
    }
    let before = cx.source().text()[..statement.start()].trim_end().len();
    let (range, text) = match (parent.kind(), statement.role()) {
        (Kind::IfStatement, Some(Role::Alternative)) if !is_before_else(statement) => {
            (statement.previous()?.end()..statement.end(), "")
        }
        (Kind::IfStatement, _) | (_, Some(Role::Body)) => (before..statement.end(), " {}"),
        (Kind::SwitchRule, _) if parent.ancestors().nth(1)?.is(Kind::SwitchStatement) => {
            (before..statement.end(), " {}")
        }
        _ => return None,
    };
    let is_bare = layout::comments_beside(cx.unit, range.clone()).is_empty();
    is_bare.then(|| Edit::replace(range, text))
}

/// Code that ended a line takes the space before it along.
pub(in crate::rules) fn without_trailing_space(cx: &Context<'_>, mut edit: Edit) -> Edit {
    let source = cx.source();
    if !layout::removes_lines(source, &edit) && ends_line(source, edit.range.end) {
        edit.range.start = source.text()[..edit.range.start].trim_end_matches([' ', '\t']).len();
    }
    edit
}

/// Edits that move statements outwards, and the names whose scopes grow by that.
pub(in crate::rules) struct Unwrapped<'a> {
    pub edits: Vec<Edit>,
    pub names: Vec<&'a str>,
}

impl Unwrapped<'_> {
    pub(in crate::rules) fn change(self, at: Range<usize>, message: impl Into<String>) -> Change {
        self.names.into_iter().fold(Change::new(at, message, self.edits), Change::introducing)
    }
}

/// Puts `kept`, a statement inside `whole` or `whole` itself, in the place of `whole`. Among other
/// statements a block loses its braces. Declines if a name would clash, a comment would be lost or
/// an `else` would change its `if`.
pub(in crate::rules) fn unwrap<'a>(
    cx: &Context<'a>,
    whole: Node<'a>,
    kept: Node<'a>,
) -> Option<Unwrapped<'a>> {
    if !is_in_list(whole) {
        return Some(Unwrapped { edits: replace_with(cx, whole, kept)?, names: Vec::new() });
    }
    if is_empty(cx, kept) {
        return Some(Unwrapped { edits: vec![remove(cx, whole)?], names: Vec::new() });
    }
    lift(cx, whole, kept, whole.start(), "")
}

/// Ends `whole` after its part `stays`, and lets the statements of `kept` follow it: so
/// `if (a) {…} else { b(); }` becomes `if (a) {…}` and `b();`. Declines like [`unwrap`], and unless
/// `whole` stands among other statements.
pub(in crate::rules) fn unwrap_after<'a>(
    cx: &Context<'a>,
    whole: Node<'a>,
    stays: Node<'a>,
    kept: Node<'a>,
) -> Option<Unwrapped<'a>> {
    let (source, start) = (cx.source(), whole.start());
    let gap = match is_one_line(source, whole.range()) {
        true => " ".to_owned(),
        false => [source.newline_at(start), source.indent_at(start)].concat(),
    };
    let is_movable = is_in_list(whole) && !is_empty(cx, kept);
    is_movable.then(|| lift(cx, whole, kept, stays.end(), &gap))?
}

/// Cuts `whole` down to `kept`, braces and all. A `kept` that is no block must declare no pattern
/// variable for the code after it: [`unwrap`] checks that.
pub(in crate::rules) fn replace_with<'a>(
    cx: &Context<'a>,
    whole: Node<'a>,
    kept: Node<'a>,
) -> Option<Vec<Edit>> {
    if ends_in_open_if(kept) && is_before_else(whole) {
        return None;
    }
    let source = cx.source();
    let mut edits = cut(cx, whole.start()..whole.end(), kept.range(), "")?;
    let (from, to) = (source.indent_at(kept.start()), source.indent_at(whole.start()));
    // After a header of several lines, only the closing brace shows a block's level.
    let closes_line = has_braces(kept) && starts_line(source, kept.end() - 1);
    let from = if closes_line { source.indent_at(kept.end() - 1) } else { from };
    edits.extend(shift(source, kept.range(), from, to));
    Some(edits)
}

/// The names that `statements` declare for the code after them, if they may do so at the place of
/// `whole` too: nothing after it, up to the end of its block, spells one of them.
pub(crate) fn names_free_after<'a>(
    cx: &File<'a>,
    statements: impl Iterator<Item = Node<'a>>,
    whole: Node<'a>,
) -> Option<Vec<&'a str>> {
    let scope = whole.ancestors().find(|it| !it.is(Kind::SwitchGroup))?;
    let names: Vec<&str> = statements.flat_map(declared_names).collect();
    let is_taken = |name: &&str| {
        let later = cx.mentions().within(name, whole.end()..scope.end());
        later.iter().any(|it| !it.is_qualified() && !it.names_method())
    };
    (!names.iter().any(is_taken)).then_some(names)
}

/// Its variables, its class, or the pattern variables that may outlive it.
pub(crate) fn declared_names(statement: Node<'_>) -> Vec<&str> {
    match statement.kind() {
        Kind::LocalVariableDeclaration => {
            statement.all(Role::Declarator).filter_map(Node::name).collect()
        }
        Kind::LabeledStatement => statement.last_part().map_or(Vec::new(), declared_names),
        kind if kind.is_type_declaration() => statement.name().into_iter().collect(),
        _ => {
            let tested = statement.get(Role::Condition).into_iter().flat_map(Node::descendants);
            let patterns = tested
                .filter(|it| matches!(it.kind(), Kind::InstanceofExpression | Kind::TypePattern));
            patterns.filter_map(Node::name).collect()
        }
    }
}

/// Replaces all from `start` to the statements of `kept` with `gap`, and drops the rest of `whole`.
fn lift<'a>(
    cx: &Context<'a>,
    whole: Node<'a>,
    kept: Node<'a>,
    start: usize,
    gap: &str,
) -> Option<Unwrapped<'a>> {
    let source = cx.source();
    let (statements, inner) = match has_braces(kept) {
        true => (kept.parts().collect(), trimmed(cx, kept.start() + 1..kept.end() - 1)),
        false => (vec![kept], kept.range()),
    };
    let names = names_free_after(cx, statements.iter().copied(), whole)?;
    if !is_one_line(source, inner.clone()) && !starts_line(source, whole.start()) {
        return None;
    }
    let mut starts = statements.iter().map(|it| it.start());
    let level = starts.find(|start| starts_line(source, *start)).unwrap_or(inner.start);
    let mut edits = cut(cx, start..whole.end(), inner.clone(), gap)?;
    edits.extend(shift(source, inner, source.indent_at(level), source.indent_at(whole.start())));
    Some(Unwrapped { edits, names })
}

/// Leaves `gap` and `inner` of `outer`.
fn cut(cx: &Context<'_>, outer: Range<usize>, inner: Range<usize>, gap: &str) -> Option<Vec<Edit>> {
    let source = cx.source();
    let (head, tail) = (outer.start..inner.start, inner.end..outer.end);
    // A comment after the closing brace, or one that would swallow the code after that.
    let misplaces_comment = !tail.is_empty()
        && !ends_line(source, outer.end)
        && (cx.has_comment_in(outer.end..source.line_at(outer.end).end)
            || cx.has_comment_in(inner.end - 1..inner.end));
    let loses_comment =
        [&head, &tail].into_iter().any(|it| cx.has_comment_in(trimmed(cx, it.clone())));
    let edits = [Edit::replace(head, gap), Edit::delete(tail)];
    (!misplaces_comment && !loses_comment)
        .then(|| edits.into_iter().filter(|edit| !edit.range.is_empty()).collect())
}

fn trimmed(cx: &Context<'_>, range: Range<usize>) -> Range<usize> {
    let text = &cx.source().text()[range.clone()];
    let start = range.end - text.trim_ascii_start().len();
    start..start + text.trim_ascii().len()
}

/// Its neighbour in a block. Before the body of a `for` stands the header, which is none.
pub(in crate::rules) fn statement_before(statement: Node<'_>) -> Option<Node<'_>> {
    statement.previous().filter(|_| statement.role().is_none())
}
