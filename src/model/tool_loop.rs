//! Lets the model call its task's tools until it is ready to answer, or goes in circles.

use serde::Serialize;
use serde_json::{Value, json};

use super::answer::Answer;
use super::backend::{Call, Message, Reply, ToolSpec};
use super::conversation::{Conversation, form};
use super::exchange::{Outcome, Outgoing, Piece};
use super::prompt::Data;
use super::purpose::How;
use super::written_call::written_call;
use super::{ModelError, schema, tokens};

const MOST_TURNS: usize = 8;
const MOST_CALLS_IN_A_TURN: usize = 6;
const TOKENS_OF_A_CHOICE: u32 = 512;
/// Our words around the tools, or a chat template's, and a call or two.
pub(super) const TOKENS_OF_THE_OFFER: u32 = 256;
/// The choice of a model without tool calling that has read enough.
const DONE: &str = "answer";
const NO_MARKERS: &str = "The call failed. Try it without the marker of a secret.";

/// Why the model lost its tools, and had to answer from what it had read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stop {
    TurnLimit,
    RepeatedCall,
    Cycle,
    FullWindow,
}

/// A turn in which the model called tools.
pub(super) struct Step {
    reply: Reply,
    results: Vec<Result<String, String>>,
}

impl Stop {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::TurnLimit => "used up its turns",
            Self::RepeatedCall => "repeated a call",
            Self::Cycle => "went in a circle",
            Self::FullWindow => "filled its window",
        }
    }
}

