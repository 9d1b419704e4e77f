//! Measures the proof `compared`: the faults that it catches, and its false alarms.

use std::time::Instant;

use fastrand::Rng;
use serde::Serialize;

use super::mutation::{self, Mutation};
use crate::finding::{Effect, Patch, Proof, Proposer, Site, Snapshot};
use crate::java::Source;
use crate::telemetry::Step;
use crate::verify::{CheckError, Comparison, Ground, Trial, Verifier};

pub(crate) struct Plan {
    pub mutants: usize,
    pub patches: usize,
    pub seed: u64,
}

#[derive(Default, Serialize)]
pub(crate) struct Results {
    /// Seeded faults that the project's own tests catch. They aren't compared.
    pub caught_by_tests: usize,
    /// Those that its tests miss.
    pub mutants: Vec<Compared>,
    /// Edits that keep behaviour and change bytecode.
    pub harmless: Vec<Compared>,
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Compared {
    pub path: String,
    pub line: usize,
    /// Of the fault, or else the rule.
    pub kind: String,
    /// What it has without a comparison.
    pub proof: Proof,
    pub verdict: Verdict,
    pub reason: Option<String>,
    pub seconds: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Differ,
    Agree,
    /// They agree, but some changed line was never reached.
    Incomplete,
}

struct Bench<'a> {
    base: &'a Snapshot,
    trial: Trial<'a>,
    /// The production files in scope.
    sources: Vec<(&'a str, Source)>,
}

struct Candidate {
    path: String,
    line: usize,
    kind: String,
    patch: Patch,
}

enum Tried {
    Failed,
    /// It doesn't compile, or compiles to the same code.
    Moot,
    Passed(Compared),
}

pub(crate) fn run(
    verifier: &Verifier,
    ground: &dyn Ground,
    rules: &[&dyn Proposer],
    in_scope: &dyn Fn(&str) -> bool,
    plan: &Plan,
) -> Result<Results, CheckError> {
    let production = verifier
        .covered_lines()?
        .map_err(|why| CheckError::Broken(format!("There is nothing to measure. {why}")))?;
    let base = ground.sources();
    let files = base.files().filter(|(path, _)| production.contains_key(*path) && in_scope(path));
    let sources =
        files.filter_map(|(path, bytes)| Some((path, Source::parse(bytes).ok()?))).collect();
    let bench = Bench { base, trial: verifier.trial(ground), sources };

    let (mutants, caught_by_tests) = bench.first(plan.mutants, bench.faults(plan.seed))?;
    let edits = bench.edits_of(rules, plan.seed).chain(bench.idle_statements(plan.seed));
    let (harmless, _) = bench.first(plan.patches, edits)?;
    Ok(Results { caught_by_tests, mutants, harmless, remarks: verifier.remarks() })
}

impl Bench<'_> {
    /// The first that pass the tests, and how many failed on the way.
    fn first(
        &self,
        wanted: usize,
        mut candidates: impl Iterator<Item = Candidate>,
    ) -> Result<(Vec<Compared>, usize), CheckError> {
        let (mut passed, mut failed) = (Vec::new(), 0);
        while passed.len() < wanted
            && let Some(candidate) = candidates.next()
        {
            match self.try_out(candidate)? {
                Tried::Failed => failed += 1,
                Tried::Moot => {}
                Tried::Passed(compared) => passed.push(compared),
            }
        }
        Ok((passed, failed))
    }

    fn try_out(&self, candidate: Candidate) -> Result<Tried, CheckError> {
        let Candidate { path, line, kind, patch } = candidate;
        let mut tree = self.base.clone();
        tree.apply(&patch);
        if !self.trial.compiles(&tree)? {
            return Ok(Tried::Moot);
        }
        let step = Step::start("eval", &format!("Testing {kind} at {path}:{line}"));
        let proof = self.trial.verdict(&tree)?.map(|grade| grade.proof());
        step.finish(proof.as_ref().map_or("A test fails", |_| "The tests pass"));
        let proof = match proof {
            Err(_) => return Ok(Tried::Failed),
            Ok(Proof::Identical) => return Ok(Tried::Moot),
            Ok(proof) => proof,
        };
        let started = Instant::now();
        let (verdict, reason) = match self.trial.compare(self.base, &tree)? {
            Comparison::Agree { .. } => (Verdict::Agree, None),
            Comparison::Differ(reason) => (Verdict::Differ, Some(reason)),
            Comparison::Incomplete(reason) => (Verdict::Incomplete, Some(reason)),
        };
        let seconds = started.elapsed().as_secs_f64();
        Ok(Tried::Passed(Compared { path, line, kind, proof, verdict, reason, seconds }))
    }

    fn faults(&self, seed: u64) -> impl Iterator<Item = Candidate> {
        self.shuffled(seed, mutation::faults)
    }

    /// They make up the number where the rules find too little.
    fn idle_statements(&self, seed: u64) -> impl Iterator<Item = Candidate> {
        self.shuffled(seed, |source| {
            let idle = |(line, at)| Mutation {
                kind: "idle-statement",
                line,
                edit: mutation::harmless_statement(at, line),
            };
            mutation::method_starts(source).into_iter().map(idle).collect()
        })
    }

    fn shuffled(
        &self,
        seed: u64,
        mutations: fn(&Source) -> Vec<Mutation>,
    ) -> impl Iterator<Item = Candidate> {
        let mut all = Vec::new();
        for (path, source) in &self.sources {
            all.extend(mutations(source).into_iter().map(|it| (*path, source, it)));
        }
        Rng::with_seed(seed).shuffle(&mut all);
        all.into_iter().filter_map(|(path, source, Mutation { kind, line, edit })| {
            let patch = Patch::from([(path.to_owned(), source.edited(&[edit])?)]);
            Some(Candidate { path: path.to_owned(), line, kind: kind.to_owned(), patch })
        })
    }

    /// Each site alone.
    fn edits_of(&self, rules: &[&dyn Proposer], seed: u64) -> impl Iterator<Item = Candidate> {
        let in_scope = |site: &Site| self.sources.iter().any(|(path, _)| *path == site.path);
        let mut sites = Vec::new();
        for rule in rules {
            let finding = rule.propose(self.base, &in_scope).map(|it| it.finding);
            let finding = finding.filter(|it| it.effect != Effect::ChangesBehaviour);
            sites.extend(finding.into_iter().flat_map(|it| it.sites).map(|site| (*rule, site)));
        }
        Rng::with_seed(seed).shuffle(&mut sites);
        sites.into_iter().filter_map(|(rule, site)| {
            let proposal = rule.propose(self.base, &|it| it.fingerprint == site.fingerprint)?;
            let (kind, patch) = (proposal.finding.rule, proposal.patch);
            Some(Candidate { path: site.path, line: site.line, kind, patch })
        })
    }
}
