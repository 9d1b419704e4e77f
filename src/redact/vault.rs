//! Numbered markers for a prompt, and the way back from a model's answer.

use std::collections::HashMap;
use std::sync::Arc;

use super::secret::{Kind, merged, replaced};
use super::{Known, detect, marker};

/// The secrets of one conversation, numbered in the order in which they are hidden.
#[derive(Clone, Default)]
pub(crate) struct Vault {
    known: Arc<Known>,
    met: Known,
    /// Number 1 comes first.
    hidden: Vec<(Kind, String)>,
    markers: HashMap<String, String>,
}

impl Vault {
    pub(crate) fn new(known: Arc<Known>) -> Self {
        Self { known, ..Self::default() }
    }

    /// Learns the secrets in `text`, so that they are also hidden in texts that come before it.
    pub(crate) fn notice(&mut self, text: &str) {
        self.met.learn(text, &detect::credentials(text));
    }

    /// `text` with `<REDACTED:TYPE:1>` for each secret. What already looks like a marker gets one
    /// too, of type `TEXT`, so an answer that holds this vault's markers must not be hidden again.
    pub(crate) fn hide(&mut self, text: &str) -> String {
        let found = detect::secrets(text);
        self.met.learn(text, &found);
        let all = [found, self.met.find(text), self.known.find(text), marker::traces(text)];
        replaced(text, &merged(all.concat()), |kind, value| {
            let next = || {
                self.hidden.push((kind, value.to_owned()));
                marker::numbered(kind, self.hidden.len())
            };
            self.markers.entry(value.to_owned()).or_insert_with(next).clone()
        })
    }

    /// The types of the secrets hidden so far, in the order of their numbers. Text that only looked
    /// like a marker doesn't count.
    pub(crate) fn hidden(&self) -> Vec<&'static str> {
        let kinds = self.hidden.iter().map(|(kind, _)| *kind);
        kinds.filter(|kind| *kind != Kind::Text).map(Kind::name).collect()
    }

    /// Code from a model, with the original literals. Fails with a marker that is damaged or was
    /// never given out.
    pub(crate) fn restore(&self, code: &str) -> Result<String, String> {
        let mut unknown = None;
        let restored = replaced(code, &marker::traces(code), |_, marker| {
            let value = self.behind(marker).map(|(_, value)| value.clone());
            value.unwrap_or_else(|| unknown.get_or_insert_with(|| marker.to_owned()).clone())
        });
        unknown.map_or(Ok(restored), Err)
    }

    /// Prose from a model, with the markers that documents use in place of the numbered ones.
    pub(crate) fn to_document(&self, prose: &str) -> String {
        let openings = prose.match_indices(marker::OPENING).filter_map(|(start, _)| {
            let length = prose[start..].bytes().take(marker::LONGEST).position(|it| it == b'>')?;
            let range = start..start + length + 1;
            self.behind(&prose[range.clone()]).map(|_| Kind::Text.at(range))
        });
        replaced(prose, &openings.collect::<Vec<_>>(), |_, marker| match self.behind(marker) {
            Some((Kind::Text, text)) => text.clone(),
            Some((kind, value)) => marker::signed(*kind, value),
            None => marker.to_owned(),
        })
    }

    fn behind(&self, marker: &str) -> Option<&(Kind, String)> {
        let number: usize = marker.strip_suffix('>')?.rsplit_once(':')?.1.parse().ok()?;
        let entry = self.hidden.get(number.checked_sub(1)?)?;
        (marker::numbered(entry.0, number) == marker).then_some(entry)
    }
}

/// [`Vault::to_document`] for prose that arrives in pieces.
pub(crate) struct DocumentStream<'a> {
    vault: &'a Vault,
    held: String,
}

impl<'a> DocumentStream<'a> {
    pub(crate) fn new(vault: &'a Vault) -> Self {
        Self { vault, held: String::new() }
    }

    /// What can be shown now: all but an end that may become a marker.
    pub(crate) fn push(&mut self, piece: &str) -> String {
        self.held.push_str(piece);
        let last = self.held.rfind('<').filter(|at| may_become_marker(&self.held[*at..]));
        let unfinished = self.held.split_off(last.unwrap_or(self.held.len()));
        self.vault.to_document(&std::mem::replace(&mut self.held, unfinished))
    }

    pub(crate) fn finish(self) -> String {
        self.held
    }
}

fn may_become_marker(end: &str) -> bool {
    let in_field = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || "_:".contains(c);
    match end.strip_prefix(marker::OPENING) {
        Some(fields) => end.len() < marker::LONGEST && fields.chars().all(in_field),
        None => marker::OPENING.starts_with(end),
    }
}
