//! Checks `@param` tags, and works out which parameter a wrong one was meant for.

use super::comment::Tag;
use super::faults::{Cure, Fault, is_typo};
use super::repetition::stems;
use crate::restructure::prelude::*;

/// As `@param` spells them, such as `<T>`.
pub(super) fn type_parameters(declaration: Node<'_>) -> Vec<String> {
    let all = declaration.get(Role::TypeParameters).into_iter().flat_map(Node::parts);
    all.filter_map(|it| Some(format!("<{}>", it.name()?))).collect()
}

/// `tags` come with their positions in the comment.
pub(super) fn faults(declaration: Node<'_>, tags: &[(usize, &Tag<'_>)]) -> Vec<Fault> {
    let variables = type_parameters(declaration);
    let parameters: Vec<Node<'_>> = declaration.parameters().collect();
    let names: Vec<String> = parameters.iter().filter_map(|it| it.name()).map(Into::into).collect();
    let is_of_type = |tag: &Tag<'_>| {
        let subject = tag.subject();
        let bare = subject.trim_matches(['<', '>']);
        let is_variable = variables.contains(&format!("<{bare}>"));
        match subject.starts_with('<') {
            true => is_variable || names.iter().all(|it| it != bare),
            false => is_variable && names.iter().all(|it| it != bare),
        }
    };
    let all = tags.iter().copied().filter(|(_, it)| it.name == "param");
    let (of_types, of_values): (Vec<_>, Vec<_>) = all.partition(|(_, it)| is_of_type(it));
    let mut of_values = faults_among(&of_values, &names, &parameters);
    // Above a class they mostly describe its constructor, or the properties that it takes.
    if declaration.kind().is_type_declaration() && !declaration.is(Kind::RecordDeclaration) {
        of_values.iter_mut().for_each(|it| it.cure = Cure::Unknown);
    }
    faults_among(&of_types, &variables, &[]).into_iter().chain(of_values).collect()
}

fn faults_among(tags: &[(usize, &Tag<'_>)], names: &[String], nodes: &[Node<'_>]) -> Vec<Fault> {
    // For each tag, the position of the name that it is about.
    let mut meant: Vec<Option<usize>> = Vec::new();
    for (_, tag) in tags {
        let named = names.iter().position(|it| it == tag.subject());
        meant.push(named.filter(|_| !meant.contains(&named)));
    }
    let is_wrong: Vec<bool> = meant.iter().map(Option::is_none).collect();
    for (place, (_, tag)) in tags.iter().enumerate() {
        let free = names.iter().enumerate().filter(|(at, _)| !meant.contains(&Some(*at)));
        let spelled = free.filter(|(_, name)| is_misspelled(tag, name, names)).map(|(at, _)| at);
        if let ([only], Some(open @ None)) =
            (spelled.collect::<Vec<_>>().as_slice(), meant.get_mut(place))
        {
            *open = Some(*only);
        }
    }
    let is_lined_up = tags.len() == names.len()
        && meant.iter().enumerate().all(|(place, it)| it.is_none_or(|it| it == place));
    let unexplained = meant.iter().filter(|it| it.is_none()).count();
    let has_all = meant.iter().flatten().count() == names.len();

    let cure = |place: usize, tag: &Tag<'_>, is_repeated: bool| {
        if is_markup(tag.subject()) {
            return Cure::Unknown;
        }
        let known = meant.get(place).copied().flatten();
        let Some(name) = known.or(is_lined_up.then_some(place)).and_then(|it| names.get(it)) else {
            // A tag that starts with prose, or repeats a name, has words that may still apply.
            let is_prose = starts_with_prose(tag) || tag.subject().starts_with(char::is_uppercase);
            let is_stale = has_all && (tag.words().next().is_none() || !(is_repeated || is_prose));
            return if is_stale { Cure::Remove } else { Cure::Unknown };
        };
        let is_guess = known.is_none() && !speaks_of(tag, name, nodes.get(place).copied());
        if (is_guess && unexplained > 1) || tag.subject().is_empty() {
            return Cure::Unknown;
        }
        Cure::Rename { subject: name.clone(), text: renamed(tag, name), is_guess }
    };
    let wrong = tags.iter().enumerate().zip(is_wrong).filter(|(_, is_wrong)| *is_wrong);
    let fault = |((place, (position, tag)), _): ((usize, &(usize, &Tag<'_>)), bool)| {
        let is_repeated = names.iter().any(|it| it == tag.subject());
        let problem = match names.contains(&format!("<{}>", tag.subject())) {
            true => "lacks its angle brackets",
            false if is_repeated => "is there twice",
            false => "names no parameter",
        };
        Fault { tag: *position, problem, cure: cure(place, tag, is_repeated) }
    };
    wrong.map(fault).collect()
}

fn is_misspelled(tag: &Tag<'_>, name: &str, names: &[String]) -> bool {
    let subject = tag.subject();
    names.iter().all(|it| it != subject)
        && (name == format!("<{subject}>")
            || subject == format!("<{name}>")
            || is_typo(subject, name)
            || follows_a_type(tag, name))
}

/// As in `@param <code>name</code>` or `@param <T extends Item>`.
fn is_markup(subject: &str) -> bool {
    let inside = subject.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    inside.unwrap_or(subject).contains(['<', '>'])
}

/// As in `@param String name the customer`.
fn follows_a_type(tag: &Tag<'_>, name: &str) -> bool {
    let subject = tag.subject();
    tag.description().first() == Some(&name)
        && !starts_with_prose(tag)
        && (subject.starts_with(char::is_uppercase)
            || crate::java::symbols::Primitive::named(subject).is_some())
}

/// As in `@param the customer`, which lacks the name.
fn starts_with_prose(tag: &Tag<'_>) -> bool {
    const OPENERS: [&str; 7] = ["the", "an", "if", "whether", "true", "this", "of"];
    let first = tag.words().next().unwrap_or_default();
    OPENERS.contains(&first.to_lowercase().as_str()) || tag.subject().is_empty()
}

/// Whether the tag has no words, or has one of the parameter's name or type.
fn speaks_of(tag: &Tag<'_>, name: &str, parameter: Option<Node<'_>>) -> bool {
    let written = parameter.and_then(|it| it.get(Role::Type)).map_or("", Node::text);
    let own: Vec<String> = stems(name).chain(stems(written)).filter(|it| it.len() > 2).collect();
    tag.description().is_empty() || tag.words().flat_map(stems).any(|it| own.contains(&it))
}

fn renamed(tag: &Tag<'_>, name: &str) -> String {
    let first = tag.words().next().unwrap_or_default();
    if follows_a_type(tag, name) {
        let rest = tag.text.split_once(first).map(|(_, rest)| rest.trim_start());
        let rest = rest.filter(|it| it.starts_with(name));
        return rest.map_or_else(|| tag.about(name), |rest| format!("@param {rest}"));
    }
    if starts_with_prose(tag) {
        return tag.about(&format!("{name} {}", tag.subject()));
    }
    tag.about(name)
}
