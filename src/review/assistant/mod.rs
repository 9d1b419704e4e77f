//! Answers maintainers' plain words, and revises a patch as they wish. Each intent has its own tools.

mod bounds;
mod outline;
mod revision;
#[cfg(test)]
mod tests;
mod tools;

use std::collections::BTreeSet;

use super::Note;
use super::intent::{Intent, is_code_like, without_address};
use super::memory::Memory;
use crate::finding::{Delta, Patch, Snapshot};
use crate::model::purpose::{EXPLAIN_CODE, EXPLAIN_PATCH, GENERAL_CHAT};
use crate::model::{
    Data, ModelError, Models, Piece, Prompt, ReadSourceCode, Repository, SearchSymbols, Task,
    Tools, edits,
};

const MOST_HUNKS: usize = 40;
const MOST_NAMES_LOOKED_UP: usize = 8;

/// A finding that waits for a decision.
pub(crate) struct Pending<'a> {
    pub note: &'a Note,
    pub delta: &'a Delta,
}

pub(crate) struct Assistant<'a> {
    pub models: &'a Models,
    /// With a pending patch, it has the tip of that patch's branch.
    pub repository: &'a Repository,
    pub memory: Option<&'a Memory>,
}

pub(crate) struct Revised<T> {
    pub proven: T,
    pub model: String,
    pub cautions: Vec<String>,
}

impl Assistant<'_> {
    /// A model's words, not yet made safe for Markdown or a terminal. It changes no code, so an
    /// intent that would is only explained.
    pub(crate) fn answer(
        &self,
        intent: Intent,
        words: &str,
        pending: Option<&Pending<'_>>,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<String, ModelError> {
        self.answer_about(Vec::new(), intent, words, pending, on_piece)
    }

    /// The same, with the `code` that the maintainer has pointed to.
    pub(crate) fn answer_about(
        &self,
        code: Vec<Data>,
        intent: Intent,
        words: &str,
        pending: Option<&Pending<'_>>,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<String, ModelError> {
        let words = without_address(words);
        let memory =
            self.memory.filter(|_| matches!(intent, Intent::CodeExplain | Intent::GeneralChat));
        let recalled = memory.map(|it| it.recall(self.repository)).unwrap_or_default();
        let (purpose, tools, data, aids) = match (intent, pending) {
            (Intent::GeneralChat, _) => (GENERAL_CHAT, Tools::default(), Vec::new(), recalled),
            (Intent::PatchExplain | Intent::PatchRevise, Some(pending)) => {
                (EXPLAIN_PATCH, self.reading_tools(), vec![pending.finding()], pending.hunks(words))
            }
            _ => (
                EXPLAIN_CODE,
                self.reading_tools(),
                Vec::new(),
                [self.code_named_in(words), recalled].concat(),
            ),
        };
        let others: Vec<Data> = aids.into_iter().filter(|it| !code.contains(it)).collect();
        let prompt = Prompt { request: words.to_owned(), data, aids: [code, others].concat() };
        let answered = self.models.ask(&Task { purpose, prompt, tools }, on_piece)?;

        let mut answer = answered.answer.0;
        // An answer that the repository may have steered must not steer later ones.
        if let Some(memory) = memory.filter(|_| answered.cautions.is_empty()) {
            memory.record(self.models, self.repository, words, &answer);
        }
        for caution in &answered.cautions {
            let warning = format!("\n\nCaution: {caution}");
            on_piece(Piece::Text(&warning));
            answer += &warning;
        }
        Ok(answer)
    }

    fn reading_tools(&self) -> Tools<'_> {
        Tools::default().with(SearchSymbols(self.repository)).with(ReadSourceCode(self.repository))
    }

    /// It spares the model a turn or two with its tools.
    fn code_named_in(&self, words: &str) -> Vec<Data> {
        let is_a_name = |(at, word): &(usize, &str)| {
            word.starts_with(['@', '`'])
                || is_code_like(word)
                || (*at > 0 && word.starts_with(char::is_uppercase))
        };
        let names =
            words.split_whitespace().enumerate().filter(is_a_name).take(MOST_NAMES_LOOKED_UP);
        let names =
            names.map(|(_, word)| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '_'));
        let mut seen = BTreeSet::new();
        let found = names
            .filter(|name| name.len() > 1)
            .filter_map(|name| self.repository.locate(name).ok());
        found.filter(|it| seen.insert(it.name.clone())).map(|it| it.code).collect()
    }
}

impl Pending<'_> {
    fn finding(&self) -> Data {
        Data::new("finding", self.note.explanation())
    }

    /// Those whose class `words` name come first, since a patch may have hundreds.
    fn paths(&self, words: &str) -> Vec<&str> {
        let is_named = |path: &str| {
            path.rsplit('/')
                .next()
                .is_some_and(|name| words.contains(name.trim_end_matches(".java")))
        };
        let mut paths: Vec<&str> = self.delta.after.keys().map(String::as_str).collect();
        paths.sort_by_key(|path| !is_named(path));
        paths
    }

    /// One by one, so that a prompt takes as many as fit.
    fn hunks(&self, words: &str) -> Vec<Data> {
        let mut before = Snapshot::default();
        before.apply(&self.delta.before);
        let of_file = |path: &str| {
            let file =
                self.delta.after.get_key_value(path).map(|(path, it)| (path.clone(), it.clone()));
            let diff = edits::diff(&before, &Patch::from_iter(file));
            let hunk =
                |text| Data { origin: path.to_owned(), ..Data::new("diff", format!("@@ {text}")) };
            diff.split("\n@@ ").skip(1).map(hunk).collect::<Vec<_>>()
        };
        self.paths(words).into_iter().flat_map(of_file).take(MOST_HUNKS).collect()
    }
}
