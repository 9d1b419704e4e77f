//! The one step of the engine: a branch moves out of its `if`, and every other becomes a guard.

use std::iter::successors;
use std::ops::Range;

use super::exits::Exit;
use super::obstacle::Obstacle;
use super::passage::{Passage, end_of, notes_before};
use crate::restructure::prelude::*;
use crate::rules::shared::branches::is_rung;
use crate::rules::shared::condition::declares_pattern;
use crate::rules::shared::statements::{declared_names, is_in_list, names_free_after};

pub(super) struct Lift<'a> {
    /// The `if`, or the first of its ladder of `else if`s.
    pub head: Node<'a>,
    pub guards: Vec<Guard<'a>>,
    /// What follows the guards.
    pub main: Passage<'a>,
    /// What ends the guards that didn't leave before.
    pub exit: Option<Exit<'a>>,
    /// The end of the code that is replaced.
    pub end: usize,
}

pub(super) struct Guard<'a> {
    /// The `if` whose condition it has.
    pub test: Node<'a>,
    pub is_inverted: bool,
    /// The comments before an `else if`.
    pub notes: Vec<Range<usize>>,
    pub body: Passage<'a>,
    pub needs_exit: bool,
}

impl<'a> Lift<'a> {
    pub(super) fn of(file: &File<'a>, branch: Node<'a>) -> Result<Self, Obstacle> {
        let source = file.source();
        let own = branch.parent().ok_or(Obstacle::Unsure)?;
        let mut ladder: Vec<_> =
            successors(Some(own), |it| it.parent().filter(|_| is_rung(*it))).collect();
        ladder.reverse();
        let head = ladder.first().copied().unwrap_or(own);
        check_tests(file, head, &ladder)?;

        let main = Passage::of_branch(source, branch)?;
        let (mut guards, mut last, mut end) =
            (Vec::<Guard<'a>>::new(), head, end_of(source, head)?);
        for &test in &ladder {
            let is_inverted = test.get(Role::Consequence) == Some(branch);
            let role = if is_inverted { Role::Alternative } else { Role::Consequence };
            let body = match test.get(role) {
                Some(other) => Passage::of_branch(source, other)?,
                // If every branch leaves, the rest of the block is an `else` in all but name.
                None if is_in_list(head)
                    && head.next().is_some()
                    && guards.iter().all(|it| !it.needs_exit)
                    && !main.can_complete(file)? =>
                {
                    let rest = Passage::after(source, head)?;
                    check_rest(file, head, &ladder, &rest)?;
                    (last, end) = (rest.statements.last().copied().unwrap_or(head), rest.range.end);
                    rest
                }
                None => Passage::default(),
            };
            let notes = if test == head { Vec::new() } else { notes_before(source, test)? };
            let needs_exit = body.can_complete(file)?;
            guards.push(Guard { test, is_inverted, notes, body, needs_exit });
        }

        let needs_exit = guards.iter().any(|it| it.needs_exit);
        let exit = needs_exit.then(|| Exit::after(file, last)).transpose()?;
        let widened = main.statements.iter().chain(&ladder).copied();
        names_free_after(file, widened, last).ok_or(Obstacle::NameClash)?;
        // Anonymous classes are numbered in the order in which they stand, and serialised so.
        let swaps_classes = |it: &Guard<'_>| it.is_inverted && it.body.has(Kind::TypeBody);
        if main.has(Kind::TypeBody) && guards.iter().any(swaps_classes) {
            return Err(Obstacle::Unsure);
        }
        Ok(Self { head, guards, main, exit, end })
    }

    pub(super) fn added_exits(&self) -> usize {
        self.guards.iter().filter(|it| it.needs_exit).count()
    }
}

fn check_tests<'a>(file: &File<'a>, head: Node<'a>, ladder: &[Node<'a>]) -> Result<(), Obstacle> {
    let mut conditions = ladder.iter().filter_map(|it| it.get(Role::Condition));
    if conditions.clone().any(|it| file.is_constant(it) == Some(true)) {
        return Err(Obstacle::Constant);
    }
    let is_unsure = match head.parent().map(Node::kind) {
        Some(Kind::LabeledStatement) => true,
        // Releases differ on how far a pattern variable reaches in the later groups of a switch.
        Some(Kind::SwitchGroup) => conditions.any(|it| it.descendants().any(declares_pattern)),
        _ => false,
    };
    if is_unsure { Err(Obstacle::Unsure) } else { Ok(()) }
}

/// Whether the statements after the `if` mean the same inside its last guard.
fn check_rest<'a>(
    file: &File<'a>,
    head: Node<'a>,
    ladder: &[Node<'a>],
    rest: &Passage<'a>,
) -> Result<(), Obstacle> {
    let declares_for_later_cases = head.parent().is_some_and(|it| it.is(Kind::SwitchGroup))
        && rest.statements.iter().any(|it| !declared_names(*it).is_empty());
    let rungs = ladder.iter().skip(1).copied();
    let is_clear = !declares_for_later_cases && names_free_after(file, rungs, head).is_some();
    is_clear.then_some(()).ok_or(Obstacle::NameClash)
}
