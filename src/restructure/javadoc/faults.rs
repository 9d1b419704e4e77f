//! Where one comment's tags contradict its declaration, and the edits that mend what is sure.

use super::comment::{Comment, Tag};
use super::{exceptions, parameters};
use crate::restructure::prelude::*;

/// What is wrong with a tag.
pub(super) struct Fault {
    /// Its position among the comment's tags.
    pub tag: usize,
    /// Goes on from the tag, as "names no parameter" does.
    pub problem: &'static str,
    pub cure: Cure,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Cure {
    Remove,
    /// The tag is about `subject`, and gets `text`. It is a guess if only its position says so.
    Rename {
        subject: String,
        text: String,
        is_guess: bool,
    },
    /// The `@param` tags take the order of the parameters.
    Sort,
    /// Only its authors can tell.
    Unknown,
}

pub(super) struct Faulty<'a> {
    pub declaration: Node<'a>,
    comment: Comment<'a>,
    pub faults: Vec<Fault>,
}

impl<'a> Faulty<'a> {
    /// `None` if nothing is wrong with the comment of `declaration`, or if it has none.
    pub(super) fn of(file: &File<'a>, declaration: Node<'a>) -> Option<Self> {
        let comment = Comment::of(file.source(), declaration)?;
        let mut faults = repetitions(&comment.tags);
        let is_open =
            |(position, _): &(usize, &Tag<'a>)| faults.iter().all(|it| it.tag != *position);
        let open: Vec<(usize, &Tag<'a>)> =
            comment.tags.iter().enumerate().filter(is_open).collect();
        faults.extend(parameters::faults(declaration, &open));
        if declaration.kind().is_callable() {
            faults.extend(result_faults(declaration, &open));
            faults.extend(exceptions::faults(file, declaration, &open));
        }
        let mut faulty = Self { declaration, comment, faults };
        faulty.doubt_what_would_erase_it();
        let misplaced = faulty.moves().first().map(|(place, _)| *place);
        let problem = "is out of the parameters' order";
        faulty.faults.extend(misplaced.map(|tag| Fault { tag, problem, cure: Cure::Sort }));
        faulty.faults.sort_by_key(|it| it.tag);
        (!faulty.faults.is_empty()).then_some(faulty)
    }

    /// Such as "`@param sum` of `pay` names no parameter".
    pub(super) fn describe(&self, fault: &Fault) -> String {
        let owner = self.declaration.name().unwrap_or_default();
        format!("`{}` of `{owner}` {}", self.label(fault), fault.problem)
    }

    pub(super) fn label(&self, fault: &Fault) -> String {
        match self.comment.tags.get(fault.tag) {
            Some(tag) if tag.name != "return" => {
                format!("@{} {}", tag.name, tag.subject()).trim_end().to_owned()
            }
            _ => "@return".to_owned(),
        }
    }

    pub(super) fn edits(&self) -> Vec<Edit> {
        let (tags, moves) = (&self.comment.tags, self.moves());
        let stays = |position: usize| self.cure(position) != Some(&Cure::Remove);
        let edit = |(position, tag): (usize, &Tag<'_>)| {
            if !stays(position) {
                // The first tag hands its place on, so that an empty line above it stays.
                let leads = !(0..position).any(stays) && (position..tags.len()).any(stays);
                let before = position.checked_sub(1).and_then(|it| tags.get(it));
                let before = before.map(|it| it.range.end).or(self.comment.description_end);
                return Some(Edit::delete(match tags.get(position + 1).filter(|_| leads) {
                    Some(next) => tag.range.start..next.range.start,
                    None => before?..tag.range.end,
                }));
            }
            let from = moves.iter().find(|(to, _)| *to == position).map_or(position, |it| it.1);
            let text = match self.cure(from) {
                Some(Cure::Rename { text, .. }) => text.as_str(),
                _ => tags.get(from)?.text,
            };
            (text != tag.text).then(|| Edit::replace(tag.range.clone(), text))
        };
        tags.iter().enumerate().filter_map(edit).collect()
    }

    fn cure(&self, position: usize) -> Option<&Cure> {
        self.faults.iter().find(|it| it.tag == position && it.cure != Cure::Sort).map(|it| &it.cure)
    }

    /// Each place that gets another tag, and where that comes from. Type parameters stay put.
    fn moves(&self) -> Vec<(usize, usize)> {
        let mut ranked = Vec::new();
        for (position, tag) in
            self.comment.tags.iter().enumerate().filter(|it| it.1.name == "param")
        {
            let subject = match self.cure(position) {
                None => tag.subject(),
                Some(Cure::Rename { subject, .. }) => subject.as_str(),
                Some(Cure::Remove) => continue,
                Some(_) => return Vec::new(),
            };
            let rank = self.declaration.parameters().position(|it| it.name() == Some(subject));
            ranked.extend(rank.map(|rank| (rank, position)));
        }
        let places: Vec<usize> = ranked.iter().map(|(_, position)| *position).collect();
        ranked.sort_unstable();
        let moves = places.into_iter().zip(ranked).map(|(to, (_, from))| (to, from));
        moves.filter(|(to, from)| to != from).collect()
    }

    /// A comment of which no tag fits may be another member's, with this one put in between. And
    /// text with what looks like a Unicode escape may not be written anew.
    fn doubt_what_would_erase_it(&mut self) {
        let tags = &self.comment.tags;
        let removed = self.faults.iter().filter(|it| it.cure == Cure::Remove);
        let is_emptied =
            self.comment.description_end.is_none() && removed.clone().count() == tags.len();
        let lost =
            removed.filter_map(|it| tags.get(it.tag)).filter(|it| it.description().len() > 1);
        let is_checked =
            |it: &Tag<'_>| matches!(it.name, "param" | "return" | "throws" | "exception");
        let has_right_one = tags.iter().enumerate().any(|(position, tag)| {
            is_checked(tag)
                && matches!(self.cure(position), None | Some(Cure::Rename { is_guess: false, .. }))
        });
        let guesses =
            self.faults.iter().filter(|it| matches!(it.cure, Cure::Rename { is_guess: true, .. }));
        let is_foreign = !has_right_one && lost.count() + guesses.count() > 1;
        if is_emptied || is_foreign || tags.iter().any(|it| it.text.contains("\\u")) {
            self.faults.iter_mut().for_each(|it| it.cure = Cure::Unknown);
        }
    }
}

/// The tags that say nothing which another of their subject doesn't.
fn repetitions(tags: &[Tag<'_>]) -> Vec<Fault> {
    let is_needless = |(position, tag): &(usize, &Tag<'_>)| {
        let said = tag.description();
        tags.iter().enumerate().any(|(other_position, other)| {
            other.name == tag.name
                && (tag.name == "return" || other.words().next() == tag.words().next())
                && if other.description() == said {
                    other_position < *position
                } else {
                    said.is_empty()
                }
        })
    };
    let all = tags.iter().enumerate();
    let checked =
        all.filter(|(_, it)| matches!(it.name, "param" | "return" | "throws" | "exception"));
    let fault = |(tag, _)| Fault { tag, problem: "is there twice", cure: Cure::Remove };
    checked.filter(is_needless).map(fault).collect()
}

fn result_faults(callable: Node<'_>, tags: &[(usize, &Tag<'_>)]) -> Vec<Fault> {
    let all = tags.iter().filter(|(_, it)| it.name == "return").map(|(tag, _)| *tag);
    if callable.get(Role::Type).is_some_and(|it| !it.is(Kind::VoidType)) {
        all.skip(1)
            .map(|tag| Fault { tag, problem: "is there twice", cure: Cure::Unknown })
            .collect()
    } else {
        all.map(|tag| Fault { tag, problem: "describes no result", cure: Cure::Remove }).collect()
    }
}

/// Whether the two differ by case, or by one slip of the fingers that isn't in a number.
pub(super) fn is_typo(written: &str, meant: &str) -> bool {
    let (written, meant) = (written.to_lowercase(), meant.to_lowercase());
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    written == meant
        || (written.len().min(meant.len()) > 3
            && strsim::osa_distance(&written, &meant) == 1
            && digits(&written) == digits(&meant))
}
