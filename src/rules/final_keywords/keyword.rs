//! What the three rules share: where `final` goes, and how its habit is counted.

use rustc_hash::FxHashSet;

use crate::java::Unit;
use crate::rules::prelude::*;

/// Adds `final` to `declaration`, in the customary place. The site is the variable's `name`.
pub(super) fn add_final(declaration: Node<'_>, name: Node<'_>, because: &str) -> Option<Change> {
    let leading = declaration.modifiers().filter(|it| matches!(it.text(), "private" | "static"));
    let edit = match leading.last() {
        Some(keyword) => Edit::insert(keyword.end(), " final"),
        None => Edit::insert(declaration.get(Role::Type)?.start(), "final "),
    };
    Some(Change::new(name.range(), ["`", name.text(), "` ", because].concat(), vec![edit]))
}

/// Whether nothing in the local's scope that is spelled like it is assigned. It resolves no name.
pub(super) fn is_only_read<'a>(cx: &Context<'a>, local: Node<'a>, name: Node<'a>) -> bool {
    let is_read = |it: &Node<'_>| it.access() == Access::Read;
    let scope = if local.is(Kind::FormalParameter) { local.ancestors().nth(1) } else { None };
    let scope = scope.map_or_else(|| cx.scope_of(local), Node::range);
    cx.mentions().within(name.text(), scope).iter().all(is_read)
}

/// Of the variables that `is_place` picks, those that are `final` against those that could be.
/// A variable seems unable to be if its name is assigned where `is_late` says, anywhere in the file.
pub(super) fn tally_final(
    unit: &Unit,
    is_place: fn(Node<'_>) -> bool,
    is_late: fn(Node<'_>) -> bool,
) -> Vec<Tally> {
    let (mut places, mut assigned) = (Vec::new(), FxHashSet::default());
    for node in unit.source.root().descendants() {
        if matches!(node.kind(), Kind::AssignmentExpression | Kind::UpdateExpression) {
            let target = node.first_part().filter(|it| is_late(*it)).map(Node::bare);
            assigned.extend(target.map(|it| it.name().unwrap_or(it.text())));
        } else if is_place(node) {
            places.push(node);
        }
    }
    let following = places.iter().filter(|it| it.has_modifier("final")).count();
    let is_open = |it: &&Node<'_>| {
        !it.has_modifier("final") && it.name().is_some_and(|it| !assigned.contains(it))
    };
    // A file that never uses the keyword is no evidence for it, even if it had no chance to.
    let all = (following + places.iter().filter(is_open).count()).max(places.len().min(1));
    vec![Tally { following, all }]
}
