//! Makes one finding of all that the scanners say of one flaw.

use std::iter::successors;
use std::ops::Range;

use super::claim::{Claim, Start};
use super::kinship;
use crate::java::Source;
use crate::java::syntax::{Kind, Node};
use crate::scan::triage::{Seen, Sighting};

/// Statements that hold no other, so that any of their lines means all of them.
const SIMPLE: [Kind; 9] = [
    Kind::LocalVariableDeclaration,
    Kind::ExpressionStatement,
    Kind::ExplicitConstructorInvocation,
    Kind::ReturnStatement,
    Kind::YieldStatement,
    Kind::ThrowStatement,
    Kind::AssertStatement,
    Kind::FieldDeclaration,
    Kind::Resource,
];

/// One file's findings, before any is dismissed.
pub(in crate::scan) struct Merged<'a> {
    /// Each sighting of ours, with the claims that mean it.
    pub ours: Vec<(Sighting<'a>, Vec<Claim>)>,
    /// In source order.
    pub foreign: Vec<Foreign<'a>>,
}

/// A flaw that no rule of ours knows.
pub(in crate::scan) struct Foreign<'a> {
    pub lead: Claim,
    pub rest: Vec<Claim>,
    pub node: Node<'a>,
    /// Where `lead` starts.
    pub offset: usize,
    place: Place,
}

#[derive(Clone, Copy)]
struct Place {
    /// The first of its statement, if that is a simple one.
    line: usize,
    /// `None` if the line is all that is known.
    statement: Option<u32>,
}

pub(in crate::scan) fn merge<'a>(
    source: &'a Source,
    sightings: Vec<Sighting<'a>>,
    claims: Vec<Claim>,
) -> Merged<'a> {
    let ours = sightings.into_iter().map(|it| (it, Vec::new())).collect();
    let mut merged = Merged { ours, foreign: Vec::new() };
    if claims.is_empty() {
        return merged;
    }
    let next =
        |line: &Range<usize>| (line.end < source.text().len()).then(|| source.line_at(line.end));
    let lines: Vec<Range<usize>> = successors(Some(source.line_at(0)), next).collect();
    let mut all: Vec<Foreign<'a>> =
        claims.into_iter().map(|it| Foreign::at(source, &lines, it)).collect();
    // A claim that can be rescanned leads, so that a patch of the finding can be proven.
    all.sort_by_key(|it| (it.place.line, !it.lead.is_repeatable, it.offset));
    for one in all {
        if one.lead.is_suppressed {
            merged.foreign.push(one);
        } else if let Some((_, claims)) = one.meant(source, &mut merged.ours) {
            claims.push(one.lead);
        } else {
            let near = merged.foreign.iter_mut().rev();
            let mut near = near.take_while(|it| it.place.line == one.place.line);
            match near.find(|it| it.takes(&one)) {
                Some(same) => same.rest.push(one.lead),
                None => merged.foreign.push(one),
            }
        }
    }
    merged.foreign.sort_by_key(|it| it.offset);
    merged
}

impl<'a> Foreign<'a> {
    fn at(source: &'a Source, lines: &[Range<usize>], lead: Claim) -> Self {
        let last = source.text().len().saturating_sub(1);
        let (offset, is_exact) = match lead.at {
            Start::Offset(offset) => (offset.min(last), true),
            Start::Line { line, column } => {
                let line = lines.get(line.saturating_sub(1)).cloned().unwrap_or(last..last);
                let text = source.text().get(line.clone()).unwrap_or_default();
                let ink =
                    || text.char_indices().enumerate().filter(|(_, it)| !it.1.is_whitespace());
                let exact = column.and_then(|column| ink().find(|(at, _)| at + 1 >= column));
                let within = exact.or_else(|| ink().next()).map_or(0, |(_, (at, _))| at);
                (line.start + within, exact.is_some())
            }
        };
        let node = source.root().covering(offset..offset + 1);
        let mut place = Place::of(source, node, offset);
        place.statement = place.statement.filter(|_| is_exact);
        Self { lead, rest: Vec::new(), node, offset, place }
    }

    pub(in crate::scan) fn claims(&self) -> impl Iterator<Item = &Claim> {
        [&self.lead].into_iter().chain(&self.rest)
    }

    /// Of several that fit alike it takes the most suspect, so that nothing is dismissed by mistake.
    fn meant<'m>(
        &self,
        source: &Source,
        ours: &'m mut [(Sighting<'a>, Vec<Claim>)],
    ) -> Option<&'m mut (Sighting<'a>, Vec<Claim>)> {
        let fitting = ours.iter_mut().filter_map(|entry| {
            let Sighting { rule, spot, seen, .. } = &entry.0;
            let fit = kinship::fit(&self.lead, rule)?;
            let is_harmless = matches!(seen, Seen::Quiet(_) | Seen::Dismissed(_));
            (!is_harmless || kinship::is_answered(&self.lead, rule)).then_some(())?;
            let is_here = |node: &Node<'_>| self.place.is(Place::of(source, *node, node.start()));
            [spot.at, spot.value].iter().any(is_here).then_some(())?;
            let holds = self.place.statement.is_some() && spot.at.range().contains(&self.offset);
            Some(((holds, seen.is_flaw(), *seen == Seen::Doubtful, fit), entry))
        });
        fitting.max_by_key(|(rank, _)| *rank).map(|(_, entry)| entry)
    }

    fn takes(&self, other: &Self) -> bool {
        !self.lead.is_suppressed
            && self.place.is(other.place)
            && self.claims().any(|claim| kinship::agree(claim, &other.lead))
    }
}

impl Place {
    fn of(source: &Source, node: Node<'_>, offset: usize) -> Self {
        let is_simple = |it: &Node<'_>| SIMPLE.contains(&it.kind());
        let ends_search =
            |it: &Node<'_>| is_simple(it) || it.kind().is_statement() || it.is(Kind::TypeBody);
        let statement =
            [node].into_iter().chain(node.ancestors()).find(ends_search).filter(is_simple);
        Self {
            line: source.line_of(statement.map_or(offset, Node::start)),
            statement: statement.map(Node::number),
        }
    }

    fn is(self, other: Self) -> bool {
        self.line == other.line && self.statement.zip(other.statement).is_none_or(|(a, b)| a == b)
    }
}
