//! `[[fixers]]`: commands of the repository's own that change Java sources.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::finding::Stage;
use crate::telemetry::text::printable;

const LONGEST_NAME: usize = 40;
const LONGEST_TITLE: usize = 72;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fixer {
    /// Of its stage, and of its findings' rule.
    pub name: String,
    /// A program and its arguments.
    pub command: Vec<String>,
    /// The commit's subject.
    pub title: Option<String>,
    #[serde(default = "unless_told_otherwise")]
    pub changes_behaviour: bool,
    #[serde(default = "half_an_hour")]
    pub timeout_minutes: NonZeroU32,
    #[serde(default = "only_zero")]
    pub success_codes: Vec<u8>,
}

fn unless_told_otherwise() -> bool {
    true
}

fn half_an_hour() -> NonZeroU32 {
    const { NonZeroU32::new(30).unwrap() }
}

fn only_zero() -> Vec<u8> {
    vec![0]
}

impl Fixer {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_mins(self.timeout_minutes.get().into())
    }

    /// `rules` are the names of Burnish's own.
    pub(super) fn check_all(fixers: &[Self], rules: &[&str]) -> Result<(), String> {
        let mut taken: Vec<&str> = Stage::all().iter().map(|stage| stage.name()).collect();
        taken.extend(rules);
        for fixer in fixers {
            let name = fixer.name.as_str();
            if taken.contains(&name) {
                return Err(format!(
                    "`{name}` is already a stage, a rule or another fixer. Give the fixer \
                     another `name`."
                ));
            }
            fixer.check()?;
            taken.push(name);
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let name = &self.name;
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let is_subject = |title: &String| {
            !title.trim().is_empty()
                && title.chars().count() <= LONGEST_TITLE
                && !title.contains(char::is_control)
                && printable(title) == *title
        };
        if !name.starts_with(|c: char| c.is_ascii_lowercase())
            || !name.chars().all(is_plain)
            || name.len() > LONGEST_NAME
        {
            Err(format!(
                "a fixer can't be called `{name}`. Use up to {LONGEST_NAME} small letters, digits \
                 and hyphens, such as \"open-rewrite\"."
            ))
        } else if self.command.first().is_none_or(|program| program.trim().is_empty()) {
            Err(format!("the `command` of `{name}` must begin with a program, such as \"mvn\"."))
        } else if !self.title.iter().all(is_subject) {
            Err(format!(
                "the `title` of `{name}` is a commit's subject. Give one line of up to \
                 {LONGEST_TITLE} characters."
            ))
        } else if self.success_codes.is_empty() {
            Err(format!("`{name}` has no `success_codes`. Give at least one, such as 0."))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::config::{Config, Overrides};
    use crate::finding::Stage;

    const TWO: &str = "[[fixers]]\nname = 'ours'\ncommand = ['a']\n\
                       [[fixers]]\nname = 'theirs'\ncommand = ['b']\n";

    fn load(text: &str, flag: Option<&str>) -> Result<Config, String> {
        let stages = flag.map(|names| names.split(',').map(String::from).collect());
        let overrides = Overrides { stages, ..Overrides::default() };
        Config::load(
            Some(text.as_bytes()),
            &overrides,
            &[crate::config::KnownRule::plain("diamond")],
        )
        .map_err(|it| it.to_string())
    }

    fn chosen(text: &str, flag: Option<&str>) -> String {
        let fixers = load(text, flag).unwrap().fixers;
        fixers.iter().map(|fixer| fixer.name.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_fixer_is_a_stage_of_its_own() {
        assert_eq!(chosen(TWO, None), "ours theirs");
        assert_eq!(chosen(TWO, Some("fixers")), "ours theirs");
        assert_eq!(chosen(TWO, Some("simplify")), "");
        assert_eq!(chosen(&format!("stages = ['ours']\n{TWO}"), None), "ours");
        assert_eq!(chosen(&format!("stages = ['ours']\n{TWO}"), Some("theirs")), "theirs");
        assert_eq!(chosen(&format!("rules.disable = ['ours']\n{TWO}"), None), "theirs");
        assert!(load("", Some("fixers")).unwrap_err().ends_with("has no `[[fixers]]`."));
        assert_eq!(load(TWO, Some("ours")).unwrap().stages, [Stage::Fixers]);
        assert_eq!(
            load(TWO, Some("their")).unwrap_err(),
            "There is no stage `their`. Did you mean `theirs`?"
        );
    }

    #[test]
    fn refuses_a_fixer_that_cannot_work() {
        for (keys, problem) in [
            ("name = 'a'", "missing field `command`"),
            ("name = 'a'\ncommand = []", "must begin with a program"),
            ("name = 'A b'\ncommand = ['a']", "can't be called"),
            ("name = 'scan'\ncommand = ['a']", "is already a stage"),
            ("name = 'diamond'\ncommand = ['a']", "is already a stage"),
            ("name = 'ours'\ncommand = ['a']", "is already a stage"),
            ("name = 'a'\ncommand = ['a']\ntitle = \"a\\n\\nb\"", "one line"),
            ("name = 'a'\ncommand = ['a']\nsuccess_codes = []", "at least one"),
            ("name = 'a'\ncommand = ['a']\nchanges_behavior = true", "`changes_behaviour`?"),
        ] {
            let said = load(&format!("{TWO}[[fixers]]\n{keys}"), None).unwrap_err();
            assert!(said.contains(problem), "{said}");
        }
    }
}
