//! A new condition that no input decides is a switch, with which code is turned off.

use std::collections::BTreeSet;

use super::side::{Side, words};
use super::{Judged, Review, calls};
use crate::java::symbols::Origin;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, File, Variable};
use crate::scan::found::quote;

pub(super) fn check(Review { old, new, .. }: &Review<'_>) -> Judged {
    let fixed = |side: &Side<'_>| -> Vec<(String, String)> {
        let tests =
            side.live().filter(|(file, it)| is_test(*it) && is_fixed(side, file, it.bare()));
        tests.map(|(_, it)| (words(it.bare()).concat(), quote(it.bare().text()))).collect()
    };
    let (mut before, after) = (fixed(old), fixed(new));
    for (key, code) in after {
        let known = before.iter().position(|(it, _)| *it == key).ok_or_else(|| {
            format!("No input decides the condition {code}, so it only switches code on or off.")
        })?;
        before.swap_remove(known);
    }
    Ok(())
}

fn is_test(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match node.role() {
        Some(Role::Condition) => !(parent.kind().is_loop() && node.bare().text() == "true"),
        Some(Role::Left | Role::Right) => matches!(parent.operator(), Some("&&" | "||")),
        _ => false,
    })
}

fn is_fixed<'a>(side: &Side<'a>, file: &File<'a>, test: Node<'a>) -> bool {
    let pair = match test.kind() {
        Kind::BinaryExpression => test.get(Role::Left).zip(test.get(Role::Right)),
        _ if calls::is_among(test, "equals") => test.get(Role::Object).zip(test.arguments().next()),
        _ => None,
    };
    let is_opposite = |one: Node<'a>, other: Node<'a>| {
        let negated = one.get(Role::Operand).filter(|_| one.operator() == Some("!"));
        negated.is_some_and(|it| it.bare().is_written_as(other))
            || (one.text().contains("!=") && one.text().replace("!=", "==") == other.text())
    };
    let is_idle =
        pair.map(|(one, other)| (one.bare(), other.bare())).is_some_and(|(one, other)| {
            one.is_written_as(other) || is_opposite(one, other) || is_opposite(other, one)
        });
    is_idle || !takes_input(side, file, test)
}

/// Whether anything in it, or in what it is computed from, can differ between calls.
fn takes_input<'a>(side: &Side<'a>, file: &File<'a>, test: Node<'a>) -> bool {
    let (mut waiting, mut seen) = (vec![test], BTreeSet::new());
    while let Some(code) = waiting.pop() {
        for node in code.descendants().filter(|it| seen.insert(it.number())) {
            match origins(side, file, node) {
                Some(origins) => waiting.extend(origins),
                None => return true,
            }
        }
    }
    false
}

/// The code that decides the value of `node`, beside its parts. `None` if it is an input.
fn origins<'a>(side: &Side<'a>, file: &File<'a>, node: Node<'a>) -> Option<Vec<Node<'a>>> {
    let is_name =
        node.is(Kind::FieldAccess) || (node.is(Kind::Identifier) && node.is_used_as_value());
    if node.is(Kind::MethodInvocation) {
        return match file.call(node)?.method.origin {
            Origin::Jdk { .. } => {
                (!calls::is_among(node, "getenv getProperty exists isFile isDirectory"))
                    .then(Vec::new)
            }
            _ if side.old_methods.contains(node.name()?) => None,
            origin => Some(vec![file.declaration(origin)?.get(Role::Body)?]),
        };
    } else if !is_name {
        return Some(Vec::new());
    }
    file.meaning(node)?;
    let declaration = match file.variable(node) {
        Some(Variable::Local(declaration)) => declaration,
        Some(Variable::Field(field)) if !matches!(field.origin, Origin::Jdk { .. }) => {
            file.declaration(field.origin)?
        }
        _ => return Some(Vec::new()),
    };
    let declarator = declaration.of(Kind::VariableDeclarator)?;
    if declarator.annotations().next().is_some() {
        return None;
    }
    let changes = file.references(declarator)?.into_iter().filter_map(|used| {
        let parent = used.parent()?;
        let is_filled = used.role() == Some(Role::Object)
            && parent.parent().is_some_and(|it| it.is(Kind::ExpressionStatement));
        // What decides whether it is changed counts too.
        let around = parent.ancestors().take_while(|it| !it.contains(declarator));
        (is_filled || used.access() != Access::Read).then(|| around.last().unwrap_or(parent))
    });
    Some(declarator.get(Role::Value).into_iter().chain(changes).collect())
}
