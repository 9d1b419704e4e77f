//! What goes to any back end and what comes back, with markers in place of secrets.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::Reasoning;

/// As JSON it is the cache's key, so what can't change the answer is skipped.
#[derive(Debug, Clone, Serialize)]
pub(in crate::model) struct Request<'a> {
    pub model: &'a str,
    pub system: &'a str,
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    /// A JSON schema for the answer. The prompt repeats it, and the door validates.
    pub schema: Option<&'a Value>,
    pub temperature: f64,
    pub seed: u32,
    /// A wish: it is left out for a model that can't take it.
    pub reasoning: Reasoning,
    /// Reasoning included.
    pub answer_tokens: u32,
    pub context_tokens: u32,
    /// The tokens of text after which the answer is broken off.
    #[serde(skip)]
    pub longest_text: Option<u32>,
    #[serde(skip)]
    pub streams: bool,
    #[serde(skip)]
    pub deadline: Instant,
}

impl Request<'_> {
    /// For the protocols in which the system prompt is the first message.
    pub(super) fn messages_after_system(&self, spell: impl Fn(&Message) -> Value) -> Vec<Value> {
        let system = serde_json::json!({ "role": "system", "content": self.system });
        let system = (!self.system.is_empty()).then_some(system);
        system.into_iter().chain(self.messages.iter().map(spell)).collect()
    }
}

#[derive(Debug, Clone, Serialize)]
pub(in crate::model) enum Message {
    User(String),
    Assistant {
        text: String,
        calls: Vec<Call>,
        replay: Option<Value>,
    },
    /// Each call of the assistant's message gets one, in order.
    ToolResult {
        call_id: String,
        tool: String,
        text: String,
        failed: bool,
    },
}

#[derive(Debug, Clone, Serialize)]
pub(in crate::model) struct ToolSpec {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON schema of an object.
    pub parameters: Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Call {
    /// Made up by the back end where the server gives none.
    pub id: String,
    pub tool: String,
    /// Arguments that are not JSON stand here as a string.
    pub arguments: Value,
}

/// A whole answer. One that was cut short is a `Fault`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(in crate::model) struct Reply {
    pub text: String,
    pub calls: Vec<Call>,
    /// What this back end needs to get back with the turn, such as signed reasoning.
    pub replay: Option<Value>,
    #[serde(skip)]
    pub usage: Option<Usage>,
    /// The time spent on the answer's tokens alone, if the server tells.
    #[serde(skip)]
    pub generating: Option<Duration>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

/// Each string is a cause in one short, printable line without a full stop, and never holds the
/// key. The door adds the server's address and the remedy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Fault {
    /// No connection, or not this kind of server.
    Unreachable(String),
    /// Overloaded, rate-limited or failing: worth another try.
    Busy {
        cause: String,
        retry_after: Option<Duration>,
    },
    /// The answer broke off or could not be read: worth another try.
    Broken(String),
    /// A wrong key, no permission, or a spending limit.
    Denied(String),
    MissingModel,
    PromptTooLong,
    /// The answer reached its limit, or the end of the window.
    AnswerCut,
    /// The answer was going nowhere, and was broken off.
    Rambling(&'static str),
    /// The model declined, or stopped for a reason that we don't know.
    Refused(String),
    ToolsUnsupported,
    /// Any other request that the server won't take.
    Rejected(String),
    TimedOut,
    Interrupted,
}
