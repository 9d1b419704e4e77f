//! The rule `missing-javadoc`: a model finds the words, and the engine writes the comment.

use super::words::Checked;
use super::{
    MISSING, count_after, exceptions, main_type, parameters, some_of, undocumented, writing,
};
use crate::restructure::prelude::*;
use crate::restructure::question::Undescribed;
use crate::telemetry::text::count;

/// More would be too much to review at once. The rest get their turn in a later run.
const MOST_MEMBERS: usize = 12;

const WHY: &str = "Callers had only the names of these public members to go by. Only comments are \
    added, and their tags follow the signatures. A model chose the words, and no test can check \
    that they are true, so please read them.";

pub(super) fn candidate(scene: &Scene<'_>, file: &File<'_>) -> Option<Candidate> {
    if scene.follows_habits && !undocumented::is_habit(file.project) {
        return None;
    }
    let (class, members) = (main_type(file)?, undocumented::members(file));
    let first = members.first()?.get(Role::Name)?;
    let mut names: Vec<&str> = members.iter().filter_map(|it| it.name()).collect();
    names.dedup();
    let names = some_of(names.iter().map(|it| format!("`{it}`")), ", ");
    let verb = if members.len() == 1 { "has" } else { "have" };
    let message = format!("{} {verb} no Javadoc: {names}.", count(members.len(), "public method"));
    let asked = members.iter().take(MOST_MEMBERS);
    let asked = asked.map(|it| Undescribed { symbol: symbol_of(*it), tags: tags_of(*it) });
    let title = format!("Document the public methods of {}", class.name()?);
    Some(Candidate {
        line: file.source().line_of(first.start()),
        worth: members.len().min(MOST_MEMBERS),
        question: Some(Question::Describe(asked.collect())),
        ..Candidate::new(MISSING, file, class, title, message)
    })
}

pub(super) fn change(file: &File<'_>, advice: Option<&Advice>) -> Result<Change, Declined> {
    let Some(Advice::Words(advice)) = advice else {
        return Err(Declined::Unable("The words for these comments wait for a model.".to_owned()));
    };
    let members = undocumented::members(file);
    // Another patch may have documented or renamed a member since the model was asked.
    let advised = members.iter().filter_map(|it| Some((*it, advice.get(&symbol_of(*it))?)));
    let mut edits = Vec::new();
    for (member, words) in advised.take(MOST_MEMBERS) {
        let checked = Checked::of(file, member, &tags_of(member), words);
        edits.push(writing::comment(file, member, &checked.map_err(Declined::BadAdvice)?));
    }
    if edits.is_empty() {
        return Err(Declined::BadAdvice(
            "The words are for no member that lacks Javadoc.".to_owned(),
        ));
    }
    let after = count_after(file, &edits, |file| undocumented::members(file).len())?;
    let figure = Figure { measure: "undocumented methods", before: members.len(), after };
    Ok(Change::new(WHY, vec![figure]).editing(file, edits))
}

/// All that doclint asks for, in the order of the signature.
fn tags_of(member: Node<'_>) -> Vec<String> {
    let names = member.parameters().filter_map(Node::name).map(str::to_owned);
    let names = parameters::type_parameters(member).into_iter().chain(names);
    let mut tags: Vec<String> = names.map(|it| format!("@param {it}")).collect();
    let result = member.get(Role::Type).filter(|it| !it.is(Kind::VoidType));
    tags.extend(result.map(|_| "@return".to_owned()));
    for thrown in exceptions::declared(member) {
        let tag = format!("@throws {}", exceptions::spelling(thrown));
        if !tags.contains(&tag) {
            tags.push(tag);
        }
    }
    tags
}
