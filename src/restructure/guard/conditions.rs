//! Writes the opposite of a condition. It evaluates the same operands in the same order.

use super::passage::edited;
use crate::java::syntax::Precedence;
use crate::restructure::prelude::*;
use crate::rules::shared::condition::{is_logical, is_tight, operands};
use crate::rules::shared::phrase::{Phrase, Place};

/// `condition` stands in the parentheses of an `if`.
pub(super) fn opposite<'a>(file: &File<'a>, condition: Node<'a>) -> Option<String> {
    // They speak of the condition as it is written.
    if !file.source().comments_in(condition.range()).is_empty() {
        return Some(format!("!({})", condition.text()));
    }
    let node = condition.bare();
    let flipped = Phrase::flipped(file, node).map(|it| it.text);
    let found = flipped.or_else(|| distributed(file, node));
    found.or_else(|| (!infers_type(file, node)).then(|| with_not(node)))
}

/// An `if` lends its type to a call of `<T> T get()`, and an operator doesn't.
pub(super) fn infers_type<'a>(file: &File<'a>, condition: Node<'a>) -> bool {
    let is_unknown = || condition.is(Kind::MethodInvocation) && file.call(condition).is_none();
    !Phrase::of(condition).suits_operators(file) && !is_unknown()
}

fn with_not(node: Node<'_>) -> String {
    if is_tight(node) { format!("!{}", node.text()) } else { format!("!({})", node.text()) }
}

/// By De Morgan's laws, if that makes no more new parentheses than it turns tests around.
fn distributed<'a>(file: &File<'a>, row: Node<'a>) -> Option<String> {
    let sign = if row.operator().filter(|_| is_logical(row))? == "&&" { "||" } else { "&&" };
    let place = Place::Logical(Precedence::of_binary(sign));
    let (mut edits, mut turned, mut wrapped) = (Vec::new(), 0, 0);
    for operand in operands(row) {
        if operand.role() == Some(Role::Right) {
            edits.push(Edit::replace(operand.parent()?.get(Role::Operator)?.range(), sign));
        }
        let flipped = Phrase::flipped(file, operand.bare()).map(|it| it.at(place));
        turned += usize::from(flipped.is_some());
        let inner = flipped.or_else(|| Some(format!("({})", distributed(file, operand.bare())?)));
        wrapped += usize::from(inner.is_none() && !is_tight(operand.bare()));
        let text = inner.unwrap_or_else(|| with_not(operand.bare()));
        edits.push(Edit::replace(operand.range(), text));
    }
    (turned >= wrapped.max(1)).then(|| edited(file.source(), row.range(), &edits))
}
