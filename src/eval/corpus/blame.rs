//! Finds the rule and the edit behind each symptom, by trying them alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::compiler::{Compiled, Compiler, part_of};
use super::fixer::{Alone, Fixer};
use super::report::Suspect;
use super::symptom::Symptom;
use super::{Evidence, Fault, Kind, api, bisect, comments};
use crate::config::Api;
use crate::finding::{Finding, Patch, Site, Snapshot};
use crate::java::syntax::words;
use crate::telemetry::Step;
use crate::telemetry::text::count;
use crate::verify::CheckError;

/// A bad rule can break thousands of files, and each experiment costs a compilation.
const FILES_TRIED: usize = 40;
const SEARCHES_PER_RULE: usize = 5;
const SUSPECTS: usize = 3;

pub(super) struct Blame<'a> {
    pub api: &'a Api,
    pub base: &'a Snapshot,
    /// With all edits that compile.
    pub sound: &'a Snapshot,
    pub findings: &'a [Finding],
    pub compiler: Option<&'a mut Compiler>,
    pub compiled: HashMap<Patch, Compiled>,
}

impl Blame<'_> {
    /// Symptoms with one cause make one fault.
    pub(super) fn place(
        &mut self,
        fixer: &dyn Fixer,
        symptoms: &[Symptom],
    ) -> Result<Vec<Fault>, CheckError> {
        let mut faults: Vec<Fault> = Vec::new();
        if symptoms.is_empty() {
            return Ok(faults);
        }
        let step = Step::start("eval", "Looking for the edits at fault");
        let mut files: BTreeMap<Kind, BTreeSet<&str>> = BTreeMap::new();
        for symptom in symptoms {
            let own = files.entry(symptom.kind()).or_default();
            let room = FILES_TRIED.saturating_sub(own.len());
            own.extend(symptom.files().iter().take(room).map(String::as_str));
        }
        let rules = Alone::all(fixer, self.base, &files.into_values().flatten().collect());
        let mut searches = BTreeMap::new();
        for symptom in symptoms {
            let (evidence, suspects) = self.suspects(symptom, &rules, &mut searches)?;
            let (kind, messages) = (symptom.kind(), symptom.messages());
            let is_same = |it: &&mut Fault| {
                (it.kind, it.suspects.first()) == (kind, suspects.first()) && !suspects.is_empty()
            };
            match faults.iter_mut().find(is_same) {
                Some(same) if messages.iter().all(|it| same.messages.contains(it)) => {}
                Some(same) => same.messages.extend(messages),
                None => faults.push(Fault { kind, evidence, suspects, messages }),
            }
        }
        step.finish(&format!("Found {}", count(faults.len(), "fault")));
        Ok(faults)
    }

    fn suspects<'r>(
        &mut self,
        symptom: &Symptom,
        rules: &'r [Alone<'_>],
        searches: &mut BTreeMap<(&'r str, Kind), usize>,
    ) -> Result<(Evidence, Vec<Suspect>), CheckError> {
        let mut tried = BTreeSet::new();
        let all = rules.iter().flat_map(|rule| rule.sites.iter().map(move |site| (rule, site)));
        for (rule, Site { path, .. }) in nearest_first(symptom, all) {
            let Some(bytes) = rule.patch.get(path).filter(|_| tried.insert((&rule.rule, path)))
            else {
                continue;
            };
            if !self.shows(symptom, &Patch::from([(path.clone(), Arc::clone(bytes))]))? {
                continue;
            }
            let sites = nearest_first(symptom, rule.sites_in(path).into_iter().map(|it| ((), it)));
            let sites: Vec<&Site> = sites.into_iter().map(|(_, site)| site).collect();
            let searched = searches.entry((&rule.rule, symptom.kind())).or_default();
            let culprit = match sites[..] {
                [only] => Some(only),
                _ if *searched >= SEARCHES_PER_RULE => None,
                _ => {
                    *searched += 1;
                    self.single_out(symptom, rule, &sites)?
                }
            };
            let named = |site: &&Site| Suspect::of(&rule.rule, site);
            return Ok(match culprit {
                Some(site) => (Evidence::Edit, vec![named(&site)]),
                None => (Evidence::Rule, sites.iter().take(SUSPECTS).map(named).collect()),
            });
        }
        let all = self.findings.iter().flat_map(|it| it.sites.iter().map(|site| (&it.rule, site)));
        let nearest = nearest_first(symptom, all).into_iter().take(SUSPECTS);
        Ok((Evidence::Nearness, nearest.map(|(rule, site)| Suspect::of(rule, site)).collect()))
    }

    /// The one of `sites` that shows `symptom` by itself, given that together they do.
    fn single_out<'s>(
        &mut self,
        symptom: &Symptom,
        rule: &Alone<'_>,
        sites: &[&'s Site],
    ) -> Result<Option<&'s Site>, CheckError> {
        let mut shows = |sites: &[&Site]| self.shows(symptom, &rule.only(sites));
        if shows(sites.get(..1).unwrap_or_default())? {
            return Ok(sites.first().copied());
        }
        let Some(last) = bisect::last_needed(sites, &mut shows)? else { return Ok(None) };
        Ok(shows(&[last])?.then_some(*last))
    }

    /// Whether `patch`, which is to the base's files, causes `symptom`.
    fn shows(&mut self, symptom: &Symptom, patch: &Patch) -> Result<bool, CheckError> {
        if patch.is_empty() {
            return Ok(false);
        }
        let is_among =
            |found: Vec<Symptom>| found.iter().any(|it| it.messages() == symptom.messages());
        Ok(match symptom {
            Symptom::Comment { path, .. } => patch
                .get(path)
                .is_some_and(|new| is_among(comments::lost(path, self.base, new, self.findings))),
            Symptom::Api { class: None, .. } => {
                is_among(api::changes_in_text(self.api, self.base, patch))
            }
            Symptom::Api { path, .. } => match (self.compile(patch, false)?, &self.compiler) {
                (Ok(new), Some(compiler)) => {
                    let old = part_of(&compiler.base_output, path);
                    is_among(api::changes(self.api, &old, &part_of(&new, path)))
                }
                _ => false,
            },
            Symptom::Error(error) => {
                let compiled = self.compile(patch, !patch.contains_key(&error.path))?;
                compiled.is_err_and(|errors| errors.iter().any(|it| it.is_like(error)))
            }
            Symptom::Test { unit, .. } => {
                let mut tree = self.base.clone();
                tree.apply(patch);
                self.compiler.as_mut().map_or(Ok(false), |it| it.fails(unit, &tree))?
            }
        })
    }

    fn compile(&mut self, patch: &Patch, with_dependents: bool) -> Result<Compiled, CheckError> {
        let Some(compiler) = &mut self.compiler else { return Ok(Err(Vec::new())) };
        if with_dependents {
            let mut tree = self.sound.clone();
            tree.apply(patch);
            return compiler.compile(&tree);
        }
        if let Some(known) = self.compiled.get(patch) {
            return Ok(known.clone());
        }
        let compiled = compiler.compile_files(self.sound, patch)?;
        self.compiled.insert(patch.clone(), compiled.clone());
        Ok(compiled)
    }
}

/// The sites in the symptom's files. First come those that quote a name which it mentions.
fn nearest_first<'s, T>(
    symptom: &Symptom,
    sites: impl Iterator<Item = (T, &'s Site)>,
) -> Vec<(T, &'s Site)> {
    let said = match symptom {
        Symptom::Error(error) => error.message.clone(),
        other => other.messages().join(" "),
    };
    let said: BTreeSet<&str> = words(&said).collect();
    let mut sites: Vec<_> = sites.filter(|(_, it)| symptom.files().contains(&it.path)).collect();
    sites.sort_by_cached_key(|(_, site)| {
        let mut quoted = site.message.split('`').skip(1).step_by(2);
        let distance = symptom.line_in(&site.path).map(|line| line.abs_diff(site.line));
        let is_named = quoted.any(|name| said.contains(name.trim_end_matches("()")));
        (distance != Some(0) && !is_named, distance)
    });
    sites
}
