//! Asks for answers.

use std::time::Instant;

use super::answer::Answer;
use super::backend::Message;
use super::conversation::{Conversation, Rejected};
use super::exchange::Piece;
use super::prompt::{Caution, Prompt};
use super::tool::Tools;
use super::tool_loop::Stop;
use super::{ModelError, Models, Purpose};

pub(crate) struct Task<'a, A> {
    pub purpose: Purpose<A>,
    pub prompt: Prompt,
    pub tools: Tools<'a>,
}

#[derive(Debug)]
pub(crate) struct Answered<A> {
    pub answer: A,
    pub model: String,
    /// They belong in the finding.
    pub cautions: Vec<Caution>,
    pub stopped: Option<Stop>,
    /// `None` for an answer from the cache.
    pub tokens_per_second: Option<f64>,
}

/// What came of one conversation, beside what its tools did.
pub(crate) struct Attempt<A> {
    /// Or what is wrong with it, as a clause.
    pub answer: Result<A, String>,
    pub model: String,
    pub cautions: Vec<Caution>,
}

impl Models {
    /// One conversation, in which nothing is sent back.
    pub(crate) fn attempt<A: Answer>(
        &self,
        task: &Task<'_, A>,
        deadline: Option<Instant>,
    ) -> Result<Attempt<A>, ModelError> {
        let seat = self.seat(task.purpose.how.role)?;
        let opened = Conversation::open(self, &seat, task, None, &[])?;
        let said = Conversation { deadline, ..opened }.conclude(&mut |_| {})?;
        let answer = said.answered.map(|it| it.answer).map_err(|it| said.screen.prose(&it));
        Ok(Attempt { answer, model: seat.model.clone(), cautions: said.cautions })
    }

    /// `on_piece` may get the start of the answer, as prose. An answer in the wrong form is sent
    /// back once.
    pub(crate) fn ask<A: Answer>(
        &self,
        task: &Task<'_, A>,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Answered<A>, ModelError> {
        let seat = self.seat(task.purpose.how.role)?;
        let said = Conversation::open(self, &seat, task, None, &[])?.conclude(on_piece)?;
        said.answered.or_else(|problem| {
            on_piece(Piece::Restart);
            let rejected = Rejected { text: said.text, screen: said.screen, problem };
            let again =
                Conversation::open(self, &seat, task, Some(&rejected), &[])?.conclude(on_piece)?;
            let unusable = |problem: String| ModelError::Unusable {
                model: seat.model.clone(),
                problem: again.screen.prose(&problem),
            };
            again.answered.map_err(unusable)
        })
    }

    /// In parallel, and grouped by model.
    pub(crate) fn ask_all<A: Answer>(
        &self,
        tasks: &[Task<'_, A>],
    ) -> Vec<Result<Answered<A>, ModelError>> {
        let seat_of = |task: &Task<'_, A>| self.seat(task.purpose.how.role).ok();
        self.in_groups(tasks, seat_of, |task| self.ask(task, &mut |_| {}))
    }

    /// The tokens that a prompt for `purpose` may take.
    pub(crate) fn prompt_room<A>(&self, purpose: Purpose<A>) -> u32 {
        self.seat(purpose.how.role).map_or(0, |seat| seat.prompt_room(purpose.how))
    }

    /// The system prompt and the first message, as they would be sent.
    pub(crate) fn preview<A: Answer>(&self, task: &Task<'_, A>) -> Result<String, ModelError> {
        let seat = self.seat(task.purpose.how.role)?;
        let conversation = Conversation::open(self, &seat, task, None, &[])?;
        let prompt = match conversation.opening.first() {
            Some(Message::User(prompt)) => prompt.as_str(),
            _ => "",
        };
        Ok(format!("{}\n\n{prompt}", conversation.system))
    }
}
