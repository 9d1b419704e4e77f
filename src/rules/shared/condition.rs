//! What the syntax says about a condition.

use crate::rules::prelude::*;

/// The value of `true` or `false`.
pub(in crate::rules) fn literal(node: Node<'_>) -> Option<bool> {
    node.of(Kind::BooleanLiteral)?.text().parse().ok()
}

/// Whether `!` may stand before `node` without parentheses.
pub(crate) fn is_tight(node: Node<'_>) -> bool {
    node.precedence() >= Precedence::Postfix || node.operator() == Some("!")
}

/// Whether it is an `&&` or an `||`.
pub(crate) fn is_logical(node: Node<'_>) -> bool {
    node.is(Kind::BinaryExpression) && matches!(node.operator(), Some("&&" | "||"))
}

/// Whether it is a pattern, or a test with one, that declares a variable.
pub(crate) fn declares_pattern(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::InstanceofExpression | Kind::TypePattern) && node.declares_local()
}

/// The operands of a row of one operator, such as `a && b && c`, in source order.
pub(crate) fn operands(row: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut rest) = (Vec::new(), row);
    while let Some([left, right]) = rest.exactly().filter(|_| rest.operator() == row.operator()) {
        found.push(right);
        rest = left;
    }
    found.push(rest);
    found.reverse();
    found
}

/// `node` with the parentheses and negations around it, which a tight expression doesn't need,
/// and whether they negate it.
pub(in crate::rules) fn with_wrappers(node: Node<'_>) -> (Node<'_>, bool) {
    let (mut outer, mut is_negated) = (node, false);
    while let Some(parent) = outer.parent() {
        let negates = parent.operator() == Some("!");
        let groups = parent.is(Kind::ParenthesizedExpression) && !parent.is_required_parentheses();
        if !(negates || groups) {
            break;
        }
        (outer, is_negated) = (parent, is_negated != negates);
    }
    (outer, is_negated)
}
