//! Joins the parts of a test's name as the repository's tests do.

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::coverage::conventions::{Habits, Prefix, Spelling};
use crate::coverage::render::english::{first_word, infinitive, with_s};
use crate::coverage::render::types::identifier;

/// Methods that every test class inherits, or that the fixture has.
const TAKEN: &str =
    "clone finalize getClass hashCode notify notifyAll toString wait setUp tearDown";
/// Results that the method's type tells of already.
const VAGUE: [&str; 6] = ["number", "string", "bytes", "value", "array", "character"];
const MOST_WORDS: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Title {
    pub method: String,
    /// Starts with an infinitive, unless it is given.
    pub outcome: String,
    /// Whether the outcome is the whole name, as the case's generator gave it.
    pub is_given: bool,
    pub conditions: Vec<String>,
}

impl Title {
    /// `variant` is a last condition, or empty.
    pub(super) fn spelled(&self, variant: &str, habits: &Habits) -> String {
        let is_vague = self.outcome.strip_prefix("return ").is_some_and(|it| VAGUE.contains(&it));
        if is_vague
            && let Some((first, others)) = self.conditions.split_first()
            && let Some(input) = first.strip_prefix("for ")
        {
            let (outcome, conditions) = (format!("handle {input}"), others.to_vec());
            return Self { outcome, conditions, ..self.clone() }.spelled(variant, habits);
        }
        let Self { method, outcome, is_given, .. } = self;
        let (verb, rest) = first_word(outcome);
        let verb = if *is_given { infinitive(verb) } else { Some(verb) };
        let getter =
            method.strip_prefix("get ").filter(|it| !it.contains(" by ") && !it.starts_with("by "));
        let is_state =
            ["null", "zero", "true", "false"].contains(&rest) || rest.starts_with("empty ");
        let parts = match (habits.prefix, verb, getter) {
            (Prefix::Should, Some(verb), _) => {
                let place = match verb {
                    _ if *is_given => "",
                    "return" if !rest.contains(" from ") => "from",
                    _ => "in",
                };
                [
                    format!(
                        "should {} {rest} {place} {method}",
                        if verb == "do" { "" } else { verb }
                    ),
                    String::new(),
                ]
            }
            (Prefix::None, Some("return"), Some(property))
                if is_state && habits.spelling != Spelling::Parted =>
            {
                let is_plural = property.ends_with('s')
                    && !["true", "false"].contains(&rest)
                    && !property.ends_with("ss")
                    && !property.ends_with("us");
                let verb = if is_plural { "are" } else { "is" };
                [property.to_owned(), format!("{verb} {}", first_word(rest).0)]
            }
            (_, Some(verb), _) => [method.clone(), format!("{} {rest}", with_s(verb))],
            (_, None, _) => [String::new(), outcome.clone()],
        };
        let mut parts: Vec<String> =
            parts.into_iter().filter(|it| !it.is_empty()).map(|it| shortened(&it)).collect();
        if let (Prefix::Test, Some(first)) = (habits.prefix, parts.first_mut()) {
            first.insert_str(0, "test ");
        }
        parts.extend(
            [shortened(&self.circumstances()), variant.to_owned()]
                .into_iter()
                .filter(|it| !it.is_empty()),
        );
        let name = match habits.spelling {
            Spelling::Camel => parts.join(" ").to_lower_camel_case(),
            Spelling::Snake => parts.join(" ").to_snake_case(),
            Spelling::Parted => {
                parts.iter().map(|it| it.to_lower_camel_case()).collect::<Vec<_>>().join("_")
            }
        };
        let is_legal = identifier(&name).is_some() && !TAKEN.split(' ').any(|it| it == name);
        if is_legal { name } else { format!("checks {name}").to_lower_camel_case() }
    }

    fn circumstances(&self) -> String {
        let (mut text, mut last) = (String::new(), "");
        for condition in &self.conditions {
            let (link, rest) = first_word(condition);
            text.push_str(&format!("{} {rest} ", if link == last { "and" } else { link }));
            last = link;
        }
        text
    }
}

fn shortened(phrase: &str) -> String {
    phrase.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}
