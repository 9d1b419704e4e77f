//! Command injection: which words of a command are read as code.

mod fix;
mod line;
mod programs;
mod script;
#[cfg(test)]
mod tests;
mod words;

pub(super) use fix::fix;

use super::values::{calls, class_of, operands, text_of};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::code::{self, taker_of};
use crate::scan::flow::{self, Danger, Judgement};
use crate::scan::rule::{Ruling, Spot};

const SEPARATE: &str = "It is an argument of its own, which no shell or interpreter reads as code.";
const PLAIN_VARIABLE: &str = "It is only the value of an environment variable that loads no code.";

pub(super) fn triage<'a>(file: &File<'a>, spot: Spot<'a>) -> Ruling<'a> {
    let owner = spot.at.get(Role::Object).map(|it| class_of(file, it));
    if calls(spot.at, &["exec", "command"])
        && !matches!(owner.as_deref(), Some("Runtime" | "ProcessBuilder"))
    {
        return Ruling::Unrelated;
    }
    let harmless_if = |is_harmless: bool, reason: &str| {
        if is_harmless { Ruling::Harmless(reason.to_owned()) } else { Ruling::Flaw(spot) }
    };
    if calls(spot.at, &["exec"])
        && spot.at.arguments().nth(1).is_some_and(|it| it.contains(spot.value))
    {
        return harmless_if(sets_plain_variables(file, spot.value), PLAIN_VARIABLE);
    }
    let Some(commands) = commands_at(file, spot) else { return Ruling::Flaw(spot) };
    let is_open = |words: &Vec<Node<'a>>| {
        let judge = |word: Node<'a>| flow::judge(file, word, Danger::Command);
        let is_meant = |word: &Node<'a>| !words.contains(&spot.value) || *word == spot.value;
        let has_values = || words.iter().skip(1).any(|it| text_of(file, *it).is_none());
        words::read_as_code(file, words).into_iter().filter(is_meant).any(|word| {
            match judge(word) {
                Judgement::Tainted(_) => true,
                Judgement::Harmless(_) => false,
                // A program that can't be traced is a setting, and the suspicion is of its arguments.
                Judgement::Unknown => {
                    words.first() != Some(&word) || word == spot.value || !has_values()
                }
            }
        })
    };
    let is_settled =
        || matches!(flow::judge(file, spot.value, Danger::Command), Judgement::Harmless(_));
    harmless_if(!commands.iter().any(is_open) && !is_settled(), SEPARATE)
}

/// Each list of words that the spot may start. `None` for a line, or if they can't be told.
fn commands_at<'a>(file: &File<'a>, spot: Spot<'a>) -> Option<Vec<Vec<Node<'a>>>> {
    let value = spot.value.wrapped();
    let taker = taker_of(value)?;
    let is_builder =
        taker.is(Kind::ObjectCreationExpression) && class_of(file, taker) == "ProcessBuilder";
    if (is_builder || calls(taker, &["command"])) && taker.arguments().count() > 1 {
        return Some(vec![code::arguments(taker)]);
    }
    words::listed(file, value)
}

fn sets_plain_variables<'a>(file: &File<'a>, environment: Node<'a>) -> bool {
    let is_plain = |entry: &Node<'a>| {
        let start = operands(file, *entry).first().and_then(|it| text_of(file, *it));
        start.is_some_and(|it| {
            it.split_once('=').is_some_and(|(name, _)| !programs::loads_code(name))
        })
    };
    words::listed(file, environment).is_some_and(|all| all.iter().flatten().all(is_plain))
}
