//! Matches the methods of an answer to those of the class, and sets them into its text.

use std::ops::Range;

use super::vocabulary::calls_own;
use crate::java::Source;
use crate::restructure::naming;
use crate::restructure::prelude::*;

pub(super) struct Methods<'a, 'b> {
    /// Each old method with its new version.
    pairs: Vec<(Node<'a>, Node<'b>)>,
    pub added: Vec<Node<'b>>,
}

pub(super) fn parse(code: &str) -> Result<Source, String> {
    let wrapped = format!("class Answer {{\n{}\n}}\n", code.replace("\r\n", "\n"));
    Source::parse(&wrapped.as_bytes().into())
        .map_err(|_| "It is not valid Java. Give whole methods, with no imports.".to_owned())
}

impl<'a, 'b> Methods<'a, 'b> {
    pub(super) fn of(
        file: &File<'a>,
        old: &[Node<'a>],
        answer: &'b Source,
    ) -> Result<Self, String> {
        let body = answer.root().exactly().and_then(|[class]| class.get(Role::Body));
        let mut added: Vec<Node<'b>> = body.into_iter().flat_map(Node::parts).collect();
        if body.is_none() || added.iter().any(|it| !it.is(Kind::MethodDeclaration)) {
            return Err("It has more than methods. Give no class, field or constructor.".into());
        }
        let mut pairs = Vec::new();
        for method in old {
            let name = method.name().unwrap_or_default();
            let Some(position) = added.iter().position(|it| header(*it) == header(*method)) else {
                return Err(match added.iter().any(|it| it.name() == Some(name)) {
                    true => format!("It changes the annotations or the signature of `{name}`."),
                    false => format!("It leaves out the method `{name}`."),
                });
            };
            pairs.push((*method, added.remove(position)));
        }
        if pairs.iter().any(|(_, new)| new.get(Role::Body).is_none()) {
            return Err("It has a method without a body.".to_owned());
        }
        let methods = Self { pairs, added };
        methods.added.iter().try_for_each(|helper| methods.check_helper(file, *helper))?;
        Ok(methods)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Node<'b>> {
        self.pairs.iter().map(|(_, new)| *new).chain(self.added.iter().copied())
    }

    fn check_helper(&self, file: &File<'a>, helper: Node<'b>) -> Result<(), String> {
        let name = helper.name().unwrap_or_default();
        let is_plain = helper.modifiers().all(|it| matches!(it.text(), "private" | "static"));
        if !helper.has_modifier("private") || !is_plain || helper.annotations().next().is_some() {
            return Err(format!(
                "It adds or changes `{name}`. A new method must be private, and may only be static besides."
            ));
        }
        let mut others = self.all().filter(|it| *it != helper).flat_map(Node::descendants);
        if !others.any(|it| calls_own(it, name)) {
            return Err(format!("It adds `{name}`, which nothing calls."));
        }
        let class = self.pairs.first().and_then(|(old, _)| old.parent());
        class.map_or(Ok(()), |body| naming::check(file, body, name))
    }

    /// Only bodies are replaced, and new methods go after the last.
    pub(super) fn edits(&self, file: &File<'a>, answer: &Source) -> Vec<Edit> {
        let source = file.source();
        let fitted = |range: Range<usize>, like: Node<'a>| {
            let (from, to) = (answer.indent_at(range.end - 1), source.indent_at(like.start()));
            let lines = answer.text().get(range).unwrap_or_default().split('\n').enumerate();
            let lines = lines.map(|(number, line)| match line.strip_prefix(from) {
                Some(rest) if number > 0 && !line.is_empty() => format!("{to}{rest}"),
                _ => line.to_owned(),
            });
            lines.collect::<Vec<_>>().join(source.newline_at(like.start()))
        };
        let mut edits = Vec::new();
        for (old, new) in &self.pairs {
            let bodies = old.get(Role::Body).zip(new.get(Role::Body));
            edits.extend(bodies.map(|it| Edit::replace(it.0.range(), fitted(it.1.range(), *old))));
        }
        if let Some(last) = self.pairs.iter().map(|(old, _)| *old).max_by_key(|it| it.end()) {
            let (newline, indent) = (source.newline_at(last.end()), source.indent_at(last.start()));
            let beside = layout::comments_beside(file.unit, last.range()).last();
            let end = beside.map_or(0, |comment| comment.end).max(last.end());
            let written = self.added.iter().map(|helper| {
                let after = helper.previous().map_or(0, Node::end);
                let comments = answer.comments_in(after..helper.start());
                let start = comments.first().map_or(helper.start(), |it| it.start);
                format!("{newline}{newline}{indent}{}", fitted(start..helper.end(), last))
            });
            let written: String = written.collect();
            edits.extend((!written.is_empty()).then(|| Edit::insert(end, written)));
        }
        edits
    }
}

/// The tokens before the body.
fn header<'a>(method: Node<'a>) -> Vec<&'a str> {
    let end = method.get(Role::Body).map_or(method.end(), Node::start);
    let tokens = method.descendants().filter(|it| it.is_leaf() && it.start() < end);
    tokens.map(Node::text).collect()
}
