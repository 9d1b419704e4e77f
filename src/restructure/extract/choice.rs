//! Which pieces to take, and under which names: as a model says, or as the code itself does.

use sha2::{Digest, Sha256};

use super::names;
use super::pieces::{Piece, lines_of};
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::question::{Choice, Menu, Pick};
use crate::restructure::region::Exit;

const MOST_OPTIONS: usize = 8;
/// More new methods than this make a patch hard to review.
const MOST_PICKS: usize = 5;
const MOST_QUOTED: usize = 60;

const REQUEST: &str = "This method is too long. Each option is a part of it that can become a \
    private method. Pick the parts that each do one job which a short name can state, and that \
    don't overlap. Name each in lowerCamelCase, with a verb first, after all that it does. Pick \
    nothing if the method reads better in one piece.";

pub(super) type Chosen<'p, 'a> = Vec<(&'p Piece<'a>, String)>;

pub(super) fn menu<'a>(file: &File<'a>, pieces: &[Piece<'a>]) -> Menu {
    // Those that go together come first, then other ways to cut that differ by more than a little.
    let mut offered: Vec<&Piece<'a>> = Vec::new();
    for piece in pieces {
        if offered.len() < MOST_OPTIONS - 2 && !offered.iter().any(|it| it.excludes(piece)) {
            offered.push(piece);
        }
    }
    let most = offered.len().min(MOST_PICKS);
    for piece in pieces {
        let is_like = |it: &&Piece<'a>| {
            it.excludes(piece) && 3 * it.lines.abs_diff(piece.lines) < it.lines.max(piece.lines)
        };
        if offered.len() < MOST_OPTIONS && !offered.iter().any(is_like) {
            offered.push(piece);
        }
    }
    let options = offered.iter().map(|it| Choice { key: key(file, it), shown: shown(file, it) });
    Menu {
        request: REQUEST,
        options: options.collect(),
        most,
        takes_names: true,
        context: Vec::new(),
    }
}

pub(super) fn advised<'p, 'a>(
    file: &File<'a>,
    pieces: &'p [Piece<'a>],
    picks: &[Pick],
) -> Result<Chosen<'p, 'a>, Declined> {
    let mut chosen: Chosen<'p, 'a> = Vec::new();
    for pick in picks.iter().take(MOST_PICKS) {
        let piece = pieces.iter().find(|it| key(file, it) == pick.key);
        let piece =
            piece.ok_or_else(|| Declined::BadAdvice("That is not one of the options.".into()))?;
        // The earlier pick is good by itself, which saves asking again.
        if chosen.iter().any(|(it, _)| it.excludes(piece)) {
            continue;
        }
        let name = pick.name.trim().trim_end_matches("()");
        names::check(file, piece.region.member, name).map_err(Declined::BadAdvice)?;
        if chosen.iter().any(|(_, taken)| taken == name) {
            return Err(Declined::BadAdvice(format!("Two methods can't both be called `{name}`.")));
        }
        chosen.push((piece, name.to_owned()));
    }
    Ok(chosen)
}

/// The best pieces that name themselves, until the method is short enough.
pub(super) fn unaided<'p, 'a>(
    file: &File<'a>,
    member: Node<'a>,
    pieces: &'p [Piece<'a>],
    limit: usize,
) -> Result<Chosen<'p, 'a>, Declined> {
    let before = Measure::Length.of(file.source(), member);
    let (mut chosen, mut lines): (Chosen<'p, 'a>, _) = (Vec::new(), before);
    for (piece, name) in pieces.iter().filter_map(|it| Some((it, it.name.clone()?))) {
        let is_free = chosen.iter().all(|(it, taken)| !it.excludes(piece) && *taken != name);
        if is_free && lines > limit && chosen.len() < MOST_PICKS {
            lines = lines.saturating_sub(piece.lines - 1);
            chosen.push((piece, name));
        }
    }
    // Taking a sliver off a method that stays too long isn't worth a review.
    if lines <= limit || before - lines >= (before / 5).clamp(1, limit) {
        return Ok(chosen);
    }
    let best = pieces.first().map(|it| {
        format!(
            " The best is {}, which {}.",
            lines_of(file, it.region.first, it.region.last),
            flow(it)
        )
    });
    Err(Declined::Unable(format!(
        "Parts of it can become methods, but too few have a comment or a result to name them after, so that takes a model.{}",
        best.unwrap_or_default()
    )))
}

/// By its tokens, and by how many runs before it start alike.
fn key<'a>(file: &File<'a>, piece: &Piece<'a>) -> String {
    let (first, member) = (piece.region.first, piece.region.member);
    let mut hash = Sha256::new();
    for token in piece.region.nodes().filter(|it| it.is_leaf()) {
        hash.update(token.text());
        hash.update(" ");
    }
    let alike = file.nodes(first.kind());
    let alike = alike.iter().skip(alike.partition_point(|it| it.number() < member.number()));
    let earlier = alike.take_while(|it| **it != first).filter(|it| it.is_written_as(first)).count();
    format!(
        "{}-{earlier}",
        hex::encode(hash.finalize().iter().take(6).copied().collect::<Vec<u8>>())
    )
}

fn shown<'a>(file: &File<'a>, piece: &Piece<'a>) -> String {
    let region = &piece.region;
    let quoted = |it: Node<'a>| {
        it.text().lines().next().unwrap_or_default().chars().take(MOST_QUOTED).collect::<String>()
    };
    let extent = match region.first == region.last {
        true => format!("the statement `{}`", quoted(region.first)),
        false => format!(
            "from `{}` through the statement `{}`",
            quoted(region.first),
            quoted(region.last)
        ),
    };
    let hint =
        piece.name.as_ref().map(|it| format!(" It could be called `{it}`.")).unwrap_or_default();
    format!("{}, {extent}. It {}.{hint}", lines_of(file, region.first, region.last), flow(piece))
}

/// Such as "takes `a`, `b` and returns `c`".
fn flow(piece: &Piece<'_>) -> String {
    let region = &piece.region;
    let inputs: Vec<String> = region.inputs.iter().map(|it| format!("`{}`", it.name)).collect();
    let takes = if inputs.is_empty() { "nothing".to_owned() } else { inputs.join(", ") };
    let gives = match (&region.output, region.exit) {
        (Some(output), _) => format!("`{}`", output.name),
        (None, Exit::Returns) if region.result.is_some() => "the method's result".to_owned(),
        (None, _) => "nothing".to_owned(),
    };
    format!("takes {takes} and returns {gives}")
}
