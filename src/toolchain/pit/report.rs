//! Reads what our plugin wrote, which may end anywhere.

use std::collections::{BTreeMap, BTreeSet};

use super::{Fate, Fates, Job, Mutant};

/// So many crashes, and nothing else, are the fault of the JVMs and not of the mutants.
const SUSPECT_CRASHES: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Report {
    /// Tests that failed without a mutant, and were passed over.
    pub red_tests: usize,
    /// Why the launch did not come to its end.
    cut_short: Option<String>,
    is_planned: bool,
    /// By class.
    mutants: BTreeMap<String, BTreeMap<Mutant, Option<Fate>>>,
    crashed: BTreeSet<Mutant>,
    /// The top-level classes with a test that passed.
    green: BTreeSet<String>,
}

impl Report {
    pub(super) fn parse(text: &str) -> Self {
        let mut report = Self::default();
        for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            if report.read(&line.split('\t').collect::<Vec<_>>()).is_none() {
                return Self::default();
            }
        }
        report
    }

    fn read(&mut self, fields: &[&str]) -> Option<()> {
        match fields {
            ["green", class] => drop(self.green.insert(top_level(class).to_owned())),
            ["red", _] => self.red_tests += 1,
            ["planned"] => self.is_planned = true,
            ["mutant", name @ ..] => {
                let mutant = Mutant::named(name)?;
                self.mutants.entry(mutant.class.clone()).or_default().insert(mutant, None);
            }
            ["result", status, killer, name @ ..] => {
                let mutant = Mutant::named(name)?;
                *self.mutants.get_mut(&mutant.class)?.get_mut(&mutant)? = fate(status, killer);
                self.crashed.extend((*status == "RUN_ERROR").then_some(mutant));
            }
            _ => return None,
        }
        Some(())
    }

    pub(super) fn ended_by(self, cut_short: Option<String>) -> Self {
        Self { cut_short, ..self }
    }

    /// Whether PIT got past running the tests without mutants.
    pub(super) fn is_planned(&self) -> bool {
        self.is_planned
    }

    /// All of the job's mutants that aren't settled, or why they are unknown.
    pub(crate) fn fates(&self, job: &Job) -> Result<Fates, String> {
        let own = job.classes.iter().filter_map(|class| self.mutants.get(class)).flatten();
        let fates: Option<Fates> =
            own.map(|(it, fate)| Some((it.clone(), fate.clone()?))).collect();
        let Some(fates) = fates.filter(|_| self.is_planned) else {
            return Err(self.cut_short.clone().unwrap_or("PIT's report is incomplete".into()));
        };
        let is_green = |test: &String| self.green.contains(top_level(test));
        if !fates.is_empty() && !job.tests.is_empty() && !job.tests.iter().any(is_green) {
            return Err("none of the tests passes under PIT".into());
        }
        let tried = || fates.iter().filter(|(_, fate)| **fate != Fate::NotCovered);
        if tried().count() >= SUSPECT_CRASHES && tried().all(|(it, _)| self.crashed.contains(it)) {
            return Err("PIT's JVM crashed on every mutant".into());
        }
        Ok(fates)
    }
}

impl Mutant {
    /// As the plugin writes it.
    pub(super) fn name(&self) -> String {
        let Self { class, method, line, mutator, ordinal } = self;
        format!("{class}\t{method}\t{line}\t{mutator}\t{ordinal}")
    }

    fn named(fields: &[&str]) -> Option<Self> {
        let [class, method, line, mutator, ordinal] = *fields else { return None };
        Some(Self {
            class: class.into(),
            method: method.into(),
            line: line.parse().ok()?,
            mutator: mutator.into(),
            ordinal: ordinal.parse().ok()?,
        })
    }
}

/// What counts as killed is what PIT's own score counts.
fn fate(status: &str, killer: &str) -> Option<Fate> {
    match status {
        "KILLED" => Some(Fate::Killed(test_of(killer))),
        "TIMED_OUT" | "MEMORY_ERROR" | "RUN_ERROR" | "NON_VIABLE" => Some(Fate::Killed(None)),
        "SURVIVED" | "EQUIVALENT" => Some(Fate::Survived),
        "NO_COVERAGE" => Some(Fate::NotCovered),
        _ => None,
    }
}

/// The class and method in `a.T.adds(a.T)`, or in `a.T.[engine:e]/[class:a.T]/[method:adds()]`.
fn test_of(name: &str) -> Option<(String, String)> {
    const OF_METHODS: [&str; 4] = ["[method:", "[test-template:", "[test-factory:", "[test:"];
    let (class, method) = match name.split_once(".[engine:") {
        Some((class, id)) => {
            let mut segments = id.rsplit('/');
            (
                class,
                segments.find_map(|it| OF_METHODS.iter().find_map(|kind| it.strip_prefix(kind)))?,
            )
        }
        None => name.split(['(', '[']).next()?.rsplit_once('.')?,
    };
    let method = method.split(['(', '[', ']', '%']).next().filter(|it| !it.is_empty())?;
    Some((class.to_owned(), method.to_owned()))
}

fn top_level(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

#[cfg(test)]
mod tests {
    use super::{Job, Report, test_of};

    const WHOLE: &str = "green\tT\nmutant\tA\tf()I\t3\tM\t0\nmutant\tB\tf()I\t3\tM\t0\n\
        mutant\tB\tf()I\t3\tM\t1\nplanned\nresult\tKILLED\tT.f(T)\tA\tf()I\t3\tM\t0\n\
        result\tSURVIVED\t\tB\tf()I\t3\tM\t0\nresult\tTIMED_OUT\t\tB\tf()I\t3\tM\t1\n";

    fn mutants(text: &str, class: &str, test: &str) -> Option<usize> {
        let job = Job { classes: vec![class.into()], tests: vec![test.into()], ..Job::default() };
        Report::parse(text).fates(&job).ok().map(|fates| fates.len())
    }

    #[test]
    fn a_report_that_is_cut_short_keeps_only_the_classes_that_are_complete() {
        assert_eq!(mutants(WHOLE, "B", "T"), Some(2));
        for length in 0..WHOLE.len() {
            let part = &WHOLE[..length];
            assert_eq!(mutants(part, "B", "T"), None, "{part}");
            let has_a = part.contains("T.f(T)\tA\tf()I\t3\tM\t0\n");
            assert_eq!(mutants(part, "A", "T"), has_a.then_some(1), "{part}");
        }
    }

    #[test]
    fn tests_that_never_passed_and_stray_lines_give_no_result() {
        assert_eq!(mutants(WHOLE, "A", "Red"), None);
        assert_eq!(mutants(&format!("{WHOLE}stray\n"), "A", "T"), None);
    }

    #[test]
    fn killers_are_a_class_and_a_plain_method() {
        for name in [
            "a.T.adds(a.T)",
            "a.T.adds[0: 1.5](a.T)",
            "a.T.adds",
            "a.T.[engine:junit-jupiter]/[class:a.T]/[nested-class:In]/[method:adds()]",
            "a.T.[engine:junit-jupiter]/[class:a.T]/[test-template:adds(int)]/[test-template-invocation:#2]",
            "a.T.[engine:junit-vintage]/[runner:a.T]/[test:%5B0%5D]/[test:adds%5B0%5D(a.T)]",
        ] {
            assert_eq!(test_of(name), Some(("a.T".into(), "adds".into())), "{name}");
        }
        assert_eq!(test_of("a.T.[engine:junit-jupiter]/[class:a.T]"), None);
    }
}