impl<A: Answer> Conversation<'_, A> {
    /// The answer, if the model gave it unasked.
    pub(super) fn use_tools(
        &mut self,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Option<Reply>, ModelError> {
        while !self.task.tools.specs().is_empty() && self.stopped.is_none() {
            if self.room_left() == 0 {
                self.stopped = Some(Stop::FullWindow);
                break;
            }
            let reply = match self.seat.calls_tools() {
                true => match self.turn_with_tools(on_piece) {
                    // The model's words between its calls take room too, and the answer goes without.
                    Err(ModelError::PromptTooLong { .. }) => {
                        self.stopped = Some(Stop::FullWindow);
                        break;
                    }
                    Err(error) => return Err(error),
                    Ok(Some(reply)) if reply.calls.is_empty() => return Ok(Some(reply)),
                    Ok(Some(reply)) => reply,
                    Ok(None) => continue,
                },
                false => match self.turn_in_json()? {
                    Some(reply) => reply,
                    None => break,
                },
            };
            on_piece(Piece::Restart);
            self.take_step(reply);
            if self.task.tools.are_done() {
                return Ok(Some(Reply::default()));
            }
        }
        Ok(None)
    }

    /// `None` if the server turns out not to take tools.
    fn turn_with_tools(
        &self,
        on_piece: &mut dyn FnMut(Piece<'_>),
    ) -> Result<Option<Reply>, ModelError> {
        let mut messages = self.opening.clone();
        for Step { reply, results } in &self.steps {
            let Reply { text, calls, replay, .. } = reply.clone();
            messages.push(Message::Assistant { text, calls, replay });
            messages.extend(reply.calls.iter().zip(results).map(|(call, result)| {
                Message::ToolResult {
                    call_id: call.id.clone(),
                    tool: call.tool.clone(),
                    text: result.clone().unwrap_or_else(|problem| problem),
                    failed: result.is_err(),
                }
            }));
        }
        // No schema: one that the server enforces would leave the model no way to call.
        let outgoing = Outgoing { tools: self.task.tools.specs(), ..self.outgoing(&messages) };
        let Outcome::Replied(mut reply) = self.exchange(outgoing, on_piece)? else {
            self.seat.refuse_tools();
            return Ok(None);
        };
        let written = written_call(&reply.text, self.task.tools.specs());
        if let Some((tool, arguments)) = written.filter(|_| reply.calls.is_empty()) {
            reply = self.reply_that_calls(tool, arguments);
        }
        Ok(Some(reply))
    }

    /// `None` if the model chooses no tool.
    fn turn_in_json(&self) -> Result<Option<Reply>, ModelError> {
        let specs = self.task.tools.specs();
        let (messages, schema) = (self.plain_messages(false), choice_schema(specs));
        let system = format!("{}\n\n{}", self.system, offer(specs));
        let how = match self.task.tools.take_the_work() {
            true => self.how(),
            false => How { streams: false, answer_tokens: TOKENS_OF_A_CHOICE, ..self.how() },
        };
        let outgoing =
            Outgoing { how, system: &system, schema: Some(&schema), ..self.outgoing(&messages) };
        let reply = match self.reply_to(outgoing, &mut |_| {}) {
            Err(error) if error.is_about_the_answer() => return Ok(None),
            reply => reply?,
        };
        let call = written_call(&reply.text, specs).filter(|(tool, _)| tool != DONE);
        Ok(call.map(|(tool, arguments)| self.reply_that_calls(tool, arguments)))
    }

    fn reply_that_calls(&self, tool: String, arguments: Value) -> Reply {
        let id = format!("call{:05}", self.steps.iter().map(|it| it.results.len()).sum::<usize>());
        Reply { calls: vec![Call { id, tool, arguments }], ..Reply::default() }
    }

    fn take_step(&mut self, mut reply: Reply) {
        reply.calls.truncate(MOST_CALLS_IN_A_TURN);
        let has_made = |step: &Step| {
            let is_same = |a: &Call, b: &Call| a.tool == b.tool && a.arguments == b.arguments;
            reply.calls.iter().any(|new| step.reply.calls.iter().any(|old| is_same(old, new)))
        };
        if let Some(steps_back) = self.steps.iter().rev().position(has_made) {
            self.stopped = Some(if steps_back == 0 { Stop::RepeatedCall } else { Stop::Cycle });
            return;
        }
        let mut room = self.room_left();
        let results = reply.calls.iter().map(|call| self.run(call, &mut room)).collect();
        self.steps.push(Step { reply, results });
        if self.room_left() == 0
            && self.outgoing(&self.plain_messages(true)).tokens()
                > self.seat.prompt_room(self.how())
        {
            self.steps.pop();
            self.stopped = Some(Stop::FullWindow);
        } else if self.steps.len() >= MOST_TURNS {
            self.stopped = Some(Stop::TurnLimit);
        }
    }

    /// Either result is fit to send.
    fn run(&mut self, call: &Call, room: &mut u32) -> Result<String, String> {
        let mut arguments = call.arguments.clone();
        let restored = schema::rewrite_strings(&mut arguments, &|text| self.screen.code(text));
        // A complaint may quote a part of an argument, in which no secret would be recognised.
        let may_be_quoted = arguments == call.arguments;
        let discreet = |problem| if may_be_quoted { problem } else { NO_MARKERS.to_owned() };
        let found =
            restored.and_then(|()| self.task.tools.run(&call.tool, arguments).map_err(discreet));
        let failed = found.is_err();
        let found = found.unwrap_or_else(|problem| vec![Data::new("problem", problem)]);
        found.iter().for_each(|data| self.screen.notice(&data.text));
        let marked: Result<Vec<_>, _> =
            found.iter().map(|it| it.marked(&mut self.screen)).collect();
        let marked =
            marked.map_err(|_| "The result holds a secret, so it is withheld.")?.join("\n\n");
        *room = (room.checked_sub(tokens::estimate(&marked)))
            .ok_or("The result is too long for the room that is left. Ask for less, or answer.")?;
        self.cautions.extend(found.iter().flat_map(Data::cautions));
        match marked.as_str() {
            _ if failed => Err(marked),
            "" => Ok("Nothing was found.".to_owned()),
            _ => Ok(marked),
        }
    }

    /// The conversation as any chat template takes it, up to the next choice or to the answer.
    pub(super) fn plain_messages(&self, for_the_answer: bool) -> Vec<Message> {
        let mut messages = self.opening.clone();
        for Step { reply, results } in &self.steps {
            for (call, Ok(result) | Err(result)) in reply.calls.iter().zip(results) {
                let choice = json!({ "next": { "tool": call.tool, "arguments": call.arguments } });
                messages
                    .extend([Message::said(&choice.to_string()), Message::User(result.clone())]);
            }
        }
        if let Some(Message::User(last)) = messages.last_mut() {
            if !for_the_answer {
                last.push_str("\n\nFirst choose the next step, as JSON.");
            } else if !self.steps.is_empty() {
                let request = "There are no more tools. Now give your answer to the request.";
                last.push_str(format!("\n\n{request} {}", form::<A>()).trim_end());
            }
        }
        messages
    }
}

fn offer(specs: &[ToolSpec]) -> String {
    let tools = specs
        .iter()
        .map(|it| format!("- {}: {} Arguments: {}\n", it.name, it.description, it.parameters));
    format!(
        "# Tools\n{}\nTo use one, reply {{\"next\": {{\"tool\": NAME, \"arguments\": {{…}}}}}}. \
         When you know enough, reply {{\"next\": {{\"tool\": \"{DONE}\"}}}}.",
        tools.collect::<String>()
    )
}

fn choice_schema(specs: &[ToolSpec]) -> Value {
    let object = |properties: Value, required: &[&str]| json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    let calls = specs.iter().map(|spec| {
        object(
            json!({ "tool": { "enum": [spec.name] }, "arguments": spec.parameters }),
            &["tool", "arguments"],
        )
    });
    let done = object(json!({ "tool": { "enum": [DONE] } }), &["tool"]);
    object(json!({ "next": { "anyOf": calls.chain([done]).collect::<Vec<_>>() } }), &["next"])
}
