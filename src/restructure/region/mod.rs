//! A run of statements that can become a method: what flows in and out, and how to write it.
//!
//! [`Region::of`] analyses, [`Region::method`] writes the method that a [`Plan`] describes, and
//! [`Region::call`] is the edit that takes the statements' place.

mod call;
mod exceptions;
mod hazards;
mod liveness;
mod mentions;
mod method;
mod relocation;
mod signature;
#[cfg(test)]
mod tests;
mod types;
mod variables;

use std::ops::Range;

pub(super) use mentions::{Mention, Mentioned};
pub(super) use method::{NewMethod, Plan};
pub(super) use relocation::Destination;
pub(super) use types::TypeText;
pub(super) use variables::{Body, Local};

use super::prelude::{File, Kind, Node, Role, layout};
use crate::java::symbols::Type;

/// Why statements can't become a method: a sentence for a maintainer.
pub(super) type Obstacle = String;

#[derive(Debug, Clone)]
pub(super) struct Region<'a> {
    pub first: Node<'a>,
    pub last: Node<'a>,
    /// The method or constructor that it lies in.
    pub member: Node<'a>,
    /// The text that moves: the statements, and a comment that ends the last one's line.
    pub span: Range<usize>,
    /// The locals whose values it needs, in the order of their declarations.
    pub inputs: Vec<Local<'a>>,
    /// Locals from outside that it writes before it reads them, so that the method declares them.
    pub scratch: Vec<Local<'a>>,
    /// The local whose value is needed afterwards. Only with [`Exit::FallsThrough`].
    pub output: Option<Local<'a>>,
    pub exit: Exit,
    /// What the method returns. `None` is `void`.
    pub result: Option<TypeText<'a>>,
    /// The checked exceptions that may escape.
    pub throws: Vec<TypeText<'a>>,
    /// A call could not be resolved, so `throws` is all that the code around it allows.
    pub guesses_throws: bool,
    /// Those of `member` that the method needs too.
    pub type_parameters: Vec<Node<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    FallsThrough,
    /// Nothing of `member` runs after it but `finally` blocks, so the call's result is returned.
    Returns,
}

