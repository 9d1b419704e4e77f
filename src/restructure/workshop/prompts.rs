//! What the model is shown of a lead: one method, and exactly what that uses.

use std::ops::Range;

use super::Lead;
use crate::java::in_pool;
use crate::model::{Briefing, Data, Prompt, Repository, Subject};
use crate::restructure::prelude::*;
use crate::restructure::question::{Brief, Excerpt, Menu, Undescribed};

/// A larger class is not shown whole to choose among options, which quote their own code.
const MOST_LINES_OF_A_CLASS: usize = 150;

pub(super) struct Prompter<'a> {
    /// Of the tree in which the leads were found.
    pub repository: &'a Repository,
    pub briefing: &'a Briefing<'a>,
    /// The tokens that a prompt may take.
    pub room: u32,
}

impl Prompter<'_> {
    pub(super) fn choice(&self, lead: &Lead, menu: &Menu) -> Prompt {
        let numbered = menu.options.iter().zip(1..);
        let options: Vec<_> =
            numbered.map(|(it, number)| format!("{number}. {}", it.shown)).collect();
        let names = if menu.takes_names { "Name each." } else { "Give no names." };
        let subject = self.subject(lead, lead.candidate.range.clone());
        let is_whole_class = !lead.candidate.symbol.ends_with(')');
        let is_shown = |it: &&Subject| {
            !is_whole_class || it.code.text.lines().count() <= MOST_LINES_OF_A_CLASS
        };
        let code = subject.iter().filter(is_shown).map(|it| it.code.clone());
        Prompt {
            request: format!("{} Pick at most {}. {names}", menu.request, menu.most),
            data: code.chain([Data::new("options", options.join("\n"))]).collect(),
            aids: menu.context.iter().map(excerpt).collect(),
        }
    }

    pub(super) fn rewrite(&self, lead: &Lead, brief: &Brief) -> Prompt {
        let subjects: Vec<_> =
            brief.members.iter().filter_map(|it| self.member(lead, it)).collect();
        let room = self.room / u32::try_from(subjects.len().max(1)).unwrap_or(u32::MAX);
        let mut aids: Vec<Data> = brief.context.iter().map(excerpt).collect();
        for aid in subjects.iter().flat_map(|it| self.briefing.aids(it, room)) {
            if !aids.contains(&aid) {
                aids.push(aid);
            }
        }
        let level = self.repository.project.level;
        Prompt {
            request: format!("{} The code is Java {level}.", brief.request),
            data: subjects.into_iter().map(|it| it.code).collect(),
            aids,
        }
    }

    pub(super) fn description(&self, lead: &Lead, member: &Undescribed) -> Prompt {
        let subject = self.member(lead, &member.symbol);
        let (request, tags) = match member.tags.is_empty() {
            true => ("Describe the code. No tag is wanted.", None),
            false => ("Describe the code, with the wanted tags.", Some(member.tags.join("\n"))),
        };
        let code = subject.iter().map(|it| it.code.clone());
        Prompt {
            request: request.to_owned(),
            data: code.chain(tags.map(|it| Data::new("wanted-tags", it))).collect(),
            aids: subject.iter().flat_map(|it| self.briefing.aids(it, self.room)).collect(),
        }
    }

    fn member(&self, lead: &Lead, symbol: &str) -> Option<Subject> {
        let (project, home) = (&self.repository.project, self.repository.home(&lead.path)?);
        let range = in_pool(|| member_named(&File::new(project, home), symbol).map(Node::range));
        self.subject(lead, range?)
    }

    fn subject(&self, lead: &Lead, range: Range<usize>) -> Option<Subject> {
        let source = &self.repository.home(&lead.path)?.unit.source;
        let text =
            format!("{}{}", source.indent_at(range.start), source.text().get(range.clone())?);
        let line = Some(source.line_of(range.start));
        let code = Data { kind: "code", origin: lead.path.clone(), line, text };
        Some(Subject { name: lead.candidate.symbol.clone(), path: lead.path.clone(), range, code })
    }
}

fn excerpt(it: &Excerpt) -> Data {
    Data { kind: "context", origin: it.path.clone(), line: Some(it.line), text: it.text.clone() }
}
