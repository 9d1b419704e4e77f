//! Stands between one conversation and the model: applies the redaction policy on the way out,
//! and undoes it on the way back.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::ModelError;
use crate::redact::{Known, Policy, Vault};
use crate::telemetry::text::shorten;

/// A server would read these as the end of our message and the start of another.
static TEMPLATE_TOKEN: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"<([|｜][^\s<>]{1,40}>|(?:start|end)_of_turn>)").ok());
const BROKEN_TOKEN: &str = "<\u{2060}";

#[derive(Clone, Default)]
pub(crate) struct Screen {
    policy: Policy,
    vault: Vault,
}

impl Screen {
    pub(super) fn new(policy: Policy, known: Arc<Known>) -> Self {
        Self { policy, vault: Vault::new(known) }
    }

    pub(super) fn notice(&mut self, text: &str) {
        self.vault.notice(text);
    }

    /// `text` as it may be sent.
    pub(super) fn outgoing(&mut self, text: &str) -> Result<String, ModelError> {
        let mut vault = self.vault.clone();
        let hidden = vault.hide(text);
        let mut kinds = vault.hidden();
        if self.policy == Policy::Block && !kinds.is_empty() {
            kinds.sort_unstable();
            kinds.dedup();
            return Err(ModelError::Blocked { kinds });
        }
        self.vault = vault;
        let text = if self.policy == Policy::Off { text } else { &hidden };
        Ok(match &*TEMPLATE_TOKEN {
            Some(token) => token.replace_all(text, format!("{BROKEN_TOKEN}$1")).into_owned(),
            None => text.to_owned(),
        })
    }

    /// Whether the model has seen a secret, and so might repeat it.
    pub(super) fn has_shown_a_secret(&self) -> bool {
        self.policy == Policy::Off && !self.vault.hidden().is_empty()
    }

    pub(super) fn code(&self, text: &str) -> Result<String, String> {
        let text = text.replace(BROKEN_TOKEN, "<");
        if self.policy == Policy::Off {
            return Ok(text);
        }
        self.vault.restore(&text).map_err(|marker| {
            format!("`{}` is no marker that was given. Copy markers exactly", shorten(&marker, 60))
        })
    }

    pub(super) fn prose(&self, text: &str) -> String {
        if self.policy != Policy::Off {
            return self.vault.to_document(text);
        }
        let mut vault = self.vault.clone();
        let hidden = vault.hide(text);
        vault.to_document(&hidden)
    }

    /// Text of ours or the repository's, as it may be stored or shown.
    pub(super) fn for_document(&self, text: &str) -> String {
        Self { policy: Policy::Off, vault: self.vault.clone() }.prose(text)
    }
}

pub(super) struct Stream<'a>(&'a Screen, String);

impl Screen {
    pub(super) fn stream(&self) -> Stream<'_> {
        Stream(self, String::new())
    }
}

impl Stream<'_> {
    pub(super) fn push(&mut self, piece: &str) -> String {
        self.1.push_str(piece);
        let whole = self.1.rfind('\n').map_or(0, |at| at + 1);
        self.0.prose(self.1.drain(..whole).as_str())
    }
}
