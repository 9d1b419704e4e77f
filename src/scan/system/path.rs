//! Paths made from outside text: which of them the code already checks.

use crate::java::Source;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::{Call, Local, field};

/// Dismisses a path that is cut to its last name, or is normalised and compared with a folder.
pub(super) fn triage<'a>(_: &'a Source, made: Node<'a>) -> Option<Node<'a>> {
    let chain = |value| std::iter::successors(Call::on(value), |call| Call::on(call.node));
    if chain(made).any(|call| matches!(call.name, "getName" | "getFileName")) {
        return None;
    }
    let value = chain(made).last().map_or(made, |call| call.node);
    let Some(local) = Local::holding(value) else { return Some(made) };
    let calls = |names: &[&str]| {
        local
            .block
            .descendants()
            .filter(|node| node.is(Kind::MethodInvocation) && node.end() > made.start())
            .any(|call| field(call, Role::Name).is_some_and(|name| names.contains(&name)))
    };
    let normalised = calls(&["normalize", "toRealPath", "getCanonicalPath", "getCanonicalFile"]);
    (!(normalised && calls(&["startsWith"]))).then_some(made)
}
