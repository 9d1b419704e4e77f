//! Finds the tests whose changes to static fields others see. A build runs all classes in one
//! loader, so those others may be in any class.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::{Fault, Lab};
use crate::jvm::JvmError;
use crate::jvm::rehearsal::{Lost, Performance, Rehearsal, Scene, Sweep, Take};

/// Of the tests before one that failed, how many are tried alone with it.
const MOST_SUSPECTS: usize = 12;
/// In turn forwards and backwards, since one test may undo what another did.
const MOST_CROWDS: usize = 6;

/// One of the project's own test classes, quick enough to run again.
pub(super) struct Bystander {
    pub module: usize,
    pub class: String,
    pub loads: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Player {
    /// An index into the candidates.
    pub draft: usize,
    pub test: String,
}

impl Lab {
    pub(super) fn run_in_a_crowd(&mut self, all: &mut [&mut Candidate]) -> Result<(), JvmError> {
        for module in all.iter().map(|it| it.draft.place.module).collect::<BTreeSet<_>>() {
            let own = all.iter_mut().filter(|it| it.draft.place.module == module && it.is_alive());
            let mut own: Vec<&mut Candidate> = own.map(|it| &mut **it).collect();
            let mut quiet = 0;
            for round in 0..MOST_CROWDS {
                quiet = if self.crowd(module, &mut own, round % 2 == 1)? { quiet + 1 } else { 0 };
                if quiet == 2 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs the tests that change static fields, and then the classes that could see those.
    /// Whether none was rejected.
    fn crowd(
        &mut self,
        module: usize,
        all: &mut [&mut Candidate],
        backwards: bool,
    ) -> Result<bool, JvmError> {
        let (mut cast, mut touched) = (Vec::new(), Vec::new());
        for (draft, candidate) in all.iter().enumerate() {
            let mut tests = candidate.standing();
            tests.retain(|test| !candidate.changed_by(test).is_empty());
            let fields = tests.iter().flat_map(|test| candidate.changed_by(test));
            touched.extend(fields.map(|field| (draft, owner(&field).to_owned())));
            cast.extend((!tests.is_empty()).then_some((draft, tests)));
        }
        if backwards {
            cast.reverse();
            cast.iter_mut().for_each(|(_, tests)| tests.reverse());
        }
        let sees = |loads: &BTreeSet<String>, own| {
            touched.iter().any(|(draft, class)| Some(*draft) != own && loads.contains(class))
        };
        let changers = cast.len();
        let watchers =
            all.iter().enumerate().filter(|(at, it)| it.is_alive() && sees(&it.loads, Some(*at)));
        cast.extend(watchers.map(|(at, it)| (at, it.standing())));
        let bystanders =
            self.bystanders.iter().filter(|it| it.module == module && sees(&it.loads, None));
        let scenes = cast.iter().map(|(draft, tests)| all[*draft].scene(tests.clone()));
        let scenes: Vec<Scene> = scenes
            .chain(bystanders.map(|it| Scene { class: it.class.clone(), tests: Vec::new() }))
            .collect();
        if scenes.len() == changers {
            return Ok(true);
        }

        let rejections = |all: &[&mut Candidate]| all.iter().map(|it| it.rejected.len()).sum();
        let before: usize = rejections(all);
        let performance = match self.play(module, all, &scenes)? {
            Ok(performance) => performance,
            Err(Lost { scene, test, how }) => {
                if let Some(((draft, _), test)) = cast.get(scene).zip(test) {
                    all[*draft].reject(&test, Fault::Unsteady, format!("After others, it {how}."));
                }
                return Ok(rejections(all) == before);
            }
        };
        let mut players = Vec::new();
        for (at, (scene, played)) in scenes.iter().zip(&performance.scenes).enumerate() {
            let Some((draft, tests)) = cast.get(at) else {
                if !has_passed(&performance, at) && self.passes(module, all, vec![scene.clone()])? {
                    let polluters = self.polluters(all, &players, scene)?;
                    polluters.iter().for_each(|it| reject_polluter(all, it, &scene.class));
                }
                continue;
            };
            for test in tests {
                let player = Player { draft: *draft, test: test.clone() };
                if let Some(take) = played.tests.get(test).filter(|take| !take.passed) {
                    self.blame_order(all, &players, &player, take)?;
                }
                players.push(player);
            }
        }
        Ok(rejections(all) == before)
    }

    /// For a test that passes alone, and failed after `earlier`. It goes itself if it changes the
    /// same fields as the test that upset it, as when both draw from one counter.
    pub(super) fn blame_order(
        &mut self,
        all: &mut [&mut Candidate],
        earlier: &[Player],
        victim: &Player,
        take: &Take,
    ) -> Result<(), JvmError> {
        let Some(candidate) = all.get(victim.draft).filter(|it| it.stands(&victim.test)) else {
            return Ok(());
        };
        let own = candidate.changed_by(&victim.test);
        let message = format!("It passes only in some runs. {}", candidate.account_of(take));
        let polluters =
            self.polluters(all, earlier, &candidate.scene(vec![victim.test.clone()]))?;
        let shares = |it: &Player| !all[it.draft].changed_by(&it.test).is_disjoint(&own);
        if polluters.is_empty() || polluters.iter().any(shares) {
            all[victim.draft].reject(&victim.test, Fault::Unsteady, message);
        } else {
            polluters.iter().for_each(|it| reject_polluter(all, it, &victim.test));
        }
        Ok(())
    }

    /// Those of `earlier` after which alone `victim` fails.
    fn polluters(
        &mut self,
        all: &[&mut Candidate],
        earlier: &[Player],
        victim: &Scene,
    ) -> Result<Vec<Player>, JvmError> {
        let mut seen = BTreeSet::new();
        let suspects = earlier.iter().rev().filter(|it| {
            !all[it.draft].changed_by(&it.test).is_empty() && seen.insert((it.draft, &it.test))
        });
        let mut polluters = Vec::new();
        for suspect in suspects.take(MOST_SUSPECTS) {
            let candidate = &all[suspect.draft];
            let scenes = vec![candidate.scene(vec![suspect.test.clone()]), victim.clone()];
            if !self.passes(candidate.draft.place.module, all, scenes)? {
                polluters.push(suspect.clone());
            }
        }
        Ok(polluters)
    }

    /// Whether the last scene does.
    fn passes(
        &mut self,
        module: usize,
        all: &[&mut Candidate],
        scenes: Vec<Scene>,
    ) -> Result<bool, JvmError> {
        let last = scenes.len().saturating_sub(1);
        Ok(self.play(module, all, &scenes)?.is_ok_and(|it| has_passed(&it, last)))
    }

    fn play(
        &mut self,
        module: usize,
        all: &[&mut Candidate],
        scenes: &[Scene],
    ) -> Result<Result<Performance, Lost>, JvmError> {
        self.workbench.rehearse(&Rehearsal {
            module,
            scenes,
            climate: None,
            uses_mockito: all.iter().any(|it| it.uses_mockito()),
            sweep: Sweep::Never,
            limit: self.time_for_a_test,
        })
    }
}

/// A failure of the class as a whole may only say that a single test leaves a stubbing unused.
fn has_passed(performance: &Performance, scene: usize) -> bool {
    performance.scenes.get(scene).is_some_and(|played| {
        played.tests.values().all(|take| take.failure.is_none())
            && (played.outside.is_empty() || !played.tests.is_empty())
    })
}

fn reject_polluter(all: &mut [&mut Candidate], polluter: &Player, victim: &str) {
    let candidate = &mut all[polluter.draft];
    let fields = Vec::from_iter(candidate.changed_by(&polluter.test)).join("`, `");
    let message = format!("It changes the static `{fields}`, after which `{victim}` fails.");
    candidate.reject(&polluter.test, Fault::Unsteady, message);
}

fn owner(field: &str) -> &str {
    field.rsplit_once('.').map_or(field, |(class, _)| class)
}
