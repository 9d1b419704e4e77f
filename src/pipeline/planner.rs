//! `--plan`: a model picks the order of the stages that tidy and restructure. It can pick nothing
//! else, so `health`, the verifier and `validate` run as ever.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::restructuring::Lineup;
use super::{Report, RunError};
use crate::finding::{Finding, Outcome, Proposer, Site, Stage, Status};
use crate::model::purpose::PLAN;
use crate::model::{Briefing, Effort, ModelError, Objection, Prompt, Task, Tools};
use crate::telemetry::text::percent;
use crate::telemetry::{interrupt, note};

const MOST_CYCLES: usize = 20;
const DONE: &str = "done";
const NOT_PICKED: &str = "The planner did not pick this stage.";

/// One choice of the planner.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Cycle {
    /// `None` ends the plan.
    pub stage: Option<Stage>,
    /// In the model's words.
    pub reason: String,
    pub patches: usize,
}

/// The proposers of each stage of rules.
pub(super) type RulesByStage<'a> = BTreeMap<Stage, Vec<&'a dyn Proposer>>;

impl<'a> Lineup<'a> {
    pub(super) fn has_a_planner(&self, report: &mut Report) -> bool {
        let (is_wanted, has_a_model) = (self.run.job.operator.plans, self.adviser().is_some());
        if is_wanted && !has_a_model {
            report.warn("`--plan` needs a model, so the stages run in their fixed order.".into());
        }
        is_wanted && has_a_model
    }

    /// Where the model fails, what is left runs in the fixed order.
    pub(super) fn add_as_planned(
        &mut self,
        rules: &RulesByStage<'a>,
        report: &mut Report,
    ) -> Result<(), RunError> {
        let mut cycles: Vec<Cycle> = Vec::new();
        let mut open = self.open_findings(rules);
        while !open.is_empty() && cycles.len() < MOST_CYCLES && !self.out_of_time {
            let picked = self.pick(&open, &cycles, report.ratio_before());
            self.run.models.charge("plan");
            interrupt::check()?;
            let mut cycle = match picked {
                Ok(cycle) => cycle,
                Err(cause) => {
                    let cause = cause.to_string().replace('\n', " ");
                    report.warn(format!("The planner gave up, so the fixed order holds. {cause}"));
                    report.plan = cycles;
                    let stages: Vec<Stage> =
                        rules.keys().copied().chain(self.workshop.stages()).collect();
                    return stages
                        .into_iter()
                        .try_for_each(|stage| self.add(stage, rules).map(drop));
                }
            };
            let stage = cycle.stage;
            note("plan", &format!("{}: {}", stage.map_or(DONE, Stage::name), cycle.reason));
            cycle.patches = stage.map_or(Ok(0), |stage| self.add(stage, rules))?;
            cycles.push(cycle);
            if stage.is_none() {
                break;
            }
            open = self.open_findings(rules);
        }
        report.plan = cycles;
        let idle: Vec<Stage> = self.workshop.stages().filter(|it| !open.contains_key(it)).collect();
        let left = open.into_values().flatten();
        self.pass_over(
            left.map(|it| Outcome::not_applied(it, Status::Skipped, NOT_PICKED)).collect(),
        );
        // These have no patch to try, and only report.
        idle.into_iter().try_for_each(|stage| self.add_stage(stage).map(drop))
    }

    fn add(&mut self, stage: Stage, rules: &RulesByStage<'a>) -> Result<usize, RunError> {
        match rules.get(&stage) {
            Some(rules) => self.add_rules(rules),
            None => self.add_stage(stage),
        }
    }

    /// Of the stages that have any.
    fn open_findings(&self, rules: &RulesByStage<'_>) -> BTreeMap<Stage, Vec<Finding>> {
        let is_open = |site: &Site| self.is_open(site);
        let proposals = rules.values().flatten().filter_map(|it| it.propose(&self.tree, &is_open));
        let stages = self.workshop.stages().filter(|stage| self.room(*stage) > 0);
        let stages =
            stages.filter(|it| self.workshop.may_patch(*it, &self.tree, self.adviser(), &is_open));
        let leads = stages.flat_map(|stage| self.workshop.survey(stage, &self.tree));
        let leads = leads
            .filter(|it| it.sites.iter().all(is_open) && self.candidates.why_not(it).is_none());
        let mut open = BTreeMap::<Stage, Vec<Finding>>::new();
        for finding in proposals.map(|it| it.finding).chain(leads) {
            open.entry(finding.stage).or_default().push(finding);
        }
        open
    }

    fn pick(
        &self,
        open: &BTreeMap<Stage, Vec<Finding>>,
        cycles: &[Cycle],
        coverage: Option<f64>,
    ) -> Result<Cycle, ModelError> {
        let models = self.adviser().ok_or(ModelError::SwitchedOff)?.models;
        let prompt = Prompt { request: self.state(open, cycles, coverage), ..Prompt::default() };
        let task = Task { purpose: PLAN, prompt, tools: Tools::default() };
        let effort = Effort { deadline: self.deadline, has_last_resort: true };
        let mut solved =
            models.solve_all_with(&[task], &Briefing::default(), effort, |_, answer| {
                let (name, reason) = (answer.0.stage, answer.0.reason.replace(['\r', '\n'], " "));
                match open.keys().copied().find(|stage| stage.name() == name.trim()) {
                    None if name.trim() != DONE => {
                        Err(Objection::from("that is no stage with open places".to_owned()))
                    }
                    stage => Ok(Cycle { stage, reason, patches: 0 }),
                }
            });
        solved.pop().map_or(Err(ModelError::SwitchedOff), |it| it.result.map(|it| it.answer))
    }

    /// Figures and our own words alone, so that nothing in the repository can steer the plan.
    fn state(
        &self,
        open: &BTreeMap<Stage, Vec<Finding>>,
        cycles: &[Cycle],
        coverage: Option<f64>,
    ) -> String {
        let coverage = coverage.map_or("unknown".to_owned(), percent);
        let cycle = cycles.len() + 1;
        let mut state = format!(
            "Cycle {cycle} of at most {MOST_CYCLES}. The build is green, and line coverage was {coverage}.\n\nOpen places:"
        );
        for (stage, findings) in open {
            let places: usize = findings.iter().map(|finding| finding.sites.len()).sum();
            let rules: BTreeSet<&str> = findings.iter().map(|it| &*it.rule).collect();
            state += &format!("\n- {stage}: {places} ({})", Vec::from_iter(rules).join(", "));
        }
        if !cycles.is_empty() {
            state += "\n\nSo far:";
        }
        for (stage, patches) in cycles.iter().filter_map(|it| Some((it.stage?, it.patches))) {
            let of_stage = self.outcomes.iter().filter(|it| it.finding.stage == stage);
            let rejected = of_stage.filter(|it| it.status == Status::Rejected).count();
            state += &format!("\n- {stage}: {patches} passed, {rejected} rejected");
        }
        state
    }
}
