//! Says whether passing tests ran a token, from the lines that they covered.

use crate::java::syntax::{Kind, Node, Role};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::java::{Source, Tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ran {
    /// It means nothing by itself, as an import or the brace of an empty block.
    Moot,
    Yes,
    No,
    /// It is no code that runs, as a modifier or a field's type.
    Never,
}

/// One version of a file, with what tests ran of it.
pub(super) struct Witness<'a> {
    pub tokens: &'a Tokens<'a>,
    pub lines_with_code: BTreeSet<usize>,
    pub covered: BTreeSet<usize>,
    pub wholly_covered: BTreeSet<usize>,
}

impl Witness<'_> {
    /// `is_changed` tells whether another token is part of the same change.
    pub(super) fn ran(&self, index: usize, is_changed: &dyn Fn(Node<'_>) -> bool) -> Ran {
        let Some(&token) = self.tokens.nodes.get(index) else { return Ran::No };
        let mut inner = token;
        for outer in token.ancestors() {
            let is = |role| inner.role() == Some(role);
            match outer.kind() {
                Kind::ImportDeclaration => return Ran::Moot,
                Kind::Block | Kind::SwitchBlock => return self.entered(outer),
                Kind::MethodDeclaration | Kind::ConstructorDeclaration => {
                    // A method that comes or goes as a whole is as tested as its body is.
                    let whole = outer.get(Role::Name).is_some_and(is_changed);
                    let body = outer.get(Role::Body).filter(|_| whole);
                    return body.map_or(Ran::Never, |body| self.entered(body));
                }
                Kind::VariableDeclarator if is(Role::Value) => {
                    return self.in_statement(token, outer);
                }
                Kind::FieldDeclaration => return Ran::Never,
                _ if outer.is(Kind::Annotation)
                    || outer.is(Kind::TypeBody)
                    || outer.kind().is_type_declaration() =>
                {
                    return Ran::Never;
                }
                Kind::SwitchRule | Kind::SwitchGroup | Kind::CatchClause | Kind::FinallyClause => {
                    return self.or_first_line(token, outer);
                }
                Kind::IfStatement if token.text() == "else" => {
                    return outer.get(Role::Alternative).map_or(Ran::No, |it| self.entered(it));
                }
                Kind::TryStatement | Kind::DoStatement | Kind::LabeledStatement => {
                    return self.or_first_line(token, outer);
                }
                Kind::LocalVariableDeclaration
                    if outer.all(Role::Declarator).all(|it| it.get(Role::Value).is_none()) =>
                {
                    return self.uses_of(outer);
                }
                kind if kind.is_statement() || kind == Kind::SwitchExpression => {
                    return self.in_statement(token, outer);
                }
                _ => inner = outer,
            }
        }
        Ran::Never
    }

    /// A statement's later lines may have no instruction of their own.
    fn in_statement(&self, token: Node<'_>, statement: Node<'_>) -> Ran {
        let source = self.tokens.source;
        let nested = statement
            .descendants()
            .find(|it| matches!(it.kind(), Kind::Block | Kind::SwitchBlock | Kind::TypeBody));
        let end = nested.map_or(statement.end(), |it| it.start()).max(token.start());
        let with_code =
            |lines: RangeInclusive<usize>| self.lines_with_code.range(lines).next().is_some();
        let own = Some(lines(source, token)).filter(|own| with_code(own.clone()));
        let lines = own.unwrap_or(source.line_of(statement.start())..=source.line_of(end));
        // A line that was reached doesn't show that what it may skip has run.
        let may_be_skipped = may_be_skipped(source, token, source.line_of(statement.start()));
        let ran = if may_be_skipped { &self.wholly_covered } else { &self.covered };
        self.all_in(ran, lines).unwrap_or(Ran::Never)
    }

    /// A declaration without a value has no code, and matters only where its names are used.
    fn uses_of(&self, declaration: Node<'_>) -> Ran {
        let names: Vec<_> = declaration.all(Role::Declarator).filter_map(Node::name).collect();
        let scope = declaration.parent().into_iter().flat_map(Node::descendants);
        let uses = scope.filter(|it| {
            it.is(Kind::Identifier) && it.start() > declaration.end() && names.contains(&it.text())
        });
        let statement = |name: Node<'_>| {
            let statement = name.ancestors().find(|it| it.kind().is_statement());
            statement.map_or(Ran::No, |it| self.in_statement(name, it))
        };
        uses.map(statement).max().unwrap_or(Ran::Moot)
    }

    fn or_first_line(&self, token: Node<'_>, construct: Node<'_>) -> Ran {
        self.all_of(lines(self.tokens.source, token)).unwrap_or_else(|| self.entered(construct))
    }

    /// By the first line inside `node` that has code.
    fn entered(&self, node: Node<'_>) -> Ran {
        let inside = node.first_part().map(|first| *lines(self.tokens.source, first).start());
        let last = *lines(self.tokens.source, node).end();
        let first =
            inside.and_then(|from| self.lines_with_code.range(from.min(last)..=last).next());
        first.and_then(|line| self.all_of(*line..=*line)).unwrap_or(Ran::Moot)
    }

    /// `None` if none of `lines` has code.
    fn all_of(&self, lines: RangeInclusive<usize>) -> Option<Ran> {
        self.all_in(&self.covered, lines)
    }

    fn all_in(&self, ran: &BTreeSet<usize>, lines: RangeInclusive<usize>) -> Option<Ran> {
        let with_code = lines.filter(|line| self.lines_with_code.contains(line));
        with_code.map(|line| if ran.contains(&line) { Ran::Yes } else { Ran::No }).max()
    }
}

/// Whether code that begins on `line` or later decides if `token` is evaluated.
fn may_be_skipped(source: &Source, token: Node<'_>, line: usize) -> bool {
    let inner = std::iter::once(token).chain(token.ancestors());
    let mut near =
        inner.zip(token.ancestors()).take_while(|(_, outer)| source.line_of(outer.start()) >= line);
    near.any(|(inner, outer)| {
        let is = |role| inner.role() == Some(role);
        match outer.kind() {
            Kind::BinaryExpression => {
                is(Role::Right) && matches!(outer.operator(), Some("&&" | "||"))
            }
            Kind::TernaryExpression | Kind::IfStatement => {
                is(Role::Consequence) || is(Role::Alternative)
            }
            Kind::WhileStatement | Kind::ForStatement | Kind::EnhancedForStatement => {
                is(Role::Body) || is(Role::Update)
            }
            Kind::SwitchStatement | Kind::SwitchExpression | Kind::LambdaExpression => {
                is(Role::Body)
            }
            Kind::AssertStatement | Kind::TryStatement => true,
            Kind::Block => outer.first_part() != Some(inner),
            _ => false,
        }
    })
}

fn lines(source: &Source, node: Node<'_>) -> RangeInclusive<usize> {
    source.line_of(node.start())..=source.line_of(node.end().saturating_sub(1).max(node.start()))
}
