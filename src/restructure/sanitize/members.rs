//! The private methods and fields that a patch left unused.

use super::{Orphan, is_excused};
use crate::restructure::prelude::*;
use crate::rules::shared::unused_fields::{self, store_at};
use crate::rules::shared::unused_methods::{removal_of_all, with_callers};

/// Making one of these from constants does nothing but give a value.
const VALUE_CLASSES: [&str; 8] = [
    "java.math.BigDecimal",
    "java.math.BigInteger",
    "java.time.Duration",
    "java.time.format.DateTimeFormatter",
    "java.util.List",
    "java.util.Map",
    "java.util.Set",
    "java.util.regex.Pattern",
];

pub(super) fn methods(old: &File<'_>, new: &File<'_>) -> Vec<Orphan> {
    let was_unused = |method: Node<'_>| {
        member_named(old, &symbol_of(method)).is_some_and(|it| with_callers(old, it).is_some())
    };
    let must_stay = |method: &Node<'_>| was_unused(*method) || is_wanted(new, *method, *method);
    let all = new.nodes(Kind::MethodDeclaration).iter();
    let circles = all.filter_map(|it| with_callers(new, *it));
    let orphans =
        circles.filter(|circle| !circle.iter().any(must_stay)).filter_map(|mut circle| {
            circle.sort_by_key(|it| it.start());
            let names = circle.iter().map(|it| format!("`{}`", it.name().unwrap_or_default()));
            let noun = if circle.len() == 1 { "method" } else { "methods" };
            let name = format!("the private {noun} {}", names.collect::<Vec<_>>().join(" and "));
            Some(Orphan { name, edits: removal_of_all(new, &circle)? })
        });
    let mut orphans: Vec<Orphan> = orphans.collect();
    // A caller goes alone, and what it called goes in the next round.
    orphans.sort_by_key(|it| it.edits.len());
    orphans
}

pub(super) fn fields(old: &File<'_>, new: &File<'_>) -> Vec<Orphan> {
    let was_unused = |declarator: Node<'_>| {
        let (name, symbol) = (declarator.name(), symbol_of(declarator));
        let is_read = |it| {
            old.references(it).is_some_and(|all| all.into_iter().any(|it| store_at(it).is_none()))
        };
        declarators(old).any(|it| it.name() == name && symbol_of(it) == symbol && !is_read(it))
    };
    let orphans = declarators(new).filter_map(|declarator| {
        let is_constant = declarator.has_modifier("static") && declarator.has_modifier("final");
        let is_idle = |value| is_constant && is_plain_value(new, value);
        let (edits, stores) = unused_fields::removal(new, declarator, is_idle)?;
        if was_unused(declarator)
            || is_wanted(new, declarator, declarator.parent()?)
            || stores.iter().any(|it| is_injection(new, *it))
        {
            return None;
        }
        let noun = if is_constant { "constant" } else { "field" };
        Some(Orphan { name: format!("the private {noun} `{}`", declarator.name()?), edits })
    });
    orphans.collect()
}

fn declarators<'a>(file: &File<'a>) -> impl Iterator<Item = Node<'a>> {
    file.nodes(Kind::FieldDeclaration).iter().flat_map(|it| it.all(Role::Declarator))
}

/// Whether a comment would go with `member`, or something wants it that the project's survey,
/// which is from before the patch, can't tell.
fn is_wanted(file: &File<'_>, declaration: Node<'_>, member: Node<'_>) -> bool {
    let is_its_name = |it: &Node<'_>| Some(it.text().trim_matches('"')) == declaration.name();
    !file.unit.comments_in(member.range()).is_empty()
        || is_excused(member)
        || file.nodes(Kind::StringLiteral).iter().any(is_its_name)
}

/// A field that is given a parameter is part of how its class is wired.
fn is_injection<'a>(file: &File<'a>, store: Node<'a>) -> bool {
    store.descendants().filter_map(|it| file.local(it)).any(|it| it.is(Kind::FormalParameter))
}

fn is_plain_value<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    let is_made = matches!(value.kind(), Kind::MethodInvocation | Kind::ObjectCreationExpression);
    let is_factory = || {
        file.call(value).is_some_and(|call| {
            VALUE_CLASSES.contains(&&*call.method.owner)
                && (call.method.is_static() || value.is(Kind::ObjectCreationExpression))
        })
    };
    is_made
        && value.get(Role::Body).is_none()
        && value.get(Role::Object).is_none_or(|it| it.is(Kind::Identifier))
        && value.arguments().all(|it| file.is_constant(it) == Some(true))
        && is_factory()
}
