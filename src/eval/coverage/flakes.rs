//! Runs the tests again and again, each time in a fresh class loader and another order.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use serde::Serialize;

use super::Plan;
use crate::jvm::rehearsal::{Played, Rehearsal, Scene, Sweep};
use crate::jvm::{JvmError, Workbench};
use crate::telemetry::{Step, text};

/// For one test.
const LIMIT: Duration = Duration::from_mins(5);

#[derive(Serialize)]
pub(crate) struct Repeats {
    pub runs: usize,
    /// Test methods.
    pub tests: usize,
    /// Those that failed in some runs.
    pub flaky: Vec<Failing>,
    /// Those that passed in none, for which the worker may be to blame.
    pub never_passed: Vec<Failing>,
}

#[derive(Serialize)]
pub(crate) struct Failing {
    /// A method, or a class that failed outside its tests.
    pub test: String,
    pub failures: usize,
    /// Of the first.
    pub message: String,
}

/// By name: `None` if it passed, or else the message.
type Outcomes = BTreeMap<String, Option<String>>;

/// `classes` are the test classes of each module.
pub(super) fn count(
    bench: &mut Workbench,
    classes: BTreeMap<usize, Vec<String>>,
    plan: &Plan<'_>,
) -> Result<Repeats, JvmError> {
    let doing =
        format!("Running the tests {} in shuffled order", text::count(plan.repeats, "time"));
    let step = Step::start("eval", &doing);
    let mut random = Rng::with_seed(plan.seed);
    let mut repeats =
        Repeats { runs: plan.repeats, tests: 0, flaky: Vec::new(), never_passed: Vec::new() };
    for (module, classes) in classes {
        let scene = |class| Scene { class, tests: Vec::new() };
        let mut scenes: Vec<Scene> = classes.into_iter().map(scene).collect();
        // A run in the framework's own order gives the names to shuffle.
        let mut runs = vec![run(bench, module, &mut scenes)?];
        repeats.tests += scenes.iter().map(|scene| scene.tests.len()).sum::<usize>();
        for done in 1..=plan.repeats {
            random.shuffle(&mut scenes);
            scenes.iter_mut().for_each(|scene| random.shuffle(&mut scene.tests));
            runs.push(run(bench, module, &mut scenes)?);
            step.update(&format!("{doing}: {done} done"));
        }
        repeats.add(&runs);
    }
    step.finish(&format!("Found {}", text::count(repeats.flaky.len(), "flaky test")));
    Ok(repeats)
}

/// All in one loader, as in a build. A scene without tests gets those that it turned out to have.
fn run(bench: &mut Workbench, module: usize, scenes: &mut [Scene]) -> Result<Outcomes, JvmError> {
    let mut outcomes = Outcomes::new();
    let mut waiting: Vec<&mut Scene> = scenes.iter_mut().collect();
    while !waiting.is_empty() {
        let scenes: Vec<Scene> = waiting.iter().map(|scene| Scene::clone(scene)).collect();
        let rehearsal = Rehearsal {
            module,
            scenes: &scenes,
            climate: None,
            uses_mockito: false,
            sweep: Sweep::Never,
            limit: LIMIT,
        };
        match bench.rehearse(&rehearsal)? {
            Ok(performance) => {
                let played = waiting.drain(..).zip(performance.scenes);
                played.for_each(|(scene, played)| record(scene, played, &mut outcomes));
            }
            // The others get another turn without it.
            Err(lost) => {
                let scene = waiting.remove(lost.scene.min(waiting.len() - 1));
                let method = lost.test.map(|test| format!(".{test}")).unwrap_or_default();
                outcomes.insert(format!("{}{method}", scene.class), Some(lost.how));
            }
        }
    }
    Ok(outcomes)
}

fn record(scene: &mut Scene, played: Played, outcomes: &mut Outcomes) {
    if scene.tests.is_empty() {
        scene.tests = played.tests.keys().cloned().collect();
    }
    let outside = played.outside.into_iter().next();
    outcomes.insert(scene.class.clone(), outside.map(|failure| failure.message));
    // One that an assumption stopped has neither passed nor failed.
    let ended = played.tests.into_iter().filter(|(_, take)| take.passed || take.failure.is_some());
    for (test, take) in ended {
        outcomes.insert(format!("{}.{test}", scene.class), take.failure.map(|it| it.message));
    }
}

impl Repeats {
    /// The first of `runs` was not shuffled. A failure in it counts like any other.
    fn add(&mut self, runs: &[Outcomes]) {
        let mut failing = BTreeMap::<&String, Failing>::new();
        for (test, message) in runs.iter().flatten() {
            let Some(message) = message else { continue };
            let first = || Failing { test: test.clone(), failures: 0, message: message.clone() };
            failing.entry(test).or_insert_with(first).failures += 1;
        }
        for (test, failing) in failing {
            let has_passed = runs.iter().any(|run| run.get(test) == Some(&None));
            if has_passed { &mut self.flaky } else { &mut self.never_passed }.push(failing);
        }
    }
}
