//! The rule `javadoc-tags`, which needs no model.

use super::comment::is_ignored;
use super::faults::{Cure, Fault, Faulty};
use super::{TAGS, count_after, main_type, some_of};
use crate::restructure::prelude::*;

const WHY: &str = "These tags contradict the signatures that they describe, which misleads readers \
    and can fail the `javadoc` tool. Only comments change, and the authors' words stay wherever \
    they still have a subject.";

pub(super) fn candidate(file: &File<'_>) -> Option<Candidate> {
    let (class, all) = (main_type(file)?, faulty(file));
    let first = all.first()?.declaration;
    let said: Vec<String> = each(&all).map(|(it, fault)| it.describe(fault)).collect();
    let title = format!("Correct the Javadoc tags in {}", class.name()?);
    let message = format!("{}.", some_of(said.into_iter(), "; "));
    Some(Candidate {
        line: file.source().line_of(first.get(Role::Name)?.start()),
        worth: each(&all).filter(|(_, it)| it.cure != Cure::Unknown).count(),
        ..Candidate::new(TAGS, file, class, title, message)
    })
}

pub(super) fn change(file: &File<'_>) -> Result<Change, Declined> {
    let all = faulty(file);
    let edits: Vec<Edit> = all.iter().flat_map(Faulty::edits).collect();
    let wrong = |file: &File<'_>| each(&faulty(file)).count();
    let before = each(&all).count();
    if edits.is_empty() {
        return Err(Declined::Unable(
            "Only the comment's authors can tell what was meant.".to_owned(),
        ));
    }
    let figure = Figure { measure: "wrong tags", before, after: count_after(file, &edits, wrong)? };
    let caution = |(it, fault): (&Faulty<'_>, &Fault)| match &fault.cure {
        Cure::Unknown => Some(format!("{}, and is left for its authors.", it.describe(fault))),
        Cure::Rename { subject, is_guess: true, .. } => Some(format!(
            "`{}` of `{}` now names `{subject}`, by its position. Check that its words still apply.",
            it.label(fault),
            it.declaration.name()?
        )),
        _ => None,
    };
    let cautions = each(&all).filter_map(caution).collect();
    let change = Change::new(WHY, vec![figure]).editing(file, edits);
    Ok(Change { cautions, rewrites_comments: true, ..change })
}

fn faulty<'a>(file: &File<'a>) -> Vec<Faulty<'a>> {
    let source = file.source();
    let declarations = source.root().descendants().filter(|it| {
        it.kind().is_type_declaration()
            || matches!(it.kind(), Kind::MethodDeclaration | Kind::ConstructorDeclaration)
    });
    let all = declarations.filter_map(|it| Faulty::of(file, it));
    all.filter(|it| !is_ignored(source, it.declaration)).collect()
}

fn each<'f, 'a>(all: &'f [Faulty<'a>]) -> impl Iterator<Item = (&'f Faulty<'a>, &'f Fault)> {
    all.iter().flat_map(|it| it.faults.iter().map(move |fault| (it, fault)))
}
