//! Gives variables their names.

use std::collections::BTreeMap;

use heck::ToLowerCamelCase;

use super::english::{first_word, last_words, phrase, with_s};
use super::tree;
use super::types::{self, identifier, simple_name};
use crate::jvm::explorer::case::{Expression, Variable};

/// A variable of such a name would hide a package, or puzzle a reader.
const AVOIDED: [&str; 10] =
    ["java", "javax", "jakarta", "org", "com", "net", "io", "var", "yield", "invocation"];
/// Methods that are named for what they return.
const NOUNS: &str = "amount average balance cost count discount fee hash index length name price rate score \
    size status sum tax total value";
const LONGEST_NAME: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Scope {
    locals: BTreeMap<u32, Local>,
    /// Of variables that the explorer doesn't know.
    others: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Local {
    pub name: String,
    pub ty: String,
}

impl Scope {
    pub(super) fn get(&self, id: u32) -> Option<&Local> {
        self.locals.get(&id)
    }

    /// For a test that neither uses nor hides these variables.
    pub(super) fn names_alone(&self) -> Self {
        Self {
            locals: BTreeMap::new(),
            others: self.locals.values().map(|it| it.name.clone()).collect(),
        }
    }

    /// Named by its hint, else by the first free one of `wishes`, else by its type.
    pub(super) fn add(&mut self, variable: &Variable, wishes: &[String]) -> String {
        let names =
            hint(variable).into_iter().chain(wishes.iter().cloned()).chain([noun(&variable.ty)]);
        let name = self.first_free(&names.collect::<Vec<_>>());
        self.stand_in(variable, name.clone());
        name
    }

    /// Mockito matches a mock to a field by name.
    pub(super) fn add_exactly(&mut self, variable: &Variable) -> String {
        let name = variable.hint.as_deref().and_then(identifier).filter(|it| !self.has(it));
        let Some(name) = name else { return self.add(variable, &[]) };
        self.stand_in(variable, name.clone());
        name
    }

    /// Spells each use of the variable as `code`.
    pub(super) fn stand_in(&mut self, variable: &Variable, code: String) {
        self.locals.insert(variable.id, Local { name: code, ty: variable.ty.clone() });
    }

    pub(super) fn add_other(&mut self, wish: &str) -> String {
        let name = self.first_free(&[wish.to_owned()]);
        self.others.push(name.clone());
        name
    }

    fn has(&self, name: &str) -> bool {
        self.locals.values().map(|it| &it.name).chain(&self.others).any(|it| it == name)
    }

    fn first_free(&self, phrases: &[String]) -> String {
        let is_usable =
            |name: &String| identifier(name).is_some() && !AVOIDED.contains(&name.as_str());
        let mut names =
            phrases.iter().map(|it| it.to_lower_camel_case()).filter(is_usable).peekable();
        let best = names.peek().cloned().unwrap_or_else(|| "value".to_owned());
        let ordinals = ["other", "third", "fourth", "fifth"]
            .map(|it| format!("{it} {best}").to_lower_camel_case());
        let numbered = (2..).map(|number| format!("{best}{number}"));
        let mut all = names.chain([best.clone()]).chain(ordinals).chain(numbered);
        all.find(|name| !self.has(name)).unwrap_or_default()
    }
}

pub(super) fn hint(variable: &Variable) -> Option<String> {
    variable.hint.as_deref().and_then(telling)
}

/// The words of a parameter's name, unless it says nothing, as `s` and `arg0` do.
pub(super) fn telling(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_mute = stem.len() < 2 || ["arg", "param", "var", "obj", "str"].contains(&stem);
    let phrase = phrase(name);
    let phrase = match first_word(&phrase) {
        (mark, rest) if ["a", "an", "the", "m", "p"].contains(&mark) && !rest.is_empty() => {
            rest.to_owned()
        }
        _ => phrase,
    };
    (!is_mute && name.is_ascii() && !phrase.is_empty() && phrase.len() <= 2 * LONGEST_NAME)
        .then_some(phrase)
}

/// What the method that gives `value` calls it.
pub(super) fn names_for(value: &Expression) -> Vec<String> {
    let name = phrase(tree::method(tree::uncast(value)).unwrap_or_default());
    let noun = match first_word(&name) {
        ("get" | "calculate" | "compute", rest) if rest != "instance" => rest,
        _ if NOUNS.split(' ').any(|it| it == last_words(&name, 1)) && !name.contains(' ') => &name,
        _ => "",
    };
    let noun = [" by ", " for ", " from ", " of ", " as "]
        .iter()
        .fold(noun, |it, end| it.split(end).next().unwrap_or(it));
    let is_fit = !noun.is_empty()
        && noun.len() <= LONGEST_NAME
        && !["by", "all", "as", "or"].contains(&first_word(noun).0);
    is_fit.then(|| noun.to_owned()).into_iter().collect()
}

/// What a value of the type is called.
pub(super) fn noun(ty: &str) -> String {
    let simple = simple_name(ty);
    let argument =
        ty.split_once('<').map(|(_, it)| it.trim_start_matches("? extends ").trim_end_matches('>'));
    let argument =
        argument.filter(|it| !it.starts_with('?') && !it.starts_with("java.lang.Object"));
    let of = |ty: &str| phrase(simple_name(types::boxed(ty)));
    let noun = match (simple, argument) {
        ("char", _) if ty.ends_with("[]") => "chars".to_owned(),
        ("int" | "long" | "short" | "float" | "double", _) if ty.ends_with("[]") => {
            "numbers".to_owned()
        }
        _ if ty.ends_with("[]") => with_s(&of(ty)),
        ("List" | "ArrayList" | "Set" | "HashSet" | "Collection" | "Iterable", Some(element)) => {
            with_s(&of(element))
        }
        ("Optional", Some(element)) if !element.starts_with("java.") => of(element),
        ("String" | "CharSequence", _) => "text".to_owned(),
        ("StringBuilder", _) => "builder".to_owned(),
        ("Class", _) => "type".to_owned(),
        ("ResultSet", _) => "result set".to_owned(),
        ("boolean" | "Boolean", _) => "flag".to_owned(),
        ("BigDecimal" | "BigInteger", _) => "number".to_owned(),
        ("char" | "Character", _) => "character".to_owned(),
        _ if types::is_primitive(types::unboxed(ty)) => "number".to_owned(),
        _ if ty.starts_with("java.") => last_words(&phrase(simple), 1).to_owned(),
        _ => phrase(simple).trim_end_matches(" impl").to_owned(),
    };
    if noun.len() > LONGEST_NAME { last_words(&noun, 2).to_owned() } else { noun }
}
