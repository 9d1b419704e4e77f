//! What an exception's message says, without the values that it quotes.

use super::Story;
use super::value::FILLERS;
use crate::coverage::render::english::{is_link, phrase};

const VERBS: &str =
    "is are was were has have does needs must may can cannot could should contains exists";
const MOST_WORDS: usize = 9;

impl Story<'_> {
    /// Such as "because customer is blocked" or "with no product". `None` unless it is short.
    pub(super) fn complaint(&self) -> Option<String> {
        self.case.act.throws.as_ref()?;
        let text = unquoted(self.message()?);
        let clause = phrase(text.split([':', '.', ',', '(', '[']).next()?);
        let is_value =
            |word: &&str| word.contains(|it: char| it.is_ascii_digit()) || FILLERS.contains(word);
        let words = clause
            .split_whitespace()
            .filter(|it| !is_value(it) && !["the", "a", "an"].contains(it));
        let mut words: Vec<&str> = words.take_while(|it| !["with", "for"].contains(it)).collect();
        let is_verb = |word: &str| VERBS.split(' ').any(|it| it == word);
        // What a link led to may have been a value.
        while let Some(at) = (0..words.len())
            .find(|at| is_link(words[*at]) && words.get(at + 1).is_none_or(|next| is_verb(next)))
        {
            words.remove(at);
        }
        let link = if words.iter().any(|it| is_verb(it)) { "because" } else { "with" };
        let subject = if is_verb(words.first()?) { "it " } else { "" };
        (2..=MOST_WORDS)
            .contains(&words.len())
            .then(|| format!("{link} {subject}{}", words.join(" ")))
    }
}

fn unquoted(message: &str) -> String {
    let message = message
        .replace("can't", "cannot")
        .replace("Can't", "cannot")
        .replace("won't", "will not")
        .replace("n't", " not");
    message.split(['\'', '"']).step_by(2).collect::<Vec<_>>().join(" ")
}
