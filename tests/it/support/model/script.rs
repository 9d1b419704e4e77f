//! What a test tells the server to have and to say, and what it reads back.

use std::time::Duration;

use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Model {
    pub name: String,
    pub context_tokens: u32,
    /// As Ollama names them: `completion`, `tools`, `thinking`, `embedding`.
    pub capabilities: Vec<&'static str>,
    pub percent_on_gpu: u64,
    /// Ollama passes its calls on to a cloud.
    pub is_remote: bool,
}

impl Model {
    /// One that calls tools and fits the GPU, or an embedding model if its name says so.
    pub fn named(name: &str) -> Self {
        let embeds = name.contains("embed");
        Self {
            name: name.to_owned(),
            context_tokens: 32_768,
            capabilities: if embeds { vec!["embedding"] } else { vec!["completion", "tools"] },
            percent_on_gpu: 100,
            is_remote: false,
        }
    }

    pub fn without_tools(self) -> Self {
        Self { capabilities: vec!["completion"], ..self }
    }

    pub(super) fn goes_by(&self, name: &str) -> bool {
        self.name == name || self.name.strip_suffix(":latest") == Some(name)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub(super) text: String,
    pub(super) calls: Vec<(String, Value)>,
    pub(super) ending: Ending,
    pub(super) delay: Duration,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Whole,
    AtTheLimit,
    BrokenOff,
    Status(u16),
}

impl Reply {
    /// Text, or a JSON value as text.
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    pub fn call(tool: &str, arguments: Value) -> Self {
        Self::default().and_call(tool, arguments)
    }

    pub fn status(status: u16, message: &str) -> Self {
        Self { ending: Ending::Status(status), ..Self::text(message) }
    }

    pub fn and_call(mut self, tool: &str, arguments: Value) -> Self {
        self.calls.push((tool.to_owned(), arguments));
        self
    }

    /// The answer reaches its limit of tokens.
    pub fn cut(self) -> Self {
        Self { ending: Ending::AtTheLimit, ..self }
    }

    /// The response stops before its end.
    pub fn broken_off(self) -> Self {
        Self { ending: Ending::BrokenOff, ..self }
    }

    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// The stand-in's tokens are words.
    pub(super) fn tokens(&self) -> Vec<&str> {
        self.text.split_inclusive(' ').collect()
    }
}

#[derive(Debug, Clone)]
pub struct Request {
    pub path: String,
    /// The request line, the headers and the body, as text.
    pub raw: String,
    /// `Null` unless the body is JSON.
    pub body: Value,
}

impl Request {
    pub fn is_chat(&self) -> bool {
        matches!(self.path.as_str(), "/api/chat" | "/v1/chat/completions")
    }

    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    /// The text of each message, the system's first.
    pub fn messages(&self) -> Vec<&str> {
        let messages = self.body["messages"].as_array().into_iter().flatten();
        messages.map(|message| message["content"].as_str().unwrap_or_default()).collect()
    }

    pub fn prompt(&self) -> String {
        self.messages().join("\n")
    }

    /// The names of the tools on offer.
    pub fn tools(&self) -> Vec<&str> {
        let tools = self.body["tools"].as_array().into_iter().flatten();
        tools.filter_map(|tool| tool["function"]["name"].as_str()).collect()
    }

    pub(super) fn prompt_tokens(&self) -> usize {
        self.prompt().len().div_ceil(4)
    }

    /// For each input a count of its words by hash, so that texts with the same words are near.
    pub(super) fn embeddings(&self) -> Vec<Vec<f32>> {
        let input = &self.body["input"];
        let texts = input.as_array().map_or(std::slice::from_ref(input), Vec::as_slice);
        let embed = |text: &Value| {
            let mut vector = vec![0.0; 251];
            let text = text.as_str().unwrap_or_default().to_lowercase();
            for word in text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()) {
                vector[word.bytes().fold(0, |at, byte| (at * 31 + usize::from(byte)) % 251)] += 1.0;
            }
            vector
        };
        texts.iter().map(embed).collect()
    }
}
