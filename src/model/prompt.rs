//! What a caller gives the model to work on, and how it is set out.

use std::fmt;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::screen::Screen;
use super::{ModelError, injection};

#[derive(Debug, Clone, Default)]
pub(crate) struct Prompt {
    /// What is wanted, in our words or a maintainer's. Never text from the repository.
    pub request: String,
    /// What the task is about. It is sent whole or not at all.
    pub data: Vec<Data>,
    /// What may help, most useful first. Each is left out if it doesn't fit or may not be sent.
    pub aids: Vec<Data>,
}

/// Text that is not ours: from the repository, a tool or a server. It enters a prompt marked as data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Data {
    /// Our word for what it is, such as "code", "context" or "documentation".
    pub kind: &'static str,
    /// A path, or another name for where it is from. May be empty.
    pub origin: String,
    /// Where `text` starts, if it is a run of lines from the file at `origin`.
    pub line: Option<usize>,
    pub text: String,
}

/// A place where data that the model read tries to instruct it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Caution {
    pub origin: String,
    pub line: Option<usize>,
    pub tries: &'static str,
}

impl Data {
    pub(crate) fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self { kind, origin: String::new(), line: None, text: text.into() }
    }

    /// Between tags that the text doesn't hold, so that it can't close them. They come from the
    /// text, and not from chance, so that a prompt repeats exactly.
    pub(super) fn marked(&self, screen: &mut Screen) -> Result<String, ModelError> {
        let (origin, text) = (screen.outgoing(&self.origin)?, screen.outgoing(&self.text)?);
        let digest = hex::encode(Sha256::digest(&text));
        let mut tags = (4..=digest.len()).map(|length| format!("data-{}", &digest[..length]));
        let tag = tags.find(|tag| !text.contains(tag) && !origin.contains(tag)).unwrap_or_default();
        let from = match origin.as_str() {
            "" => String::new(),
            origin => format!(" from={}", serde_json::Value::from(origin)),
        };
        let line = self.line.map(|line| format!(" line=\"{line}\"")).unwrap_or_default();
        let text = text.trim_end_matches(['\r', '\n']);
        Ok(format!("<{tag} kind=\"{}\"{from}{line}>\n{text}\n</{tag}>", self.kind))
    }

    pub(crate) fn cautions(&self) -> impl Iterator<Item = Caution> {
        let origin = if self.origin.is_empty() { self.kind } else { &self.origin };
        let in_name = injection::attempts(&self.origin).into_iter().map(|it| (None, it.tries));
        let in_text = injection::attempts(&self.text)
            .into_iter()
            .map(|it| (self.line.map(|first| first + it.line.saturating_sub(1)), it.tries));
        in_name.chain(in_text).map(|(line, tries)| Caution {
            origin: origin.to_owned(),
            line,
            tries,
        })
    }
}

impl fmt::Display for Caution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "The model read `{}{line}`, with text that {}.", self.origin, self.tries)
    }
}
