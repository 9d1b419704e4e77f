//! Chooses the steps: first those that make the deepest nests shallower, then those that finish
//! the blocks which got guards.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::exits::Exit;
use super::lift::Lift;
use super::nests::{branches_around, deepest, ifs, is_branch, is_jump, nested_statements};
use super::obstacle::Obstacle;
use super::passage::{comments_above, trimmed};
use super::taste::{is_fair, is_light, is_worthwhile};
use super::{merging, results, writing};
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::rules::shared::branches::{is_rung, sole};
use crate::rules::shared::statements::is_in_list;

/// Of each kind. A patch of more is too much to review.
const MAX_STEPS: usize = 40;

/// The `if`s of the method as its author left it, by their tokens.
struct Original(FxHashSet<String>);

pub(super) fn flattened<'p>(old: &Draft<'p>, threshold: usize) -> Result<Draft<'p>, Obstacle> {
    let original = Original(ifs(old.method()).map(tokens).collect());
    let is_flat = old.measure(Measure::Nesting) == 1;
    let draft = if is_flat { old.copy() } else { shallower(old, threshold)? };
    let draft = repeated(draft, |it| finished(it, &original, is_flat));
    let draft = repeated(draft, |it| tidied(it, &original, fold_result));
    let draft = repeated(draft, |it| tidied(it, &original, merging::with_next));
    let gains = draft.measure(Measure::Complexity) <= old.measure(Measure::Complexity)
        && (!is_flat || nested_statements(draft.method()) < nested_statements(old.method()));
    gains.then_some(draft).ok_or(Obstacle::NoGain)
}

fn repeated<'p>(mut draft: Draft<'p>, step: impl Fn(&Draft<'p>) -> Option<Draft<'p>>) -> Draft<'p> {
    for _ in 0..MAX_STEPS {
        let Some(next) = step(&draft) else { break };
        draft = next;
    }
    draft
}

/// Steps after the last fall of the nesting would only add to the patch, so they are dropped.
fn shallower<'p>(old: &Draft<'p>, threshold: usize) -> Result<Draft<'p>, Obstacle> {
    let (mut draft, mut best) = (old.copy(), Err(Obstacle::NoGain));
    for _ in 0..MAX_STEPS {
        let depth = draft.measure(Measure::Nesting);
        if depth < threshold.max(2) {
            break;
        }
        draft = match with_deepest_lifted(&draft) {
            Ok(next) => next,
            Err(obstacle) => return best.or(Err(obstacle)),
        };
        if draft.measure(Measure::Nesting) < depth {
            best = Ok(draft.copy());
        }
    }
    best
}

/// Lifts a branch around the first of the deepest `if`s: the outermost that leaves short guards,
/// or else the outermost that outweighs its guards.
fn with_deepest_lifted<'p>(draft: &Draft<'p>) -> Result<Draft<'p>, Obstacle> {
    let (file, method) = (draft.file(), draft.method());
    let inner = deepest(method).0.first().copied().ok_or(Obstacle::NoGain)?;
    let branches = branches_around(inner, method).into_iter().enumerate();
    let mut lifts: Vec<_> = branches.map(|(level, it)| (level, Lift::of(&file, it))).collect();
    lifts.sort_by_key(|(_, lift)| !lift.as_ref().is_ok_and(is_light));
    let (before, mut obstacles) = (rank(draft), Vec::new());
    for (level, lift) in lifts {
        let fair = lift.and_then(|it| is_fair(&it).then_some(it).ok_or(Obstacle::EvenBranches));
        match fair.and_then(|it| applied(draft, &file, it)) {
            Ok(next) if rank(&next) < before => return Ok(next),
            outcome => obstacles.push((level, outcome.err().unwrap_or(Obstacle::EvenBranches))),
        }
    }
    let outermost = obstacles.into_iter().min_by_key(|(level, _)| *level);
    Err(outermost.map_or(Obstacle::NoGain, |(_, obstacle)| obstacle))
}

/// The nesting, and how many `if`s reach it.
fn rank(draft: &Draft<'_>) -> (usize, usize) {
    let (all, depth) = deepest(draft.method());
    (depth, all.len())
}

