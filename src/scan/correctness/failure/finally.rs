//! A `return` in `finally`, which discards whatever was thrown.

use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::scan::correctness::reading::{catches, own_code};
use crate::scan::rule::{Ruling, Spot};

pub(in crate::scan) fn triage<'a>(_: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let Some(clause) = spot.at.of(Kind::FinallyClause) else { return Ruling::Unrelated };
    let Some(exit) = own_code(clause).find(|it| it.is(Kind::ReturnStatement)) else {
        return Ruling::Unrelated;
    };
    let parts = || clause.parent().into_iter().flat_map(Node::parts).filter(|it| *it != clause);
    let leaves = |it: Node<'a>| matches!(it.kind(), Kind::ReturnStatement | Kind::ThrowStatement);
    if parts().any(|it| catches(it, "Throwable")) && !parts().flat_map(own_code).any(leaves) {
        return Ruling::Harmless(
            "Everything is caught before, so nothing is left to discard.".to_owned(),
        );
    }
    Ruling::Flaw(Spot::of(exit))
}
