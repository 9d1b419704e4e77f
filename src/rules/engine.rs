//! The enabled rules, as the rest of Burnish sees them.

use std::sync::Arc;

use super::cache::Cache;
use super::pass::Pass;
use super::{ALL, unused_import};
use crate::config::{Config, Paths, Profile};
use crate::finding::{Patch, Proposal, Proposer, Site, Snapshot, Unread};

/// When neither the configuration nor a build file names a release.
const ASSUMED_LEVEL: u16 = 8;

pub(crate) struct Engine {
    pub(super) passes: Vec<Pass>,
    pub(super) shared: Arc<Shared>,
}

/// What all passes have in common.
pub(super) struct Shared {
    pub profile: Profile,
    pub level: u16,
    pub paths: Paths,
    /// Whether a rule takes along the imports that only the code it removes was using.
    pub drops_orphaned_imports: bool,
    pub cache: Cache,
}

impl Engine {
    pub(crate) fn new(config: &Config, _setting: crate::java::Setting) -> Self {
        let disabled = &config.rules.disable;
        let shared = Arc::new(Shared {
            profile: config.profile,
            level: config.java.map_or(ASSUMED_LEVEL, |level| level.0),
            paths: config.paths.clone(),
            drops_orphaned_imports: !disabled.iter().any(|name| name == unused_import::RULE.name),
            cache: Cache::default(),
        });
        let passes = ALL
            .iter()
            .filter(|rule| config.enables(rule.stage, rule.name) && rule.since <= shared.level)
            .map(|rule| Pass { rule, shared: Arc::clone(&shared) })
            .collect();
        Self { passes, shared }
    }

    /// One for each enabled rule, in the order of their stages.
    pub(crate) fn proposers(&self) -> Vec<&dyn Proposer> {
        self.passes.iter().map(|pass| pass as &dyn Proposer).collect()
    }

    /// The files that the rules would look at, but can't parse.
    pub(crate) fn unread(&self, tree: &Snapshot) -> Vec<Unread> {
        let parsed = self.shared.cache.parse_all(tree).into_iter();
        parsed
            .filter(|(path, _)| self.shared.covers(path))
            .filter_map(|(path, unit)| {
                Some(Unread { path: path.to_owned(), reason: unit.err()?.to_string() })
            })
            .collect()
    }
}

impl Shared {
    /// Java files under `src/*/resources` are templates and test data, not code.
    pub(super) fn covers(&self, path: &str) -> bool {
        let folders: Vec<&str> = path.split('/').collect();
        let is_resource = folders.windows(3).any(|at| {
            at[0] == "src" && (at[1] == "main" || at[1] == "test") && at[2].starts_with("resources")
        });
        self.paths.allow(path) && !is_resource
    }
}

impl Proposer for Pass {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for rewrite in self.run(tree, &|_| true, wanted) {
            sites.extend(rewrite.sites);
            patch.insert(rewrite.path, rewrite.bytes);
        }
        Some(Proposal { finding: self.finding(sites)?, patch })
    }
}
