//! The jump that does just what running past the end of a statement does.

use super::nests::is_jump;
use super::obstacle::Obstacle;
use crate::restructure::prelude::*;
use crate::rules::shared::indentation::is_one_line;

/// In bytes. A longer statement should be written only once.
const LONGEST_COPY: usize = 100;

#[derive(Clone, Copy)]
pub(super) enum Exit<'a> {
    /// That of the end of a body: `return;` or `continue;`.
    Implied(&'static str),
    /// A jump that follows.
    Written(Node<'a>),
}

impl<'a> Exit<'a> {
    /// `statement` must be one that can complete.
    pub(super) fn after(file: &File<'a>, statement: Node<'a>) -> Result<Self, Obstacle> {
        use Kind::*;
        let mut inner = statement;
        for outer in statement.ancestors() {
            match (outer.kind(), inner.next()) {
                (Block | SwitchGroup, Some(next)) => {
                    return Self::copy(file, statement, inner, next);
                }
                (SwitchBlock, Some(_)) if inner.is(SwitchGroup) => return Err(Obstacle::MoreWork),
                (TryStatement, _) => {
                    let finally = outer.part(FinallyClause);
                    if finally.is_some_and(|it| file.can_complete(it) != Some(true)) {
                        return Err(Obstacle::Boundary);
                    }
                }
                (
                    Block | IfStatement | LabeledStatement | CatchClause | SynchronizedStatement,
                    _,
                )
                | (SwitchGroup | SwitchRule | SwitchBlock | SwitchStatement, _) => {}
                (kind, _) if kind.is_loop() => return Ok(Self::Implied("continue;")),
                (MethodDeclaration | ConstructorDeclaration | LambdaExpression, _) => {
                    return Ok(Self::Implied("return;"));
                }
                _ => break,
            }
            inner = outer;
        }
        Err(Obstacle::NoExit)
    }

    /// `jump` follows `before`, which is or ends in `statement`.
    fn copy(
        file: &File<'a>,
        statement: Node<'a>,
        before: Node<'a>,
        jump: Node<'a>,
    ) -> Result<Self, Obstacle> {
        if !is_jump(jump) {
            return Err(Obstacle::MoreWork);
        }
        let declares = |it: Node<'_>| it.kind().runs_later() || it.declares_local();
        let is_short =
            is_one_line(file.source(), jump.range()) && jump.text().len() <= LONGEST_COPY;
        if !is_short || jump.descendants().any(declares) {
            return Err(Obstacle::LongExit);
        }
        if uses_name_declared_in(file, jump, before) {
            return Err(Obstacle::NameClash);
        }
        let mut entered = statement.ancestors().take_while(|it| before.contains(*it));
        let is_same = entered.all(|it| match it.kind() {
            Kind::SwitchStatement => !jump.is(Kind::BreakStatement),
            Kind::TryStatement | Kind::SynchronizedStatement => is_inert(file, jump, it),
            _ => true,
        });
        is_same.then_some(Self::Written(jump)).ok_or(Obstacle::Boundary)
    }

    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Implied(text) => text,
            Self::Written(jump) => jump.text(),
        }
    }

    pub(super) fn written(self) -> Option<Node<'a>> {
        match self {
            Self::Implied(_) => None,
            Self::Written(jump) => Some(jump),
        }
    }
}

/// Whether `code` spells the name of a variable or class that `other` declares anywhere.
pub(super) fn uses_name_declared_in(file: &File<'_>, code: Node<'_>, other: Node<'_>) -> bool {
    let declarations =
        other.descendants().filter(|it| it.declares_local() || it.kind().is_type_declaration());
    let names = declarations.filter_map(Node::declared_name);
    let mut uses = names.flat_map(|name| file.mentions().within(name.text(), code.range()));
    uses.any(|it| !it.is_qualified() && !it.names_method())
}

/// Whether `jump` can't throw, and gives the same value inside `region` as after it.
fn is_inert<'a>(file: &File<'a>, jump: Node<'a>, region: Node<'a>) -> bool {
    let value = match (jump.kind(), jump.first_part()) {
        (Kind::ThrowStatement, _) => return false,
        (Kind::ReturnStatement | Kind::YieldStatement, Some(value)) => value.bare(),
        _ => return true,
    };
    if value.kind().is_literal() || value.is(Kind::This) || file.is_constant(value) == Some(true) {
        return true;
    }
    let may_unbox = || {
        let result = jump.enclosing_callable().and_then(|it| it.get(Role::Type));
        result.is_none_or(|it| it.is(Kind::PrimitiveType)) && file.primitive_type(value).is_none()
    };
    let is_in_finally = |it: Node<'_>| file.mentions().any_within(value.text(), it.range());
    jump.is(Kind::ReturnStatement)
        && file.local(value).is_some()
        && !may_unbox()
        && !region.part(Kind::FinallyClause).is_some_and(is_in_finally)
}
