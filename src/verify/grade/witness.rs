//! Says whether passing tests ran a token, from the lines that they covered.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use crate::java::syntax::{
    ancestors, descendants, is_annotation, is_type_body, is_type_declaration, operator, parts,
};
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
        for outer in ancestors(token) {
            let is = |field: &str| outer.child_by_field_name(field) == Some(inner);
            match outer.kind() {
                "import_declaration" => return Ran::Moot,
                "block" | "constructor_body" | "switch_block" => return self.entered(outer),
                "method_declaration" | "constructor_declaration" => {
                    // A method that comes or goes as a whole is as tested as its body is.
                    let whole = outer.child_by_field_name("name").is_some_and(is_changed);
                    let body = outer.child_by_field_name("body").filter(|_| whole);
                    return body.map_or(Ran::Never, |body| self.entered(body));
                }
                "variable_declarator" if is("value") => return self.in_statement(token, outer),
                "field_declaration" | "constant_declaration" => return Ran::Never,
                _ if is_annotation(outer) || is_type_body(outer) || is_type_declaration(outer) => {
                    return Ran::Never;
                }
                "switch_rule"
                | "switch_block_statement_group"
                | "catch_clause"
                | "finally_clause" => {
                    return self.or_first_line(token, outer);
                }
                "if_statement" if token.kind() == "else" => {
                    return outer
                        .child_by_field_name("alternative")
                        .map_or(Ran::No, |it| self.entered(it));
                }
                "try_statement"
                | "try_with_resources_statement"
                | "do_statement"
                | "labeled_statement" => {
                    return self.or_first_line(token, outer);
                }
                kind if kind.ends_with("_statement")
                    || matches!(
                        kind,
                        "local_variable_declaration"
                            | "explicit_constructor_invocation"
                            | "switch_expression"
                    ) =>
                {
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
        let nested = descendants(statement)
            .find(|it| matches!(it.kind(), "block" | "switch_block" | "class_body"));
        let end = nested.map_or(statement.end_byte(), |it| it.start_byte()).max(token.start_byte());
        let with_code =
            |lines: RangeInclusive<usize>| self.lines_with_code.range(lines).next().is_some();
        let own = Some(lines(source, token)).filter(|own| with_code(own.clone()));
        let lines = own.unwrap_or(source.line_of(statement.start_byte())..=source.line_of(end));
        // A line that was reached doesn't show that what it may skip has run.
        let may_be_skipped = may_be_skipped(source, token, source.line_of(statement.start_byte()));
        let ran = if may_be_skipped { &self.wholly_covered } else { &self.covered };
        self.all_in(ran, lines).unwrap_or(Ran::Never)
    }

    fn or_first_line(&self, token: Node<'_>, construct: Node<'_>) -> Ran {
        self.all_of(lines(self.tokens.source, token)).unwrap_or_else(|| self.entered(construct))
    }

    /// By the first line inside `node` that has code.
    fn entered(&self, node: Node<'_>) -> Ran {
        let inside = parts(node).first().map(|first| *lines(self.tokens.source, *first).start());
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
    let inner = std::iter::once(token).chain(ancestors(token));
    let mut near = inner
        .zip(ancestors(token))
        .take_while(|(_, outer)| source.line_of(outer.start_byte()) >= line);
    near.any(|(inner, outer)| {
        let is = |field: &str| outer.child_by_field_name(field) == Some(inner);
        match outer.kind() {
            "binary_expression" => is("right") && matches!(operator(outer), Some("&&" | "||")),
            "ternary_expression" | "if_statement" => is("consequence") || is("alternative"),
            "while_statement" | "for_statement" | "enhanced_for_statement" => {
                is("body") || is("update")
            }
            "switch_expression" | "lambda_expression" => is("body"),
            "assert_statement" | "try_statement" | "try_with_resources_statement" => true,
            "block" => parts(outer).first() != Some(&inner),
            _ => false,
        }
    })
}

fn lines(source: &Source, node: Node<'_>) -> RangeInclusive<usize> {
    source.line_of(node.start_byte())
        ..=source.line_of(node.end_byte().saturating_sub(1).max(node.start_byte()))
}
