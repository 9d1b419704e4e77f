//! Asks until a check accepts the answer: the task's own model, then `recovery`, then the cloud.
//! All tasks climb together, so that each model is loaded once.

use std::sync::Arc;
use std::time::Instant;

use super::answer::Answer;
use super::conversation::{Conversation, Rejected, Said};
use super::extras::{Episode, Experience};
use super::seat::Seat;
use super::{Answered, Briefing, Caution, ModelError, Models, Role, Task};
use crate::telemetry::{note, warn};

const RUNGS: [Rung; 5] = [Rung::Own, Rung::Own, Rung::Own, Rung::Recovery, Rung::Cloud];
const TOKENS_OF_LESSONS: u32 = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rung {
    Own,
    Recovery,
    Cloud,
}

/// How far the door goes for an answer.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// No call starts after it, and one that is under way is broken off.
    pub deadline: Option<Instant>,
    /// Whether the cloud may be asked, where the operator allows that.
    pub has_last_resort: bool,
}

/// Why an answer is turned down.
pub(crate) struct Objection {
    pub problem: String,
    /// What is left to mend, if the model needn't see its whole answer again.
    pub code: Option<String>,
}

pub(crate) struct Solved<T> {
    pub result: Result<Answered<T>, ModelError>,
    /// From all tries, whatever came of them.
    pub cautions: Vec<Caution>,
}

impl From<String> for Objection {
    fn from(problem: String) -> Self {
        Self { problem, code: None }
    }
}

/// How far one task has come.
struct Climb<T> {
    /// The best that there is to say so far.
    result: Option<Result<Answered<T>, ModelError>>,
    rejected: Option<Rejected>,
    /// Models that would only do the same again.
    spent: Vec<Arc<Seat>>,
    cautions: Vec<Caution>,
}

