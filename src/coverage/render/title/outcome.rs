//! What a case's checks show, in words.

use super::Story;
use super::value::{Likeness, likeness};
use crate::coverage::render::english::{first_word, is_verb, last_words, phrase};
use crate::coverage::render::scope::noun;
use crate::coverage::render::tree;
use crate::coverage::render::types::{simple_name, unboxed};
use crate::jvm::explorer::case::{Check, Expression, Statement, StubAnswer, Variable};

impl Story<'_> {
    /// With its verb in the infinitive, such as "return empty list". The best comes first, and the
    /// others tell it from a twin.
    pub(super) fn outcomes(&self) -> Vec<String> {
        let act = &self.case.act;
        if let Some(thrown) = &act.throws {
            let class = phrase(simple_name(thrown));
            return vec![match class.strip_suffix(" exception") {
                None if class == "exception" => "fail".to_owned(),
                Some("runtime") => "fail".to_owned(),
                Some(kind) if kind.contains(' ') => format!("throw {kind}"),
                _ => format!("throw {class}"),
            }];
        }
        let is_new = matches!(act.value, Expression::New { .. });
        let checks = || self.case.checks.iter();
        let result = act.result.as_ref().filter(|_| !is_new);
        let mut found: Vec<String> = result.map(|it| self.returned(it)).unwrap_or_default();
        let calls: Vec<String> = checks().filter_map(|it| self.called(it)).collect();
        // That it saves an order says more than that it returns one.
        let is_vague = result.is_some_and(|it| {
            let vague = [&kind_of(&it.ty), "null", "itself"].map(|it| format!("return {it}"));
            found.first().is_some_and(|it| vague.contains(it))
        });
        let acts = checks().any(|it| matches!(it, Check::Verify { times: 1.., .. }));
        let at = if is_vague && acts { 0 } else { found.len() };
        found.extend(checks().filter_map(|it| self.left(it, is_new)));
        // What it leaves undone says the least.
        let at = if acts { at } else { found.len() };
        found.splice(at..at, calls);
        if !acts && (is_vague || act.result.is_none()) {
            let effect =
                checks().any(|it| self.shows_its_effect(it)).then(|| "take effect".to_owned());
            let part = || checks().find_map(|it| self.telling_part(it, result?));
            found.splice(0..0, effect.or_else(part));
        }
        if found.is_empty() {
            found.push("succeed".to_owned());
        }
        found
    }

    fn returned(&self, result: &Variable) -> Vec<String> {
        let thing = kind_of(&result.ty);
        let is_it = |it: &Expression| tree::is_variable(tree::uncast(it), result.id);
        let mut found = Vec::new();
        for check in &self.case.checks {
            match check {
                Check::Equal { expected, actual, .. } | Check::Same { expected, actual }
                    if is_it(actual) =>
                {
                    found.extend(self.returned_value(expected, &thing));
                }
                Check::InstanceOf { actual, ty } if is_it(actual) => {
                    found.push(format!("return {}", phrase(simple_name(ty))))
                }
                Check::Equal { expected, actual, .. } => {
                    let Some((_, method)) = tree::query(actual).filter(|(target, _)| is_it(target))
                    else {
                        continue;
                    };
                    match (method, likeness(expected).kind.as_str()) {
                        ("isEmpty", "true") | ("isPresent", "false") | ("size", "zero") => {
                            found.push(format!("return empty {thing}"))
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        found.push(format!("return {thing}"));
        found
    }

    fn returned_value(&self, expected: &Expression, thing: &str) -> Vec<String> {
        let act = &self.case.act.value;
        let Likeness { kind, exact, is_edge } = likeness(self.resolved(expected));
        let is_same = |it: &Expression| self.resolved(it) == self.resolved(expected);
        let is_plain = !is_edge && kind != "true" && kind != "false";
        if matches!(act, Expression::Call { target, .. } if **target == *expected) {
            return vec!["return itself".to_owned()];
        }
        if let Some(mock) = self.giver_of(expected).filter(|_| is_plain) {
            return vec![format!("return {thing} from {mock}")];
        }
        if let Some(at) = tree::arguments(act).iter().position(is_same).filter(|_| is_plain) {
            return vec![format!("return given {}", self.parameter(at))];
        }
        let is_text =
            matches!(expected, Expression::Literal { ty, .. } if ty == "java.lang.String");
        if let Expression::Literal { value, .. } = expected
            && let Some(page) = page(value)
        {
            return vec![page];
        }
        let is_constant = matches!(expected, Expression::StaticField { .. });
        let best = match kind.as_str() {
            "null" | "true" | "false" | "zero" | "nan" => kind,
            "empty" | "blank" | "largest" | "smallest" | "infinite" => format!("{kind} {thing}"),
            "positive" | "negative" if !exact.is_empty() => exact.clone(),
            "negative" => format!("negative {thing}"),
            "single" => "one element".to_owned(),
            _ if is_constant && !kind.is_empty() => kind,
            _ if is_text && ["null", "true", "false", "zero"].contains(&exact.as_str()) => {
                format!("the text {exact}")
            }
            _ if is_text && self.is_own_wording(expected, &exact) => exact.clone(),
            _ => thing.to_owned(),
        };
        let exact = Some(exact).filter(|it| !it.is_empty() && !is_text);
        [best].into_iter().chain(exact).map(|it| format!("return {it}")).collect()
    }

    /// The role of the mock that was told to give `value`.
    pub(super) fn giver_of(&self, value: &Expression) -> Option<String> {
        let is_same = |it: &Expression| self.resolved(it) == self.resolved(value);
        let holds = |it: &Expression| {
            is_same(it) || tree::elements(it).is_some_and(|it| it.iter().any(is_same))
        };
        self.case.arrange.iter().find_map(|it| match it {
            Statement::Stub {
                call: Expression::Call { target, .. },
                answer: StubAnswer::Returns { values, .. },
                ..
            } if values.iter().any(holds) => Some(self.role_of(target)),
            _ => None,
        })
    }

    /// Whether a text is words of the code's own, such as a view's name, and not made of the input.
    fn is_own_wording(&self, text: &Expression, words: &str) -> bool {
        let arranged =
            self.case.arrange.iter().flat_map(tree::in_statement).chain([&self.case.act.value]);
        let mut inputs = tree::all(arranged.collect()).into_iter().filter_map(|it| match it {
            Expression::Literal { ty, value } if ty == "java.lang.String" => Some(phrase(value)),
            _ => None,
        });
        let is_word = |word: &str| {
            word.len() > 1
                && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
                && !word.contains(|it: char| it.is_ascii_digit())
        };
        let is_lower =
            matches!(text, Expression::Literal { value, .. } if value.contains(char::is_lowercase));
        is_lower
            && words.len() > 3
            && words.split(' ').all(is_word)
            && !inputs.any(|it| !it.is_empty() && (words.contains(&it) || it.contains(words)))
    }

    fn called(&self, check: &Check) -> Option<String> {
        let (call, times) = match check {
            Check::Verify { call, times, .. } => (call, *times),
            Check::NoInteractions { mock } => {
                return Some(format!("leave {} alone", self.role_of(mock)));
            }
            _ => return None,
        };
        let Expression::Call { target, method, arguments, .. } = call else { return None };
        let (mock, name) = (self.role_of(target), phrase(method));
        let is_own = tree::method(&self.case.act.value) == Some(method);
        let object = arguments
            .first()
            .and_then(|it| self.type_of(it))
            .filter(|it| !it.starts_with("java.") && it.contains('.'));
        let deed = match (first_word(&name), object) {
            ((verb, ""), _) if times == 0 && is_verb(verb) => {
                return Some(format!("{verb} nothing"));
            }
            _ if is_own => format!("delegate to {mock}"),
            ((verb, ""), Some(object)) if is_verb(verb) => format!("{verb} {}", noun(&object)),
            ((verb, ""), None) if is_verb(verb) => format!("{verb} through {mock}"),
            ((verb, _), _) if is_verb(verb) => name.clone(),
            _ => format!("call {mock} {name}"),
        };
        Some(if times == 0 { format!("do not {deed}") } else { deed })
    }
}

/// For a text that leads somewhere, as a controller's result does.
pub(super) fn page(text: &str) -> Option<String> {
    let is_fixed = |it: &&str| {
        !it.is_empty() && *it != "null" && it.chars().all(|it| it.is_ascii_alphabetic())
    };
    if let Some(path) = text.strip_prefix("redirect:") {
        let place = phrase(&path.split('/').filter(is_fixed).collect::<Vec<_>>().join(" "));
        return Some(format!("redirect to {}", if place.is_empty() { "root" } else { &place }));
    }
    let (_, name) = text.rsplit_once('/').filter(|_| {
        text.split('/')
            .all(|it| is_fixed(&it) && it.len() > 2 && it.starts_with(char::is_lowercase))
    })?;
    Some(format!("return {}", phrase(name)))
}

pub(super) fn kind_of(ty: &str) -> String {
    match simple_name(ty) {
        _ if ty.ends_with("[]") && ty != "byte[]" => "array".to_owned(),
        "Object" => "value".to_owned(),
        "String" if !ty.ends_with("[]") => "string".to_owned(),
        "List" | "Set" | "Collection" | "Map" | "Optional" => phrase(simple_name(ty)),
        _ if unboxed(ty) == "boolean" => "answer".to_owned(),
        _ => last_words(&noun(ty), 3).to_owned(),
    }
}
