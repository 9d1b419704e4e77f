//! The enabled rules, as the rest of Burnish sees them.

mod batch;
mod claims;
mod draft;
mod follow_up;
mod ignores;
mod imports;
mod pass;
mod round;
mod settle;
mod single;
mod survey;

use std::collections::HashMap;
use std::sync::Arc;

use super::Rule;
use crate::config::{Config, Paths, Profile, Rules};
use crate::finding::{Effect, Finding, Proposer, Site, Snapshot, Stage, Unread};
use crate::java::{Cache, Project, Setting, generated, in_pool};
pub(crate) use ignores::{Called, is_ignored};
use pass::Pass;

/// When neither the configuration nor a build file names a release.
const ASSUMED_LEVEL: u16 = 8;

pub(crate) struct Engine {
    passes: Vec<Pass>,
    shared: Arc<Shared>,
}

/// What all passes have in common.
struct Shared {
    profile: Profile,
    level: u16,
    paths: Paths,
    rules: Rules,
    setting: Setting,
    cache: Cache,
}

impl Engine {
    pub(crate) fn new(config: &Config, setting: Setting) -> Self {
        Self::with(config, setting, super::all())
    }

    pub(super) fn with(
        config: &Config,
        setting: Setting,
        rules: impl Iterator<Item = &'static Rule>,
    ) -> Self {
        let shared = Arc::new(Shared {
            profile: config.profile,
            level: config.java.map_or(ASSUMED_LEVEL, |level| level.0),
            paths: config.paths.clone(),
            rules: config.rules.clone(),
            setting,
            cache: Cache::default(),
        });
        let is_wanted = |rule: &Rule| {
            rule.effect == Effect::KeepsBehaviour
                || config.rules.behaviour_changes == Some(true)
                || shared.insists_on(rule)
        };
        let passes = rules
            .filter(|rule| {
                config.enables(rule.stage, rule.name)
                    && rule.since <= shared.level
                    && is_wanted(rule)
            })
            .map(|rule| Pass { rule, shared: Arc::clone(&shared) })
            .collect();
        Self { passes, shared }
    }

    /// One for each enabled rule, in the order of their stages.
    pub(crate) fn proposers(&self) -> Vec<&dyn Proposer> {
        self.passes.iter().map(|pass| pass as &dyn Proposer).collect()
    }

    /// The same, without those that [`Self::behaviour_changes`] offers site by site.
    pub(crate) fn safe_proposers(&self) -> Vec<&dyn Proposer> {
        self.safe_proposers_by_stage().map(|(_, proposer)| proposer).collect()
    }

    pub(crate) fn proposer_of(&self, rule: &str) -> Option<&dyn Proposer> {
        self.passes.iter().find(|pass| pass.rule.name == rule).map(|pass| pass as &dyn Proposer)
    }

    pub(crate) fn safe_proposers_by_stage(&self) -> impl Iterator<Item = (Stage, &dyn Proposer)> {
        let safe = self.passes.iter().filter(|pass| pass.rule.effect == Effect::KeepsBehaviour);
        safe.map(|pass| (pass.rule.stage, pass as &dyn Proposer))
    }

    /// Groups sites by the name of their rule.
    fn findings(&self, sites: impl IntoIterator<Item = (&'static str, Site)>) -> Vec<Finding> {
        let mut by_rule: HashMap<&str, Vec<Site>> = HashMap::new();
        sites.into_iter().for_each(|(rule, site)| by_rule.entry(rule).or_default().push(site));
        self.passes
            .iter()
            .filter_map(|pass| finding(pass.rule, by_rule.remove(pass.rule.name)?))
            .collect()
    }

    /// The files that the rules would look at, but can't parse.
    pub(crate) fn unread(&self, tree: &Snapshot) -> Vec<Unread> {
        let parsed = in_pool(|| self.shared.cache.parse_all(tree)).into_iter();
        parsed
            .filter(|(path, _)| self.shared.covers(path))
            .filter_map(|(path, unit)| {
                Some(Unread { path: path.to_owned(), reason: unit.err()?.to_string() })
            })
            .collect()
    }
}

impl Shared {
    fn project_of(&self, tree: &Snapshot) -> Arc<Project> {
        self.cache.project_of(tree, self.level, &self.setting)
    }

    fn covers(&self, path: &str) -> bool {
        self.paths.allow(path) && !generated::is_resource_path(path)
    }

    fn insists_on(&self, rule: &Rule) -> bool {
        self.rules.enable.iter().any(|name| name == rule.name)
    }
}

/// `None` without sites.
fn finding(rule: &Rule, sites: Vec<Site>) -> Option<Finding> {
    (!sites.is_empty()).then(|| Finding {
        stage: rule.stage,
        rule: rule.name.to_owned(),
        title: rule.title.to_owned(),
        why: rule.why.to_owned(),
        effect: rule.effect,
        sites,
        cautions: Vec::new(),
        flaw: None,
        rework: None,
    })
}
