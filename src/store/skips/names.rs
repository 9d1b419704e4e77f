//! The names by which people pick records.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Place, Records, Skip};
use crate::finding::{Fingerprint, Stage};

const SUGGESTIONS: usize = 3;

#[derive(Debug, thiserror::Error)]
#[error("No skipped work is named `{typed}`. {advice}")]
pub(crate) struct UnknownName {
    typed: String,
    advice: String,
}

/// The sites that `typed` names. Only a stage's name may stand for none.
pub(crate) fn named(records: &Records, typed: &str) -> Result<BTreeSet<Fingerprint>, UnknownName> {
    let typed = typed.trim();
    let matching = records.iter().filter(|(_, skip)| skip.answers_to(typed));
    let sites: BTreeSet<_> = matching.map(|(site, _)| site.clone()).collect();
    if !sites.is_empty() || Stage::all().iter().any(|stage| stage.name() == typed) {
        return Ok(sites);
    }
    let advice = match nearest(records, typed) {
        names if names.is_empty() => "Nothing is skipped here.".to_owned(),
        names => format!("Nearest: `{}`.\n`burnish skips` lists all of it.", names.join("`, `")),
    };
    Err(UnknownName { typed: typed.to_owned(), advice })
}

fn nearest(records: &Records, typed: &str) -> Vec<String> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let names: BTreeSet<String> = records.values().flat_map(Skip::names).collect();
    let mut names: Vec<_> = names.into_iter().map(|name| (likeness(&name), name)).collect();
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    names.into_iter().take(SUGGESTIONS).map(|(_, name)| name).collect()
}

impl Skip {
    fn answers_to(&self, name: &str) -> bool {
        let rule = name.strip_prefix(self.stage.name()).and_then(|rest| rest.strip_prefix('/'));
        let is_at = |place: &Place| {
            place.rule == rule.unwrap_or(name) || place.lies_at(name) || place.lies_in(name)
        };
        self.id == name || self.stage.name() == name || self.place.as_ref().is_some_and(is_at)
    }

    fn names(&self) -> Vec<String> {
        let mut names = vec![self.id.clone(), self.stage.name().to_owned()];
        if let Some(place) = &self.place {
            let (declarations, _) = place.declarations();
            names.extend(declarations.first().map(|class| (*class).to_owned()));
            names.extend([declarations.join("."), place.rule.clone(), place.path.clone()]);
        }
        names
    }
}

impl Place {
    /// A folder from the repository's top, or the end of the file's path.
    fn lies_at(&self, name: &str) -> bool {
        let (path, name) = (Path::new(&self.path), name.trim_start_matches("./"));
        !name.is_empty() && (path.starts_with(name) || path.ends_with(name))
    }

    /// A class or a method, with as much of its package and its parameters as the user likes.
    fn lies_in(&self, name: &str) -> bool {
        let (name, parameters) = split_parameters(name);
        let (declarations, own_parameters) = self.declarations();
        let name: Vec<&str> = name.split(['.', '#', '$']).collect();
        let mut qualified: Vec<&str> = self.path.split('/').collect();
        qualified.pop();
        let is_named = declarations.into_iter().any(|declaration| {
            qualified.push(declaration);
            qualified.ends_with(&name)
        });
        is_named && parameters.zip(own_parameters).is_none_or(|(typed, own)| typed == own)
    }

    /// From the outermost, and the last one's parameters if they are known.
    fn declarations(&self) -> (Vec<&str>, Option<String>) {
        let stem = Path::new(&self.path).file_stem().and_then(|stem| stem.to_str());
        match split_parameters(&self.symbol) {
            ("", _) => (stem.into_iter().collect(), None),
            (names, parameters) => (names.split('.').collect(), parameters),
        }
    }
}

fn split_parameters(symbol: &str) -> (&str, Option<String>) {
    match symbol.split_once('(') {
        Some((name, parameters)) => (name, Some(parameters.split_whitespace().collect())),
        None => (symbol, None),
    }
}
