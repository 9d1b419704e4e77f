//! Has a model rewrite one pending patch until the verifier takes it, or the tries are used up.

use std::sync::OnceLock;

use super::tools::{Case, FindingDetail, RevisePatch};
use super::{Assistant, Pending, Revised};
use crate::finding::Patch;
use crate::model::purpose::REVISE;
use crate::model::{Data, ModelError, Prompt, Role, Task, edits};
use crate::review::intent::without_address;
use crate::telemetry::interrupt;
use crate::telemetry::text::{printable, shorten};

const TRIES: usize = 3;
const LONGEST_PROBLEM: usize = 4_000;
const LONGEST_REASON: usize = 800;

/// What goes back to the model.
struct Setback {
    /// `None` if no revision reached the verifier.
    patch: Option<Patch>,
    problem: String,
}

enum Outcome {
    Offered(Patch),
    /// With the model's reason.
    Declined(String),
    Unusable(String),
}

impl Assistant<'_> {
    /// `check` is the verifier. It gets the files that differ from the repository's, and its error
    /// goes back to the model. The error here is plain text for the maintainer.
    pub(crate) fn revise<T>(
        &self,
        wish: &str,
        pending: &Pending<'_>,
        check: &mut dyn FnMut(Patch) -> Result<T, String>,
    ) -> Result<Revised<T>, String> {
        let case = Case { repository: self.repository, pending, wish: without_address(wish) };
        if case.editable().is_empty() {
            return Err("Only Java sources can be revised, and this patch has none.".to_owned());
        }
        let (mut setback, mut cautions) = (None::<Setback>, Vec::new());
        for left in (0..TRIES).rev() {
            interrupt::check().map_err(|stop| stop.to_string())?;
            let is_recovery = left == 0 && self.models.model_of(Role::Recovery).is_some();
            let role = if is_recovery { Role::Recovery } else { Role::Solid };
            let outcome = match self.attempt(case, role, setback.as_ref(), &mut cautions) {
                Ok(outcome) => outcome,
                Err(error) if error.is_about_the_answer() => Outcome::Unusable(error.to_string()),
                Err(error) => return Err(self.for_people(&error.to_string())),
            };
            let rejected = setback.as_ref().and_then(|it| it.patch.as_ref().zip(Some(&it.problem)));
            match outcome {
                // The verifier would only say the same again.
                Outcome::Offered(patch)
                    if rejected.is_some_and(|(earlier, _)| *earlier == patch) => {}
                Outcome::Offered(patch) => match check(patch.clone()) {
                    Ok(proven) => {
                        let model = self.models.model_of(role).unwrap_or_default();
                        return Ok(Revised { proven, model, cautions });
                    }
                    Err(problem) => setback = Some(Setback { patch: Some(patch), problem }),
                },
                Outcome::Declined(reason) => {
                    let earlier =
                        rejected.map(|(_, it)| format!(" Its earlier try was rejected. {it}"));
                    let earlier = earlier.unwrap_or_default();
                    return Err(
                        self.for_people(&format!("The model wrote no revision: {reason}{earlier}"))
                    );
                }
                // A rejected revision tells more than a later slip does.
                Outcome::Unusable(_) if rejected.is_some() => {}
                Outcome::Unusable(problem) => setback = Some(Setback { patch: None, problem }),
            }
        }
        let problem = setback.map(|it| it.problem).unwrap_or_default();
        Err(self.for_people(&format!("No revision passed in {TRIES} tries. {problem}")))
    }

    fn attempt(
        &self,
        case: Case<'_>,
        role: Role,
        setback: Option<&Setback>,
        cautions: &mut Vec<String>,
    ) -> Result<Outcome, ModelError> {
        let (offered, complaint) = (OnceLock::new(), OnceLock::new());
        let tools = (self.reading_tools().with(FindingDetail(case)))
            .with(RevisePatch { case, offered: &offered, complaint: &complaint })
            .until(|| offered.get().is_some());
        let task = Task { purpose: REVISE.by(role), prompt: self.prompt(case, setback), tools };
        let attempt = self.models.attempt(&task, None)?;
        for caution in attempt.cautions.iter().map(ToString::to_string) {
            if !cautions.contains(&caution) {
                cautions.push(caution);
            }
        }
        Ok(match (offered.get(), attempt.answer, complaint.get()) {
            (Some(patch), ..) => Outcome::Offered(patch.clone()),
            (None, Ok(answer), None) => Outcome::Declined(answer.0.reason),
            (None, Ok(answer), Some(complaint)) => {
                Outcome::Declined(format!("{} {complaint}", answer.0.reason))
            }
            (None, Err(_), Some(complaint)) => Outcome::Unusable(complaint.clone()),
            (None, Err(problem), None) => Outcome::Unusable(format!(
                "No revision was handed in, and the answer can't be used: {problem}."
            )),
        })
    }

    fn prompt(&self, case: Case<'_>, setback: Option<&Setback>) -> Prompt {
        let note = case.pending.note;
        let effect =
            if note.changes_behaviour { "changes behaviour on purpose" } else { "keeps behaviour" };
        let mut data =
            vec![Data::new("finding", format!("{} ({}). It {effect}.", note.title, note.rule))];
        let mut request = "Revise the pending patch. Start with `get_finding_detail`.".to_owned();
        if let Some(Setback { patch, problem }) = setback {
            let diff = patch.as_ref().map(|it| edits::diff(&self.repository.files, it));
            data.extend(diff.map(|diff| Data::new("rejected-revision", diff)));
            data.push(Data::new(
                "problem",
                shorten(&self.models.for_document(problem), LONGEST_PROBLEM),
            ));
            request += " An earlier try failed, with the problem above. Nothing of it was applied.";
        }
        let request = format!("{request}\n\nThe maintainer's wish: {}", case.wish);
        Prompt { request, data, aids: case.pending.hunks(case.wish) }
    }

    fn for_people(&self, text: &str) -> String {
        // Secrets go before the cut, since half of one is no longer known as one.
        let text = self.models.for_document(text);
        shorten(&printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")), LONGEST_REASON)
    }
}