impl Models {
    /// `check` gets a task's position and its answer, on the caller's thread. It makes the result
    /// of it, or says what is wrong in words for the model.
    pub(crate) fn solve_all<A: Answer, T>(
        &self,
        tasks: &[Task<'_, A>],
        briefing: &Briefing<'_>,
        mut check: impl FnMut(usize, A) -> Result<T, String>,
    ) -> Vec<Result<Answered<T>, ModelError>> {
        let effort = Effort { deadline: None, has_last_resort: true };
        let check = |index, answer| check(index, answer).map_err(Objection::from);
        let solved = self.solve_all_with(tasks, briefing, effort, check);
        solved.into_iter().map(|it| it.result).collect()
    }

    pub(crate) fn solve_all_with<A: Answer, T>(
        &self,
        tasks: &[Task<'_, A>],
        briefing: &Briefing<'_>,
        Effort { deadline, has_last_resort }: Effort,
        mut check: impl FnMut(usize, A) -> Result<T, Objection>,
    ) -> Vec<Solved<T>> {
        let experience = briefing.experience.as_ref();
        let mut climbs: Vec<Climb<T>> = tasks.iter().map(|_| Climb::new()).collect();
        for rung in RUNGS.into_iter().filter(|rung| has_last_resort || *rung != Rung::Cloud) {
            let mut attempts = Vec::new();
            for (index, (task, climb)) in tasks.iter().zip(&mut climbs).enumerate() {
                let Some(seat) = climb.next_seat(self, rung, task.purpose.how.role) else {
                    continue;
                };
                let recall = |(experience, rejected): (&Experience, &Rejected)| {
                    experience.recall(
                        task.purpose.how.skill,
                        &rejected.problem_for_document(),
                        TOKENS_OF_LESSONS,
                    )
                };
                let lessons =
                    experience.zip(climb.rejected.as_ref()).map(recall).unwrap_or_default();
                if rung == Rung::Cloud {
                    let (model, server) = (&seat.model, seat.link.name());
                    note("model", &format!("As the last resort, asking `{model}` on {server}"));
                }
                attempts.push((index, task, seat, climb.rejected.clone(), lessons));
            }
            let said = self.in_groups(
                &attempts,
                |(_, _, seat, ..)| Some(Arc::clone(seat)),
                |(_, task, seat, rejected, lessons)| {
                    let opened = Conversation::open(self, seat, task, rejected.as_ref(), lessons)?;
                    Conversation { deadline, ..opened }.conclude(&mut |_| {})
                },
            );
            for ((index, task, seat, before, _), said) in attempts.into_iter().zip(said) {
                let climb = &mut climbs[index];
                let said = match said {
                    Ok(said) => said,
                    Err(error) => {
                        climb.spent.push(seat);
                        climb.fail(error);
                        continue;
                    }
                };
                let after = said.screen.prose(&said.text);
                climb.judge(seat, said, |answer| check(index, answer));
                if let Some((experience, before)) = experience.zip(before) {
                    let worked = matches!(climb.result, Some(Ok(_)));
                    before.remember(experience, task.purpose.how.skill, &after, worked);
                }
            }
        }
        let solved = |Climb { result, cautions, .. }| Solved {
            result: result.unwrap_or(Err(ModelError::SwitchedOff)),
            cautions,
        };
        climbs.into_iter().map(solved).collect()
    }
}

impl<T> Climb<T> {
    fn new() -> Self {
        Self { result: None, rejected: None, spent: Vec::new(), cautions: Vec::new() }
    }

    fn next_seat(&mut self, models: &Models, rung: Rung, role: Role) -> Option<Arc<Seat>> {
        let was_poorly_answered = match &self.result {
            Some(Ok(_)) => return None,
            Some(Err(error)) if error.ends_the_task() => return None,
            Some(Err(error)) => error.is_about_the_answer(),
            None => false,
        };
        // A server that is down is no reason to send every task to the cloud.
        let seat = match rung {
            Rung::Own => models.seat(role),
            _ if !was_poorly_answered => return None,
            Rung::Recovery => models.seat(Role::Recovery),
            Rung::Cloud => models.last_resort()?,
        };
        let seat = seat.map_err(|error| self.fail(error)).ok()?;
        (!self.spent.iter().any(|spent| Arc::ptr_eq(spent, &seat))).then_some(seat)
    }

    /// What was wrong with an answer tells more than why a later model gave none.
    fn fail(&mut self, error: ModelError) {
        match &mut self.result {
            Some(Err(earlier)) if earlier.is_about_the_answer() && !error.ends_the_task() => {
                warn(&format!("A repair was not tried to its end. {error}"));
            }
            result => *result = Some(Err(error)),
        }
    }

    fn judge<A>(
        &mut self,
        seat: Arc<Seat>,
        said: Said<A>,
        check: impl FnOnce(A) -> Result<T, Objection>,
    ) {
        let Said { text, mut screen, cautions, answered } = said;
        let new: Vec<_> = cautions.into_iter().filter(|it| !self.cautions.contains(it)).collect();
        self.cautions.extend(new);
        let checked = answered.map_err(Objection::from).and_then(|answered| {
            let Answered { answer, model, stopped, tokens_per_second, .. } = answered;
            let cautions = self.cautions.clone();
            Ok(Answered { answer: check(answer)?, model, cautions, stopped, tokens_per_second })
        });
        self.result = Some(checked.map_err(|Objection { problem, code }| {
            let fenced = code.map(|code| format!("```java\n{}\n```", code.trim_end()));
            let text = fenced.and_then(|it| screen.outgoing(&it).ok()).unwrap_or(text);
            let (model, rejected) = (seat.model.clone(), Rejected { text, screen, problem });
            if self.rejected.as_ref().is_some_and(|earlier| earlier.text == rejected.text) {
                self.spent.push(seat);
            }
            ModelError::Unusable {
                model,
                problem: self.rejected.insert(rejected).problem_for_document(),
            }
        }));
    }
}

impl Rejected {
    fn problem_for_document(&self) -> String {
        self.screen.for_document(&self.problem)
    }

    fn remember(&self, experience: &Experience, task: &str, after: &str, worked: bool) {
        let (problem, before) = (&self.problem_for_document(), &self.screen.prose(&self.text));
        if let Err(cause) = experience.record(Episode { task, problem, before, after, worked }) {
            tracing::debug!(%cause, "a repair was not remembered");
        }
    }
}
