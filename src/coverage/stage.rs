//! Runs the generators, cheapest first, and measures what they wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::ask::{Assistant, Wish};
use super::clock::Clock;
use super::conventions::Conventions;
use super::draft::Draft;
use super::finding::{self, TestClass};
use super::lab::{Existing, Lab};
use super::mutation::{Fate, Mutator, Trial};
use super::render;
use super::search::{self, Errand};
use super::target::Target;
use super::work::Work;
use crate::config;
use crate::finding::{Outcome, Snapshot, Status};
use crate::jvm::JvmError;
use crate::jvm::explorer::Quest;
use crate::telemetry::text::count;
use crate::telemetry::{Step, interrupt};
use crate::toolchain::build::model::Model;
use crate::toolchain::process::ProcessError;
use crate::toolchain::project_code::Door;

const SEED: u64 = 42;
/// With less, a second round would only start its JVMs.
const TIME_FOR_SURVIVORS: Duration = Duration::from_secs(30);

pub(crate) struct Request<'a> {
    pub door: &'a Door,
    pub model: &'a Model,
    /// Those that the model's build compiled.
    pub sources: &'a Snapshot,
    pub config: &'a config::Coverage,
    /// In order of worth.
    pub targets: Vec<Target>,
    /// When the whole run is to end.
    pub deadline: Option<Instant>,
}

#[derive(Default)]
pub(crate) struct Written {
    pub classes: Vec<TestClass>,
    /// Searched in vain, with the reason.
    pub fruitless: Vec<(Target, String)>,
    /// Not searched.
    pub skipped: Vec<Outcome>,
    pub out_of_time: bool,
    pub warnings: Vec<String>,
    /// Spent in PIT.
    pub measuring: Duration,
}

struct Stage<'a> {
    request: &'a Request<'a>,
    clock: Clock,
    lab: Lab,
    existing: Existing,
    mutator: Option<Mutator>,
    works: Vec<Work<'a>>,
    written: Written,
}

pub(crate) fn write_tests(
    request: &Request<'_>,
    assistant: Option<&Assistant<'_>>,
) -> Result<Written, JvmError> {
    let Request { door, model, sources, config, .. } = *request;
    let clock = Clock::start(config.time(), config.mutation_time(), request.deadline);
    let modules: BTreeSet<usize> = request.targets.iter().map(|target| target.module).collect();
    let conventions: BTreeMap<_, _> =
        modules.into_iter().map(|it| (it, Conventions::of(model, it, sources))).collect();
    let (mut works, mut written) = (Vec::new(), Written::default());
    for target in &request.targets {
        match &conventions[&target.module] {
            Ok(conventions) => works.push(Work::new(
                target.clone(),
                conventions,
                conventions.place(target, sources),
            )),
            Err(why) => written.skipped.push(finding::without_tests(target, Status::Skipped, why)),
        }
    }
    if works.is_empty() {
        return Ok(written);
    }
    let step = Step::start("coverage", "Finding out what the existing tests run");
    let mut lab = Lab::open(door, model, sources)?;
    let existing = lab.existing(clock.after(0.3))?;
    for Work { target, .. } in &mut works {
        target.before =
            lab.exercised(&existing.ran, &target.path)?.also_covering(&target.before.covered);
    }
    step.finish(&format!("{} could use more tests", count(works.len(), "class")));
    let mut stage = Stage { request, clock, lab, existing, mutator: None, works, written };
    stage.run(assistant)?;
    stage.conclude(assistant.is_some())
}

