//! One task with one model: its prompt, what its tools returned, and its answer.

use std::time::{Duration, Instant};

use super::answer::Answer;
use super::backend::{Message, Reply};
use super::exchange::{Outcome, Outgoing, Piece};
use super::prompt::{Caution, Data};
use super::purpose::How;
use super::screen::Screen;
use super::seat::Seat;
use super::task::{Answered, Task};
use super::tool_loop::{Step, Stop};
use super::written_call::written_call;
use super::{ModelError, Models, tokens};

/// For a fence, a sentence, and the heads of new methods.
const TOKENS_AROUND_CODE: u32 = 200;

pub(super) struct Conversation<'a, A> {
    pub models: &'a Models,
    pub seat: &'a Seat,
    pub task: &'a Task<'a, A>,
    pub screen: Screen,
    pub system: String,
    /// The prompt, and in a repair the rejected answer with the objection to it.
    pub opening: Vec<Message>,
    pub steps: Vec<Step>,
    pub cautions: Vec<Caution>,
    pub stopped: Option<Stop>,
    pub deadline: Option<Instant>,
}

/// An answer that was turned down.
#[derive(Clone)]
pub(super) struct Rejected {
    /// As the model wrote it, with the markers of `screen`.
    pub text: String,
    pub screen: Screen,
    pub problem: String,
}

/// What the model said in the end, whether or not it has the form that was asked for.
pub(super) struct Said<A> {
    pub text: String,
    pub screen: Screen,
    pub cautions: Vec<Caution>,
    pub answered: Result<Answered<A>, String>,
}

impl<'a, A: Answer> Conversation<'a, A> {
    /// `lessons` go before the task's own aids.
    pub(super) fn open(
        models: &'a Models,
        seat: &'a Seat,
        task: &'a Task<'a, A>,
        rejected: Option<&Rejected>,
        lessons: &[Data],
    ) -> Result<Self, ModelError> {
        let prompt = &task.prompt;
        let mut screen = rejected.map_or_else(|| models.screen(), |it| it.screen.clone());
        let all_data = prompt.data.iter().chain(lessons).chain(&prompt.aids);
        let texts = all_data.map(|data| &data.text).chain([&prompt.request]);
        texts.chain(rejected.map(|it| &it.problem)).for_each(|text| screen.notice(text));

        let data = prompt.data.iter().map(|data| data.marked(&mut screen));
        let mut ending = data.collect::<Result<Vec<_>, _>>()?;
        ending.push(screen.outgoing(&prompt.request)?);
        ending.push(form::<A>());
        ending.retain(|part| !part.is_empty());
        let mut opening = vec![Message::User(ending.join("\n\n"))];
        if let Some(rejected) = rejected {
            let problem = Data::new("problem", &rejected.problem).marked(&mut screen)?;
            let again = "That answer was turned down. Mend it, and give the whole answer again.";
            opening.push(Message::said(&rejected.text));
            opening.push(Message::User(format!("{problem}\n\n{again} {}", A::FORM)));
        }
        let system = screen.outgoing(&models.skills.system_prompt(task.purpose.how.skill))?;
        let cautions = prompt.data.iter().flat_map(Data::cautions).collect();
        let (steps, stopped, deadline) = (Vec::new(), None, None);
        let mut this = Self {
            models,
            seat,
            task,
            screen,
            system,
            opening,
            steps,
            cautions,
            stopped,
            deadline,
        };
        this.add_aids(lessons.iter().chain(&prompt.aids));
        Ok(this)
    }

