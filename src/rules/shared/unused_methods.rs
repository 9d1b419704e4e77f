//! Private methods that nothing calls, or that only call each other.

use super::members::member_removal;
use crate::java::File;
use crate::rules::prelude::*;

/// More methods than this, calling only each other, are left alone.
const MAX_CIRCLE: usize = 8;

/// `None` if more than Java code may need one of them. The comments inside them go too.
pub(crate) fn removal_of_all<'a>(file: &File<'a>, circle: &[Node<'a>]) -> Option<Vec<Edit>> {
    let removal = |&it: &Node<'a>| {
        let is_needed = file.mentions().is_documented(it.name()?)
            || file.is_method_exposed(it)
            || file.removal_may_change_serial_form(it)
            || circle.iter().any(|other| *other != it && other.contains(it));
        member_removal(file, it).filter(|_| !is_needed)
    };
    circle.iter().map(removal).collect()
}

/// The method and all that may lead to it. `None` unless they are all private methods.
pub(crate) fn with_callers<'a>(file: &File<'a>, method: Node<'a>) -> Option<Vec<Node<'a>>> {
    let mut all = vec![method];
    for index in 0..=MAX_CIRCLE {
        let Some(&callee) = all.get(index) else { return Some(all) };
        callee.has_modifier("private").then_some(())?;
        let mentions =
            file.mentions().in_code(callee.name()?).iter().filter(|it| it.names_method());
        let uses = mentions.filter_map(|it| it.parent());
        let is_overloaded = uses.clone().filter(|it| it.is(Kind::MethodDeclaration)).count() > 1;
        for used in uses.filter(|it| !it.is(Kind::MethodDeclaration)) {
            let is_plain = !is_overloaded && used.get(Role::Object).is_none();
            if !all.iter().any(|it| it.contains(used))
                && (is_plain || may_invoke(file, used, callee))
            {
                all.push(
                    used.enclosing(Kind::MethodDeclaration)
                        .filter(|it| it.has_modifier("private"))?,
                );
            }
        }
    }
    None
}

fn may_invoke<'a>(file: &File<'a>, used: Node<'a>, declaration: Node<'a>) -> bool {
    let Some(method) = file.method_of(declaration) else { return true };
    // An overload that a reference doesn't select still makes it inexact, which guides inference.
    if used.is(Kind::MethodReference) {
        return file
            .candidates(used)
            .is_none_or(|all| all.found.iter().any(|it| it.method.origin == method.origin));
    }
    (method.is_varargs() || used.arguments().count() == method.parameters.len())
        && file.call(used).is_none_or(|call| call.method.origin == method.origin)
}
