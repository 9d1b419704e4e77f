//! A new test class as a finding, with its figures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::draft::{Author, Draft};
use super::target::{Exercised, RULE, Target};
use super::work::Work;
use crate::finding::{Effect, Finding, Outcome, Proposal, Proposer, Site, Snapshot, Stage, Status};
use crate::telemetry::text::{count, percent, shorten};

const LONGEST_NAME: usize = 50;

pub(crate) struct TestClass {
    pub target: Target,
    pub score: Score,
    finding: Finding,
    path: String,
    bytes: Arc<[u8]>,
}

/// All of a `TestClass` that doesn't follow from its target.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedClass {
    score: Score,
    path: String,
    bytes: Vec<u8>,
    line: usize,
    evidence: String,
    why: String,
    cautions: Vec<String>,
}

/// Of one class under test: with the existing tests, and with its new test class too.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Score {
    pub class: String,
    pub test_class: String,
    pub tests: usize,
    pub lines: Figure,
    pub branches: Figure,
    /// `None` if PIT did not measure them.
    pub mutants: Option<Figure>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub before: Option<usize>,
    pub after: usize,
    pub of: usize,
}

impl SavedClass {
    pub(super) fn of(work: &Work<'_>, after: &Exercised) -> Option<Self> {
        let (target, draft) = (&work.target, work.draft.as_ref()?);
        let before = &target.before;
        if !work.knows_existing && after.covered.len() <= before.covered.len() {
            return None;
        }
        let score = Score {
            class: target.class.clone(),
            test_class: draft.place.class.clone(),
            tests: draft.tests.len(),
            lines: Figure {
                before: Some(before.covered.len()),
                after: after.covered.len(),
                of: after.lines(),
            },
            branches: Figure {
                before: work.knows_existing.then_some(before.branches_covered),
                after: after.branches_covered,
                of: after.branches,
            },
            mutants: work.fates.as_ref().ok().map(|fates| Figure {
                before: work.killed_before.as_ref().ok().map(|killed| killed.len()),
                after: work.killed().iter().filter(|mutant| fates.contains_key(mutant)).count(),
                of: fates.len(),
            }),
        };
        let declared =
            format!("class {}", draft.place.class.rsplit('.').next().unwrap_or_default());
        Some(Self {
            path: draft.place.path.clone(),
            bytes: work.conventions.bytes(draft).to_vec(),
            line: draft.text.lines().position(|line| line.contains(&declared)).unwrap_or(0) + 1,
            evidence: evidence(&score, work.fates.as_ref().err()),
            why: why(draft),
            cautions: work.cautions.clone(),
            score,
        })
    }
}

impl TestClass {
    pub(super) fn of(target: Target, saved: SavedClass) -> Self {
        let SavedClass { score, path, bytes, line, evidence, why, cautions } = saved;
        let site = Site { path: path.clone(), line, message: evidence, ..target.site() };
        let finding = Finding { why, cautions, sites: vec![site], ..wanted(&target) };
        Self { target, score, finding, path, bytes: bytes.into() }
    }

    pub(crate) fn is_behind(&self, finding: &Finding) -> bool {
        finding.id() == self.finding.id()
    }
}

impl Proposer for TestClass {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let is_due = tree.get(&self.path).is_none() && self.finding.sites.iter().all(wanted);
        let patch = [(self.path.clone(), Arc::clone(&self.bytes))].into();
        is_due.then(|| Proposal { finding: self.finding.clone(), patch })
    }
}

pub(crate) fn without_tests(target: &Target, status: Status, why: &str) -> Outcome {
    Outcome::not_applied(wanted(target), status, why.replace('\n', " "))
}

pub(super) fn why_fruitless(work: &Work<'_>, had_a_model: bool) -> String {
    let obstacle =
        work.obstacles.first().map(|it| format!(" {}.", shorten(it.trim_end_matches('.'), 300)));
    let waits = if had_a_model { "" } else { " It waits for a model." };
    format!("No test was found that runs more of it.{}{waits}", obstacle.unwrap_or_default())
}

fn wanted(target: &Target) -> Finding {
    Finding {
        stage: Stage::Coverage,
        rule: RULE.to_owned(),
        title: format!("Add tests for {}", shorten(target.simple_name(), LONGEST_NAME)),
        why: "Code that no test runs can break unnoticed.".to_owned(),
        effect: Effect::KeepsBehaviour,
        sites: vec![target.site()],
        cautions: Vec::new(),
        flaw: None,
        rework: None,
    }
}

fn why(draft: &Draft) -> String {
    let by_model = draft.tests.iter().filter(|test| test.author == Author::Model);
    let names: Vec<String> = by_model.map(|test| format!("`{}`", test.name)).collect();
    let authors = match names.len() {
        0 => "No model wrote any of them.".to_owned(),
        1..=10 => format!("A model wrote {}.", names.join(", ")),
        many => format!("A model wrote {many} of them."),
    };
    format!(
        "The tests record today's behaviour, right or wrong: an expected value that looks odd may \
         be a bug in the code. Each adds coverage or kills a mutant, and passed five times in \
         shuffled order, under other time zones and locales. {authors}"
    )
}

fn evidence(score: &Score, unmeasured: Option<&String>) -> String {
    let mutants = match (score.mutants, unmeasured) {
        (Some(figure), _) => figure.in_words("Mutants killed"),
        (None, why) => {
            format!("Mutants were not measured: {}.", why.map_or("", |it| it.trim_end_matches('.')))
        }
    };
    let (lines, branches) = (score.lines.in_words("Lines"), score.branches.in_words("Branches"));
    format!("{}. {lines} {branches} {mutants}", count(score.tests, "test"))
}

impl Figure {
    fn in_words(self, name: &str) -> String {
        let Self { before, after, of } = self;
        if of == 0 {
            return format!("{name}: there are none.");
        }
        let share = percent(after as f64 / of as f64);
        match before {
            Some(before) => {
                format!("{name}: {before} before and {after} after, of {of} ({share}).")
            }
            None => {
                format!("{name}: unknown before and at least {after} after, of {of} ({share}).")
            }
        }
    }
}
