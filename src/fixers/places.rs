//! Groups a fixer's changes to one file into places, each of which is kept or dropped whole.
//!
//! Half of an edit may compile and pass the tests, and still be wrong. So a place is all that
//! changed in one member, with whatever closes its brackets or shares a member that came or went.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::imports;
use crate::changes::{Lines, Members, Piece, words};
use crate::finding::{Fingerprinter, Site};
use crate::telemetry::text::excerpt;

const QUOTED: usize = 80;

pub(super) struct Rewrite {
    pub path: String,
    old: Arc<[u8]>,
    /// In source order.
    places: Vec<(Site, Vec<Piece>)>,
    /// Changes to imports that serve the places, and go as far as those do.
    imports: Vec<Piece>,
    /// Whether some place was dropped for a comment that tells Burnish to keep away.
    is_partial: bool,
}

impl Rewrite {
    /// `None` if there is nothing to take.
    pub(super) fn between(rule: &str, path: &str, old: &Arc<[u8]>, new: &[u8]) -> Option<Self> {
        let (lines, new) = (Lines::of(old), Lines::of(new));
        let members = Members::of(&lines);
        let (mut imports, body): (Vec<_>, Vec<_>) =
            Piece::between(&lines, &new).into_iter().partition(|it| imports::is_import(&lines, it));
        let is_ignored = |pieces: &[Piece]| pieces.iter().any(|it| lines.is_ignored(&it.old));
        if is_ignored(&imports) {
            imports.clear();
        }
        let serves = imports::serve(&lines, &imports, &body);
        let mut groups =
            joined_by_name(&lines, &members, &Members::of(&new), by_member(&members, body));
        if !serves {
            groups.insert(0, std::mem::take(&mut imports));
        }

        let is_partial = groups.iter().any(|pieces| is_ignored(pieces));
        let mut fingerprints = Fingerprinter::new(path);
        let mut place = |pieces: Vec<Piece>| {
            let first = pieces.first()?;
            let symbol = match imports::is_import(&lines, first) {
                true => "",
                false => members.symbol(members.at(first.old.start)),
            };
            let texts =
                pieces.iter().map(|it| [lines.get(it.old.clone()).concat(), it.new.clone()]);
            let code = Vec::from_iter(texts.flatten()).join(&0);
            let fingerprint = fingerprints.next(rule, symbol, &String::from_utf8_lossy(&code));
            let (line, message) = (first.old.start + 1, message(&lines, &pieces));
            Some((Site { path: path.to_owned(), line, fingerprint, message }, pieces))
        };
        let mut places: Vec<_> = groups.into_iter().filter_map(&mut place).collect();
        places.retain(|(_, pieces)| !is_ignored(pieces));
        places.sort_by_key(|(site, _)| site.line);
        let (path, old) = (path.to_owned(), Arc::clone(old));
        (!places.is_empty()).then_some(Self { path, old, places, imports, is_partial })
    }

    pub(super) fn sites(&self) -> impl Iterator<Item = &Site> {
        self.places.iter().map(|(site, _)| site)
    }

    /// Makes the `wanted` changes in `current`, but for those whose lines it no longer has.
    pub(super) fn apply_to(
        &self,
        current: &[u8],
        wanted: &dyn Fn(&Site) -> bool,
    ) -> Option<(Vec<Site>, Arc<[u8]>)> {
        self.sites().find(|site| wanted(site))?;
        let lines = Lines::of(current);
        let follow = Lines::of(&self.old).tracker(&lines);
        let carried = |pieces: &[Piece]| -> Option<Vec<Piece>> {
            pieces.iter().map(|it| Some(Piece { old: follow(&it.old)?, ..it.clone() })).collect()
        };
        let (mut sites, mut taken) = (Vec::new(), Vec::new());
        for (site, pieces) in self.places.iter().filter(|(site, _)| wanted(site)) {
            let Some(pieces) = carried(pieces) else { continue };
            sites.push(Site { line: pieces.first()?.old.start + 1, ..site.clone() });
            taken.extend(pieces);
        }
        let mut imports = carried(&self.imports)?;
        if self.is_partial || sites.len() < self.places.len() {
            imports = imports::as_needed(&lines, imports, &lines.with(&taken));
        }
        (!sites.is_empty()).then(|| (sites, lines.with(taken.iter().chain(&imports))))
    }
}

fn by_member(members: &Members, pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let mut groups: Vec<Vec<Piece>> = Vec::new();
    let (mut last_member, mut open) = (0, 0);
    for piece in pieces {
        let continues = open != 0 || members.at(piece.old.start) <= last_member;
        last_member = members.at(piece.old.end.saturating_sub(1).max(piece.old.start));
        open += piece.opens;
        match groups.last_mut() {
            Some(group) if continues => group.push(piece),
            _ => groups.push(vec![piece]),
        }
    }
    groups
}

/// Joins the groups that name a member which only one version has, as after a rename.
fn joined_by_name(
    lines: &Lines<'_>,
    old: &Members,
    new: &Members,
    mut groups: Vec<Vec<Piece>>,
) -> Vec<Vec<Piece>> {
    let [old, new] = [old, new].map(|members| members.names().collect::<HashSet<_>>());
    let names: HashSet<&[u8]> = old.symmetric_difference(&new).map(|it| it.as_bytes()).collect();
    // Each group points at itself, or at an earlier one that it has joined.
    let mut leaders: Vec<usize> = (0..groups.len()).collect();
    let leader = |leaders: &[usize], mut at: usize| {
        while let Some(earlier) = leaders.get(at).filter(|earlier| **earlier < at) {
            at = *earlier;
        }
        at
    };
    let mut first_to_name = HashMap::new();
    for (at, group) in groups.iter().enumerate() {
        let texts = group
            .iter()
            .flat_map(|it| lines.get(it.old.clone()).iter().copied().chain([&it.new[..]]));
        for name in texts.flat_map(words).filter_map(|word| names.get(word)) {
            let first = *first_to_name.entry(name).or_insert(at);
            let (ours, theirs) = (leader(&leaders, at), leader(&leaders, first));
            leaders[ours.max(theirs)] = ours.min(theirs);
        }
    }
    for at in 0..groups.len() {
        let pieces = std::mem::take(&mut groups[at]);
        groups[leader(&leaders, at)].extend(pieces);
    }
    groups
}

/// Quotes the first change to code, or else the first change.
fn message(lines: &Lines<'_>, pieces: &[Piece]) -> String {
    let Some(piece) = pieces.iter().find(|it| !it.is_layout).or(pieces.first()) else {
        return String::new();
    };
    let quoted = |text: &[u8]| {
        let text = String::from_utf8_lossy(text).replace('`', "'");
        let line = text.split_whitespace().take(QUOTED).collect::<Vec<_>>().join(" ");
        (!line.is_empty()).then(|| format!("`{}`", excerpt(&line, QUOTED)))
    };
    let change = match (quoted(&lines.get(piece.old.clone()).concat()), quoted(&piece.new)) {
        (Some(old), Some(new)) if old != new => format!("{old} becomes {new}"),
        (Some(old), Some(_)) => format!("{old} is changed"),
        (Some(old), None) => format!("{old} is removed"),
        (None, Some(new)) => format!("{new} is added"),
        (None, None) => "Blank lines are changed".to_owned(),
    };
    match pieces.len() {
        1 => change,
        _ => format!("{change}, and more"),
    }
}
