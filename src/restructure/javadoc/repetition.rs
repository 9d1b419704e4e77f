//! Tells a summary that says something from one that only spells out the signature.

use heck::ToSnakeCase;

use crate::restructure::exempt::type_around;
use crate::restructure::prelude::*;

/// Words that fit any method.
const EMPTY: &str = "a an the this that these its it of for to from with by in on at as into and or \
    is are be if whether all given specified provided supplied passed current new used using based \
    get set return retrieve fetch obtain give provide create construct initialize initialise \
    calculate compute check determine perform execute do does handle method function constructor \
    instance object value class parameter argument operation result true false";

pub(super) fn only_repeats(summary: &str, member: Node<'_>) -> bool {
    let parts = member.parameters().chain(member.get(Role::Name)).chain(member.get(Role::Type));
    let parts = parts.chain(type_around(member).and_then(|it| it.get(Role::Name)));
    let known: Vec<String> = parts.map(Node::text).chain([EMPTY]).flat_map(stems).collect();
    stems(summary).all(|it| it.len() < 2 || known.contains(&it))
}

/// The words of prose or of names, so that "Copies the items" and `copyItem` have two in common.
pub(super) fn stems(text: &str) -> impl Iterator<Item = String> + use<> {
    let words = text.to_snake_case();
    words.split('_').filter(|it| !it.is_empty()).map(stem).collect::<Vec<_>>().into_iter()
}

fn stem(word: &str) -> String {
    let endings = ["ies", "ied", "ing", "es", "ed", "e", "y"];
    let bare = endings.iter().find_map(|it| word.strip_suffix(it).filter(|rest| rest.len() > 1));
    let mut letters: Vec<char> = bare.unwrap_or(word).trim_end_matches('s').chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}
