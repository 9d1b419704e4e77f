//! Checks `@throws` tags against what a method declares.

use super::comment::Tag;
use super::faults::{Cure, Fault, is_typo};
use crate::restructure::prelude::*;

const UNDECLARED: &str = "names an exception that it doesn't declare";

/// The types of its `throws` clause, without their annotations.
pub(super) fn declared(callable: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let listed = callable.part(Kind::Throws).into_iter().flat_map(Node::parts);
    listed.map(|it| it.of(Kind::AnnotatedType).and_then(Node::last_part).unwrap_or(it))
}

pub(super) fn spelling(written: Node<'_>) -> String {
    written.segments().collect::<Vec<_>>().join(".")
}

/// `tags` come with their positions in the comment.
pub(super) fn faults<'a>(
    file: &File<'a>,
    callable: Node<'a>,
    tags: &[(usize, &Tag<'a>)],
) -> Vec<Fault> {
    // With it, a method throws what it doesn't declare.
    if callable.annotation_among("SneakyThrows").is_some() {
        return Vec::new();
    }
    let tags = tags.iter().filter(|(_, it)| matches!(it.name, "throws" | "exception"));
    let is_described = |written: &Node<'a>| {
        tags.clone().any(|(_, it)| it.subject().rsplit('.').next() == written.segments().last())
    };
    let undescribed: Vec<Node<'a>> = declared(callable).filter(|it| !is_described(it)).collect();
    let fault = |(position, tag): &(usize, &Tag<'a>)| {
        let cure = cure(file, callable, tag, &undescribed)?;
        Some(Fault { tag: *position, problem: UNDECLARED, cure })
    };
    tags.clone().filter_map(fault).collect()
}

/// `None` if the tag is right, or may be.
fn cure<'a>(
    file: &File<'a>,
    callable: Node<'a>,
    tag: &Tag<'a>,
    undescribed: &[Node<'a>],
) -> Option<Cure> {
    let name = tag.subject();
    if declared(callable).any(|it| spelling(it) == name) {
        return None;
    }
    let rename = |written: Node<'a>| {
        let subject = spelling(written);
        Cure::Rename { text: tag.about(&subject), subject, is_guess: false }
    };
    let named = if name.contains('.') {
        file.class(name)
    } else {
        file.type_named(name, callable).and_then(|it| file.class(it.class_name()?))
    };
    let Some(class) = named else {
        let meant = undescribed.iter().find(|it| is_typo(name, &spelling(**it)));
        let is_imported =
            file.unit.imports.iter().any(|(_, it)| it.single().is_some_and(|it| it.1 == name));
        return meant.filter(|_| !is_imported).map(|it| rename(*it));
    };
    let is_a = |ancestor: &str| file.is_subclass(&class.name, ancestor);
    if !is_a("java.lang.Throwable")?
        || is_a("java.lang.RuntimeException")?
        || is_a("java.lang.Error")?
    {
        return None;
    }
    let mut narrower = Vec::new();
    for written in declared(callable) {
        let thrown = file.resolve(written)?;
        if is_a(thrown.class_name()?)? {
            return None;
        }
        narrower.extend(file.is_a(&thrown, &class.name)?.then_some(written));
    }
    let has_words = !tag.description().is_empty();
    // Its words may be about an unchecked exception, or about one that took its place.
    let is_wide = matches!(&*class.name, "java.lang.Exception" | "java.lang.Throwable");
    Some(match narrower.as_slice() {
        [only] if undescribed == [*only] => rename(*only),
        _ if has_words && (is_wide || !narrower.is_empty() || !undescribed.is_empty()) => {
            Cure::Unknown
        }
        _ => Cure::Remove,
    })
}
