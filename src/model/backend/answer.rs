//! The parts of an answer that all protocols share.

use serde_json::{Value, json};

use super::{Call, Fault, Message, Request, Usage};
use crate::model::tokens;

const OPENING: &str = "<think>";
const CLOSING: &str = "</think>";

/// Gathers and passes on the text, without the leading `<think>` block that a server leaves in
/// when it has no parser for the model's reasoning.
pub(super) struct Text<'a> {
    on_text: &'a mut dyn FnMut(&str),
    whole: String,
    held: String,
    place: Place,
}

#[derive(PartialEq)]
enum Place {
    Start,
    InReasoning,
    AfterReasoning,
    InAnswer,
}

impl<'a> Text<'a> {
    pub(super) fn new(on_text: &'a mut dyn FnMut(&str)) -> Self {
        Self { on_text, whole: String::new(), held: String::new(), place: Place::Start }
    }

    pub(super) fn push(&mut self, piece: &str) {
        self.held.push_str(piece);
        if self.place == Place::Start && !piece.trim().is_empty() {
            let begun = self.held.trim_start();
            if begun.starts_with(OPENING) {
                self.place = Place::InReasoning;
            } else if !OPENING.starts_with(begun) {
                self.place = Place::InAnswer;
            }
        }
        if self.place == Place::InReasoning {
            // The closing tag may be split between two pieces.
            let mut passed =
                self.held.floor_char_boundary(self.held.len().saturating_sub(CLOSING.len()));
            if let Some(at) = self.held.find(CLOSING) {
                (passed, self.place) = (at + CLOSING.len(), Place::AfterReasoning);
            }
            self.held.drain(..passed);
        }
        if self.place == Place::AfterReasoning {
            self.held = self.held.trim_start().to_owned();
            if !self.held.is_empty() {
                self.place = Place::InAnswer;
            }
        }
        if self.place == Place::InAnswer {
            self.release();
        }
    }

    /// A model that has lost its way would go on until the answer's limit.
    pub(super) fn check_progress(&self, request: &Request<'_>) -> Result<(), Fault> {
        let was_shown = |run: &str| {
            request
                .messages
                .iter()
                .any(|it| matches!(it, Message::User(text) if text.contains(run)))
        };
        match super::looping::repeated_ending(&self.whole) {
            Some(run) if !was_shown(run) => Err(Fault::Rambling("it kept repeating itself")),
            _ if request.longest_text.is_some_and(|it| tokens::estimate(&self.whole) > it) => {
                Err(Fault::Rambling("it grew to more than twice the length of the code"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn finish(mut self) -> Result<String, Fault> {
        if self.place == Place::InReasoning {
            return Err(Fault::Broken("the model stopped in the middle of its reasoning".into()));
        }
        self.release();
        Ok(self.whole)
    }

    fn release(&mut self) {
        if !self.held.is_empty() {
            (self.on_text)(&self.held);
            self.whole.push_str(&self.held);
            self.held.clear();
        }
    }
}

/// The call in place `place` of the answer to `request`. `arguments` may be JSON within a string.
pub(super) fn call(
    request: &Request<'_>,
    place: usize,
    id: &str,
    tool: &str,
    arguments: Value,
) -> Call {
    let arguments = match arguments {
        Value::Null => json!({}),
        Value::String(text) if text.trim().is_empty() => json!({}),
        Value::String(text) => serde_json::from_str(&text).unwrap_or(Value::String(text)),
        parsed => parsed,
    };
    let earlier = request.messages.iter().filter(|it| matches!(it, Message::ToolResult { .. }));
    let id = match id {
        // Mistral's chat template takes nine letters or digits, and nothing else.
        "" => format!("call{:05}", earlier.count() + place),
        given => given.to_owned(),
    };
    Call { id, tool: tool.to_owned(), arguments }
}

/// A call's arguments for the next request. Servers refuse a history with malformed ones.
pub(super) fn arguments_to_replay(call: &Call) -> Value {
    if call.arguments.is_object() { call.arguments.clone() } else { json!({}) }
}

pub(super) fn usage(input: &Value, output: &Value) -> Option<Usage> {
    Some(Usage { input_tokens: input.as_u64()?, output_tokens: output.as_u64()? })
}

pub(super) fn vectors<'a>(
    lists: impl Iterator<Item = &'a Value>,
    expected: usize,
) -> Result<Vec<Vec<f32>>, Fault> {
    let number = |it: &Value| Some(it.as_f64()? as f32).filter(|it| it.is_finite());
    let vector = |list: &Value| list.as_array()?.iter().map(number).collect::<Option<Vec<_>>>();
    let vectors: Vec<_> = lists.map(vector).collect::<Option<_>>().unwrap_or_default();
    let length = vectors.first().map_or(0, Vec::len);
    if vectors.len() != expected || length == 0 || vectors.iter().any(|it| it.len() != length) {
        return Err(Fault::Broken("the answer lacks a vector of one length for each text".into()));
    }
    Ok(vectors)
}

/// Empty for what is no array.
pub(super) fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().map(Vec::as_slice).unwrap_or_default().iter()
}

/// Empty for what is no string.
pub(super) fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn positive<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64().filter(|&it| it > 0)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::{Fault, Text};

    /// However the text is split, the listener hears exactly the result.
    fn heard(answer: &str) -> Result<String, Fault> {
        let letters: Vec<char> = answer.chars().collect();
        let mut results = (1..=letters.len()).map(|size| {
            let mut passed_on = String::new();
            let mut listener = |piece: &str| passed_on.push_str(piece);
            let mut text = Text::new(&mut listener);
            letters.chunks(size).for_each(|piece| text.push(&String::from_iter(piece)));
            text.finish().inspect(|whole| assert_eq!(*whole, passed_on))
        });
        let first = results.next().unwrap();
        assert!(results.all(|result| result == first));
        first
    }

    #[test]
    fn leading_reasoning_is_dropped() {
        assert_eq!(heard("\n<think>größer? </thin 思考</think>\n\nYes. ").unwrap(), "Yes. ");
        assert!(matches!(heard("<think>and so on"), Err(Fault::Broken(_))));
    }

    #[test]
    fn any_other_text_stays_whole() {
        for answer in ["  int a;", "<thi", "<thing>", "a <think>b</think>", " \n", "< think>"] {
            assert_eq!(heard(answer).unwrap(), answer);
        }
    }
}
