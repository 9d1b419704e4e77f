//! The runs of statements that a reader would see as a unit, judged by layout alone.

use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::region::comments_above;
use crate::rules::shared::indentation::starts_line;

/// However high the threshold, which keeps the number of runs linear in that of statements.
const MOST_LINES: usize = 60;
/// Beyond these, more is no better.
const AMPLE_LINES: usize = 20;
const AMPLE_COMPLEXITY: usize = 10;

/// What lies between two statements, from the worst place for a cut to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seam {
    None,
    /// Beside a declaration, or a statement with a body.
    Weak,
    /// Of a block, or before the jump that ends it.
    Edge,
    BlankLine,
    Comment,
}

pub(super) struct Run<'a> {
    pub statements: Vec<Node<'a>>,
    pub lines: usize,
    /// It has a break on either side and none within, so a comment above it is about all of it.
    pub is_paragraph: bool,
    pub score: isize,
}

struct Measured<'a> {
    node: Node<'a>,
    before: Seam,
    after: Seam,
    has_gap_before: bool,
    has_gap_after: bool,
    lines: usize,
    complexity: usize,
}

/// At any depth of `member`. None is over `limit` itself, or nearly all of `member`.
pub(super) fn runs<'a>(file: &File<'a>, member: Node<'a>, limit: usize) -> Vec<Run<'a>> {
    let total = Measure::Length.of(file.source(), member);
    // One line is left for a `return`.
    let most = (limit - 1).min(MOST_LINES).min(total * 3 / 4);
    let least = (limit / 6).clamp(2, 5);
    let code = member.descendants_while(|it| !it.is(Kind::TypeBody));
    let mut found = Vec::new();
    for block in code.filter(|it| matches!(it.kind(), Kind::Block | Kind::SwitchGroup)) {
        let all = measure(file, block);
        for start in (0..all.len()).filter(|it| all[*it].before > Seam::None) {
            let mut lines = 0;
            for end in start..all.len() {
                lines += all[end].lines;
                if lines > most {
                    break;
                }
                if lines >= least && all[end].after > Seam::None {
                    found.extend(run(&all[start..=end], lines));
                }
            }
        }
    }
    found
}

fn run<'a>(all: &[Measured<'a>], lines: usize) -> Option<Run<'a>> {
    let (first, last) = (all.first()?, all.last()?);
    let complexity: usize = all.iter().map(|it| it.complexity).sum();
    // A call that is merely wrapped over many lines gains nothing from a name.
    if all.len() < 3 && complexity == 0 {
        return None;
    }
    // A closing `return result;` stays behind, unless the run has others.
    let returns =
        all.iter().flat_map(|it| it.node.descendants()).filter(|it| it.is(Kind::ReturnStatement));
    if is_bare_jump(last.node) && returns.take(2).count() < 2 {
        return None;
    }
    let inner = |seam| all.iter().skip(1).filter(|it| it.before == seam).count();
    let (comments, blanks) = (inner(Seam::Comment), inner(Seam::BlankLine));
    // Where paragraphs stand apart, a comment without a gap above it is a remark within one.
    let is_paragraph = first.before.min(last.after) >= Seam::Edge
        && comments + blanks == 0
        && (last.has_gap_after || !first.has_gap_before);
    let is_block =
        first.before >= Seam::Edge && first.node.previous().is_none() && last.node.next().is_none();
    let cut = |seam| if seam >= Seam::Edge { 5 } else { 0 };
    let merits = lines.min(AMPLE_LINES)
        + 2 * complexity.min(AMPLE_COMPLEXITY)
        + cut(first.before)
        + cut(last.after)
        + if is_paragraph && first.before == Seam::Comment { 10 } else { 0 }
        + if is_block || all.len() == 1 { 4 } else { 0 };
    // Several loops or tests in a row are several jobs.
    let jobs = all.iter().filter(|it| it.complexity > 0 && it.lines > 3).count();
    let flaws = 8 * comments + 3 * blanks + 4 * jobs.saturating_sub(1);
    let statements = all.iter().map(|it| it.node).collect();
    Some(Run { statements, lines, is_paragraph, score: merits.cast_signed() - flaws.cast_signed() })
}

fn measure<'a>(file: &File<'a>, block: Node<'a>) -> Vec<Measured<'a>> {
    let source = file.source();
    let statements = block.parts().filter(|it| !it.is(Kind::SwitchLabel));
    let measured = statements.map(|node| Measured {
        node,
        before: seam_before(file, node),
        after: match node.next() {
            None => Seam::Edge,
            Some(next) if is_bare_jump(next) => seam_before(file, next).max(Seam::Edge),
            Some(next) => seam_before(file, next),
        },
        has_gap_before: has_gap_above(file, node),
        has_gap_after: node.next().is_none_or(|it| is_bare_jump(it) || has_gap_above(file, it)),
        lines: Measure::Length.of(source, node),
        complexity: Measure::Complexity.of(source, node),
    });
    measured.filter(|it| !is_bare_jump(it.node) || it.node.is(Kind::ReturnStatement)).collect()
}

fn seam_before<'a>(file: &File<'a>, statement: Node<'a>) -> Seam {
    let previous = statement.previous().filter(|it| !it.is(Kind::SwitchLabel));
    let is_plain = |it: Node<'a>| it.is(Kind::ExpressionStatement);
    match previous {
        _ if !starts_line(file.source(), statement.start()) => Seam::None,
        _ if comments_above(file, statement).is_some() => Seam::Comment,
        None => Seam::Edge,
        Some(_) if has_gap_above(file, statement) => Seam::BlankLine,
        Some(previous) if is_plain(previous) && is_plain(statement) => Seam::None,
        Some(_) => Seam::Weak,
    }
}

/// Between the previous statement and this one with its comments.
fn has_gap_above(file: &File<'_>, statement: Node<'_>) -> bool {
    let start = comments_above(file, statement).map_or(statement.start(), |it| it.start);
    let line = |offset| file.source().line_of(offset);
    statement.previous().is_some_and(|it| line(start) > line(it.end()) + 1)
}

/// It does no work, so it belongs to no paragraph.
fn is_bare_jump(statement: Node<'_>) -> bool {
    match statement.kind() {
        Kind::BreakStatement | Kind::ContinueStatement => true,
        Kind::ReturnStatement => statement.first_part().is_none_or(Node::is_leaf),
        _ => false,
    }
}
