//! Decides which of Semgrep's matches in one file are flaws.

use super::flow::{self, Danger, Judgement};
use super::rule::{Rule, Ruling, Spot};
use super::{catalogue, code};
use crate::finding::Waypoint;
use crate::java::File;
use crate::java::syntax::{Kind, Node};
use crate::toolchain::semgrep::Match;

/// The end of the id of a pattern that finds a sink, whatever reaches it.
const LEAD: &str = ".lead";

/// One rule at one place.
pub(super) struct Sighting<'a> {
    pub rule: &'static Rule,
    pub spot: Spot<'a>,
    pub seen: Seen,
}

/// In order of weight.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Seen {
    /// A sink that nobody suspected, and that is harmless for this reason.
    Quiet(String),
    /// Semgrep suspected it, but it is harmless for this reason.
    Dismissed(String),
    /// A sink at which neither Semgrep nor the flow of values shows outside text, or rules it out.
    Doubtful,
    Flaw(Vec<Waypoint>),
}

impl Seen {
    pub(super) fn is_flaw(&self) -> bool {
        matches!(self, Self::Flaw(_))
    }

    fn weight(&self) -> usize {
        match self {
            Self::Quiet(_) => 0,
            Self::Doubtful => 1,
            Self::Dismissed(_) => 2,
            Self::Flaw(trace) => 3 + usize::from(!trace.is_empty()),
        }
    }
}

/// In source order. Matches of rules that aren't ours, or not `wanted`, are passed over.
pub(super) fn sightings<'a>(
    file: &File<'a>,
    matches: &[Match],
    wanted: &dyn Fn(&Rule) -> bool,
) -> Vec<Sighting<'a>> {
    let mut places: Vec<(&'static Rule, Node<'a>, bool)> = matches
        .iter()
        .filter_map(|found| {
            let rule =
                catalogue::named(found.rule_id.split('.').next()?).filter(|it| wanted(it))?;
            let node = file.source().root().covering(found.range.clone());
            Some((rule, node, found.rule_id.ends_with(LEAD)))
        })
        .collect();
    places.sort_by_key(|(rule, node, is_lead)| (rule.name, node.number(), *is_lead));
    places.dedup_by_key(|(rule, node, _)| (rule.name, node.number()));

    let mut all: Vec<Sighting<'a>> = places
        .into_iter()
        .filter_map(|(rule, node, is_lead)| sight(file, rule, node, is_lead))
        .collect();
    all.sort_by_key(|it| (it.rule.name, it.spot.at.number(), usize::MAX - it.seen.weight()));
    all.dedup_by(|later, earlier| {
        // `new FileReader(new File(name))` matches twice, and is one flaw.
        let is_inside = earlier.seen.is_flaw() && earlier.spot.at.contains(later.spot.at);
        later.rule.name == earlier.rule.name && (later.spot.at == earlier.spot.at || is_inside)
    });
    all.sort_by_key(|it| it.spot.at.start());
    all
}

pub(super) fn sight<'a>(
    file: &File<'a>,
    rule: &'static Rule,
    matched: Node<'a>,
    is_lead: bool,
) -> Option<Sighting<'a>> {
    sight_by(file, rule, matched, is_lead, flow::judge)
}

pub(super) fn sight_by<'a>(
    file: &File<'a>,
    rule: &'static Rule,
    matched: Node<'a>,
    is_lead: bool,
    judge: fn(&File<'a>, Node<'a>, Danger) -> Judgement,
) -> Option<Sighting<'a>> {
    let taker = rule.danger.and_then(|_| taker_of(matched));
    let mut spot = Spot { at: taker.unwrap_or(matched), value: matched };
    let harmless = if is_lead { Seen::Quiet } else { Seen::Dismissed };
    match rule.triage.map_or(Ruling::Flaw(spot), |triage| triage(file, spot)) {
        Ruling::Flaw(moved) => spot = moved,
        Ruling::Harmless(reason) => return Some(Sighting { rule, spot, seen: harmless(reason) }),
        Ruling::Unrelated => return None,
    }
    let seen = match rule.danger.map(|danger| judge(file, spot.value, danger)) {
        Some(Judgement::Tainted(trace)) => Seen::Flaw(trace),
        Some(Judgement::Harmless(reason)) => harmless(reason),
        Some(Judgement::Unknown) if is_lead => Seen::Doubtful,
        Some(Judgement::Unknown) | None => Seen::Flaw(Vec::new()),
    };
    Some(Sighting { rule, spot, seen })
}

fn taker_of(value: Node<'_>) -> Option<Node<'_>> {
    code::taker_of(value.wrapped())
        .filter(|it| it.is(Kind::MethodInvocation) || it.is(Kind::ObjectCreationExpression))
}