/// Takes one more step among the `if`s that follow a new guard, or among all if `is_flat`.
fn finished<'p>(draft: &Draft<'p>, original: &Original, is_flat: bool) -> Option<Draft<'p>> {
    let (file, depth) = (draft.file(), draft.measure(Measure::Nesting));
    let heads = ifs(draft.method()).filter(|it| !is_rung(*it) && !original.lacks(&file, *it));
    let mut heads = heads.filter(|head| {
        let mut earlier = successors(head.previous(), |it| it.previous());
        is_flat || (is_in_list(*head) && earlier.any(|it| original.lacks(&file, it)))
    });
    heads.find_map(|head| {
        let ladder = successors(Some(head), |it| it.get(Role::Alternative)?.of(Kind::IfStatement));
        let branches = ladder.last()?.parts().filter(|it| is_branch(*it));
        let lifts = branches.filter_map(|it| Lift::of(&file, it).ok());
        let lift = lifts.filter(|it| is_worthwhile(&file, it)).min_by_key(|it| {
            (it.added_exits(), it.guards.iter().any(|it| it.is_inverted), Reverse(it.main.size()))
        })?;
        applied(draft, &file, lift).ok().filter(|it| it.measure(Measure::Nesting) <= depth)
    })
}

/// A jump that the guards repeat goes if nothing leads to it any more.
fn applied<'p, 'a>(
    draft: &Draft<'p>,
    file: &File<'a>,
    lift: Lift<'a>,
) -> Result<Draft<'p>, Obstacle> {
    let copied = lift.exit.and_then(Exit::written);
    let next = draft.with(vec![writing::edit(file, lift)?])?;
    let removal = match copied {
        Some(jump) => removal_if_unreachable(&next, draft.method().end() - jump.start())?,
        None => None,
    };
    removal.map_or_else(|| Ok(next.copy()), |edit| next.with(vec![edit]))
}

/// Of the jump that starts `distance` before the end of the method.
fn removal_if_unreachable(draft: &Draft<'_>, distance: usize) -> Result<Option<Edit>, Obstacle> {
    let (file, method) = (draft.file(), draft.method());
    let is_it = |it: &Node<'_>| is_jump(*it) && it.start() + distance == method.end();
    let jump = method.descendants().find(is_it).ok_or(Obstacle::Unsure)?;
    let before = jump.previous().ok_or(Obstacle::Unsure)?;
    if file.can_complete(before).ok_or(Obstacle::Unsure)? {
        return Ok(None);
    }
    let has_comment = !comments_above(&file, jump).is_empty()
        || !layout::comments_beside(file.unit, jump.range()).is_empty();
    let start = trimmed(file.source(), before.start()..jump.start()).end;
    if has_comment { Err(Obstacle::Comment) } else { Ok(Some(Edit::delete(start..jump.end()))) }
}

type Tidying = for<'a> fn(&File<'a>, Node<'a>) -> Option<Vec<Edit>>;

/// Applies `tidy` to the first new guard that it has edits for.
fn tidied<'p>(draft: &Draft<'p>, original: &Original, tidy: Tidying) -> Option<Draft<'p>> {
    let file = draft.file();
    let mut guards = ifs(draft.method()).filter(|it| original.lacks(&file, *it));
    guards.find_map(|it| draft.with(tidy(&file, it)?).ok())
}

fn fold_result<'a>(file: &File<'a>, guard: Node<'a>) -> Option<Vec<Edit>> {
    let branch = guard.get(Role::Consequence)?;
    let jump = sole(branch).or_else(|| branch.last_part())?;
    results::folded(file, results::variable(file, jump)?)
}

impl Original {
    /// Whether `statement` is a guard that the engine wrote.
    fn lacks<'a>(&self, file: &File<'a>, statement: Node<'a>) -> bool {
        let parts = statement.of(Kind::IfStatement).and_then(Node::exactly::<2>);
        parts.is_some_and(|[_, branch]| file.can_complete(branch) == Some(false))
            && !self.0.contains(&tokens(statement))
    }
}

fn tokens(code: Node<'_>) -> String {
    code.descendants().filter(|it| it.is_leaf()).map(Node::text).collect()
}
