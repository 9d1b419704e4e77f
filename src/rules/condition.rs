//! Cuts code down to a condition inside it, or to that condition's opposite.

use std::ops::Range;

use tree_sitter::Node;

use super::Context;
use crate::java::syntax::{operator, unparenthesized};
use crate::java::{Edit, Type};

/// The value of `true` or `false`.
pub(super) fn literal(node: Node<'_>) -> Option<bool> {
    node.kind().parse().ok()
}

/// Whether `!` may stand before `node` without parentheses.
pub(super) fn is_tight(node: Node<'_>) -> bool {
    let primaries = [
        "identifier",
        "field_access",
        "method_invocation",
        "array_access",
        "parenthesized_expression",
    ];
    primaries.contains(&node.kind()) || operator(node) == Some("!")
}

/// Whether `node` is the parentheses that `if`, `while` or `switch` needs.
pub(super) fn is_statement_condition(node: Node<'_>) -> bool {
    node.kind() == "parenthesized_expression"
        && node.parent().is_some_and(|parent| {
            parent.kind() != "ternary_expression"
                && parent.child_by_field_name("condition") == Some(node)
        })
}

/// `node` with the parentheses and negations around it, which a tight expression doesn't need,
/// and whether they negate it.
pub(super) fn with_wrappers<'a>(cx: &Context<'a>, node: Node<'a>) -> (Node<'a>, bool) {
    let (mut outer, mut is_negated) = (node, false);
    while let Some(parent) = outer.parent() {
        let negates = operator(parent) == Some("!");
        let groups = parent.kind() == "parenthesized_expression" && !is_statement_condition(parent);
        // In `return(a)` the parenthesis is all that separates two words.
        let follows_word = cx.source().text()[..parent.start_byte()].ends_with(char::is_alphabetic);
        if !(negates || groups) || follows_word {
            break;
        }
        (outer, is_negated) = (parent, is_negated != negates);
    }
    (outer, is_negated)
}

/// A condition that stays where it is, while the text around it goes.
pub(super) struct Kept<'a> {
    pub condition: Node<'a>,
    pub is_negated: bool,
    /// Any expression may stand here, so parentheses around the whole are needless.
    pub stands_alone: bool,
}

impl<'a> Kept<'a> {
    /// Replaces `whole` with `before`, the condition and `after`.
    pub(super) fn edits(
        &self,
        cx: &Context<'a>,
        whole: Range<usize>,
        [before, after]: [&str; 2],
    ) -> Vec<Edit> {
        let bare = |node| if self.stands_alone { unparenthesized(node) } else { node };
        let mut kept = bare(self.condition);
        let (mut open, mut close, mut flip) = ("", "", None);
        if self.is_negated {
            let operand = kept.child_by_field_name("operand");
            let primitive = operand.filter(|inner| cx.file.type_of(*inner) == Some(Type::BOOLEAN));
            match (operator(kept), primitive) {
                (Some("!"), Some(inner)) => kept = bare(inner),
                // Unlike `<` and `>=`, these two are opposites for NaN too.
                (Some("=="), _) => flip = Some("!="),
                (Some("!="), _) => flip = Some("=="),
                _ if is_tight(kept) => open = "!",
                _ => (open, close) = ("!(", ")"),
            }
        }
        let mut edits = vec![
            Edit::replace(whole.start..kept.start_byte(), format!("{before}{open}")),
            Edit::replace(kept.end_byte()..whole.end, format!("{close}{after}")),
        ];
        let flipped = flip.zip(kept.child_by_field_name("operator"));
        edits.extend(flipped.map(|(new, old)| Edit::replace(old.byte_range(), new)));
        edits
    }
}
