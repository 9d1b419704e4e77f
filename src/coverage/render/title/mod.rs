//! Names tests by their method, their outcome, and what sets them apart from their siblings.
//! A name states only what is true of its case.

mod complaint;
mod facts;
mod outcome;
mod spelling;
mod state;
#[cfg(test)]
mod tests;
mod value;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use facts::{Fact, Weight};
use spelling::Title;

use super::english::{last_words, phrase};
use super::scope::{hint, noun};
use super::tree;
use super::types::simple_name;
use crate::coverage::conventions::Habits;
use crate::jvm::explorer::case::{Case, Check, Expression, Fixture, Statement, Variable};

const MOST_CONDITIONS: usize = 2;

/// A case, with what its variables stand for.
struct Story<'a> {
    case: &'a Case,
    variables: BTreeMap<u32, (&'a Variable, Option<&'a Expression>)>,
}

struct Candidate {
    title: Title,
    outcomes: Vec<String>,
    facts: Vec<Fact>,
}

/// One for each case, and all different.
pub(super) fn titles(
    cases: &[&Case],
    fixture: Option<&Fixture>,
    class: &str,
    habits: &Habits,
) -> Vec<String> {
    let stories: Vec<Story<'_>> = cases.iter().map(|case| Story::new(case, fixture)).collect();
    let mut all: Vec<Candidate> = stories.iter().map(|story| story.candidate(class)).collect();
    let reasons: Vec<_> =
        stories.iter().zip(&all).map(|(story, it)| story.reason(it, &all)).collect();
    for ((candidate, story), reason) in all.iter_mut().zip(&stories).zip(reasons) {
        if story.case.name.is_some() {
            continue;
        }
        // The code's own words are a better reason than a guess.
        let complaint = story.complaint();
        if let Some(complaint) = complaint.clone() {
            candidate.facts.insert(0, facts::fact(complaint, "message", Weight::Edge));
        }
        let has_own_class =
            story.case.act.throws.as_ref().is_some_and(|it| !it.starts_with("java.lang."));
        let Some((fact, is_sure)) = reason.filter(|(_, is_sure)| *is_sure || complaint.is_none())
        else {
            if let Some(complaint) = complaint.filter(|_| !has_own_class) {
                candidate.title.outcome = format!("fail {complaint}");
            }
            continue;
        };
        match fact.argument.filter(|_| is_sure && story.is_refusal()) {
            Some(argument) => candidate.title.outcome = format!("reject {argument}"),
            None => candidate.title.conditions.push(fact.phrase),
        }
    }
    for _ in 0..=MOST_CONDITIONS {
        let refined: Vec<Title> = (0..all.len()).map(|at| refined(at, &all)).collect();
        all.iter_mut().zip(refined).for_each(|(it, title)| it.title = title);
    }
    let mut taken = BTreeSet::new();
    let unique = |candidate: &Candidate| {
        let variants = ["", "with other input", "with third input"].map(String::from).into_iter();
        let variants = variants.chain((4..).map(|number| format!("with input {number}")));
        let mut names = variants.map(|variant| candidate.title.spelled(&variant, habits));
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    all.iter().map(unique).collect()
}

/// With one more thing that its twins lack, if it has twins. The first, being the plainest, keeps
/// its name unless it has something weighty to say.
fn refined(at: usize, all: &[Candidate]) -> Title {
    let Candidate { title, outcomes, facts } = &all[at];
    let twins: Vec<(usize, &Candidate)> =
        all.iter().enumerate().filter(|(other, it)| *other != at && it.title == *title).collect();
    let is_first = twins.iter().all(|(other, _)| *other > at);
    let lacking = |fact: &Fact| {
        twins.iter().filter(|(_, it)| !it.facts.iter().any(|it| it.phrase == fact.phrase)).count()
    };
    let is_new = |fact: &&Fact| !title.conditions.contains(&fact.phrase) && lacking(fact) > 0;
    let best = facts
        .iter()
        .filter(is_new)
        .min_by_key(|it| Reverse((lacking(it) == twins.len(), it.weight, lacking(it))));
    let best = best.filter(|_| title.conditions.len() < MOST_CONDITIONS);
    let outcome = outcomes
        .iter()
        .skip(1)
        .find(|it| twins.iter().all(|(_, twin)| !twin.outcomes.contains(it)));
    let mut title = title.clone();
    match (best, outcome) {
        _ if twins.is_empty() => {}
        (Some(fact), _)
            if fact.weight > Weight::Usual || (fact.weight == Weight::Usual && !is_first) =>
        {
            title.conditions.push(fact.phrase.clone());
        }
        _ if is_first => {}
        (Some(fact), _) => {
            // "For amount 5" says all that "for positive amount" does.
            let is_implied = |it: &String| {
                facts.iter().any(|old| {
                    old.phrase == *it && old.topic == fact.topic && old.weight == Weight::Usual
                })
            };
            title.conditions.retain(|it| !is_implied(it) || !it.starts_with("for "));
            title.conditions.push(fact.phrase.clone());
        }
        (None, Some(outcome)) if !title.is_given => title.outcome.clone_from(outcome),
        (None, _) => {}
    }
    title
}

impl<'a> Story<'a> {
    fn new(case: &'a Case, fixture: Option<&'a Fixture>) -> Self {
        let shared = fixture.into_iter().flat_map(|it| it.mocks.iter().chain([&it.subject]));
        let mut variables: BTreeMap<_, _> = shared.map(|it| (it.id, (it, None))).collect();
        for statement in &case.arrange {
            if let Statement::Let { variable, value } = statement {
                // What has been changed since is no longer what it was made as.
                let is_changed = case.arrange.iter().any(|it| match it {
                    Statement::Do { value: Expression::Call { target, .. } } => {
                        tree::is_variable(target, variable.id)
                    }
                    _ => false,
                });
                let is_stale =
                    is_changed && (variable.ty.starts_with("java.") || variable.ty.ends_with("[]"));
                variables.insert(variable.id, (variable, Some(value).filter(|_| !is_stale)));
            }
        }
        for check in &case.checks {
            if let Check::Verify { captures, .. } = check {
                variables.extend(captures.iter().map(|it| (it.id, (it, None))));
            }
        }
        Self { case, variables }
    }

    fn candidate(&self, class: &str) -> Candidate {
        let act = &self.case.act.value;
        let owner = match act {
            Expression::Call { target, .. } => self.type_of(target),
            Expression::New { ty, .. } | Expression::StaticCall { owner: ty, .. } => {
                Some(ty.clone())
            }
            _ => None,
        };
        let inner = owner.filter(|it| it.contains('$')).map(|it| phrase(simple_name(&it)));
        let inner = inner.filter(|it| !phrase(class).contains(it.as_str())).unwrap_or_default();
        let method =
            format!("{inner} {}", tree::method(act).map_or("constructor".to_owned(), phrase));
        let outcomes = self.outcomes();
        let given =
            self.case.name.as_deref().map(phrase).filter(|it| it.starts_with(char::is_alphabetic));
        let title = Title {
            method: if given.is_some() { String::new() } else { method.trim().to_owned() },
            is_given: given.is_some(),
            outcome: given.or_else(|| outcomes.first().cloned()).unwrap_or_default(),
            conditions: Vec::new(),
        };
        Candidate { title, outcomes, facts: self.facts() }
    }

    /// The fact that most likely causes the outcome, and whether that is beyond doubt.
    fn reason(&self, own: &Candidate, all: &[Candidate]) -> Option<(Fact, bool)> {
        let others = all.iter().filter(|it| {
            it.title.method == own.title.method && it.title.outcome != own.title.outcome
        });
        let is_elsewhere = |fact: &Fact| {
            others.clone().any(|it| it.facts.iter().any(|it| it.phrase == fact.phrase))
        };
        let message = format!(" {} ", phrase(self.message().unwrap_or_default()));
        let is_blamed = |fact: &Fact| message.contains(&format!(" {} ", fact.topic));
        let least = if self.case.act.throws.is_some() || others.clone().next().is_some() {
            Weight::Choice
        } else {
            Weight::Edge
        };
        let suspects: Vec<&Fact> = own
            .facts
            .iter()
            .filter(|it| it.weight >= least && (is_blamed(it) || !is_elsewhere(it)))
            .collect();
        let blamed: Vec<&Fact> = suspects.iter().copied().filter(|it| is_blamed(it)).collect();
        let best =
            blamed.first().or_else(|| suspects.iter().min_by_key(|it| Reverse(it.weight)))?;
        // Earlier calls and stubs are inputs too.
        let is_prepared = self.case.arrange.iter().any(|it| !matches!(it, Statement::Let { .. }));
        let is_only_input =
            suspects.len() == 1 && !is_prepared && tree::arguments(&self.case.act.value).len() == 1;
        Some(((*best).clone(), blamed.len() == 1 || is_only_input))
    }

    fn is_refusal(&self) -> bool {
        let thrown = simple_name(self.case.act.throws.as_deref().unwrap_or_default());
        thrown == "IllegalArgumentException"
            || (thrown == "NullPointerException" && self.message().is_some())
    }

    /// The exception's, if that is checked.
    fn message(&self) -> Option<&str> {
        self.case.checks.iter().find_map(|check| match check {
            Check::Equal { expected: Expression::Literal { value, .. }, actual, .. } => {
                tree::query(actual)
                    .filter(|(_, method)| *method == "getMessage")
                    .map(|_| value.as_str())
            }
            _ => None,
        })
    }

    fn variable(&self, value: &Expression) -> Option<&(&'a Variable, Option<&'a Expression>)> {
        match tree::uncast(value) {
            Expression::Variable { id } => self.variables.get(id),
            _ => None,
        }
    }

    /// What a variable was set to.
    fn resolved<'e>(&'e self, value: &'e Expression) -> &'e Expression {
        tree::uncast(self.variable(value).and_then(|(_, value)| *value).unwrap_or(value))
    }

    fn name_of(&self, value: &Expression) -> Option<String> {
        hint(self.variable(value)?.0)
    }

    fn type_of(&self, value: &Expression) -> Option<String> {
        match value {
            Expression::Literal { ty, .. }
            | Expression::New { ty, .. }
            | Expression::Cast { ty, .. }
            | Expression::Mock { ty }
            | Expression::StaticField { owner: ty, .. } => Some(ty.clone()),
            Expression::Array { ty, .. } | Expression::BlankArray { ty, .. } => {
                Some(format!("{ty}[]"))
            }
            _ => Some(self.variable(value)?.0.ty.clone()),
        }
    }

    /// Such as "repository".
    fn role_of(&self, value: &Expression) -> String {
        let by_type = self.type_of(value).map(|it| noun(&it)).unwrap_or_else(|| "value".to_owned());
        let role = last_words(&by_type, 1);
        let is_alike = |(other, _): &&(&Variable, _)| last_words(&noun(&other.ty), 1) == role;
        let count = if self.variables.values().filter(is_alike).count() > 1 { 2 } else { 1 };
        last_words(&by_type, count).to_owned()
    }
}
