//! The code that only runs after a test has come out one way.

use std::ops::Range;

use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::system::values::{self, calls};

/// Where `test` is known to have been `outcome`.
pub(super) fn where_it_is<'a>(file: &File<'a>, test: Node<'a>, outcome: bool) -> Vec<Range<usize>> {
    let (mut found, mut open, mut steps) = (Vec::new(), vec![(test, outcome)], 0..200);
    while let Some(((inner, outcome), _)) = open.pop().zip(steps.next()) {
        let Some(outer) = inner.parent() else { continue };
        match (outer.kind(), outer.operator()) {
            (Kind::ParenthesizedExpression, _) => open.push((outer, outcome)),
            (Kind::UnaryExpression, Some("!")) => open.push((outer, !outcome)),
            (Kind::BinaryExpression, Some(operator @ ("&&" | "||"))) => {
                // The folder itself may be let through beside what lies in it.
                let allows_folder = outer
                    .parts()
                    .any(|it| it != inner && it.descendants().any(|it| calls(it, &["equals"])));
                if (operator == "&&") == outcome {
                    found.push(inner.end()..outer.end());
                    open.push((outer, outcome));
                } else if allows_folder {
                    open.push((outer, outcome));
                }
            }
            (Kind::VariableDeclarator, _) => {
                open.extend(values::uses(file, inner).into_iter().map(|it| (it, outcome)));
            }
            (Kind::IfStatement | Kind::TernaryExpression, _)
                if inner.role() == Some(Role::Condition) =>
            {
                let (yes, no) = (outer.get(Role::Consequence), outer.get(Role::Alternative));
                let (passed, failed) = if outcome { (yes, no) } else { (no, yes) };
                found.extend(passed.map(Node::range));
                if outer.is(Kind::IfStatement)
                    && failed.and_then(|it| file.can_complete(it)) == Some(false)
                {
                    found.extend(after(file, outer));
                }
            }
            (Kind::ArgumentList, _) if outcome => {
                let demand = outer
                    .parent()
                    .filter(|it| calls(*it, &["checkArgument", "checkState", "isTrue", "state"]));
                found.extend(demand.and_then(|it| after(file, it.parent()?)));
            }
            _ => {}
        }
    }
    found
}

/// The code that only runs if `statement` has completed.
pub(super) fn after<'a>(file: &File<'a>, statement: Node<'a>) -> Option<Range<usize>> {
    let passes_on = |outer: &Node<'a>| match outer.kind() {
        Kind::Block | Kind::SwitchGroup | Kind::SynchronizedStatement => true,
        Kind::TryStatement => {
            let handlers = outer.parts().filter(|it| it.is(Kind::CatchClause));
            handlers
                .filter_map(|it| it.get(Role::Body))
                .all(|it| file.can_complete(it) == Some(false))
        }
        _ => false,
    };
    Some(statement.end()..statement.ancestors().take_while(passes_on).last()?.end())
}
