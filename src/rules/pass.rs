//! Runs one rule over a tree, once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::engine::Shared;
use super::rule::Survey;
use super::{Change, Context, Rule, is_ignored, unused_import};
use crate::finding::{Effect, Finding, Fingerprinter, Site, Snapshot};
use crate::java::syntax::enclosing_symbol;
use crate::java::{Edit, File, Project, Source, layout};

pub(super) struct Pass {
    pub rule: &'static Rule,
    pub shared: Arc<Shared>,
}

/// What a pass did to one file.
pub(super) struct Rewrite {
    pub path: String,
    pub bytes: Arc<[u8]>,
    pub sites: Vec<Site>,
    /// The lines, from 1, that went. Each range counts in the text that those before it left.
    pub removed_lines: Vec<Range<usize>>,
}

impl Pass {
    /// Rewrites the `wanted` sites of the files `within` reach, in order of path.
    pub(super) fn run(
        &self,
        tree: &Snapshot,
        within: &dyn Fn(&str) -> bool,
        wanted: &dyn Fn(&Site) -> bool,
    ) -> Vec<Rewrite> {
        let parsed = self.shared.cache.parse_all(tree);
        let units = parsed.iter().map(|(path, unit)| (*path, unit.as_deref().ok()));
        let project = Project::new(self.shared.level, units);
        let files: Vec<File<'_>> = project
            .files()
            .filter(|file| within(file.path) && self.shared.covers(file.path))
            .filter(|file| !file.is_generated())
            .collect();

        let survey = Survey::new();
        let mut found: Vec<_> =
            files.into_par_iter().map(|file| (file, self.find(file, &survey))).collect();
        for (_, changes) in &mut found {
            changes.retain(|(site, _)| wanted(site));
        }
        found.into_par_iter().filter_map(|(file, changes)| self.apply(file, changes)).collect()
    }

    /// `None` without sites.
    pub(super) fn finding(&self, sites: Vec<Site>) -> Option<Finding> {
        (!sites.is_empty()).then(|| Finding {
            stage: self.rule.stage,
            rule: self.rule.name.to_owned(),
            title: self.rule.title.to_owned(),
            why: self.rule.why.to_owned(),
            effect: Effect::KeepsBehaviour,
            sites,
        })
    }

    fn find<'a>(&self, file: File<'a>, survey: &'a Survey) -> Vec<(Site, Vec<Edit>)> {
        let cx = Context { file, profile: self.shared.profile, survey };
        let source = cx.source();
        let mut changes: Vec<_> = (file.unit.nodes(self.rule.looks_at))
            .filter_map(|node| Some((node, (self.rule.check)(&cx, node)?)))
            .filter(|(_, change)| !is_ignored(file.unit, change.at.clone()))
            .collect();
        changes.sort_by_key(|(_, change)| change.at.start);

        let mut fingerprints = Fingerprinter::new(file.path);
        let located = changes.into_iter().map(|(node, Change { at, message, edits })| {
            let symbol = enclosing_symbol(source, node);
            let line = source.line_of(at.start);
            let fingerprint = fingerprints.next(self.rule.name, &symbol, &source.text()[at]);
            (Site { path: file.path.to_owned(), line, fingerprint, message }, edits)
        });
        located.collect()
    }

    /// `None` if there is nothing to do, or if the result would not parse.
    fn apply(&self, file: File<'_>, changes: Vec<(Site, Vec<Edit>)>) -> Option<Rewrite> {
        let (sites, edits) = without_overlaps(changes);
        if sites.is_empty() {
            return None;
        }
        let mut removed_lines = Vec::new();
        let mut edit = |source: &Source, edits| {
            let edits = layout::close_gaps(source, edits);
            removed_lines.extend(edits.iter().rev().map(|edit| lines_removed_by(source, edit)));
            let bytes = source.edited(&edits)?;
            let unit = self.shared.cache.parse(file.path, &bytes).inspect_err(|error| {
                tracing::warn!(file.path, self.rule.name, %error, "dropped a broken rewrite");
            });
            Some((bytes, unit.ok()?))
        };
        let (mut bytes, unit) = edit(&file.unit.source, edits)?;
        if self.shared.drops_orphaned_imports {
            let orphans = unused_import::orphans(file.unit, &unit);
            if !orphans.is_empty() {
                (bytes, _) = edit(&unit.source, orphans)?;
            }
        }
        Some(Rewrite { path: file.path.to_owned(), bytes, sites, removed_lines })
    }
}

/// A site whose edits meet those of an earlier one waits for the next pass.
fn without_overlaps(changes: Vec<(Site, Vec<Edit>)>) -> (Vec<Site>, Vec<Edit>) {
    let mut sites = Vec::new();
    let mut taken: BTreeMap<usize, Edit> = BTreeMap::new();
    for (site, mut edits) in changes {
        edits.retain(|edit| !edit.range.is_empty() || !edit.text.is_empty());
        let collides = |Edit { range, .. }: &Edit| {
            let nearest = taken.range(..range.end.max(range.start + 1)).next_back();
            nearest.is_some_and(|(start, other)| {
                *start == range.start || other.range.end > range.start
            })
        };
        if !edits.iter().any(collides) {
            sites.push(site);
            taken.extend(edits.into_iter().map(|edit| (edit.range.start, edit)));
        }
    }
    (sites, taken.into_values().collect())
}

/// Lines that an edit joins count as the first of them.
fn lines_removed_by(source: &Source, edit: &Edit) -> Range<usize> {
    let joined = usize::from(!layout::removes_lines(source, edit));
    source.line_of(edit.range.start) + joined..source.line_of(edit.range.end) + joined
}