impl Stage<'_> {
    fn run(&mut self, assistant: Option<&Assistant<'_>>) -> Result<(), JvmError> {
        if !self.request.config.mutation_time().is_zero() {
            let mutator = Mutator::ensure(self.request.door, self.request.model);
            if let Err(cause) = &mutator {
                self.written.warnings.push(format!("No mutants were measured. {cause}"));
                self.works
                    .iter_mut()
                    .for_each(|work| work.fates = Err("PIT is not installed".into()));
            }
            self.mutator = mutator.ok();
        }
        self.measure_existing_tests()?;
        let all: Vec<usize> = (0..self.works.len()).collect();
        self.explore(&all, if assistant.is_some() { 0.4 } else { 0.65 }, SEED)?;
        assistant.map_or(Ok(()), |assistant| self.ask(assistant))?;
        self.measure(&all)?;

        let mut weak: Vec<usize> =
            all.into_iter().filter(|at| self.works[*at].survivors() > 0).collect();
        weak.sort_by_key(|at| std::cmp::Reverse(self.works[*at].survivors()));
        if !weak.is_empty() && self.clock.left() > TIME_FOR_SURVIVORS {
            let before: Vec<_> = weak.iter().map(|at| self.works[*at].checkpoint()).collect();
            let changed = self.explore(&weak, 0.4, SEED + 1)?;
            self.measure(&changed)?;
            weak.into_iter()
                .zip(before)
                .for_each(|(at, before)| self.works[at].fall_back_to(before));
        }
        Ok(())
    }

    fn measure_existing_tests(&mut self) -> Result<(), JvmError> {
        let Some(mutator) = &self.mutator else { return Ok(()) };
        let works: Vec<_> =
            self.works.iter_mut().filter(|it| !it.target.before.covered.is_empty()).collect();
        if works.is_empty() {
            return Ok(());
        }
        let tests_of = |target: &Target| {
            let classes = self.existing.classes.iter();
            let own =
                classes.filter(|it| it.module == target.module && it.paths.contains(&target.path));
            own.map(|class| class.name.clone()).collect()
        };
        let trials: Vec<_> = works
            .iter()
            .map(|it| Trial { target: &it.target, tests: tests_of(&it.target) })
            .collect();
        let step = Step::start("coverage", "Trying mutants on the existing tests");
        let started = Instant::now();
        let results =
            self.clock.paused(0.5, |deadline| mutator.measure(&self.lab, &trials, deadline));
        self.written.measuring += started.elapsed();
        for (work, fates) in works.into_iter().zip(results) {
            let killed = |(mutant, fate)| matches!(fate, Fate::Killed(_)).then_some(mutant);
            work.killed_before = fates.map(|fates| fates.into_iter().filter_map(killed).collect());
        }
        let killed = self.works.iter().map(|work| work.killed().len()).sum();
        step.finish(&format!("They kill {}", count(killed, "mutant")));
        Ok(interrupt::check().map_err(ProcessError::from)?)
    }

    /// Gives those of `chosen` that got new tests.
    fn explore(&mut self, chosen: &[usize], share: f64, seed: u64) -> Result<Vec<usize>, JvmError> {
        let mut errands = Vec::new();
        for work in chosen.iter().map(|at| &self.works[*at]) {
            let Work { target, conventions, .. } = work;
            let now = self.lab.exercised(&work.ran(&self.existing.ran), &target.path)?;
            let now = now.also_covering(&target.before.covered);
            let quest = Quest {
                class: target.class.clone(),
                time: Duration::ZERO,
                seed,
                covered_lines: &now.covered - &now.partly,
                killed: work.killed().into_iter().collect(),
                may_mock: conventions.has_mockito,
                level: conventions.level,
            };
            let goals = now.missed.len()
                + now.branches.saturating_sub(now.branches_covered)
                + work.survivors();
            errands.push(Errand {
                module: target.module,
                quest,
                goals,
                goes_first: target.is_needed,
            });
        }
        self.lab.lay_out(&[])?;
        let classes = count(chosen.len(), "class");
        let doing = if seed == SEED {
            format!("Exploring {classes}")
        } else {
            format!("Hunting the surviving mutants of {classes}")
        };
        let step = Step::start("coverage", &doing);
        let progress = |done| step.update(&format!("{doing}: {done} done"));
        let results = search::run(&self.lab, &errands, self.clock.after(share), &progress)?;
        step.finish(&format!(
            "Found {}",
            count(results.iter().flatten().map(|it| it.cases.len()).sum(), "case")
        ));

        let mut drafts = Vec::new();
        for (at, found) in chosen.iter().zip(results) {
            let work = &mut self.works[*at];
            work.is_untried |= found.is_none() && seed == SEED;
            let Some(found) = found else { continue };
            let new = render::draft(&found, &work.place, work.conventions, self.request.sources);
            drafts.extend(
                new.map(|new| {
                    (*at, work.draft.as_ref().map_or(new.clone(), |old| old.joined(&new)))
                }),
            );
            work.obstacles.extend(found.obstacles);
        }
        self.examine(drafts)
    }

    fn ask(&mut self, assistant: &Assistant<'_>) -> Result<(), JvmError> {
        let (mut chosen, mut wishes) = (Vec::new(), Vec::new());
        for (at, work) in self.works.iter().enumerate().filter(|(_, work)| !work.is_untried) {
            let Work { target, place, conventions, draft, .. } = work;
            let exercised = self.lab.exercised(&work.ran(&self.existing.ran), &target.path)?;
            let exercised = exercised.also_covering(&target.before.covered);
            if !exercised.missed.is_empty() || !exercised.partly.is_empty() {
                chosen.push(at);
                wishes.push(Wish { target, place, conventions, draft: draft.as_ref(), exercised });
            }
        }
        let offers = assistant.write_tests(&mut self.lab, &wishes, self.clock.after(0.8))?;
        let mut drafts = Vec::new();
        for (at, offered) in chosen.into_iter().zip(offers) {
            self.works[at].cautions.extend(offered.cautions);
            self.works[at].obstacles.extend(offered.problem);
            drafts.extend(offered.draft.map(|draft| (at, draft)));
        }
        self.examine(drafts).map(drop)
    }

    /// Gives the works whose tests changed.
    fn examine(&mut self, drafts: Vec<(usize, Draft)>) -> Result<Vec<usize>, JvmError> {
        let (owners, drafts): (Vec<usize>, Vec<Draft>) = drafts.into_iter().unzip();
        if drafts.is_empty() {
            return Ok(Vec::new());
        }
        let tests = count(drafts.iter().map(|draft| draft.tests.len()).sum(), "test");
        let step = Step::start("coverage", &format!("Running {tests} five times"));
        let examined = self.lab.examine(&drafts, self.clock.for_judging())?;
        let rejected: usize = examined.iter().map(|it| it.rejected.len()).sum();
        step.finish(&format!("{rejected} did not hold"));
        let admit = |(at, examined): (usize, _)| self.works[at].admit(examined).then_some(at);
        Ok(owners.into_iter().zip(examined).filter_map(admit).collect())
    }

    fn measure(&mut self, chosen: &[usize]) -> Result<(), JvmError> {
        let Some(mutator) = &self.mutator else { return Ok(()) };
        let chosen: Vec<usize> =
            chosen.iter().copied().filter(|at| self.works[*at].draft.is_some()).collect();
        if chosen.is_empty() {
            return Ok(());
        }
        let works = || chosen.iter().map(|at| &self.works[*at]);
        self.lab.lay_out(&works().filter_map(|work| work.draft.as_ref()).collect::<Vec<_>>())?;
        let trials: Vec<_> = works()
            .map(|it| Trial { target: &it.target, tests: vec![it.place.class.clone()] })
            .collect();
        let step = Step::start("coverage", "Trying mutants on the new tests");
        let started = Instant::now();
        let results =
            self.clock.paused(1.0, |deadline| mutator.measure(&self.lab, &trials, deadline));
        self.written.measuring += started.elapsed();
        chosen.iter().zip(results).for_each(|(at, fates)| self.works[*at].fates = fates);
        let measured = || {
            self.works
                .iter()
                .filter_map(|work| Some((work.killed().len(), work.fates.as_ref().ok()?.len())))
        };
        let (killed, all): (usize, usize) =
            (measured().map(|it| it.0).sum(), measured().map(|it| it.1).sum());
        step.finish(&format!("{killed} of {} are killed", count(all, "mutant")));
        Ok(interrupt::check().map_err(ProcessError::from)?)
    }

    fn conclude(mut self, had_a_model: bool) -> Result<Written, JvmError> {
        for mut work in self.works {
            work.prune(&self.existing.ran);
            let after = self.lab.exercised(&work.ran(&self.existing.ran), &work.target.path)?;
            let after = after.also_covering(&work.target.before.covered);
            if let Some(class) = TestClass::of(&work, &after) {
                self.written.classes.push(class);
            } else if work.is_untried {
                self.written.out_of_time = true;
                let why = "The stage's time ran out first. It waits for the next run.";
                self.written.skipped.push(finding::without_tests(
                    &work.target,
                    Status::Skipped,
                    why,
                ));
            } else {
                let why = finding::why_fruitless(&work, had_a_model);
                self.written.fruitless.push((work.target, why));
            }
        }
        Ok(self.written)
    }
}
