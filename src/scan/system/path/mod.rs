//! Paths made from outside text: which of them the code already checks.

mod checks;
mod fix;
mod folder;
pub(super) mod prefix;
mod regions;
#[cfg(test)]
mod tests;

pub(super) use fix::fix;

use super::values::{self, call_on, calls, class_of};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::taker_of;
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::{Ruling, Spot};
use checks::Check;

/// They give another form of a path, and touch no file's content.
const CONVERSIONS: [&str; 13] = [
    "normalize",
    "toAbsolutePath",
    "toRealPath",
    "toPath",
    "toFile",
    "toString",
    "getPath",
    "getAbsolutePath",
    "getAbsoluteFile",
    "getCanonicalPath",
    "getCanonicalFile",
    "resolve",
    "relativize",
];
const LAST_NAME: [&str; 2] = ["getName", "getFileName"];

pub(super) fn triage<'a>(file: &File<'a>, spot: Spot<'a>, danger: Danger) -> Ruling<'a> {
    if calls(spot.at, &["resolve", "resolveSibling"]) && !makes_path(file, spot.at) {
        return Ruling::Unrelated;
    }
    if is_made_elsewhere(file, spot) {
        return Ruling::Unrelated;
    }
    let is_cut =
        |used: &Node<'a>| call_on(converted(*used)).is_some_and(|it| calls(it, &LAST_NAME));
    let uses = values::uses(file, converted(spot.at));
    if makes_path(file, spot.at) && !uses.is_empty() && uses.iter().all(is_cut) {
        return Ruling::Harmless("Only the last name of the path is used.".to_owned());
    }
    let reason = guard_of(file, spot, danger).or_else(|| guard_in_callers(file, spot, danger));
    reason.map_or(Ruling::Flaw(spot), |it| Ruling::Harmless(it.to_owned()))
}

/// A path that is opened or extended has its finding where it was made from text.
fn is_made_elsewhere<'a>(file: &File<'a>, spot: Spot<'a>) -> bool {
    let is_path = |it: Node<'a>| matches!(&*class_of(file, it), "File" | "Path");
    let made = values::origin(file, spot.value);
    let is_converted = calls(made, &CONVERSIONS) && made.get(Role::Object).is_some_and(is_path);
    (is_path(spot.value) || is_converted) && !calls(spot.at, &["resolve", "resolveSibling"])
}

/// `path` with the conversions that are called on it.
fn converted(path: Node<'_>) -> Node<'_> {
    let chain =
        std::iter::successors(Some(path), |it| call_on(*it).filter(|it| calls(*it, &CONVERSIONS)));
    chain.last().unwrap_or(path)
}

/// Whether it makes a `File` or a `Path`, and opens nothing.
fn makes_path<'a>(file: &File<'a>, node: Node<'a>) -> bool {
    match node.kind() {
        Kind::ObjectCreationExpression => class_of(file, node) == "File",
        _ if calls(node, &["get", "of", "getPath"]) => {
            class_of(file, node) == "Path"
                && file.call(node).is_some_and(|it| it.method.is_varargs())
        }
        // Without jars, what a library's method gives has no type, and its variable has to tell.
        _ if calls(node, &["resolve", "resolveSibling"]) => {
            let owner = node.get(Role::Object).map(|it| class_of(file, it)).unwrap_or_default();
            let stored = values::holder(file, converted(node)).and_then(Node::type_node);
            let is_named = || {
                stored.is_some_and(|it| it.text().ends_with("Path") || it.text().ends_with("File"))
            };
            let is_opened = || {
                taker_of(node)
                    .and_then(|it| it.get(Role::Object))
                    .is_some_and(|it| it.text() == "Files")
            };
            owner == "Path" || owner.is_empty() && (is_named() || is_opened())
        }
        _ => false,
    }
}

fn guard_of<'a>(file: &File<'a>, spot: Spot<'a>, danger: Danger) -> Option<&'static str> {
    let inputs = checks::inputs(file, spot.value);
    let all = checks::within(file, spot.at.outermost_member()?, &inputs);
    let is_maker = makes_path(file, spot.at);
    let serves = |check: &&Check<'a>| {
        let is_test = |it: &Node<'a>| check.test.contains(*it);
        let uses = || values::uses(file, converted(spot.at));
        is_maker
            && !check.is_helper
            && (is_test(&spot.at) || !uses().is_empty() && uses().iter().all(is_test))
    };
    if let Some(check) = all.iter().find(serves) {
        return Some(check.reason);
    }
    let protects = |check: &&Check<'a>| {
        check.covers(spot.at) || is_maker && is_held_back(file, spot.at, check, 3)
    };
    let protecting: Vec<&Check<'a>> = all.iter().filter(protects).collect();
    let (checked, open): (Vec<Node<'a>>, Vec<Node<'a>>) =
        inputs.into_iter().partition(|input| protecting.iter().any(|it| it.examines(*input)));
    let is_safe = !checked.is_empty()
        && !open.iter().any(|it| matches!(flow::judge(file, *it, danger), Judgement::Tainted(_)));
    protecting.first().filter(|_| is_safe).map(|it| it.reason)
}

/// Whether nothing is done with a path, other than to look at its name, until it has passed `check`.
fn is_held_back<'a>(file: &File<'a>, path: Node<'a>, check: &Check<'a>, depth: usize) -> bool {
    let looks =
        ["getName", "getFileName", "startsWith", "equals", "exists", "isFile", "isDirectory"];
    values::uses(file, converted(path)).into_iter().all(|used| {
        let form = converted(used);
        let stored = values::holder(file, form).map(|_| form);
        let next = stored.or(taker_of(form).filter(|it| makes_path(file, *it)));
        check.test.contains(used)
            || check.covers(used)
            || call_on(form).is_some_and(|it| calls(it, &looks))
            || used.ancestors().any(|it| it.is(Kind::ThrowStatement) || checks::is_logging(it))
            || depth > 0 && next.is_some_and(|it| is_held_back(file, it, check, depth - 1))
    })
}

/// For a path that a private method is given: every call has checked it.
fn guard_in_callers<'a>(file: &File<'a>, spot: Spot<'a>, danger: Danger) -> Option<&'static str> {
    let method =
        spot.at.enclosing(Kind::MethodDeclaration).filter(|it| it.has_modifier("private"))?;
    let [input] = checks::inputs(file, spot.value)[..] else { return None };
    let index = method.parameters().position(|it| Some(it) == file.local(input))?;
    let mentions = file.mentions().in_code(method.name()?).iter().filter_map(|it| it.parent());
    let reasons = mentions.filter(|it| *it != method).map(|call| {
        let value = call.get(Role::Arguments)?.parts().nth(index)?;
        guard_of(file, Spot { at: call, value }, danger)
    });
    reasons.collect::<Option<Vec<_>>>()?.first().copied()
}