    /// They go first, since a small model heeds most what it read last.
    fn add_aids<'d>(&mut self, aids: impl Iterator<Item = &'d Data>) {
        let has_tools = !self.task.tools.specs().is_empty();
        let mut room = if has_tools { self.room_left() / 2 } else { self.room_left() };
        let mut added = String::new();
        for aid in aids {
            let Ok(marked) = aid.marked(&mut self.screen) else { continue };
            if let Some(left) = room.checked_sub(tokens::estimate(&marked).saturating_add(2)) {
                room = left;
                added.extend([&marked, "\n\n"]);
                self.cautions.extend(aid.cautions());
            }
        }
        if let Some(Message::User(prompt)) = self.opening.first_mut() {
            prompt.insert_str(0, &added);
        }
    }

    pub(super) fn conclude(
        mut self,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Said<A>, ModelError> {
        let reply = match self.use_tools(on_piece)? {
            Some(reply) => reply,
            None => {
                let (messages, schema) = (self.plain_messages(true), A::schema());
                let outgoing = Outgoing { schema: schema.as_ref(), ..self.outgoing(&messages) };
                self.reply_to(outgoing, on_piece)?
            }
        };
        let mut cautions = Vec::new();
        for mut caution in self.cautions {
            caution.origin = self.screen.for_document(&caution.origin);
            if !cautions.contains(&caution) {
                cautions.push(caution);
            }
        }
        let is_a_call =
            !reply.calls.is_empty() || written_call(&reply.text, self.task.tools.specs()).is_some();
        let read = match is_a_call {
            true => Err("it calls a tool instead of answering".to_owned()),
            false => A::read(&reply.text, &self.screen),
        };
        let answered = read.map(|answer| Answered {
            answer,
            model: self.seat.model.clone(),
            cautions: cautions.clone(),
            stopped: self.stopped,
            tokens_per_second: speed_of(&reply),
        });
        Ok(Said { text: reply.text, screen: self.screen, cautions, answered })
    }

    pub(super) fn outgoing<'o>(&'o self, messages: &'o [Message]) -> Outgoing<'o> {
        let may_be_cached = !self.screen.has_shown_a_secret();
        let code = self.task.prompt.data.iter().map(|data| tokens::estimate(&data.text));
        let twice =
            || code.fold(TOKENS_AROUND_CODE, |sum, it| sum.saturating_add(it.saturating_mul(2)));
        Outgoing {
            how: self.how(),
            longest: self.task.purpose.reshapes.then(twice),
            system: &self.system,
            messages,
            tools: &[],
            schema: None,
            may_be_cached,
            deadline: self.deadline,
        }
    }

    /// For a request without tools.
    pub(super) fn reply_to(
        &self,
        outgoing: Outgoing<'_>,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Reply, ModelError> {
        match self.exchange(outgoing, on_piece)? {
            Outcome::Replied(reply) => Ok(reply),
            Outcome::ToolsUnsupported => Ok(Reply::default()),
        }
    }

    /// `on_piece` gets prose.
    pub(super) fn exchange(
        &self,
        outgoing: Outgoing<'_>,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Outcome, ModelError> {
        let mut stream = self.screen.stream();
        let outcome = self.models.exchange(self.seat, outgoing, &mut |piece| match piece {
            Piece::Text(text) => {
                stream.iter_mut().for_each(|it| on_piece(Piece::Text(&it.push(text))))
            }
            Piece::Restart => {
                stream = self.screen.stream();
                on_piece(Piece::Restart);
            }
        })?;
        let rest = stream.map(|stream| stream.finish()).filter(|rest| !rest.is_empty());
        rest.iter().for_each(|rest| on_piece(Piece::Text(rest)));
        Ok(outcome)
    }

    /// In whichever way the tools are offered.
    pub(super) fn room_left(&self) -> u32 {
        let (messages, tools) = (self.plain_messages(true), self.task.tools.specs());
        let offer = if tools.is_empty() { 0 } else { super::tool_loop::TOKENS_OF_THE_OFFER };
        let used = Outgoing { tools, ..self.outgoing(&messages) }.tokens().saturating_add(offer);
        self.seat.prompt_room(self.how()).saturating_sub(used)
    }

    pub(super) fn how(&self) -> How {
        self.task.purpose.how
    }
}

impl Message {
    pub(super) fn said(text: &str) -> Self {
        // Some servers refuse an empty message.
        let text = if text.trim().is_empty() { "(nothing)" } else { text };
        Self::Assistant { text: text.to_owned(), calls: Vec::new(), replay: None }
    }
}

/// The prompt repeats a schema, since a server that enforces one doesn't show it to the model.
pub(super) fn form<A: Answer>() -> String {
    let of_schema = |schema| format!("Answer with JSON that fits this schema: {schema}");
    A::schema().map_or_else(|| A::FORM.to_owned(), of_schema)
}

fn speed_of(reply: &Reply) -> Option<f64> {
    let seconds = reply.generating.filter(|time| *time > Duration::ZERO)?.as_secs_f64();
    Some(reply.usage?.output_tokens as f64 / seconds)
}
