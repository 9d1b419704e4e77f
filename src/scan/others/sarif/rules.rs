//! What a SARIF run says of a result's rule, and the words of its messages.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::list;
use crate::scan::others::claim::{self, Claim, Weight};

/// An escaped character, a link to a related location, or an argument's place.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\([\[\]\\])|\[((?:\\.|[^\[\]\\])*)\]\(\d+\)|\{(\d+)\}")
        .expect("the pattern is valid")
});

pub(super) struct Rules<'a> {
    run: &'a Value,
    by_id: HashMap<&'a str, &'a Value>,
}

impl<'a> Rules<'a> {
    pub(super) fn of(run: &'a Value) -> Self {
        let components = list(&run["tool"]["extensions"]).iter().chain([&run["tool"]["driver"]]);
        let rules = components.flat_map(|it| list(&it["rules"]));
        Self { run, by_id: rules.filter_map(|it| Some((it["id"].as_str()?, it))).collect() }
    }

    pub(super) fn tool(&self) -> &'a str {
        self.run["tool"]["driver"]["name"].as_str().unwrap_or_default()
    }

    /// All of the claim but its place and its trace.
    pub(super) fn claim(&self, result: &Value) -> Claim {
        let stated = result["ruleId"].as_str().or(result["rule"]["id"].as_str());
        let rule = self.rule(result, stated);
        let both = [&result["properties"], &rule["properties"]];
        let tags: Vec<&str> = both.into_iter().flat_map(|it| claim::texts(&it["tags"])).collect();
        let mut cwes: Vec<u16> = tags.iter().filter_map(|tag| claim::cwe_named_in(tag)).collect();
        for properties in both {
            let keys = ["cwe", "CWE", "cwes"].into_iter();
            cwes.extend(keys.flat_map(|key| claim::cwes_in(&properties[key])));
        }
        let targets = list(&rule["relationships"]).iter().map(|it| &it["target"]);
        cwes.extend(list(&result["taxa"]).iter().chain(targets).filter_map(|it| self.cwe(it)));

        let score = both.into_iter().map(|it| &it["security-severity"]);
        let mut score = score.filter_map(|it| it.as_f64().or_else(|| it.as_str()?.parse().ok()));
        let level = result["level"].as_str().or(rule["defaultConfiguration"]["level"].as_str());
        let weight = Weight { level: level.unwrap_or_default(), score: score.next(), tags };
        let id = stated.or(rule["id"].as_str()).unwrap_or_default();
        let said = words(&result["message"], rule);
        let message = if said.is_empty() { words(&rule["shortDescription"], rule) } else { said };
        Claim { message, ..Claim::new(self.tool(), id, cwes, &weight) }
    }

    fn rule(&self, result: &Value, id: Option<&str>) -> &'a Value {
        let (tool, reference) = (&self.run["tool"], &result["rule"]);
        let component = referred(list(&tool["extensions"]), &reference["toolComponent"]);
        let index = reference["index"].as_u64().or(result["ruleIndex"].as_u64());
        let listed = index.map(|at| &component.unwrap_or(&tool["driver"])["rules"][at as usize]);
        let is_it = |rule: &&Value| {
            rule["id"].as_str().is_some_and(|own| id.is_none_or(|id| id.starts_with(own)))
        };
        listed.filter(is_it).or_else(|| self.by_id.get(id?).copied()).unwrap_or(&Value::Null)
    }

    /// `reference` is to a taxon, of any taxonomy.
    fn cwe(&self, reference: &Value) -> Option<u16> {
        let component = &reference["toolComponent"];
        let taxonomy = referred(list(&self.run["taxonomies"]), component).unwrap_or(component);
        let id = match &reference["id"] {
            Value::Null => &referred(list(&taxonomy["taxa"]), reference)?["id"],
            id => id,
        };
        match taxonomy["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case("cwe")) {
            true => claim::cwes_in(id).next(),
            false => claim::cwe_named_in(id.as_str()?),
        }
    }
}

fn referred<'v>(among: &'v [Value], reference: &Value) -> Option<&'v Value> {
    let by = |key: &str| among.iter().find(|it| !it[key].is_null() && it[key] == reference[key]);
    let by_index = reference["index"].as_u64().and_then(|at| among.get(at as usize));
    by_index.or_else(|| by("guid")).or_else(|| by("name"))
}

/// A message as plain text. `rule` may hold its wording.
pub(super) fn words(message: &Value, rule: &Value) -> String {
    let listed = message["id"].as_str().and_then(|id| rule["messageStrings"][id]["text"].as_str());
    let (own, arguments) = (message["text"].as_str(), list(&message["arguments"]));
    let text = if arguments.is_empty() { own.or(listed) } else { listed.or(own) };
    let filled = MARKUP.replace_all(text.unwrap_or_default(), |found: &Captures<'_>| {
        let argument =
            found.get(3).and_then(|at| arguments.get(at.as_str().parse::<usize>().ok()?));
        let inner = found.get(1).or(found.get(2)).map(|it| it.as_str());
        inner.or(argument.and_then(Value::as_str)).unwrap_or(&found[0]).to_owned()
    });
    claim::plain(&filled)
}
