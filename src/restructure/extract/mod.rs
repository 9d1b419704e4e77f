//! `method-extract`: moves parts of a long method into private methods.

mod choice;
mod editing;
mod names;
mod pieces;
mod seams;
#[cfg(test)]
mod tests;

use super::exempt::{self, Nature};
use super::metrics::Measure;
use super::prelude::*;

const RULE: &str = "long-method";

pub(super) struct MethodExtract;

impl Craft for MethodExtract {
    fn stage(&self) -> Stage {
        Stage::MethodExtract
    }

    fn rules(&self) -> &'static [&'static str] {
        &[RULE]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let (source, limit) = (file.source(), scene.config.method_lines.get());
        let kinds = [Kind::MethodDeclaration, Kind::ConstructorDeclaration];
        let members = kinds.into_iter().flat_map(|kind| file.nodes(kind)).copied();
        // The methods of an anonymous class count towards the one around them.
        let members = members.filter(|it| {
            source.line_of(it.end()) - source.line_of(it.start()) >= limit
                && it.get(Role::Body).is_some()
                && it.outermost_member() == Some(*it)
        });
        let mut found: Vec<Candidate> =
            members.filter_map(|it| candidate(file, it, limit)).collect();
        found.sort_by_key(|it| it.range.start);
        found
    }

    fn change(
        &self,
        scene: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let (member, limit) = (candidate.declaration(file), scene.config.method_lines.get());
        check_exemptions(file, member)?;
        let pieces = pieces::ranked(file, member, limit).map_err(Declined::Unable)?;
        let chosen = match advice {
            Some(Advice::Picks(picks)) => choice::advised(file, &pieces, picks)?,
            _ => choice::unaided(file, member, &pieces, limit)?,
        };
        editing::change(file, member, chosen)
    }
}

fn candidate<'a>(file: &File<'a>, member: Node<'a>, limit: usize) -> Option<Candidate> {
    let lines = Some(Measure::Length.of(file.source(), member)).filter(|it| *it > limit)?;
    let complexity = Measure::Complexity.of(file.source(), member);
    let title = format!("Split up {}", subject(member));
    let message = format!(
        "`{}` has {lines} lines of code, more than {limit}, and a cognitive complexity of {complexity}.",
        member.name()?
    );
    let pieces =
        check_exemptions(file, member).ok().and_then(|()| pieces::ranked(file, member, limit).ok());
    Some(Candidate {
        worth: lines - limit + 2 * complexity,
        question: pieces.map(|it| Question::Choose(choice::menu(file, &it))),
        ..Candidate::new(RULE, file, member, title, message)
    })
}

/// Such as `Cart.total`, for a title.
fn subject(member: Node<'_>) -> String {
    let class = exempt::type_around(member).and_then(Node::name).unwrap_or_default();
    match member.kind() {
        Kind::ConstructorDeclaration => format!("the constructor of {class}"),
        _ => format!("{class}.{}", member.name().unwrap_or_default()),
    }
}

fn check_exemptions(file: &File<'_>, member: Node<'_>) -> Result<(), Declined> {
    let (name, count) = (member.name().unwrap_or_default(), member.parameters().count());
    if matches!((name, count), ("equals", 1) | ("hashCode", 0)) {
        return Err(Declined::Exempt(format!(
            "`{name}` lists fields, which reads best in one piece."
        )));
    }
    match exempt::type_around(member).map(exempt::nature) {
        Some(Nature::Interface) if file.level() < 9 => {
            exempt::only_ordinary(member, "it can have no private method before Java 9")
        }
        Some(Nature::DataHolder) => {
            exempt::only_ordinary(member, "its methods are lists of fields")
        }
        _ => Ok(()),
    }
}
