//! The measures that a restructuring must improve.

use super::prelude::{Figure, Kind, Node, Role};
use crate::java::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// The most `if`s around one another. An `else if` is no deeper than its `if`.
    Nesting,
    /// The lines of the body that hold code, its braces aside. A text block counts as one.
    Length,
    /// Each break in the flow costs one, and one more for each level that it is nested in.
    Complexity,
}

impl Measure {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Nesting => "nesting",
            Self::Length => "lines",
            Self::Complexity => "cognitive complexity",
        }
    }

    /// `node` is a method, or any other part of `source`.
    pub(super) fn of(self, source: &Source, node: Node<'_>) -> usize {
        let ifs = || node.descendants().filter(|it| it.is(Kind::IfStatement));
        match self {
            Self::Nesting => ifs().map(|it| depth_of_if(it, node)).max().unwrap_or(0),
            Self::Length => length(source, node),
            Self::Complexity => node.descendants().map(|it| cost(it, node)).sum(),
        }
    }

    pub(super) fn figure(self, before: usize, after: usize) -> Figure {
        Figure { measure: self.name(), before, after }
    }
}

pub(crate) fn cognitive_complexity(source: &Source, node: Node<'_>) -> usize {
    Measure::Complexity.of(source, node)
}

/// From 1, counting the `if`s up to `top`.
pub(super) fn depth_of_if(statement: Node<'_>, top: Node<'_>) -> usize {
    let around = std::iter::once(statement).chain(statement.ancestors());
    let around = around.take_while(|it| top.contains(*it));
    around.filter(|it| it.is(Kind::IfStatement) && (*it == top || !is_else_if(*it))).count()
}

fn is_else_if(node: Node<'_>) -> bool {
    node.is(Kind::IfStatement) && node.role() == Some(Role::Alternative)
}

fn length(source: &Source, node: Node<'_>) -> usize {
    let body = node.get(Role::Body).filter(|_| node.kind().is_callable());
    let is_brace = |it: &Node<'_>| it.is(Kind::Token) && body.is_some() && it.parent() == body;
    let tokens = body.unwrap_or(node).descendants().filter(|it| it.is_leaf() && !is_brace(it));
    let mut lines: Vec<usize> = tokens.map(|it| source.line_of(it.start())).collect();
    lines.dedup();
    lines.len()
}

fn cost(node: Node<'_>, top: Node<'_>) -> usize {
    let nesting = || {
        let around = node.ancestors().take_while(|it| top.contains(*it));
        let is_in_test = |it: Node<'_>| {
            it.is(Kind::IfStatement) && it.get(Role::Condition).is_some_and(|it| it.contains(node))
        };
        around.filter(|it| (nests(*it) && !is_in_test(*it)) || it.kind().runs_later()).count()
    };
    let has_plain_else = || node.get(Role::Alternative).is_some_and(|it| !is_else_if(it));
    match node.kind() {
        Kind::IfStatement => {
            1 + usize::from(has_plain_else()) + if is_else_if(node) { 0 } else { nesting() }
        }
        _ if nests(node) => 1 + nesting(),
        Kind::BreakStatement | Kind::ContinueStatement => usize::from(node.first_part().is_some()),
        Kind::BinaryExpression => {
            let operator = node.operator().filter(|it| matches!(*it, "&&" | "||"));
            let outer = node.wrapped().parent().filter(|it| it.is(Kind::BinaryExpression));
            usize::from(operator.is_some() && outer.and_then(Node::operator) != operator)
        }
        _ => 0,
    }
}

fn nests(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::IfStatement => !is_else_if(node),
        Kind::SwitchStatement
        | Kind::SwitchExpression
        | Kind::TernaryExpression
        | Kind::CatchClause => true,
        kind => kind.is_loop(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a method with this body, or of the first node of `kind` in it.
    fn measured(measure: Measure, kind: Kind, body: &str) -> usize {
        let text = format!("class A {{\n@Deprecated\nvoid f() {{\n{body}\n}}\n}}");
        let source = Source::parse(&text.as_bytes().into()).unwrap();
        measure.of(&source, source.root().descendants().find(|it| it.is(kind)).unwrap())
    }

    #[track_caller]
    fn assert_measures(measure: Measure, cases: &[(&str, usize)]) {
        for (body, wanted) in cases {
            assert_eq!(measured(measure, Kind::MethodDeclaration, body), *wanted, "{body}");
        }
    }

    #[test]
    fn nesting_counts_only_ifs() {
        assert_measures(
            Measure::Nesting,
            &[
                ("while (a) g(b ? 1 : 2);", 0),
                ("if (a) g(); else if (b) g(); else if (c) g();", 1),
                ("if (a) g(); else { if (b) g(); }", 2),
                ("if (a) g(); else if (b) { for (;;) { if (c) g(); } }", 2),
                ("if (a) { run(() -> { if (b) if (c) g(); }); } if (d) g();", 3),
            ],
        );
    }

    #[test]
    fn length_counts_lines_with_code() {
        assert_measures(
            Measure::Length,
            &[
                ("", 0),
                ("g(); g();\n\n// Why.\n/* And\nhow. */\ng();", 2),
                ("if (a) {\r\ng(1,\r\n2);\r\n}", 4),
                ("g(\"\"\"\none\ntwo\n\"\"\"\n);", 2),
            ],
        );
    }

    #[test]
    fn complexity_grows_with_nesting() {
        assert_measures(
            Measure::Complexity,
            &[
                ("g(); return;", 0),
                ("if (a) g(); else if (b) g(); else g();", 3),
                ("for (;;) { if (a) { while (b) g(); } else if (c) g(); }", 7),
                ("if (a && b && (c || d)) g();", 3),
                ("if (a ? b : c) g(d ? 1 : 2);", 4),
                ("try { if (a) g(); } catch (E e) { if (b) g(); } finally { g(); }", 4),
                ("switch (n) { case 1: if (a) break; case 2: g(); }", 3),
                ("outer: do { continue outer; } while (a);", 2),
                ("run(() -> { if (a) g(); });", 2),
            ],
        );
    }

    #[test]
    fn a_statement_is_measured_as_if_it_stood_alone() {
        let body = "if (a) { while (b) { if (c) g(); } }";
        assert_eq!(measured(Measure::Nesting, Kind::WhileStatement, body), 1);
        assert_eq!(measured(Measure::Complexity, Kind::WhileStatement, body), 3);
    }
}
