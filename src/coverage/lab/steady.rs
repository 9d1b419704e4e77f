//! Runs one class five times, and finds out why a test failed.

use std::sync::LazyLock;
use std::time::Instant;

use regex::Regex;

use super::candidate::{Candidate, Charge};
use super::crowd::Player;
use super::{Fault, Lab};
use crate::jvm::JvmError;
use crate::jvm::rehearsal::{Climate, Failure, Lost, Performance, Rehearsal, Scene, Sweep, Take};

/// The first two far zones never have the same date, which gives away a test that knows today's.
const CLIMATES: [Option<Climate>; 5] = [
    None,
    Some(Climate { zone: "Pacific/Kiritimati", locale: "tr-TR" }),
    Some(Climate { zone: "Pacific/Pago_Pago", locale: "de-DE" }),
    Some(Climate { zone: "Asia/Kathmandu", locale: "ja-JP" }),
    None,
];
static IDENTITY: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new("@[0-9a-f]+").ok());

impl Lab {
    pub(super) fn run_five_times(
        &mut self,
        candidate: &mut Candidate,
        deadline: Instant,
    ) -> Result<(), JvmError> {
        let (mut run, mut is_under_way) = (0, false);
        while run < CLIMATES.len() && candidate.is_alive() {
            if !is_under_way && Instant::now() >= deadline {
                candidate.run_out_of_time();
                return Ok(());
            }
            is_under_way = self.run(candidate, run)?;
            run += usize::from(is_under_way);
        }
        for test in candidate.standing() {
            if candidate.seen.get(&test).is_some_and(|seen| seen.varies) {
                let take = self.alone(candidate, &test, None)?;
                match candidate.seen.get_mut(&test).filter(|_| take.passed) {
                    Some(seen) => seen.probes = take.probes,
                    None => {
                        let message = format!("Alone, it fails. {}", candidate.account_of(&take));
                        candidate.reject(&test, Fault::Unsteady, message);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_once_more(&mut self, candidate: &mut Candidate) -> Result<(), JvmError> {
        if candidate.is_alive() { self.run(candidate, 0).map(drop) } else { Ok(()) }
    }

    /// Whether all passed. Otherwise at least one test has been rejected.
    fn run(&mut self, candidate: &mut Candidate, run: usize) -> Result<bool, JvmError> {
        let (before, climate) = (candidate.rejected.len(), CLIMATES.get(run).copied().flatten());
        let scenes = candidate.scenes(run);
        let sweep = match run {
            _ if candidate.has_left_something => Sweep::AfterEach,
            0 => Sweep::AtEnd,
            _ => Sweep::Never,
        };
        let performance = match self.rehearse(candidate, &scenes, climate, sweep)? {
            Ok(performance) => performance,
            Err(lost) => {
                candidate.lose(&lost);
                return Ok(false);
            }
        };
        if let Some(failure) = performance.scenes.iter().flat_map(|it| &it.outside).next() {
            candidate.fail_as_a_whole(failure);
            return Ok(false);
        }
        let mut takes: Vec<(&String, Take)> = Vec::new();
        for (at, scene) in scenes.iter().enumerate() {
            let take = |test| performance.scenes.get(at)?.tests.get(test).cloned();
            takes.extend(scene.tests.iter().map(|test| (test, take(test).unwrap_or_default())));
        }
        let mut has_left = performance.littered;
        for (test, take) in takes.iter().filter(|(_, take)| take.passed) {
            candidate.note(test, take);
            has_left |= take.left.is_some();
            if let Some(left) = take.left.as_ref().filter(|_| candidate.has_left_something) {
                candidate.reject(test, Fault::Forbidden, format!("It {left}."));
            }
        }
        candidate.has_left_something |= has_left;
        candidate.loads.extend(performance.loaded);

        for (test, take) in takes.iter().filter(|(_, take)| !take.passed) {
            self.diagnose(candidate, test, take, climate)?;
        }
        // A test that passes alone gets another chance once those that don't have gone.
        if candidate.rejected.len() == before {
            let player = |(test, _): &(&String, Take)| Player { draft: 0, test: (*test).clone() };
            let players: Vec<Player> = takes.iter().map(player).collect();
            for (at, (_, take)) in takes.iter().enumerate().filter(|(_, it)| !it.1.passed) {
                self.blame_order(&mut [&mut *candidate], &players[..at], &players[at], take)?;
            }
        }
        Ok(candidate.rejected.len() == before)
    }

    /// Rejects `test` if it also fails alone.
    fn diagnose(
        &mut self,
        candidate: &mut Candidate,
        test: &str,
        failed: &Take,
        climate: Option<Climate>,
    ) -> Result<(), JvmError> {
        if !candidate.stands(test) {
            return Ok(());
        }
        let alone = self.alone(candidate, test, None)?;
        if !alone.passed {
            let fault = match &alone.failure {
                _ if candidate.seen.contains_key(test) => Fault::Unsteady,
                Some(it) if it.asserted && gist(&alone) == gist(failed) => Fault::ExpectsOtherwise,
                Some(it) if it.asserted => Fault::Unsteady,
                _ => Fault::Breaks,
            };
            candidate.reject(test, fault, candidate.account_of(&alone));
            return Ok(());
        }
        candidate.note(test, &alone);
        if let Some(Climate { zone, locale }) = climate
            && !self.alone(candidate, test, climate)?.passed
        {
            let account = candidate.account_of(failed);
            let message =
                format!("It fails in the zone {zone} with the locale {locale}. {account}");
            candidate.reject(test, Fault::Unsteady, message);
        }
        Ok(())
    }

    fn alone(
        &mut self,
        candidate: &Candidate,
        test: &str,
        climate: Option<Climate>,
    ) -> Result<Take, JvmError> {
        let scenes = [candidate.scene(vec![test.to_owned()])];
        Ok(match self.rehearse(candidate, &scenes, climate, Sweep::Never)? {
            Ok(mut it) => {
                it.scenes.pop().and_then(|mut it| it.tests.remove(test)).unwrap_or_default()
            }
            Err(lost) => {
                let mut take = Take::default();
                take.failure =
                    Some(Failure { message: format!("It {}.", lost.how), ..Failure::default() });
                take
            }
        })
    }

    fn rehearse(
        &mut self,
        candidate: &Candidate,
        scenes: &[Scene],
        climate: Option<Climate>,
        sweep: Sweep,
    ) -> Result<Result<Performance, Lost>, JvmError> {
        let (module, uses_mockito) = (candidate.draft.place.module, candidate.uses_mockito());
        let limit = self.time_for_a_test;
        self.workbench.rehearse(&Rehearsal { module, scenes, climate, uses_mockito, sweep, limit })
    }
}

/// Without what differs between any two runs.
fn gist(take: &Take) -> Option<String> {
    Some(IDENTITY.as_ref()?.replace_all(&take.failure.as_ref()?.message, "@").into_owned())
}

impl Candidate {
    pub(super) fn scene(&self, tests: Vec<String>) -> Scene {
        Scene { class: self.draft.place.class.clone(), tests }
    }

    /// The second run reverses the first, so that each test comes before each other. The last has
    /// the class twice in one loader, so that each also follows itself.
    fn scenes(&self, run: usize) -> Vec<Scene> {
        let mut tests = self.standing();
        fastrand::Rng::with_seed(if run == 1 { 0 } else { run as u64 }).shuffle(&mut tests);
        if run == 1 {
            tests.reverse();
        }
        vec![self.scene(tests); if run + 1 == CLIMATES.len() { 2 } else { 1 }]
    }

    pub(super) fn account_of(&self, take: &Take) -> String {
        match &take.failure {
            Some(failure) => self.at(failure.lines.first().copied(), &failure.message),
            None => "The build's test framework doesn't run it.".to_owned(),
        }
    }

    pub(super) fn run_out_of_time(&mut self) {
        self.reject_all(Fault::Untried, "Time ran out before it was tried.".into());
    }

    fn lose(&mut self, lost: &Lost) {
        let message = format!("It {}.", lost.how);
        match lost.test.as_ref().filter(|test| self.standing().contains(test)) {
            Some(test) if self.seen.contains_key(test) => {
                self.reject(test, Fault::Unsteady, message)
            }
            Some(test) => self.reject(test, Fault::Breaks, message),
            None => self.reject_all(Fault::Breaks, message),
        }
    }

    /// The text stays as it was compiled, so that the lines of later failures are right.
    fn fail_as_a_whole(&mut self, failure: &Failure) {
        let (before, text) = (self.rejected.len(), self.draft.text.clone());
        let charge = |line: &usize| Charge {
            line: *line,
            fault: Fault::Breaks,
            message: failure.message.clone(),
        };
        self.charge(failure.lines.iter().map(charge).collect());
        self.draft.text = text;
        if self.rejected.len() == before {
            self.reject_all(
                Fault::Breaks,
                self.at(failure.lines.first().copied(), &failure.message),
            );
        }
    }
}
