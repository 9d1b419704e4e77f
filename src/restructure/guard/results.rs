//! Returns values directly where a variable only carried them to a single exit.

use super::passage::comments_above;
use crate::java::Access;
use crate::restructure::prelude::*;
use crate::rules::shared::branches::{assigned, returned};
use crate::rules::shared::statements::is_in_list;

/// The declarator of the local that `jump` returns, if it has just the type of the method. Only
/// then is a value converted in the same way with and without it.
pub(super) fn variable<'a>(file: &File<'a>, jump: Node<'a>) -> Option<Node<'a>> {
    let declarator = file.local(returned(jump)?)?.of(Kind::VariableDeclarator)?;
    let method = jump.enclosing_callable().filter(|it| it.contains(declarator))?;
    let is_same = declarator.parent()?.get(Role::Type)?.is_written_as(method.get(Role::Type)?);
    let has_brackets = [declarator, method].iter().any(|it| it.get(Role::Dimensions).is_some());
    (is_same && !has_brackets).then_some(declarator)
}

pub(super) fn sets<'a>(file: &File<'a>, statement: Node<'a>, declarator: Node<'a>) -> bool {
    assigned(statement).is_some_and(|[target, _]| file.local(target) == Some(declarator))
}

/// Turns `result = value; return result;` into `return value;`. The variable goes if it is then
/// only returned with the literal that it started with.
pub(super) fn folded<'a>(file: &File<'a>, declarator: Node<'a>) -> Option<Vec<Edit>> {
    let (mut edits, mut left) = (Vec::new(), file.references(declarator)?);
    for target in left.clone().into_iter().filter(|it| it.access() == Access::Write) {
        if let Some([statement, value, jump]) = set_and_returned(file, target, declarator) {
            edits.push(Edit::replace(statement.start()..value.start(), "return "));
            edits.push(Edit::delete(statement.end()..jump.end()));
            left.retain(|it| *it != target && !jump.contains(*it));
        }
    }
    edits.extend(without_variable(file, declarator, &left).into_iter().flatten());
    (!edits.is_empty()).then_some(edits)
}

/// The statement that assigns `target`, its value, and the `return` of the variable after it.
fn set_and_returned<'a>(
    file: &File<'a>,
    target: Node<'a>,
    declarator: Node<'a>,
) -> Option<[Node<'a>; 3]> {
    let statement = target.ancestors().nth(1)?.of(Kind::ExpressionStatement)?;
    let ([_, value], jump) = (assigned(statement)?, statement.next()?.of(Kind::ReturnStatement)?);
    // Code that runs on the way out could still read the variable.
    let runs_on_exit = |it: Node<'_>| {
        it.is(Kind::TryStatement)
            && it.part(Kind::FinallyClause).or(it.get(Role::Resources)).is_some()
    };
    let is_plain = is_in_list(statement)
        && variable(file, jump) == Some(declarator)
        && !statement.ancestors().take_while(|it| !it.contains(declarator)).any(runs_on_exit)
        && file.unit.comments_in(statement.end()..jump.end()).is_empty();
    is_plain.then_some([statement, value, jump])
}

fn without_variable<'a>(
    file: &File<'a>,
    declarator: Node<'a>,
    uses: &[Node<'a>],
) -> Option<Vec<Edit>> {
    let (source, declaration) = (file.source(), declarator.parent()?);
    let initial = declarator.get(Role::Value);
    let is_literal = |it: Node<'_>| {
        it.get(Role::Operand).unwrap_or(it).kind().is_literal() && !it.text().contains('\n')
    };
    let is_removable = initial.is_none_or(is_literal)
        && is_in_list(declaration)
        && declaration.all(Role::Declarator).count() == 1
        && declaration.annotations().next().is_none()
        && layout::comments_beside(file.unit, declaration.range()).is_empty()
        && comments_above(file, declaration).is_empty();
    let trace = file.trace_local(declarator).filter(|_| is_removable)?;
    let mut edits = layout::close_gaps(source, vec![layout::remove(source, declaration.range())]);
    for used in uses {
        let (_, state) = trace.uses.iter().find(|(it, _)| it == used)?;
        if !state.is_unassigned || variable(file, used.parent()?) != Some(declarator) {
            return None;
        }
        edits.push(Edit::replace(used.range(), initial?.text()));
    }
    Some(edits)
}
