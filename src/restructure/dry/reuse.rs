//! A copy that is a method already, which the others can call.

use super::merger::{Copy, Merger};
use super::utility::{is_utility, starts_quietly};
use crate::restructure::exempt::boundaries::on_method;
use crate::restructure::prelude::*;
use crate::restructure::region::{Exit, TypeText};

/// Only a private or a static one will do, since no subclass and no proxy can stand in for it.
pub(super) fn callable<'m, 'f, 'a>(merger: &'m Merger<'f, 'a>) -> Option<&'m Copy<'f, 'a>> {
    let serves = |owner: &&Copy<'f, 'a>| {
        let gives = result_of(owner);
        let mut others = merger.copies.iter().filter(|it| it.region.first != owner.region.first);
        gives.is_some()
            && is_plain_method(owner)
            && others.all(|it| {
                reaches(it, owner) && (it.output().is_none() || gives == Some(it.output()))
            })
    };
    merger.copies.iter().filter(|_| merger.differences.is_empty()).find(serves)
}

/// The slot of the local that its method returns after it, if the method is nothing more.
fn result_of(copy: &Copy<'_, '_>) -> Option<Option<usize>> {
    let region = &copy.region;
    if copy.is_whole_method() {
        return Some(None);
    }
    let (output, after) = (region.output.as_ref()?, region.last.next()?.of(Kind::ReturnStatement)?);
    let declared = TypeText::Written(region.member.get(Role::Type)?, 0);
    let is_all = region.first.previous().is_none()
        && region.first.parent() == region.member.get(Role::Body)
        && region.exit == Exit::FallsThrough
        && region.member.get(Role::Dimensions).is_none()
        && copy.place.file.local(after.first_part()?) == Some(output.declaration)
        && copy.meaning_of(&declared) == copy.meaning_of(&output.written);
    is_all.then(|| copy.output())
}

/// Whether a call of its method does just what its statements do, and needs just what they need.
pub(super) fn is_plain_method(copy: &Copy<'_, '_>) -> bool {
    let (file, region, method) = (copy.place.file, &copy.region, copy.region.member);
    let thrown: Vec<String> = region.throws.iter().map(|it| copy.meaning_of(it)).collect();
    let declared = method.part(Kind::Throws).into_iter().flat_map(Node::parts);
    let declared: Vec<String> =
        declared.map(|it| copy.meaning_of(&TypeText::Written(it, 0))).collect();
    let type_parameters = method.get(Role::TypeParameters).into_iter().flat_map(Node::parts);
    // Lombok checks a parameter that is `@NonNull`.
    let mut annotations = method.parameters().chain([method]).flat_map(Node::annotations);
    (method.has_modifier("private") || method.has_modifier("static"))
        && !method.has_modifier("synchronized")
        && annotations
            .all(|it| matches!(it.annotation_name(), Some("SuppressWarnings" | "Nullable")))
        && on_method(file, method).is_empty()
        && method.parameters().eq(region.inputs.iter().map(|it| it.declaration))
        && type_parameters.count() == region.type_parameters.len()
        && declared.len() == thrown.len()
        && declared.iter().all(|it| thrown.contains(it))
}

fn reaches<'f, 'a>(caller: &Copy<'f, 'a>, owner: &Copy<'f, 'a>) -> bool {
    let (from, to, method) = (&caller.place, &owner.place, owner.region.member);
    if from.class() == to.class() {
        return method.has_modifier("static") || !caller.region.member.has_modifier("static");
    }
    let class = to.top();
    let is_near = from.file.unit.package == to.file.unit.package;
    // Any other class of another package might come to depend on its own dependents.
    let is_offered = is_utility(class)
        && class.has_modifier("public")
        && method.has_modifier("public")
        && !to.file.unit.package.is_empty();
    method.has_modifier("static")
        && to.class().parent() == Some(class)
        && from.file.home.source_root == to.file.home.source_root
        && class.annotation_among("Deprecated").is_none()
        && (from.top() == class || (!method.has_modifier("private") && (is_near || is_offered)))
        && starts_quietly(to.file, class)
}
