//! All that is known of one target, and which of its tests have earned their place.

use std::collections::{BTreeMap, BTreeSet};

use super::conventions::Conventions;
use super::draft::{Draft, Place};
use super::lab::{Examined, Fault, Ran};
use super::mutation::{Fate, Fates};
use super::target::Target;
use crate::toolchain::pit::Mutant;
use crate::toolchain::sandbox;

pub(super) struct Work<'a> {
    pub target: Target,
    pub conventions: &'a Conventions,
    pub place: Place,
    /// The admitted tests.
    pub draft: Option<Draft>,
    ran: BTreeMap<String, Ran>,
    /// By the existing tests, or why that is unknown.
    pub killed_before: Result<BTreeSet<Mutant>, String>,
    /// Under the new tests. Those of `killed_before` are not tried again, and have no killer.
    pub fates: Result<Fates, String>,
    pub cautions: Vec<String>,
    /// Why there are no more tests, each in a line of plain text.
    pub obstacles: Vec<String>,
    /// Whether time ran out before its turn.
    pub is_untried: bool,
    /// Whether the lab saw existing tests run all that the build did. If not, only lines are known.
    pub knows_existing: bool,
}

pub(super) struct Checkpoint {
    draft: Option<Draft>,
    ran: BTreeMap<String, Ran>,
    fates: Result<Fates, String>,
}

impl<'a> Work<'a> {
    pub(super) fn new(target: Target, conventions: &'a Conventions, place: Place) -> Self {
        let unmeasured = || "`coverage.mutation_minutes` is 0".to_owned();
        Self {
            killed_before: if target.before.covered.is_empty() {
                Ok(BTreeSet::new())
            } else {
                Err(unmeasured())
            },
            fates: Err(unmeasured()),
            target,
            conventions,
            place,
            draft: None,
            ran: BTreeMap::new(),
            cautions: Vec::new(),
            obstacles: Vec::new(),
            is_untried: false,
            knows_existing: true,
        }
    }

    /// Whether that changed its tests. Earlier ones stay if the new lot as a whole runs less.
    pub(super) fn admit(&mut self, examined: Examined) -> bool {
        let Examined { draft, ran, rejected } = examined;
        for rejection in &rejected {
            tracing::debug!(class = self.place.class, ?rejection, "a test was not admitted");
        }
        self.is_untried |= rejected.iter().any(|it| it.fault == Fault::Untried);
        if draft.is_none() {
            let why = |first: &super::lab::Rejection| {
                let message = &first.message;
                format!(
                    "No test held: {}",
                    sandbox::remedy(message)
                        .filter(|_| message.contains("self-attach"))
                        .unwrap_or(message)
                )
            };
            self.obstacles.extend(rejected.first().map(why));
        }
        let loses = together(self.ran.values()).adds_to(&together(ran.values()), &self.target.path);
        let is_news = draft.is_some() && draft != self.draft && !loses;
        if is_news {
            self.forget_kills_without(&ran);
            (self.draft, self.ran) = (draft, ran);
        }
        is_news
    }

    /// A mutant is open again if a test that may have been its killer is not among those `kept`.
    fn forget_kills_without(&mut self, kept: &BTreeMap<String, Ran>) {
        if self.ran.keys().any(|test| !kept.contains_key(test)) {
            for fate in self.fates.iter_mut().flat_map(|fates| fates.values_mut()) {
                if matches!(fate, Fate::Killed(by) if !by.as_ref().is_some_and(|it| kept.contains_key(&it.1)))
                {
                    *fate = Fate::Survived;
                }
            }
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { draft: self.draft.clone(), ran: self.ran.clone(), fates: self.fates.clone() }
    }

    /// If the tests since then could not be measured, so that its figures are those of its tests.
    pub(super) fn fall_back_to(&mut self, checkpoint: Checkpoint) {
        if self.fates.is_err() {
            Checkpoint { draft: self.draft, ran: self.ran, fates: self.fates } = checkpoint;
        }
    }

    /// With the existing tests.
    pub(super) fn ran(&self, existing: &Ran) -> Ran {
        together(std::iter::once(existing).chain(self.ran.values()))
    }

    /// By existing or new tests, as far as that is known.
    pub(super) fn kills(&self) -> Fates {
        let before = self.killed_before.iter().flatten().map(|it| (it.clone(), Fate::Killed(None)));
        let new = self.fates.iter().flatten().filter(|(_, fate)| matches!(fate, Fate::Killed(_)));
        before.chain(new.map(|(mutant, fate)| (mutant.clone(), fate.clone()))).collect()
    }

    pub(super) fn killed(&self) -> BTreeSet<Mutant> {
        self.kills().into_keys().collect()
    }

    pub(super) fn survivors(&self) -> usize {
        let killed = self.killed();
        let fates = self.fates.iter().flatten();
        fates.filter(|(mutant, fate)| **fate == Fate::Survived && !killed.contains(mutant)).count()
    }

    /// Without each test that neither adds coverage nor kills a new mutant, if there is one. Where
    /// PIT names no killer, as for an endless loop, the explorer's word counts.
    pub(super) fn prune(&mut self, existing: &Ran) -> Option<Draft> {
        let (draft, killers) = (self.draft.as_ref()?, self.killers());
        let is_unnamed =
            |(mutant, fate): (&Mutant, &Fate)| *fate == Fate::Killed(None) && self.is_new(mutant);
        let trusts_explorer =
            self.fates.as_ref().map_or(true, |fates| fates.iter().any(is_unnamed));
        let (mut so_far, mut kept) = (existing.clone(), BTreeSet::new());
        let mut tests: Vec<_> = draft.tests.iter().collect();
        tests.sort_by_key(|test| test.author);
        for test in tests {
            let Some(ran) = self.ran.get(&test.name) else { continue };
            let kills = killers.contains(&test.name) || (trusts_explorer && test.kills_a_mutant);
            if kills || ran.adds_to(&so_far, &self.target.path) {
                so_far.add(ran);
                kept.insert(&test.name);
            }
        }
        if kept.len() == draft.tests.len() {
            return None;
        }
        let pruned = draft.keeping(|test| kept.contains(&test.name));
        (self.draft, self.ran) = Default::default();
        pruned
    }

    /// Takes the lab's verdict on what `prune` left.
    pub(super) fn settle(&mut self, examined: Examined) {
        if !examined.rejected.is_empty() {
            self.fates = Err("some tests failed after PIT had run".to_owned());
        }
        self.admit(examined);
    }

    fn is_new(&self, mutant: &Mutant) -> bool {
        !self.killed_before.as_ref().is_ok_and(|killed| killed.contains(mutant))
    }

    /// The tests that PIT names for a mutant which no existing test kills.
    fn killers(&self) -> BTreeSet<String> {
        let names = self.fates.iter().flatten().filter_map(|(mutant, fate)| match fate {
            Fate::Killed(Some((class, test)))
                if *class == self.place.class && self.is_new(mutant) =>
            {
                Some(test.clone())
            }
            _ => None,
        });
        names.collect()
    }
}

fn together<'r>(all: impl Iterator<Item = &'r Ran>) -> Ran {
    all.fold(Ran::default(), |mut sum, ran| {
        sum.add(ran);
        sum
    })
}
