//! What is true of a case before its act, in words.

use super::Story;
use super::value::{FILLERS, Likeness, likeness};
use crate::coverage::render::english::{brief, first_word, last_words, phrase, property};
use crate::coverage::render::scope::{noun, telling};
use crate::coverage::render::tree;
use crate::coverage::render::types::simple_name;
use crate::jvm::explorer::case::{Expression, Statement, StubAnswer};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fact {
    /// Such as "for negative amount".
    pub phrase: String,
    /// The parameter or property that it is about.
    pub topic: String,
    pub weight: Weight,
    /// Such as "negative amount", if it is an edge of one of the act's arguments.
    pub argument: Option<String>,
}

/// How likely it is to be the reason for what happens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// An exact value, which only tells twins apart.
    Detail,
    Usual,
    Choice,
    Edge,
}

pub(super) fn fact(phrase: String, topic: &str, weight: Weight) -> Fact {
    // A constant of such a name is where every case starts from.
    let is_plain = phrase.split(' ').any(|word| word == "default" || word == "instance");
    let weight = if is_plain && weight == Weight::Choice && !topic.contains("default") {
        Weight::Detail
    } else {
        weight
    };
    Fact { phrase, topic: topic.to_owned(), weight, argument: None }
}

impl Story<'_> {
    pub(super) fn facts(&self) -> Vec<Fact> {
        let act = &self.case.act;
        let mut facts = Vec::new();
        for (at, argument) in tree::arguments(&act.value).iter().enumerate() {
            let topic = self.parameter(at);
            let mut found = self.about(&topic, argument);
            for fact in found.iter_mut().filter(|it| it.weight == Weight::Edge) {
                fact.argument = fact.phrase.strip_prefix("for ").map(str::to_owned);
            }
            facts.extend(found);
        }
        for statement in &self.case.arrange {
            match statement {
                Statement::Stub { call, answer, .. } => facts.extend(self.about_stub(call, answer)),
                Statement::Assign { target: Expression::Field { name, .. }, value } => {
                    facts.extend(self.about_property(&phrase(name), value));
                }
                Statement::Do { value } | Statement::Let { value, .. } => {
                    facts.extend(self.about_calls(value))
                }
                Statement::Assign { .. } => {}
            }
        }
        if let Expression::Call { target, .. } = &act.value {
            facts.extend(self.about_receiver(target));
        }
        facts
    }

    pub(super) fn parameter(&self, at: usize) -> String {
        let act = &self.case.act;
        let name = act.parameters.get(at).and_then(|it| telling(it.as_deref()?));
        let ty = tree::arguments(&act.value).get(at).and_then(|it| self.type_of(it));
        let name = name.or_else(|| ty.map(|it| noun(&it))).unwrap_or_else(|| "argument".to_owned());
        brief(&name).to_owned()
    }

    fn about(&self, topic: &str, value: &Expression) -> Vec<Fact> {
        let value = self.resolved(value);
        let Likeness { kind, exact, is_edge } = likeness(value);
        let is_choice = matches!(value, Expression::StaticField { .. } | Expression::Class { .. });
        let mut facts = Vec::from_iter(match kind.as_str() {
            "" => None,
            "true" | "false" => {
                Some(fact(format!("when {topic} is {kind}"), topic, Weight::Choice))
            }
            "single" => Some(fact(format!("for one element in {topic}"), topic, Weight::Usual)),
            "multiple" => {
                Some(fact(format!("for several elements in {topic}"), topic, Weight::Usual))
            }
            _ if is_edge => Some(fact(format!("for {kind} {topic}"), topic, Weight::Edge)),
            _ if is_choice && kind.ends_with(topic) => {
                Some(fact(format!("for {kind}"), topic, Weight::Choice))
            }
            _ => Some(fact(
                format!("for {kind} {topic}"),
                topic,
                if is_choice { Weight::Choice } else { Weight::Usual },
            )),
        });
        if exact == topic || FILLERS.contains(&exact.as_str()) {
            facts.push(fact(format!("for ordinary {topic}"), topic, Weight::Detail));
        } else if !exact.is_empty() {
            facts.push(fact(format!("for {topic} {exact}"), topic, Weight::Detail));
        }
        if let Expression::New { ty, arguments, .. } = value
            && kind.is_empty()
        {
            let class = phrase(simple_name(ty));
            facts.push(fact(format!("for {class}"), topic, Weight::Detail));
            facts.extend(self.about_parts(topic, arguments));
        }
        facts
    }

    /// Of an object that is made from `arguments`, whose parameters' names aren't known.
    fn about_parts(&self, topic: &str, arguments: &[Expression]) -> Vec<Fact> {
        let part = |argument: &Expression| {
            let (name, value) = (self.name_of(argument), self.resolved(argument));
            let Likeness { kind, exact, is_edge } = likeness(value);
            let is_choice = matches!(value, Expression::StaticField { .. });
            match name.or_else(|| Some(noun(&self.type_of(argument)?))) {
                _ if is_choice && !is_edge => {
                    Some(fact(format!("for {kind} {topic}"), topic, Weight::Choice))
                }
                Some(name) if is_edge => {
                    Some(fact(format!("for {topic} with {kind} {name}"), &name, Weight::Usual))
                }
                _ if !exact.is_empty() && !FILLERS.contains(&exact.as_str()) => {
                    Some(fact(format!("for {topic} of {exact}"), topic, Weight::Detail))
                }
                _ => None,
            }
        };
        arguments.iter().filter_map(part).collect()
    }

    fn about_receiver(&self, target: &Expression) -> Vec<Fact> {
        let Some(topic) = self.type_of(target).map(|it| noun(&it)) else { return Vec::new() };
        let topic = last_words(&topic, 1);
        match self.resolved(target) {
            Expression::StaticField { name, .. } => {
                vec![fact(format!("for {}", phrase(name)), topic, Weight::Choice)]
            }
            made => self.about_parts(topic, tree::arguments(made)),
        }
    }

    fn about_property(&self, topic: &str, value: &Expression) -> Vec<Fact> {
        let mut facts = self.about(topic, value);
        facts.push(fact(format!("with {topic}"), topic, Weight::Usual));
        facts
    }

    /// Setters, builders' methods, and whatever else was called first.
    fn about_calls(&self, value: &Expression) -> Vec<Fact> {
        let chain = std::iter::successors(Some(value), |it| match it {
            Expression::Call { target, .. } => Some(&**target),
            _ => None,
        });
        let mut facts = Vec::new();
        for call in chain {
            if let Expression::StaticCall { method, arguments, .. } = call
                && let ([value], "set") = (&arguments[..], first_word(&phrase(method)).0)
            {
                facts.extend(self.about_property(last_words(&property(method), 3), value));
            }
            let Expression::Call { target, method, arguments, .. } = call else { continue };
            let name = phrase(method);
            match (first_word(&name), &arguments[..]) {
                (("get" | "build", _), _) => {}
                (("set" | "with", rest), [value]) if !rest.is_empty() => {
                    facts.extend(self.about_property(brief(&property(method)), value));
                }
                _ => {
                    let filled = tree::query(target).filter(|_| name == "add" || name == "put");
                    let text = filled.map(|(_, getter)| format!("with {}", property(getter)));
                    facts.push(fact(text.unwrap_or(format!("after {name}")), &name, Weight::Usual));
                    for argument in arguments {
                        let Some(topic) = self.type_of(argument).map(|it| noun(&it)) else {
                            continue;
                        };
                        let parts = tree::arguments(self.resolved(argument));
                        facts.extend(self.about_parts(last_words(&topic, 1), parts));
                    }
                }
            }
        }
        facts
    }

    fn about_stub(&self, call: &Expression, answer: &StubAnswer) -> Option<Fact> {
        let Expression::Call { target, method, .. } = call else { return None };
        let (mock, name) = (self.role_of(target), phrase(method));
        let value = match answer {
            StubAnswer::Throws { .. } => {
                return Some(fact(format!("when {mock} fails"), &mock, Weight::Edge));
            }
            StubAnswer::Returns { values, .. } => values.first()?,
            StubAnswer::Echoes { .. } => return None,
        };
        let Likeness { kind, is_edge, .. } = likeness(self.resolved(value));
        let (text, weight) = match (first_word(&name), kind.as_str()) {
            (("is" | "has" | "can" | "contains", _), "true") => {
                (format!("when {mock} {name}"), Weight::Choice)
            }
            (("is" | "can", rest), "false") => {
                (format!("when {mock} {} not {rest}", first_word(&name).0), Weight::Choice)
            }
            (("has", rest), "false") => (format!("when {mock} has no {rest}"), Weight::Choice),
            (("find" | "load" | "search" | "query" | "fetch", _), "empty" | "null") => {
                (format!("when {mock} has none"), Weight::Edge)
            }
            (("find" | "load" | "search" | "query" | "fetch", _), "single" | "present") => {
                (format!("when {mock} has one"), Weight::Usual)
            }
            (("find" | "load" | "search" | "query" | "fetch", _), "multiple") => {
                (format!("when {mock} has several"), Weight::Usual)
            }
            (_, "" | "single" | "multiple") => (
                format!("with {} from {mock}", last_words(&self.role_of(value), 2)),
                Weight::Detail,
            ),
            (_, "true" | "false") => {
                (format!("when {} is {kind}", property(method)), Weight::Choice)
            }
            _ => (
                format!("when {} is {kind}", property(method)),
                if is_edge { Weight::Edge } else { Weight::Usual },
            ),
        };
        Some(fact(text, &mock, weight))
    }
}
