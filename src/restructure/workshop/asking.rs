//! Puts a batch's questions to the model. An answer that fails goes back with the reason, then to
//! the `recovery` role, and then to the cloud if that is allowed.

use std::collections::BTreeMap;

use super::prompts::Prompter;
use super::turn::{Setback, Turn};
use super::{Lead, Step};
use crate::finding::{Snapshot, Status};
use crate::model::purpose::{CHOOSE, DESCRIBE, Description, Picked, RESTRUCTURE};
use crate::model::{
    Answer, Briefing, Effort, ModelError, Models, Objection, Prompt, Purpose, Repository, Role,
    Solved, Task, Tools,
};
use crate::restructure::prelude::{Advice, Declined, Question, Stage};
use crate::restructure::question::{Menu, Pick, Words};
use crate::toolchain::data_dir;
use crate::verify::CheckError;

const LEFT_ALONE: &str = "A model saw nothing to change here.";

pub(crate) struct Adviser<'a> {
    pub models: &'a Models,
    /// What a model may read of the project, with its sources as they were at the start.
    pub files: Snapshot,
    /// Tells this repository from others that share the data folder.
    pub identity: String,
}

/// What came of an answer that needs no repair.
enum Reply {
    /// The position of its step.
    Kept(usize),
    NoChange,
    /// Another answer would fare no better.
    Hopeless(Setback),
}

impl Adviser<'_> {
    pub(super) fn answers(&self, lead: &Lead) -> bool {
        lead.candidate.question.is_some() && self.models.model_of(role(lead)).is_some()
    }
}

fn role(lead: &Lead) -> Role {
    match lead.craft.stage() {
        Stage::Javadoc => Role::Doc,
        Stage::SolidDip | Stage::CtrlLean | Stage::FlowRefactor => Role::Solid,
        _ => Role::Structure,
    }
}

impl Turn<'_, '_> {
    pub(super) fn ask(&mut self, leads: Vec<Lead>) -> Result<(), CheckError> {
        let Some((adviser, first)) = self.bench.adviser.zip(leads.first()) else { return Ok(()) };
        let (shop, models, role) = (self.shop, adviser.models, role(first));
        let mut files = adviser.files.clone();
        files.apply(&self.start.changes_since(&adviser.files));
        let repository = &Repository::new(files, shop.level(), shop.setting.clone());
        let briefing = &Briefing::prepare(
            models,
            repository,
            &shop.config.model,
            &data_dir(),
            &adviser.identity,
        );
        let prompter =
            Prompter { repository, briefing, room: models.prompt_room(RESTRUCTURE.by(role)) };
        let asker = Asker { models, briefing, role, effort: self.effort() };

        let (mut menus, mut briefs) = (Vec::new(), Vec::new());
        for lead in &leads {
            match &lead.candidate.question {
                Some(Question::Choose(menu)) => menus.push((lead, prompter.choice(lead, menu))),
                Some(Question::Rewrite(brief)) => {
                    briefs.push((lead, prompter.rewrite(lead, brief)))
                }
                Some(Question::Describe(members)) => {
                    let prompts =
                        members.iter().map(|it| (&it.symbol, prompter.description(lead, it)));
                    self.describe(&asker, lead, prompts.collect())?;
                }
                None => {}
            }
        }
        self.solve(&asker, RESTRUCTURE, briefs, |_, code| Ok(Some(Advice::Code(code.0))))?;
        self.solve(&asker, CHOOSE, menus, |lead, picked| match &lead.candidate.question {
            Some(Question::Choose(menu)) => picks(menu, picked.0),
            _ => Ok(None),
        })
    }

    fn effort(&self) -> Effort {
        Effort { deadline: self.bench.deadline, has_last_resort: true }
    }

    /// `read` gives no advice for an answer that wants no change.
    fn solve<A: Answer>(
        &mut self,
        asker: &Asker<'_>,
        purpose: Purpose<A>,
        asked: Vec<(&Lead, Prompt)>,
        read: impl Fn(&Lead, A) -> Result<Option<Advice>, String>,
    ) -> Result<(), CheckError> {
        let (leads, prompts): (Vec<&Lead>, Vec<Prompt>) = asked.into_iter().unzip();
        let mut breakdown = None;
        let solved = asker.solve(purpose, prompts, |at, answer| {
            let Some(advice) = read(leads[at], answer)?.filter(|_| breakdown.is_none()) else {
                return Ok(Reply::NoChange);
            };
            let is_code = matches!(advice, Advice::Code(_));
            match self.attempt(Step::new(self.shop, leads[at].clone()).advised(advice)) {
                Ok(Ok(position)) => Ok(Reply::Kept(position)),
                Ok(Err(
                    Setback::Failed(problem) | Setback::Declined(Declined::BadAdvice(problem)),
                )) => Err(problem),
                Ok(Err(Setback::Declined(Declined::Unable(problem)))) => Err(problem),
                // Other code would need the same missing test, but another choice may not.
                Ok(Err(Setback::Unproven(gap))) if is_code => {
                    Ok(Reply::Hopeless(Setback::Failed(gap)))
                }
                Ok(Err(Setback::Unproven(gap))) => Err(gap),
                Ok(Err(setback)) => Ok(Reply::Hopeless(setback)),
                Err(cause) => {
                    breakdown = Some(cause);
                    Ok(Reply::NoChange)
                }
            }
        });
        breakdown.map_or(Ok(()), Err)?;
        leads.into_iter().zip(solved).try_for_each(|(lead, solved)| self.conclude(lead, solved))
    }

