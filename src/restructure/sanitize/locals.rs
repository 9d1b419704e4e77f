//! The local variables that a patch left unused, where nobody could miss their values.

use super::{Orphan, is_excused};
use crate::java::syntax::words;
use crate::java::{Access, Effects};
use crate::restructure::prelude::*;
use crate::rules::shared::unused_fields::has_purpose;

pub(super) fn orphans(old: &File<'_>, new: &File<'_>) -> Vec<Orphan> {
    let all = new.nodes(Kind::LocalVariableDeclaration).iter();
    let orphans = all.flat_map(|it| it.all(Role::Declarator)).filter_map(|declarator| {
        let is_orphan = new.references(declarator)?.is_empty()
            && !was_unused(old, declarator)
            && can_go(new, declarator)?;
        let edit = is_orphan.then(|| removal(new, declarator))??;
        let name = format!("the local variable `{}`", declarator.name()?);
        Some(Orphan { name, edits: vec![edit] })
    });
    orphans.collect()
}

/// It goes by the namesakes in its own member, or by all of the file if the patch has moved it.
fn was_unused(old: &File<'_>, declarator: Node<'_>) -> bool {
    let member = |local: Node<'_>| local.outermost_member().map(symbol_of);
    let mentions = old.mentions().in_code(declarator.name().unwrap_or_default()).iter();
    let declared = mentions.filter(|it| it.role() == Some(Role::Name)).filter_map(|it| it.parent());
    let (near, far): (Vec<_>, Vec<_>) = declared
        .filter(|it| it.is(Kind::VariableDeclarator) && it.declares_local())
        .partition(|it| member(*it) == member(declarator));
    let is_read = |local| {
        old.references(local).is_some_and(|all| all.iter().any(|it| it.access() == Access::Read))
    };
    !(if near.is_empty() { far } else { near }).into_iter().all(is_read)
}

fn can_go<'a>(file: &File<'a>, declarator: Node<'a>) -> Option<bool> {
    let (declaration, name) = (declarator.parent()?, declarator.name()?);
    let comments = file.unit.comments_in(file.scope_of(declarator)).iter();
    let mut said = comments.filter_map(|it| file.source().text().get(it.clone()));
    if declaration.annotations().next().is_some()
        || is_excused(declaration)
        || said.any(|it| it.contains(';') && words(it).any(|word| word == name))
        || file.removal_may_change_serial_form(declarator)
    {
        return Some(false);
    }
    let Some(value) = declarator.get(Role::Value) else { return Some(true) };
    let is_primitive = file.variable_type(declarator).is_some_and(|it| it.primitive().is_some());
    let is_quiet = if is_primitive {
        file.primitive_type(value).is_some()
    } else {
        // The variable may be what keeps its object from being collected.
        file.is_plain_value(value) || !file.has_weak_references()
    };
    let matters = |it: Node<'a>| has_purpose(file, it) || it.kind().runs_later();
    Some(is_quiet && file.effects(value) == Effects::None && !value.descendants().any(matters))
}

fn removal(file: &File<'_>, declarator: Node<'_>) -> Option<Edit> {
    let declaration = declarator.parent()?;
    if !layout::comments_beside(file.unit, declaration.range()).is_empty() {
        return None;
    }
    match (declarator.previous().and_then(|it| it.of(Kind::VariableDeclarator)), declarator.next())
    {
        (_, Some(next)) => Some(Edit::delete(declarator.start()..next.start())),
        (Some(previous), None) => Some(Edit::delete(previous.end()..declarator.end())),
        (None, None) => {
            let is_listed = matches!(declaration.parent()?.kind(), Kind::Block | Kind::SwitchGroup);
            (is_listed && layout::comment_above(file.unit, declaration.start()).is_none())
                .then(|| layout::remove(file.source(), declaration.range()))
        }
    }
}
