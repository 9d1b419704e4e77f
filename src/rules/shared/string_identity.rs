//! Whether any code of the project could tell a string from an equal one.

use super::operands::{equality, passed_to};
use crate::java::{File, Project};
use crate::rules::prelude::*;

/// What goes by identity without a `==` in the project's own code.
const TOOLS: [&str; 7] = [
    "AtomicReference",
    "IdentityHashMap",
    "assertNotSame",
    "assertSame",
    "identityHashCode",
    "isNotSameAs",
    "isSameAs",
];

/// Whether it may matter which of several equal strings `value` is.
pub(in crate::rules) fn may_show_identity<'a>(cx: &Context<'a>, value: Node<'a>) -> bool {
    let Some(parent) = value.wrapped().parent() else { return true };
    let is_printed = passed_to(value).and_then(|(call, _)| cx.call(call)).is_some_and(|call| {
        matches!(&*call.method.owner, "java.io.PrintStream" | "java.io.PrintWriter")
            && matches!(&*call.method.name, "print" | "println")
    });
    let is_queried = parent.is(Kind::MethodInvocation) && cx.primitive_type(parent).is_some();
    if is_printed || is_queried || matches!(parent.operator(), Some("+" | "+=")) {
        return false;
    }
    let is_lock = parent.parent().is_some_and(|it| it.is(Kind::SynchronizedStatement));
    is_lock || equality(parent).is_some() || cx.project.survey(Comparisons::of).0
}

struct Comparisons(bool);

impl Comparisons {
    fn of(project: &Project) -> Self {
        Self(project.homes().iter().any(|home| {
            let file = File::new(project, home);
            home.unit.source.root().descendants().any(|node| {
                (node.is_leaf() && TOOLS.contains(&node.text())) || may_compare_strings(&file, node)
            })
        }))
    }
}

fn may_compare_strings<'a>(file: &File<'a>, test: Node<'a>) -> bool {
    let Some((left, right, _)) = equality(test) else { return false };
    let operands = [left.bare(), right.bare()];
    let is_plainly_other =
        |it: Node<'a>| it.is(Kind::This) || (it.kind().is_literal() && !it.is(Kind::StringLiteral));
    let may_be_string = |it: Node<'a>| {
        file.type_of(it).is_none_or(|found| {
            let fits = |class| file.is_subclass(Type::STRING, class) != Some(false);
            found.is_reference() && found.element().is_none() && found.class_name().is_none_or(fits)
        })
    };
    !operands.into_iter().any(is_plainly_other) && operands.into_iter().all(may_be_string)
}