    fn conclude(&mut self, lead: &Lead, solved: Solved<Reply>) -> Result<(), CheckError> {
        let cautions: Vec<String> = solved.cautions.iter().map(ToString::to_string).collect();
        let mut lead = lead.clone();
        lead.finding.cautions.clone_from(&cautions);
        let shortfall = match solved.result.map(|it| (it.answer, it.model)) {
            Ok((Reply::Kept(position), model)) => {
                self.done.steps[position].credit(&model, cautions);
                return Ok(());
            }
            Ok((Reply::NoChange, _)) => {
                self.leave_alone(&lead);
                return Ok(());
            }
            Ok((Reply::Hopeless(setback), _)) => Ok(setback),
            Err(cause) => Err(cause),
        };
        if self.attempt(Step::new(self.shop, lead.clone()))?.is_err() {
            // The model's failure is the one on record, so that it isn't asked for ever.
            match shortfall {
                Ok(setback) => self.give_up(&lead, setback),
                Err(cause) => self.go_without(&lead, "", &cause),
            }
        }
        Ok(())
    }

    /// The words for each member are checked at once, and the file's patch is tried once.
    fn describe(
        &mut self,
        asker: &Asker<'_>,
        lead: &Lead,
        asked: Vec<(&String, Prompt)>,
    ) -> Result<(), CheckError> {
        let (symbols, prompts): (Vec<&String>, Vec<Prompt>) = asked.into_iter().unzip();
        let step = |words| Step::new(self.shop, lead.clone()).advised(Advice::Words(words));
        let solved = asker.solve(DESCRIBE, prompts, |at, answer| {
            let Description { summary, tags } = answer.0;
            let tags = tags.into_iter().map(|it| (it.tag, it.words)).collect();
            let words = (!summary.trim().is_empty())
                .then_some((symbols[at].clone(), Words { summary, tags }));
            let Some(words) = words else { return Ok(None) };
            match step(BTreeMap::from([words.clone()])).derive(&self.done.tree) {
                Ok(_) => Ok(Some(words)),
                Err(Declined::Exempt(_)) => Ok(None),
                Err(declined) => Err(declined.reason().to_owned()),
            }
        });
        let (mut words, mut cautions, mut model, mut trouble) =
            (BTreeMap::new(), Vec::new(), String::new(), None);
        for solved in solved {
            cautions.extend(solved.cautions.iter().map(ToString::to_string));
            match solved.result {
                Ok(answered) => {
                    words.extend(answered.answer);
                    model = answered.model;
                }
                Err(cause) => trouble = Some(cause),
            }
        }
        match trouble {
            Some(cause) if words.is_empty() => self.go_without(lead, "", &cause),
            None if words.is_empty() => self.leave_alone(lead),
            _ => {
                let mut step = step(words);
                step.credit(&model, cautions);
                self.attempt(step)?.err().into_iter().for_each(|it| self.give_up(lead, it));
            }
        }
        Ok(())
    }

    fn leave_alone(&mut self, lead: &Lead) {
        self.done.settled.push(lead.finding.clone());
        self.close(lead, Status::Skipped, LEFT_ALONE);
    }

    /// Only a bad answer counts against the work: a server's trouble says nothing about it.
    pub(super) fn go_without(&mut self, lead: &Lead, preface: &str, cause: &ModelError) {
        self.done.out_of_time |= matches!(cause, ModelError::PastDeadline);
        let status = if cause.is_about_the_answer() { Status::Rejected } else { Status::Skipped };
        self.close(lead, status, format!("{preface}{cause}").replace('\n', " "));
    }
}

struct Asker<'a> {
    models: &'a Models,
    briefing: &'a Briefing<'a>,
    role: Role,
    effort: Effort,
}

impl Asker<'_> {
    fn solve<A: Answer, T>(
        &self,
        purpose: Purpose<A>,
        prompts: Vec<Prompt>,
        mut check: impl FnMut(usize, A) -> Result<T, String>,
    ) -> Vec<Solved<T>> {
        let task =
            |prompt| Task { purpose: purpose.by(self.role), prompt, tools: Tools::default() };
        let tasks: Vec<_> = prompts.into_iter().map(task).collect();
        self.models.solve_all_with(&tasks, self.briefing, self.effort, |at, answer| {
            // The door ends the sentence itself.
            check(at, answer).map_err(|it| Objection::from(it.trim_end_matches('.').to_owned()))
        })
    }
}

fn picks(menu: &Menu, picked: Picked) -> Result<Option<Advice>, String> {
    let mut picks: Vec<Pick> = Vec::new();
    for chosen in picked.picks.into_iter().take(menu.most) {
        let option = chosen.option.checked_sub(1).and_then(|at| menu.options.get(usize::from(at)));
        let option = option.ok_or_else(|| {
            format!("There is no option {}. Pick from 1 to {}.", chosen.option, menu.options.len())
        })?;
        let name = if menu.takes_names { chosen.name.trim() } else { "" };
        if picks.iter().all(|it| it.key != option.key) {
            picks.push(Pick { key: option.key.clone(), name: name.to_owned() });
        }
    }
    Ok((!picks.is_empty()).then_some(Advice::Picks(picks)))
}