impl<'a> Region<'a> {
    /// `statements` follow one another in a block or a `case`.
    pub(super) fn of(file: &File<'a>, statements: &[Node<'a>]) -> Result<Self, Obstacle> {
        let member =
            statements.first().and_then(|it| it.ancestors().find(|it| it.kind().is_callable()));
        Self::within(file, &Body::of(file, member.ok_or("It is not in a method.")?)?, statements)
    }

    /// For many runs of one method, which share the work on its `body`.
    pub(super) fn within(
        file: &File<'a>,
        body: &Body<'a>,
        statements: &[Node<'a>],
    ) -> Result<Self, Obstacle> {
        let (Some(&first), Some(&last)) = (statements.first(), statements.last()) else {
            return Err("It has no statements.".into());
        };
        let is_run = statements.windows(2).all(|pair| pair[0].next() == Some(pair[1]))
            && first
                .parent()
                .is_some_and(|it| matches!(it.kind(), Kind::Block | Kind::SwitchGroup))
            && !first.is(Kind::SwitchLabel)
            && first.outermost_member() == Some(body.member)
            && first.enclosing(Kind::TypeBody) == body.member.parent();
        if !is_run {
            return Err("It is not a run of statements in a method of a named class.".into());
        }
        let mut region = Self {
            first,
            last,
            member: body.member,
            span: first.start()..end_with_comment(file, last),
            inputs: Vec::new(),
            scratch: Vec::new(),
            output: None,
            exit: Exit::FallsThrough,
            result: None,
            throws: Vec::new(),
            guesses_throws: false,
            type_parameters: Vec::new(),
        };
        region.find_exit(file)?;
        region.find_variables(file, body)?;
        region.find_exceptions(file)?;
        region.check_hazards(file, body)?;
        region.find_type_parameters();
        Ok(region)
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        let last = self.last;
        std::iter::successors(Some(self.first), move |it| it.next().filter(|_| *it != last))
    }

    /// All that is in it, in source order.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        self.statements().flat_map(Node::descendants)
    }

    pub(super) fn contains(&self, node: Node<'_>) -> bool {
        (self.first.number()..self.last.numbers().end).contains(&node.number())
    }

    /// The comments on the lines straight above it.
    pub(super) fn leading_comments(&self, file: &File<'a>) -> Option<Range<usize>> {
        comments_above(file, self.first)
    }

    /// Makes those comments move with it.
    pub(super) fn with_leading_comments(mut self, file: &File<'a>) -> Self {
        self.span.start = self.leading_comments(file).map_or(self.span.start, |it| it.start);
        self
    }

    /// Whether nothing follows it in `member`.
    fn is_tail(&self) -> bool {
        self.last.next().is_none() && self.last.parent() == self.member.get(Role::Body)
    }

    fn find_exit(&mut self, file: &File<'a>) -> Result<(), Obstacle> {
        let mut returns = false;
        let code = self.statements().filter(|it| !it.kind().is_type_declaration());
        for node in code.flat_map(|it| it.descendants_while(|it| !it.kind().runs_later())) {
            match node.kind() {
                Kind::ReturnStatement => returns = true,
                Kind::BreakStatement | Kind::ContinueStatement | Kind::YieldStatement
                    if !node.jump_target().is_some_and(|it| self.contains(it)) =>
                {
                    return Err("It jumps to a statement around it.".into());
                }
                _ => {}
            }
        }
        let completes = file.can_complete(self.last).ok_or("It is unclear how it ends.")?;
        if completes && !returns {
            return Ok(());
        }
        if completes && !self.is_tail() {
            return Err("It returns on some paths and goes on along others.".into());
        }
        // A `return` would need every final field to be assigned, which a `throw` doesn't.
        let may_return = self.first.enclosing_callable() == Some(self.member)
            && (self.member.is(Kind::MethodDeclaration) || returns)
            && !self.first.ancestors().any(|it| it.is(Kind::SwitchExpression));
        if !may_return {
            return Err("It ends a lambda, a constructor or a switch expression.".into());
        }
        self.exit = Exit::Returns;
        let written = self.member.get(Role::Type).filter(|it| !it.is(Kind::VoidType));
        self.result = written.map(|it| TypeText::declared(it, self.member));
        Ok(())
    }

    /// The types in the method's signature and its own declarations.
    fn signature_types(&self) -> impl Iterator<Item = &TypeText<'a>> {
        let locals = self.inputs.iter().chain(&self.scratch).map(|it| &it.written);
        locals.chain(&self.result).chain(&self.throws)
    }

    fn find_type_parameters(&mut self) {
        let Some(all) = self.member.get(Role::TypeParameters) else { return };
        let has = |node: Node<'a>, name: &str| node.is(Kind::TypeIdentifier) && node.text() == name;
        let mut needed: Vec<Node<'a>> = Vec::new();
        // A bound may name another parameter.
        while let Some(next) = all.parts().find(|parameter| {
            let name = parameter.name().unwrap_or_default();
            let is_it = |it: &Type| matches!(it, Type::Variable(it) if *it.name == *name);
            let bounds = needed.iter().flat_map(|it| it.descendants());
            !needed.contains(parameter)
                && (self.nodes().chain(bounds).any(|it| has(it, name))
                    || self.signature_types().any(|it| match it {
                        TypeText::Written(node, _) => node.descendants().any(|it| has(it, name)),
                        TypeText::Inferred(found) => found.contains(&is_it),
                    }))
        }) {
            needed.push(next);
        }
        needed.sort_by_key(|it| it.number());
        self.type_parameters = needed;
    }
}

/// The comments that have the lines straight above `statement` to themselves.
pub(super) fn comments_above(file: &File<'_>, statement: Node<'_>) -> Option<Range<usize>> {
    let floor = statement.previous().map_or(statement.parent()?.start(), Node::end);
    let above = |offset| {
        let comment = layout::comment_above(file.unit, offset).filter(|it| it.start >= floor)?;
        file.source().text().get(comment.end..offset)?.trim().is_empty().then_some(comment)
    };
    let nearest = above(statement.start())?;
    let furthest = std::iter::successors(Some(nearest.clone()), |it| above(it.start)).last()?;
    Some(furthest.start..nearest.end)
}

pub(super) fn end_with_comment(file: &File<'_>, last: Node<'_>) -> usize {
    let source = file.source();
    let mut end = last.end();
    for comment in source.comments_in(end..source.line_at(end).end) {
        if source.text().get(end..comment.start).is_some_and(|it| it.trim().is_empty()) {
            end = comment.start + source.text()[comment.clone()].trim_end().len();
        }
    }
    end
}
