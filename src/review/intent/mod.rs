//! What a maintainer's plain words ask for. A model may suggest it, and code has the last word.

mod english;
#[cfg(test)]
mod tests;
mod wording;

use crate::model::purpose::{CLASSIFY, Classified, Label};
use crate::model::{Data, Models, Prompt, Task, Tools};
use crate::telemetry::text::excerpt;
use wording::Wording;
pub(super) use wording::{is_code_like, without_address};

/// The start of a message is enough to tell its kind.
const LONGEST_SHOWN: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    CodeAudit,
    CodeExplain,
    GeneralChat,
    PatchExplain,
    PatchRevise,
}

/// `None` if the words need no answer: thanks, agreement, or talk between people.
pub(crate) fn classify(models: Option<&Models>, words: &str, has_patch: bool) -> Option<Intent> {
    let words = without_address(words);
    let wording = Wording::of(words);
    if wording.is_courtesy() {
        return None;
    }
    let suggested = models.and_then(|models| suggestion(models, words, has_patch));
    decide(suggested, &wording, has_patch)
}

fn suggestion(models: &Models, words: &str, has_patch: bool) -> Option<Classified> {
    let pending = if has_patch { "A patch is pending." } else { "No patch is pending." };
    let prompt = Prompt {
        request: format!("{pending} What does the message above ask for?"),
        data: vec![Data::new("message", excerpt(words, LONGEST_SHOWN))],
        aids: Vec::new(),
    };
    let asked =
        models.ask(&Task { purpose: CLASSIFY, prompt, tools: Tools::default() }, &mut |_| {});
    let asked = asked.inspect_err(|error| tracing::debug!(%error, "The wording alone decides"));
    Some(asked.ok()?.answer.0)
}

fn decide(suggested: Option<Classified>, wording: &Wording, has_patch: bool) -> Option<Intent> {
    let is_sure = suggested.as_ref().is_none_or(|it| it.sure);
    let intent = match suggested.map(|it| it.intent) {
        Some(Label::CodeAudit) => Intent::CodeAudit,
        Some(Label::CodeExplain) => Intent::CodeExplain,
        Some(Label::GeneralChat) => Intent::GeneralChat,
        Some(Label::PatchExplain) => Intent::PatchExplain,
        Some(Label::PatchRevise) => Intent::PatchRevise,
        Some(Label::None) if !wording.is_question() || wording.names_a_person() => return None,
        Some(Label::None) | None => guess(wording, has_patch)?,
    };
    // A needless explanation costs a glance, and a needless change costs a review.
    let may_revise = is_sure && !wording.is_question() && !wording.has_doubt();
    Some(match intent {
        Intent::PatchExplain | Intent::PatchRevise if !has_patch => Intent::CodeExplain,
        Intent::PatchRevise if !may_revise => Intent::PatchExplain,
        Intent::CodeAudit if !is_sure => Intent::CodeExplain,
        intent => intent,
    })
}

fn guess(wording: &Wording, has_patch: bool) -> Option<Intent> {
    match has_patch {
        _ if wording.orders_an_audit() => Some(Intent::CodeAudit),
        true if wording.is_for_a_person() => None,
        true if wording.is_question() || wording.has_doubt() || wording.objects() => {
            Some(Intent::PatchExplain)
        }
        true => wording.orders_a_change().then_some(Intent::PatchRevise),
        false if wording.asks_for_flaws() => Some(Intent::CodeAudit),
        false if wording.is_about_code() => Some(Intent::CodeExplain),
        false => Some(Intent::GeneralChat),
    }
}
