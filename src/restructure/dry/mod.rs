//! `dry-check`: runs of statements that stand in several places become one method.
//!
//! `index` and `repeats` find look-alikes by syntax, `likeness` and `groups` keep the true copies,
//! a `Merger` works out their method, and `merging` writes it in one of its `homes`.

mod atoms;
mod chores;
mod comments;
mod figure;
mod groups;
mod homes;
mod index;
mod likeness;
mod merger;
mod merging;
mod method_names;
mod parameter_names;
mod place;
mod repeats;
mod reuse;
mod survey;
#[cfg(test)]
mod tests;
mod twins;
mod utility;
mod values;

use sha2::{Digest, Sha256};

use super::prelude::*;
use super::question::{Excerpt, Menu};
use homes::{Home, homes};
use merger::Merger;
use place::{Files, Place, Spot};

const RULE: &str = "duplicate-code";
const REQUEST: &str = "The statements in the excerpts are copies of one another, and will become \
    one method. Pick its home, and name it for what it does in every copy, with a verb first. \
    Pick nothing if the copies are alike by chance, or are likely to change apart.";
/// How many places a message names, and a model sees.
const MOST_SHOWN: usize = 4;

pub(super) struct DryCheck;

impl Craft for DryCheck {
    fn stage(&self) -> Stage {
        Stage::DryCheck
    }

    fn rules(&self) -> &'static [&'static str] {
        &[RULE]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        let describe = |group: Group| {
            let files = Files::of(file.project, &group.spots);
            candidate(scene, &files.places(&group.spots), group.detail)
        };
        groups(scene, file).into_iter().filter_map(describe).collect()
    }

    fn change(
        &self,
        scene: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        let unable = |reason: &str| Declined::Unable(reason.to_owned());
        let is_meant = |it: &Group| it.symbol == candidate.symbol && it.detail == candidate.detail;
        let group =
            groups(scene, file).into_iter().find(is_meant).ok_or(unable("The copies are gone."))?;
        let files = Files::of(file.project, &group.spots);
        let merger = Merger::among(&files.places(&group.spots))?;
        let homes = homes(&merger, scene.config.clone_tokens.get(), scene.may_edit)?;
        let (home, name) = choose(&merger, &homes, advice)?;
        let mut change = merging::merge(&merger, home, &name).map_err(Declined::Unable)?;
        let figure = figure::duplicated_lines(&merger, &change, scene.config.clone_tokens.get());
        change.figures.push(figure.ok_or(unable("The merged code can't be saved as Java."))?);
        Ok(change)
    }
}

struct Group {
    spots: Vec<Spot>,
    symbol: String,
    detail: String,
}

fn groups(scene: &Scene<'_>, file: &File<'_>) -> Vec<Group> {
    let mut found: Vec<Group> = Vec::new();
    for spots in survey::groups_from(scene, file) {
        let files = Files::of(file.project, &spots);
        let named = files.places(&spots).first().map(|it| (symbol_of(it.member()), shape(it)));
        let Some((symbol, shape)) = named else { continue };
        let alike = found.iter().filter(|it| it.symbol == symbol && it.detail.starts_with(&shape));
        let detail = match alike.count() {
            0 => shape,
            before => format!("{shape} {before}"),
        };
        found.push(Group { spots, symbol, detail });
    }
    found
}

/// A digest of the code without its layout, local names and values.
fn shape(place: &Place<'_, '_>) -> String {
    let mut digest = Sha256::new();
    for atom in place.atoms() {
        let is_local = place.local(atom).is_some();
        digest.update(if is_local || atoms::is_value(atom) { "_" } else { atom.text() });
    }
    hex::encode(digest.finalize()).chars().take(12).collect()
}

fn candidate(scene: &Scene<'_>, places: &[Place<'_, '_>], detail: String) -> Option<Candidate> {
    let (first, others) = places.split_first()?;
    let at = |it: &Place<'_, '_>| {
        let name = it.file.home.path.rsplit('/').next().unwrap_or_default();
        format!("`{}` (`{name}:{}`)", it.shown(), it.line())
    };
    let mut named: Vec<String> = others.iter().take(MOST_SHOWN).map(at).collect();
    named
        .extend((others.len() > MOST_SHOWN).then(|| format!("{} more", others.len() - MOST_SHOWN)));
    let list = match named.split_last()? {
        (only, []) => only.clone(),
        (last, rest) => format!("{} and {last}", rest.join(", ")),
    };
    let lines = match first.file.source().line_of(first.range().end) + 1 - first.line() {
        1 => "This line is".to_owned(),
        count => format!("These {count} lines are"),
    };
    let title = format!("Merge the copies of code in {}", first.shown());
    let message = format!("{lines} repeated in {list}.");
    let homes = Merger::among(places)
        .and_then(|it| homes(&it, scene.config.clone_tokens.get(), scene.may_edit))
        .unwrap_or_default();
    let is_open = homes.first().is_some_and(|it| !matches!(it, Home::Existing(_)));
    Some(Candidate {
        detail,
        line: first.line(),
        worth: if homes.is_empty() { 0 } else { first.atoms().count() * others.len() },
        question: is_open.then(|| question(places, &homes)),
        ..Candidate::new(RULE, first.file, first.member(), title, message)
    })
}

fn question(places: &[Place<'_, '_>], homes: &[Home<'_, '_>]) -> Question {
    let excerpt = |place: &Place<'_, '_>| {
        let source = place.file.source();
        let code = source.text().get(place.range()).unwrap_or_default();
        let text =
            format!("// in {}\n{}{code}", place.shown(), source.indent_at(place.first.start()));
        Excerpt { path: place.file.home.path.to_string(), line: place.line(), text }
    };
    Question::Choose(Menu {
        request: REQUEST,
        options: homes.iter().map(Home::choice).collect(),
        most: 1,
        takes_names: true,
        context: places.iter().take(MOST_SHOWN).map(excerpt).collect(),
    })
}

fn choose<'h, 'f, 'a>(
    merger: &Merger<'f, 'a>,
    homes: &'h [Home<'f, 'a>],
    advice: Option<&Advice>,
) -> Result<(&'h Home<'f, 'a>, String), Declined> {
    let unnamed =
        || Declined::Unable("The code suggests no name for the shared method.".to_owned());
    let best = homes.first().ok_or_else(unnamed)?;
    let pick = match advice {
        _ if matches!(best, Home::Existing(_)) => return Ok((best, String::new())),
        None => {
            let mut names = method_names::suggested(merger).into_iter();
            let name = names.find(|it| best.check_name(merger, it).is_ok());
            return Ok((best, name.ok_or_else(unnamed)?));
        }
        Some(Advice::Picks(picks)) => picks.first(),
        Some(_) => None,
    };
    let chosen =
        pick.and_then(|pick| Some((homes.iter().find(|it| it.choice().key == pick.key)?, pick)));
    let (home, pick) =
        chosen.ok_or(Declined::BadAdvice("Pick one of the homes that are listed.".to_owned()))?;
    home.check_name(merger, &pick.name).map_err(Declined::BadAdvice)?;
    Ok((home, pick.name.clone()))
}
