//! Picks the changes that can be applied to a file together. `rules::change` gives the terms.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::claims::Claims;
use super::round::Found;
use crate::java::{Edit, Source};
use crate::rules::prelude::{Kind, Node};

/// In the given order, those that get in the way of no earlier one.
pub(super) fn compatible(source: &Source, found: Vec<Found>) -> Vec<Found> {
    let mut taken = Taken {
        source,
        owners: Claims::default(),
        relied_on: Claims::default(),
        edits: BTreeMap::new(),
        names: HashMap::new(),
    };
    let (mut owner, mut rule) = (0_u16, "");
    let mut chosen = Vec::new();
    for mut one in found {
        if one.rule.name != rule {
            (owner, rule) = (owner.saturating_add(1), one.rule.name);
        }
        one.change.edits.retain(|edit| source.text().get(edit.range.clone()) != Some(&edit.text));
        if !one.change.edits.is_empty() && taken.admits(&one, owner) {
            chosen.push(one);
        }
    }
    chosen
}

struct Taken<'a> {
    source: &'a Source,
    /// What each rule has claimed.
    owners: Claims<u16>,
    relied_on: Claims<()>,
    /// The start and end of each edit.
    edits: BTreeMap<usize, usize>,
    /// Each with the code in which no other change may introduce it.
    names: HashMap<String, Claims<()>>,
}

impl Taken<'_> {
    fn admits(&mut self, Found { change, .. }: &Found, owner: u16) -> bool {
        let edited = change.edits.iter().map(|edit| edit.range.clone());
        let claims: Vec<Range<usize>> = match change.stands_apart {
            true => edited.clone().map(solid).collect(),
            false => {
                edited.clone().chain([change.at.clone()]).map(|range| self.widened(range)).collect()
            }
        };
        let claims = [claims, change.relies_on.clone()].concat();
        let member = if change.introduces.is_empty() { 0..0 } else { self.member_at(&change.at) };
        let is_named = |name| self.names.get(name).is_some_and(|code| code.touch(member.clone()));
        if !claims.iter().all(|claim| self.owners.leave_free(claim.clone(), owner))
            || edited.clone().any(|range| self.relied_on.touch(solid(range)))
            || edited.clone().chain(change.relies_on.clone()).any(|range| self.is_edited(range))
            || change.introduces.iter().any(is_named)
        {
            return false;
        }
        for name in &change.introduces {
            self.names.entry(name.clone()).or_default().add(member.clone(), ());
        }
        claims.into_iter().for_each(|claim| self.owners.add(claim, owner));
        change.relies_on.iter().for_each(|code| self.relied_on.add(code.clone(), ()));
        for range in edited {
            let end = self.edits.entry(range.start).or_default();
            *end = range.end.max(*end);
        }
        true
    }

    fn is_edited(&self, range: Range<usize>) -> bool {
        let nearest = self.edits.range(..solid(range.clone()).end).next_back();
        nearest.is_some_and(|(start, end)| *start >= range.start || *end > range.start)
    }

    /// For a member's own name, the whole file.
    fn member_at(&self, at: &Range<usize>) -> Range<usize> {
        let node = self.source.root().covering(at.clone());
        let is_local = |member: &Node<'_>| {
            let mut around =
                std::iter::once(node).chain(node.ancestors()).take_while(|it| it != member);
            around.any(|it| it.kind().is_statement() || it.is(Kind::FormalParameters))
        };
        node.outermost_member().filter(is_local).map_or(0..usize::MAX, Node::range)
    }

    fn widened(&self, range: Range<usize>) -> Range<usize> {
        let text = self.source.text().get(range.clone()).unwrap_or_default();
        let start = range.start + (text.len() - text.trim_start().len());
        let Range { start, end } = solid(start..start + text.trim().len());
        if text.trim().is_empty() && !text.is_empty() {
            return range;
        }
        self.slot_at(start).start.min(start)..self.slot_at(end - 1).end.max(end)
    }

    /// The simple statement, or the piece of a header, that holds `offset`.
    fn slot_at(&self, offset: usize) -> Range<usize> {
        let inner = self.source.root().covering(offset..offset + 1);
        let outward = std::iter::once(inner).chain(inner.ancestors());
        outward
            .take_while(|node| !holds_slots(node.kind()))
            .last()
            .map_or(offset..offset + 1, Node::range)
    }
}

/// An insertion counts as the character after it.
fn solid(range: Range<usize>) -> Range<usize> {
    range.start..range.end.max(range.start + 1)
}

fn holds_slots(kind: Kind) -> bool {
    use Kind::*;
    kind.is_type_declaration()
        || kind.is_callable()
        || kind.is_loop()
        || matches!(
            kind,
            Program
                | TypeBody
                | Block
                | StaticInitializer
                | FormalParameters
                | IfStatement
                | LabeledStatement
                | SynchronizedStatement
                | TryStatement
                | CatchClause
                | FinallyClause
                | SwitchStatement
                | SwitchBlock
                | SwitchGroup
                | SwitchRule
        )
}

/// Adds a space wherever an edit would make two tokens run together. `edits` are in order.
pub(super) fn keep_tokens_apart(source: &Source, edits: &mut [Edit]) {
    let text = source.text();
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let merge = |a: Option<char>, b: Option<char>| {
        a.zip(b).is_some_and(|(a, b)| {
            (is_word(a) && is_word(b))
                || matches!((a, b), ('+', '+') | ('-', '-') | ('/', '/' | '*'))
        })
    };
    let (mut last, mut done) = (None, 0);
    for index in 0..edits.len() {
        let range = edits[index].range.clone();
        last = text.get(done..range.start).and_then(|kept| kept.chars().next_back()).or(last);
        let is_followed = edits.get(index + 1).is_some_and(|next| next.range.start == range.end);
        let next =
            text.get(range.end..).and_then(|rest| rest.chars().next()).filter(|_| !is_followed);
        let new = &mut edits[index].text;
        if merge(last, new.chars().next()) {
            new.insert(0, ' ');
        }
        last = new.chars().next_back().or(last);
        if merge(last, next) {
            new.push(' ');
        }
        done = range.end;
    }
}
