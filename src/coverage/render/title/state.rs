//! What a check on a property shows, in words.

use super::Story;
use super::outcome::{kind_of, page};
use super::value::{Likeness, likeness};
use crate::coverage::render::english::{brief, first_word, phrase, property};
use crate::coverage::render::tree;
use crate::coverage::render::types::simple_name;
use crate::jvm::explorer::case::{Check, Expression, Variable};

/// Properties that say nothing without what they are of.
const GENERIC: [&str; 4] = ["empty", "present", "size", "length"];

fn sides(check: &Check) -> Option<(&Expression, &Expression)> {
    match check {
        Check::Equal { expected, actual, .. } | Check::Same { expected, actual } => {
            Some((expected, actual))
        }
        _ => None,
    }
}

fn is_read_from(actual: &Expression, variable: &Variable) -> bool {
    tree::uses(vec![actual], variable.id) > 0
}

impl Story<'_> {
    fn is_given(&self, value: &Expression) -> bool {
        tree::arguments(&self.case.act.value)
            .iter()
            .any(|it| self.resolved(it) == self.resolved(value))
    }

    /// What `actual` reads, such as "pets" or "name field error".
    fn read_by(&self, actual: &Expression) -> Option<String> {
        let name = match tree::uncast(actual) {
            Expression::Field { name, .. } => phrase(name),
            Expression::Call { target, method, arguments, .. } => match &arguments[..] {
                [] if method == "toString" => "text".to_owned(),
                [] => self.keyed(target).unwrap_or_else(|| property(method)),
                _ => self.keyed(actual)?,
            },
            other => self.name_of(other)?,
        };
        Some(brief(&name).to_owned())
    }

    /// Of a look-up by a text, as in a model or among errors.
    fn keyed(&self, value: &Expression) -> Option<String> {
        let [key @ Expression::Literal { ty, .. }] = tree::arguments(value) else { return None };
        let key =
            Some(likeness(key).exact).filter(|it| ty == "java.lang.String" && !it.is_empty())?;
        let method = tree::method(value)?;
        Some(if method == "get" { key } else { format!("{key} {}", property(method)) })
    }

    /// Whether it reads the property that a setter or the like is named after.
    pub(super) fn shows_its_effect(&self, check: &Check) -> bool {
        let own = tree::method(&self.case.act.value).filter(|it| !it.starts_with("get"));
        let read = sides(check).and_then(|(expected, actual)| {
            self.read_by(actual).filter(|_| self.is_given(expected))
        });
        own.zip(read).is_some_and(|(own, read)| brief(&property(own)) == read)
    }

    /// The part of a result that says more than its type.
    pub(super) fn telling_part(&self, check: &Check, result: &Variable) -> Option<String> {
        let (expected, actual) = sides(check).filter(|(_, actual)| {
            is_read_from(actual, result) && !tree::is_variable(tree::uncast(actual), result.id)
        })?;
        let (name, thing) = (self.read_by(actual)?, kind_of(&result.ty));
        let Likeness { kind, exact, is_edge } = likeness(self.resolved(expected));
        if is_edge || kind == "true" || kind == "false" || GENERIC.contains(&name.as_str()) {
            return None;
        }
        if let Some(mock) = self.giver_of(expected) {
            return Some(format!("return {name} from {mock}"));
        }
        match expected {
            _ if self.is_given(expected) => Some(format!("return {thing} with given {name}")),
            Expression::StaticField { .. } if name.contains("status") => {
                Some(format!("return status {kind}"))
            }
            Expression::Literal { .. } if name.contains("status") && !exact.is_empty() => {
                Some(format!("return status {exact}"))
            }
            Expression::Literal { value, .. } => page(value),
            _ => None,
        }
    }

    /// A property's value afterwards. Whether the act changed it isn't known.
    pub(super) fn left(&self, check: &Check, is_new: bool) -> Option<String> {
        let result = self.case.act.result.as_ref();
        if let Check::InstanceOf { actual, ty } = check {
            return tree::query(actual).map(|_| format!("use {}", phrase(simple_name(ty))));
        }
        let (expected, actual) = sides(check)
            .filter(|(_, it)| !matches!(tree::uncast(it), Expression::Variable { .. }))?;
        let mut name = self.read_by(actual)?;
        let Likeness { kind, exact, is_edge } = likeness(self.resolved(expected));
        let is_of_result = !is_new && result.is_some_and(|it| is_read_from(actual, it));
        let query = tree::query(actual);
        let owner =
            query.filter(|_| GENERIC.contains(&name.as_str())).and_then(|(it, _)| self.read_by(it));
        if query.is_some_and(|(_, method)| first_word(&phrase(method)).0 == "is") {
            let quality = if kind == "false" { format!("not {name}") } else { name };
            return Some(match owner {
                Some(owner) if is_new => format!("start with {owner} {quality}"),
                Some(owner) if is_of_result => format!("give {owner} {quality}"),
                Some(owner) => format!("leave {owner} {quality}"),
                None if is_new => format!("start out {quality}"),
                None if is_of_result => format!("give a result that is {quality}"),
                None => format!("leave it {quality}"),
            });
        }
        if let Some(owner) = owner {
            name = format!("{owner} {name}");
        }
        let is_flag = kind == "true" || kind == "false";
        let is_state = is_edge || is_flag || matches!(expected, Expression::StaticField { .. });
        let holds_given = tree::all(vec![expected]).into_iter().any(|it| self.is_given(it));
        let is_output =
            query.is_some_and(|(it, method)| method == "toString" && self.is_output(it));
        let is_number = kind == "positive" && !exact.is_empty();
        Some(match if is_state { kind.as_str() } else { "" } {
            "" if is_of_result && !exact.is_empty() => format!("give {name} {exact}"),
            state if is_of_result && is_flag => format!("give {name} {state}"),
            state if is_of_result => format!("give {state} {name}"),
            "empty" if is_output && !is_new => "write nothing".to_owned(),
            state if is_output && !is_new => format!("write {state} text"),
            _ if self.is_given(expected) && !is_edge => {
                format!("{} {name}", if is_new { "keep" } else { "set" })
            }
            state if is_new && is_flag => format!("start with {name} {state}"),
            state if is_new => format!("start with {state} {name}"),
            "" if is_number => format!("leave {name} at {exact}"),
            "" if holds_given => format!("put it in {name}"),
            "" => format!("yield {name}"),
            state => format!("leave {name} {state}"),
        })
    }

    fn is_output(&self, value: &Expression) -> bool {
        let ends = ["StringBuilder", "StringBuffer", "Writer", "OutputStream", "Appendable"];
        self.type_of(value).is_some_and(|ty| ends.iter().any(|it| ty.ends_with(it)))
    }
}
