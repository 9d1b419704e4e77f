//! Asks some rules what they would change in the files of one version of a project.

use std::sync::OnceLock;

use super::Shared;
use super::ignores::Ignores;
use crate::config::Profile;
use crate::finding::{Fingerprinter, Site};
use crate::java::{File, Home, Project, Source};
use crate::rules::habit::Convention;
use crate::rules::prelude::{Change, Context, Kind, Node, Rule};

pub(super) struct Round<'a> {
    pub shared: &'a Shared,
    pub project: &'a Project,
    rules: Vec<(&'static Rule, OnceLock<Convention>)>,
}

/// A change that nothing forbids.
pub(super) struct Found {
    pub rule: &'static Rule,
    pub change: Change,
    pub site: Site,
}

impl<'a> Round<'a> {
    pub(super) fn new(
        shared: &'a Shared,
        project: &'a Project,
        rules: impl Iterator<Item = &'static Rule>,
    ) -> Self {
        Self { shared, project, rules: rules.map(|rule| (rule, OnceLock::new())).collect() }
    }

    pub(super) fn homes(&self, within: &dyn Fn(&str) -> bool) -> Vec<&'a Home> {
        let is_open = |home: &&Home| {
            within(&home.path) && self.shared.covers(&home.path) && !home.is_generated()
        };
        self.project.homes().iter().filter(is_open).collect()
    }

    /// By rule, and then in source order.
    pub(super) fn find(&self, home: &Home) -> Vec<Found> {
        self.find_near(home, None)
    }

    /// Passes over the insides of members that hold none of the offsets `stirred`, which are in order.
    pub(super) fn find_near(&self, home: &Home, stirred: Option<&[usize]>) -> Vec<Found> {
        let file = File::new(self.project, home);
        let ignores = Ignores::of(&file);
        let mut fingerprints = Fingerprinter::new(&home.path);
        let mut by_kind = vec![Vec::new(); Kind::COUNT];
        let is_stirred =
            |node: Node<'_>| stirred.is_none_or(|offsets| may_have_changed(node, offsets));
        for node in
            file.source().root().descendants_while(is_stirred).filter(|it| !it.is(Kind::Token))
        {
            by_kind[node.kind() as usize].push(node);
        }
        let mut found = Vec::new();
        for (rule, convention) in &self.rules {
            let cx = Context { file: &file, rule, settings: &self.shared.rules, convention };
            if self.shared.rules.excludes(rule.name, &home.path) || self.is_against_habit(&cx) {
                continue;
            }
            let nodes = rule.looks_at.iter().flat_map(|kind| &by_kind[*kind as usize]);
            let mut changes: Vec<_> = nodes
                .filter_map(|node| Some((*node, (rule.check)(&cx, *node)?)))
                .filter(|(_, change)| {
                    !ignores.forbid(rule, change) && keeps_comments(file.source(), change)
                })
                .collect();
            changes.sort_by_key(|(_, change)| change.at.start);
            for (node, mut change) in changes {
                let code = file.source().text().get(change.at.clone()).unwrap_or_default();
                let site = Site {
                    path: home.path.to_string(),
                    line: file.source().line_of(change.at.start),
                    fingerprint: fingerprints.next(rule.name, &node.enclosing_symbol(), code),
                    message: std::mem::take(&mut change.message),
                };
                found.push(Found { rule, change, site });
            }
        }
        found
    }

    fn is_against_habit(&self, cx: &Context<'_>) -> bool {
        self.shared.profile == Profile::Considerate
            && !self.shared.insists_on(cx.rule)
            && cx.convention().is_some_and(|convention| !convention.is_habit)
    }
}

fn may_have_changed(node: Node<'_>, stirred: &[usize]) -> bool {
    let is_code =
        matches!(node.kind(), Kind::Block | Kind::FormalParameters | Kind::ArrayInitializer);
    let Some(member) = is_code.then(|| node.outermost_member()).flatten() else { return true };
    let next = stirred.partition_point(|offset| *offset < member.start());
    stirred.get(next).is_some_and(|offset| *offset <= member.end())
}

/// Whether each comment that an edit replaces whole is in the new text, however indented.
fn keeps_comments(source: &Source, change: &Change) -> bool {
    let ink = |text: &str| text.split_whitespace().collect::<String>();
    let replaced = change.edits.iter().flat_map(|edit| {
        let touched = source.comments_in(edit.range.clone()).iter();
        touched.filter(|comment| edit.range.start <= comment.start && comment.end <= edit.range.end)
    });
    let mut replaced = replaced.filter(|_| !change.drops_comments).peekable();
    if replaced.peek().is_none() {
        return true;
    }
    let mut new: String = change.edits.iter().map(|edit| ink(&edit.text)).collect();
    replaced.all(|comment| {
        let comment = ink(&source.text()[comment.clone()]);
        new.find(&comment).map(|at| new.replace_range(at..at + comment.len(), " ")).is_some()
    })
}
