//! What the rules share: the setting, the habit, and the checks for a new name.

use super::comments::{Spelling, spellings};
use super::spelling::{camel_case, is_upper_case};
use crate::java::{Meaning, Unit};
use crate::rules::prelude::*;

pub(super) const KEEP: RuleOption = RuleOption {
    name: "keep",
    default: Value::Names(&[]),
    meaning: "Names that stay as they are.",
};

/// From this share of conventional names on, the others count as slips.
pub(super) const PERCENT: usize = 90;

/// For each node of the file that `is_place` picks, whether `respell` would leave its name.
pub(super) fn tally_names(
    unit: &Unit,
    is_place: fn(Node<'_>) -> bool,
    respell: fn(&str) -> Option<String>,
) -> Vec<Tally> {
    let places = unit.source.root().descendants().filter(|it| is_place(*it));
    vec![places.filter_map(Node::declared_name).map(|it| respell(it.text()).is_none()).collect()]
}

/// Writes `new` for the name in `declaration`, and in each of `uses`.
pub(super) fn renaming<'a>(
    cx: &Context<'a>,
    declaration: Node<'a>,
    uses: &[Node<'a>],
    new: &str,
    mut edits: Vec<Edit>,
) -> Option<Change> {
    let name = declaration.declared_name().filter(|it| !cx.lists(&KEEP, it.text()))?;
    // A name that the file never spells is free, unless it is a keyword.
    let is_keyword = !cx.is_free_name(new, name) && cx.mentions().in_code(new).is_empty();
    let names = uses.iter().filter_map(|it| it.declared_name()).chain([name]);
    edits.extend(names.map(|it| Edit::replace(it.range(), new)));
    let message = format!("{} is conventionally written {}", quote(name.text()), quote(new));
    (!is_keyword).then(|| Change::new(name.range(), message, edits).introducing(new))
}

/// The uses of a local or a parameter, if it can be called `new`.
pub(super) fn uses_of_local<'a>(
    cx: &Context<'a>,
    local: Node<'a>,
    new: &str,
) -> Option<Vec<Node<'a>>> {
    let (scope, uses) = (cx.scope_of(local), cx.references(local)?);
    let list = local
        .parent()
        .filter(|it| matches!(it.kind(), Kind::FormalParameters | Kind::InferredParameters));
    let nearby = cx.mentions().within(new, list.unwrap_or(local).start()..scope.end);
    // Two patterns can clash although neither is in the other's scope (JLS 6.3.1).
    let is_free = cx.is_free_name(new, local)
        || (!matches!(local.kind(), Kind::TypePattern | Kind::InstanceofExpression)
            && nearby.iter().all(|it| it.is_qualified() || it.names_method())
            && !matches!(cx.variable_named(new, local)?, Some(Meaning::Local(_))));
    let is_unseen = |used: &Node<'a>| {
        used.ancestors().take_while(|it| !it.contains(local)).all(|it| {
            let inherits = || cx.variable_named(new, *used).is_none_or(|found| found.is_some());
            !cx.is_serialisable_closure(it)
                && !(it.is(Kind::TypeBody) && (inherits() || cx.are_fields_listed(it)))
        })
    };
    (is_free && uses.iter().all(is_unseen) && !names_closure(cx, local, &uses)).then_some(uses)
}

/// Whether the variable is given a serialisable lambda, whose stored name is made from its own.
fn names_closure<'a>(cx: &Context<'a>, variable: Node<'a>, uses: &[Node<'a>]) -> bool {
    let assigned =
        uses.iter().filter(|it| it.access() == Access::Write).filter_map(|it| it.wrapped().next());
    let mut code = assigned.chain(variable.get(Role::Value)).flat_map(Node::descendants);
    code.any(|it| !it.is(Kind::TypeBody) && cx.is_serialisable_closure(it))
}

/// Renames a private field, with every reference.
pub(super) fn field_renaming<'a>(
    cx: &Context<'a>,
    declarator: Node<'a>,
    new: &str,
) -> Option<Change> {
    let (old, uses) = (declarator.name()?, cx.references(declarator)?);
    let class = cx.class_around(declarator)?;
    let ancestry = cx.ancestry(&class.name)?;
    let mut inherited = ancestry.classes.iter().skip(1).flat_map(|it| &it.fields);
    let is_vacant = |at: &Node<'a>| matches!(cx.variable_named(new, *at), Some(None));
    // Only a local of that name is sure to keep its meaning. It may be a type's or a package's.
    let is_untouched = |it: &Node<'a>| {
        !it.is(Kind::TypeIdentifier) && (!it.is_used_as_value() || cx.local(*it).is_some())
    };
    let is_free = is_vacant(&declarator)
        && uses.iter().filter(|it| it.is(Kind::Identifier)).all(is_vacant)
        && cx.mentions().in_code(new).iter().all(is_untouched)
        && !inherited.any(|it| *it.name == *old && !it.flags.has(Flags::PRIVATE));
    if !is_free
        || names_closure(cx, declarator, &uses)
        || cx.is_field_exposed(declarator)
        || cx.is_spelled_in_text(old)
        || cx.is_spelled_in_text(new)
    {
        return None;
    }
    renaming(cx, declarator, &uses, new, javadoc_edits(cx, declarator, uses.len() + 1, new)?)
}

/// For a member that the code spells `count` times. `None` if a comment has its name in a way that
/// may mean something else, or as prose.
pub(super) fn javadoc_edits<'a>(
    cx: &Context<'a>,
    member: Node<'a>,
    count: usize,
    new: &str,
) -> Option<Vec<Edit>> {
    let (old, class) = (member.name()?, member.enclosing(Kind::TypeBody)?.parent()?);
    let is_unique = cx.mentions().in_code(old).len() == count;
    let is_only_member = cx.nodes(Kind::TypeBody).len() == 1
        && !cx.mentions().in_code(old).iter().any(|it| it.names_method());
    let edit = |it: Spelling<'_>| {
        let is_ours = match it.linked_class() {
            Some("") => is_unique || is_only_member,
            Some(linked) => is_unique && class.name() == Some(linked),
            None => is_unique && it.is_set_as_code(),
        };
        (is_ours && it.is_in_javadoc()).then(|| Edit::replace(it.range, new))
    };
    spellings(cx, old, 0..usize::MAX).into_iter().map(edit).collect()
}

/// The camel case for a variable, unless its capitals mark a value that is set once.
pub(super) fn variable_name(variable: Node<'_>, is_fixed: impl FnOnce() -> bool) -> Option<String> {
    let old = variable.declared_name()?.text();
    camel_case(old).filter(|_| !(is_upper_case(old) && is_fixed()))
}
