//! Notices a value that the program has already quoted, escaped or joined for SQL.

use super::reasons::{ESCAPED, LIST};
use super::writes::reaching;
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::taker_of;
use crate::scan::rule::Declined;

const DEEPEST: usize = 3;

/// Fails if binding `value` would take SQL's own quotes for data.
pub(super) fn check<'a>(file: &File<'a>, value: Node<'a>, depth: usize) -> Result<(), Declined> {
    for node in value.descendants() {
        if let Some(reason) = added_quote(file, node) {
            return Err(reason);
        }
        if node.is(Kind::MethodInvocation) {
            check_call(file, node)?;
        }
        if let Some(local) =
            file.local(node).filter(|_| depth < DEEPEST && node.is(Kind::Identifier))
        {
            let writes = reaching(file, local, node).unwrap_or_default();
            writes
                .iter()
                .flat_map(|it| &it.operands)
                .try_for_each(|it| check(file, *it, depth + 1))?;
        }
    }
    Ok(())
}

fn check_call<'a>(file: &File<'a>, call: Node<'a>) -> Result<(), Declined> {
    let name = call.name().unwrap_or_default().to_lowercase();
    let has = |words: &[&str]| words.iter().any(|it| name.contains(it));
    let is_other =
        has(&["html", "xml", "js", "url", "like", "unescape"]) || name.starts_with("get");
    if has(&["escape", "quote", "forsql"]) && !is_other {
        return Err(ESCAPED);
    }
    let helper = file.call(call).and_then(|it| file.locate(it.method.origin));
    let reason = helper.and_then(|(home, method)| {
        file.visit(home, |file| {
            method.get(Role::Body)?.descendants().find_map(|it| added_quote(file, it))
        })
    });
    reason.map_or(Ok(()), Err)
}

/// Of a literal such as `"''"` or `"','"`, unless it is only looked for.
fn added_quote<'a>(file: &File<'a>, literal: Node<'a>) -> Option<Declined> {
    let text = file.constant(literal.of(Kind::StringLiteral)?)?.text()?;
    let is_quote = text.contains('\'') && text.chars().all(|it| "'\\, ".contains(it));
    let is_sought = literal.previous().is_none()
        && taker_of(literal).and_then(Node::name).is_some_and(|name| {
            ["replace", "contains", "indexOf"].iter().any(|it| name.starts_with(it))
        });
    (is_quote && !is_sought).then_some(if text.contains(',') { LIST } else { ESCAPED })
}
