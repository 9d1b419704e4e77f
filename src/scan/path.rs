//! Paths made from outside text: which of them the code already checks.

use tree_sitter::Node;

use super::code::{Call, Local, field};
use crate::java::Source;
use crate::java::syntax::descendants;

/// Dismisses a path that is cut to its last name, or is normalised and compared with a folder.
pub(super) fn triage<'a>(source: &'a Source, made: Node<'a>) -> Option<Node<'a>> {
    let chain =
        |value| std::iter::successors(Call::on(source, value), |call| Call::on(source, call.node));
    if chain(made).any(|call| matches!(call.name, "getName" | "getFileName")) {
        return None;
    }
    let value = chain(made).last().map_or(made, |call| call.node);
    let Some(local) = Local::holding(source, value) else { return Some(made) };
    let calls = |names: &[&str]| {
        descendants(local.block)
            .filter(|node| {
                node.kind() == "method_invocation" && node.end_byte() > made.start_byte()
            })
            .any(|call| field(source, call, "name").is_some_and(|name| names.contains(&name)))
    };
    let normalised = calls(&["normalize", "toRealPath", "getCanonicalPath", "getCanonicalFile"]);
    (!(normalised && calls(&["startsWith"]))).then_some(made)
}
