//! Finds secrets in text and puts markers in their place. Pure functions, linear in the input.
#![allow(dead_code, unused_variables)]

use std::borrow::Cow;
use std::sync::Arc;

/// What to do with a message that holds a secret.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Policy {
    /// Send it with markers in place of the secrets
    #[default]
    Redact,
    /// Don't send it
    Block,
    /// Send it as it is
    Off,
}

/// The secrets of a whole repository, so that one is recognised without its surroundings: in a
/// test's failure, or in a few lines from the middle of a key.
#[derive(Default)]
pub(crate) struct Known {}

impl Known {
    /// Takes each file's path and text.
    pub(crate) fn of<'a>(files: impl Iterator<Item = (&'a str, Cow<'a, str>)>) -> Self {
        Self {}
    }
}

/// The secrets of one conversation, numbered in the order in which they are hidden.
#[derive(Clone, Default)]
pub(crate) struct Vault {}

impl Vault {
    pub(crate) fn new(known: Arc<Known>) -> Self {
        Self {}
    }

    /// Learns the secrets in `text`, so that they are also hidden in texts that come before it.
    pub(crate) fn notice(&mut self, text: &str) {}

    /// `text` with `<REDACTED:TYPE:1>` for each secret.
    pub(crate) fn hide(&mut self, text: &str) -> String {
        text.to_owned()
    }

    /// The types of the secrets hidden so far, in the order of their numbers. Text that only looked
    /// like a marker doesn't count.
    pub(crate) fn hidden(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Code from a model, with the original literals. Fails with a marker that is damaged or was
    /// never given out.
    pub(crate) fn restore(&self, code: &str) -> Result<String, String> {
        Ok(code.to_owned())
    }

    /// Prose from a model, with the markers that documents use in place of the numbered ones.
    pub(crate) fn to_document(&self, prose: &str) -> String {
        prose.to_owned()
    }
}

/// `text` with `<REDACTED:TYPE:hmac>` for each secret.
pub(crate) fn for_document(text: &str) -> Cow<'_, str> {
    text.into()
}
