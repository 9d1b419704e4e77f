//! Which tests a patch can affect. One that enters no changed method runs exactly as it did.

use std::collections::{BTreeMap, BTreeSet};

use crate::jvm::facts::{Class, ClassId, Output, Reach};

const STATIC_INITIALISER: &str = "<clinit>()V";

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Affected {
    /// Set when a change can act at a distance: by inlining, dispatch, reflection or scanning.
    everything: bool,
    methods: BTreeMap<ClassId, BTreeSet<String>>,
    /// Those whose list of methods changed, which whoever loads them could notice.
    classes: BTreeSet<ClassId>,
}

impl Affected {
    /// A new file of tests affects no others, unless that shows in their bytecode.
    pub(super) fn between(old: &Output, new: &Output) -> Self {
        let tests = new.classes.values().filter(|class| class.is_test && class.has_tests);
        let mut new_tests: BTreeSet<_> = tests.filter_map(|class| class.source.as_ref()).collect();
        new_tests.retain(|path| !old.sources.contains_key(*path));
        let is_in_new_test =
            |class: &Class| class.source.as_ref().is_some_and(|path| new_tests.contains(path));
        let is_named = |id: &ClassId| {
            !id.name.split('$').skip(1).any(|part| part.starts_with(char::is_numeric))
        };
        let gains_a_type = new.classes.iter().any(|(id, class)| {
            !old.classes.contains_key(id) && is_named(id) && !is_in_new_test(class)
        });
        let mut affected =
            Self { everything: gains_a_type || old.resources != new.resources, ..Self::default() };
        for (id, old) in &old.classes {
            match new.classes.get(id) {
                Some(new) if new.whole == old.whole => {}
                Some(new) => affected.add(id, old, new),
                None if is_named(id) => affected.everything = true,
                None => drop(affected.classes.insert(id.clone())),
            }
        }
        affected
    }

    fn add(&mut self, id: &ClassId, old: &Class, new: &Class) {
        let digest =
            |class: &Class, name: &str| class.methods.get(name).map(|it| it.digest.clone());
        let differs = |name: &str| digest(old, name) != digest(new, name);
        self.everything |= old.shape != new.shape || differs(STATIC_INITIALISER);
        let changed: BTreeSet<String> =
            old.methods.keys().filter(|name| differs(name)).cloned().collect();
        if changed.is_empty() || !old.methods.keys().eq(new.methods.keys()) {
            self.classes.insert(id.clone());
        }
        self.methods.insert(id.clone(), changed);
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a test with `reach` in `old` must run again.
    pub(super) fn touches(&self, reach: &Reach, old: &Output) -> bool {
        let is_production = |id| old.classes.get(id).is_some_and(|class| !class.is_test);
        // A test that runs no production code may read it instead, as architecture tests do.
        let runs_production =
            reach.classes.iter().any(|(id, entered)| !entered.is_empty() && is_production(id));
        self.everything
            || (!runs_production && !self.is_empty())
            || self.classes.iter().any(|id| reach.classes.contains_key(id))
            || self.methods.iter().any(|(id, changed)| {
                reach.classes.get(id).is_some_and(|it| !it.is_disjoint(changed))
            })
    }
}
