//! What the model is shown of one gap.

use super::gap::{Gap, MISSED, PARTLY};
use super::ledger::Ledger;
use crate::coverage::draft::Draft;
use crate::model::{Data, Prompt};

pub(super) fn of(gap: &Gap, ledger: &Ledger<'_>, aids: Vec<Data>) -> Prompt {
    let conventions = ledger.wish.conventions;
    let example = example(gap, ledger.draft.as_ref()).map(|it| {
        Data::new("passing-test", it.text.strip_prefix(conventions.header()).unwrap_or(&it.text))
    });
    let mut request = format!(
        "Write tests that run the lines marked `{MISSED}`, and that take the other way on the \
         lines marked `{PARTLY}`."
    );
    if !gap.callers.is_empty() {
        request += " Tests can't call that code, so call the first `caller`, which leads to it.";
    }
    if example.is_some() {
        request += " Start from the passing test.";
    }
    request += &format!("\n\n{}", conventions.in_words());
    let data = example.into_iter().chain(gap.callers.first().cloned());
    let helpful = gap.class.iter().chain(gap.callers.iter().skip(1)).cloned();
    Prompt {
        request,
        data: data.chain([gap.marked(&ledger.exercised)]).collect(),
        aids: helpful.chain(aids).collect(),
    }
}

/// The fixture of `draft` with one test: of those that call the gap's code, the longest, which is
/// likely to get the furthest.
pub(super) fn example(gap: &Gap, draft: Option<&Draft>) -> Option<Draft> {
    let draft = draft?;
    let calls: Vec<String> = gap.entries.iter().map(|name| format!("{name}(")).collect();
    let bodies = super::mend::bodies(&draft.text);
    let tests = draft.tests.iter().filter_map(|test| Some((test, bodies.get(&test.name)?)));
    let (nearest, _) = tests.max_by_key(|(_, body)| {
        (calls.iter().any(|call| body.contains(call)), body.lines().count())
    })?;
    draft.keeping(|test| test == nearest)
}
