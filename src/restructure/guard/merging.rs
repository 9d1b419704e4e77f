//! Joins two guards that leave in the same way.

use super::conditions::infers_type;
use super::exits::uses_name_declared_in;
use super::nests::is_jump;
use crate::java::syntax::Precedence;
use crate::restructure::prelude::*;
use crate::rules::shared::branches::sole;
use crate::rules::shared::columns::fits;
use crate::rules::shared::condition::is_logical;
use crate::rules::shared::indentation::is_one_line;
use crate::rules::shared::phrase::{Phrase, Place};
use crate::rules::shared::statements::{declared_names, is_in_list};

const MAX_OPERANDS: usize = 4;

/// The jump that is all of an `if` without `else`.
pub(super) fn only_jump(statement: Node<'_>) -> Option<Node<'_>> {
    let [_, branch] = statement.of(Kind::IfStatement)?.exactly()?;
    sole(branch).filter(|it| is_jump(*it))
}

/// Joins `first` and the guard after it by `||`, if that makes one plain line.
pub(super) fn with_next<'a>(file: &File<'a>, first: Node<'a>) -> Option<Vec<Edit>> {
    let (source, second) = (file.source(), first.next().filter(|_| is_in_list(first))?);
    let (jump, other) = (only_jump(first)?, only_jump(second)?);
    let tests =
        [first.get(Role::Condition)?.first_part()?, second.get(Role::Condition)?.first_part()?];
    let parts = tests.into_iter().flat_map(Node::descendants);
    let is_plain =
        |it: Node<'_>| it.operator() != Some("&&") && it.precedence() > Precedence::Conditional;
    let reads_well = parts.clone().all(is_plain)
        && parts.clone().filter(|it| is_logical(*it)).count() + 2 <= MAX_OPERANDS
        && tests.iter().all(|it| is_one_line(source, it.range()))
        && layout::comments_beside(file.unit, first.start()..second.end()).is_empty();
    let binds_twice = declared_names(first).iter().any(|it| declared_names(second).contains(it));
    let means_the_same = jump.is_written_as(other)
        && !binds_twice
        && !tests.iter().any(|it| uses_name_declared_in(file, jump, *it))
        && !tests.iter().any(|it| infers_type(file, it.bare()));

    let joined = tests.map(|it| Phrase::of(it).at(Place::Logical(Precedence::Or))).join(" || ");
    let [replaced, _] = tests.map(Node::range);
    (reads_well && means_the_same && fits(source, replaced.clone(), &joined))
        .then(|| vec![Edit::replace(replaced, joined), Edit::delete(first.end()..second.end())])
}
