//! Names for the shared method that the code itself suggests.

use heck::{ToLowerCamelCase, ToSnakeCase};

use super::atoms::atoms;
use super::merger::{Copy, Merger};
use crate::java::Access;
use crate::restructure::naming::{from_comment, from_result};
use crate::restructure::prelude::*;

/// The best first. None has been checked against a class.
pub(super) fn suggested(merger: &Merger<'_, '_>) -> Vec<String> {
    let agreed = |name: fn(&Copy<'_, '_>) -> Option<String>| {
        let mut names = merger.copies.iter().filter_map(name);
        names.next().filter(|first| names.all(|it| it == *first))
    };
    let is_all = merger.copies.iter().all(Copy::is_whole_method);
    let (shared, commented) = (of_methods(merger), agreed(of_comment));
    // A comment at the top of a whole method is mostly about its first lines only.
    let (best, next) = if is_all { (shared, commented) } else { (commented, shared) };
    let results_agree = merger.copies.iter().all(|it| of_result(it).is_some());
    let result = agreed(of_result).filter(|_| results_agree);
    [best, next, result].into_iter().flatten().collect()
}

/// Only if it heads all of the run, and no more than that.
fn of_comment(copy: &Copy<'_, '_>) -> Option<String> {
    let Copy { place, region } = copy;
    let has_heading = |it: &Node<'_>| layout::comment_above(place.file.unit, it.start()).is_some();
    let range = region.leading_comments(place.file)?;
    let name = from_comment(place.file.source().text().get(range)?);
    let line = |offset| place.file.source().line_of(offset);
    let ends_there = region.last.next().is_none_or(|next| {
        next.is(Kind::ReturnStatement) || line(next.start()) > line(region.last.end()) + 1
    });
    name.filter(|_| ends_there && !place.statements.iter().skip(1).any(has_heading))
}

fn of_result(copy: &Copy<'_, '_>) -> Option<String> {
    let Copy { place, region } = copy;
    let returned = || {
        let local = place.file.local(region.last.of(Kind::ReturnStatement)?.first_part()?)?;
        place.contains(local).then_some(local)
    };
    let variable = region.output.as_ref().map(|it| it.declaration).or_else(returned)?;
    let found = place.file.variable_type(variable)?;
    let is_new = place.contains(variable)
        && variable.get(Role::Value).is_some_and(|it| it.is(Kind::ObjectCreationExpression));
    let is_figure = found.unboxed().is_some() || found.is("java.math.BigDecimal");
    let verb = match (is_figure, is_new) {
        _ if found.to_string().eq_ignore_ascii_case("boolean") => return None,
        (true, _) => "compute",
        (_, true) => "build",
        _ => "determine",
    };
    let name = variable
        .name()
        .filter(|it| !matches!(it.to_snake_case().split('_').next(), Some("is" | "has")))?;
    from_result(verb, name).filter(|_| region.nodes().all(|it| serves_locals(copy, it)))
}

/// Whether `node` is not there for an effect that a name after the result would hide.
fn serves_locals<'a>(copy: &Copy<'_, 'a>, node: Node<'a>) -> bool {
    let file = copy.place.file;
    let root = |part: Node<'a>| {
        let inward =
            std::iter::successors(Some(part), |it| it.get(Role::Object).or(it.get(Role::Array)));
        file.local(inward.last()?)
    };
    let is_own = |part| root(part).is_some_and(|it| copy.place.contains(it));
    match node.first_part().filter(|_| node.is(Kind::ExpressionStatement)) {
        Some(call) if call.is(Kind::MethodInvocation) => is_own(call),
        _ if node.kind().is_expression() && node.access() != Access::Read => {
            file.local(node.bare()).is_some() || is_own(node)
        }
        _ => true,
    }
}

/// `sendMail` for most of `sendOrderMail` and `sendInvoiceMail`.
fn of_methods(merger: &Merger<'_, '_>) -> Option<String> {
    let name = |copy: &Copy<'_, '_>| {
        let method = copy.region.member.of(Kind::MethodDeclaration)?;
        let is_most = 4 * copy.place.atoms().count() >= 3 * atoms(method.get(Role::Body)?).count();
        method.name().filter(|_| is_most).map(str::to_snake_case)
    };
    let names: Vec<String> = merger.copies.iter().map(name).collect::<Option<_>>()?;
    let first = names.first()?;
    if names.iter().all(|it| it == first) {
        return merger.pattern.region.member.name().map(str::to_owned);
    }
    let is_shared = |word: &&str| names.iter().all(|name| name.split('_').any(|it| it == *word));
    let words: Vec<&str> = first.split('_').filter(is_shared).collect();
    // Without its last word, as in `getRecognized`, a name says something else.
    let is_whole =
        words.len() == 1 || names.iter().all(|it| it.rsplit('_').next() == words.last().copied());
    let has_verb = names.iter().all(|it| it.split('_').next() == words.first().copied());
    let is_bare = matches!(words.as_slice(), ["get" | "set" | "is" | "has" | "to" | "on"]);
    (has_verb && is_whole && !is_bare).then(|| words.join("_").to_lower_camel_case())
}
