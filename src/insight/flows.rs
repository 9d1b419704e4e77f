//! Follows an entry point's calls, into every override, to the tables that they use.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::dossier::EntryPoint;
use super::entries::Start;
use super::index::{How, Index, Symbol};
use super::tables::TableUses;
use crate::java::Project;
use crate::java::syntax::{Kind, Node};

/// An end to flows that reach most of a large program.
const MOST_METHODS: usize = 2_000;
const MOST_CHAINS: usize = 3;

pub(super) struct Tracer<'t> {
    pub project: &'t Project,
    pub index: &'t Index,
    pub tables: &'t TableUses,
    /// The classes of the service and persistence layers.
    pub services: FxHashSet<Symbol>,
}

/// A method, and the position of the step that leads to it.
type Step = (Symbol, Option<usize>);

impl Tracer<'_> {
    pub(super) fn follow(&self, start: Start) -> EntryPoint {
        let (steps, is_cut) = self.steps_from(&start.methods);
        let (mut reads, mut writes) = (BTreeSet::new(), BTreeSet::new());
        // For each class that uses tables, the nearest method that does. One that writes comes first.
        let mut ends: Vec<(Option<Symbol>, usize, bool)> = Vec::new();
        for (position, (method, _)) in steps.iter().enumerate() {
            for (table, is_write) in self.tables.get(method).into_iter().flatten() {
                if *is_write { &mut writes } else { &mut reads }.insert(table.clone());
                let end = (method.top(self.project), position, *is_write);
                match ends.iter_mut().find(|it| it.0 == end.0) {
                    Some(known) if *is_write && !known.2 => *known = end,
                    Some(_) => {}
                    None => ends.push(end),
                }
            }
        }
        let mut ends: Vec<usize> = ends.into_iter().take(MOST_CHAINS).map(|it| it.1).collect();
        let (mut classes, mut farthest) = (FxHashSet::default(), None);
        for (position, (method, caller)) in steps.iter().enumerate() {
            let class = method.top(self.project);
            if classes.insert(class)
                && caller.is_some()
                && class.is_some_and(|it| self.services.contains(&it))
            {
                farthest = Some(position);
            }
        }
        ends.extend(farthest.filter(|_| ends.is_empty()));
        let chains: Vec<Vec<String>> = ends.into_iter().map(|it| self.chain(&steps, it)).collect();
        let is_part =
            |chain: &&Vec<String>| chains.iter().any(|it| it != *chain && it.starts_with(chain));
        EntryPoint {
            kind: start.kind.to_owned(),
            trigger: start.trigger,
            class: start.class,
            place: start.place,
            flows: chains.iter().filter(|it| !is_part(it)).cloned().collect(),
            reach: classes.len().saturating_sub(1),
            is_cut,
            reads: reads.into_iter().collect(),
            writes: writes.into_iter().collect(),
        }
    }

    /// Each method once, by the shortest way.
    fn steps_from(&self, methods: &[Symbol]) -> (Vec<Step>, bool) {
        let mut steps: Vec<Step> = methods.iter().map(|it| (*it, None)).collect();
        let mut seen: FxHashSet<Symbol> = methods.iter().copied().collect();
        let is_production =
            |it: &Symbol| it.locate(self.project).is_some_and(|(home, _)| !home.is_test());
        let mut position = 0;
        while let Some((method, _)) = steps.get(position).filter(|_| steps.len() < MOST_METHODS) {
            for call in self.index.uses_by(*method).iter().filter(|it| it.how == How::Calls) {
                if !seen.insert(call.to) {
                    continue;
                }
                steps.push((call.to, Some(position)));
                let below = self.index.uses_of(call.to).filter(|it| it.how == How::Overrides);
                let below =
                    below.map(|it| it.from).filter(is_production).filter(|it| seen.insert(*it));
                steps.extend(below.map(|it| (it, Some(position))));
            }
            position += 1;
        }
        let is_cut = position < steps.len();
        (steps, is_cut)
    }

    /// Of several steps in a row in one class, only the first and the last.
    fn chain(&self, steps: &[Step], end: usize) -> Vec<String> {
        let back = std::iter::successors(steps.get(end), |(_, caller)| steps.get((*caller)?));
        let mut methods: Vec<Symbol> = back.map(|it| it.0).collect();
        methods.reverse();
        let runs = methods.chunk_by(|a, b| a.top(self.project) == b.top(self.project));
        let kept = runs.flat_map(|run| run.first().into_iter().chain(run.last()));
        let mut names: Vec<String> = kept.filter_map(|it| self.label(*it)).collect();
        names.dedup();
        names
    }

    fn label(&self, method: Symbol) -> Option<String> {
        let (_, node) = method.locate(self.project)?;
        let class = std::iter::once(node)
            .chain(node.ancestors())
            .find(|it| it.kind().is_type_declaration());
        let name = node.of(Kind::MethodDeclaration).and_then(Node::name).unwrap_or("new");
        Some(format!("{}.{name}", class?.name()?))
    }
}
