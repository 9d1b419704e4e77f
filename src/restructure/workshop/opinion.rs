//! A second model reads each proven patch. It can veto one, and no answer is a veto too.

use similar::TextDiff;

use super::Step;
use super::turn::{Setback, Turn};
use crate::config::SecondOpinion;
use crate::finding::{Author, Proposal, Snapshot, Status};
use crate::java::text_of;
use crate::model::purpose::{REVIEW, Ruling};
use crate::model::{Data, Prompt, Task, Tools};

const LINES_AROUND: usize = 25;
const NOBODY: &str = "`restructure.second_opinion` wants a model to review it, and there is none.";

impl<'w> Turn<'w, '_> {
    /// On the steps from position `first` on, which lead from `before` to the turn's tree.
    pub(super) fn get_second_opinion(&mut self, before: Snapshot, first: usize) {
        let batch = self.done.steps.split_off(first);
        let (mut tree, mut tasks) = (before.clone(), Vec::new());
        let mut is_reviewed = Vec::new();
        for step in &batch {
            let proposal = step.derive(&tree).ok();
            let task = proposal.as_ref().filter(|_| self.wants_review(step)).map(|proposal| Task {
                purpose: REVIEW,
                prompt: prompt(proposal, &tree),
                tools: Tools::default(),
            });
            is_reviewed.push(task.is_some());
            tasks.extend(task);
            proposal.iter().for_each(|it| tree.apply(&it.patch));
        }
        let models = self.bench.adviser.map(|it| it.models);
        let mut opinions = models.map(|it| it.ask_all(&tasks)).unwrap_or_default().into_iter();

        self.done.tree = before;
        for (mut step, is_reviewed) in batch.into_iter().zip(is_reviewed) {
            match is_reviewed.then(|| opinions.next()) {
                None => self.keep(step),
                Some(None) => self.close(&step.lead, Status::Reported, NOBODY),
                Some(Some(Ok(said))) if said.answer.0.verdict == Ruling::Approve => {
                    // Otherwise they would name the same text again, without its line.
                    if step.cautions.is_empty() {
                        step.cautions.extend(said.cautions.iter().map(ToString::to_string));
                    }
                    self.keep(step);
                }
                Some(Some(Ok(said))) => {
                    let (model, reason) = (said.model, said.answer.0.reason);
                    let reason =
                        format!("`{model}` gave a second opinion, and vetoed it: {reason}");
                    self.close(&step.lead, Status::Rejected, reason.replace(['\r', '\n'], " "));
                }
                Some(Some(Err(cause))) => {
                    self.go_without(
                        &step.lead,
                        "It got no second opinion, which is a veto. ",
                        &cause,
                    );
                }
            }
        }
    }

    fn wants_review(&self, step: &Step<'_>) -> bool {
        match self.shop.config.restructure.second_opinion {
            SecondOpinion::ModelWritten => matches!(step.author, Author::Model(_)),
            SecondOpinion::All => true,
            SecondOpinion::Off => false,
        }
    }

    fn keep(&mut self, step: Step<'w>) {
        match step.derive(&self.done.tree) {
            Ok(proposal) => {
                self.done.tree.apply(&proposal.patch);
                self.done.steps.push(step);
            }
            Err(declined) => self.give_up(&step.lead, Setback::Declined(declined)),
        }
    }
}

fn prompt(proposal: &Proposal, before: &Snapshot) -> Prompt {
    let diff = |(path, new): (&String, &std::sync::Arc<[u8]>)| {
        let (old, new) = (before.get(path).map(|it| text_of(it)).unwrap_or_default(), text_of(new));
        let lines = TextDiff::from_lines(&*old, &*new);
        let text = lines.unified_diff().context_radius(LINES_AROUND).to_string();
        Data { kind: "diff", origin: path.clone(), line: None, text }
    };
    Prompt {
        request: format!("Review this patch of the stage `{}`.", proposal.finding.stage),
        data: proposal.patch.iter().map(diff).collect(),
        aids: Vec::new(),
    }
}
