//! `[rules]`: which rules run, and their settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Globs, did_you_mean};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    pub disable: Vec<String>,
    /// Rules that run although they change behaviour, or the repository lacks their habit.
    pub enable: Vec<String>,
    /// `None` leaves it to the command: on where a person reviews each, else off.
    pub behaviour_changes: Option<bool>,
    /// How many of them one branch may hold.
    pub behaviour_change_limit: Option<usize>,
    pub settings: BTreeMap<String, RuleSettings>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuleSettings {
    pub exclude: Globs,
    #[serde(flatten)]
    options: BTreeMap<String, toml::Value>,
}

/// A rule that the file may name.
#[derive(Clone, Copy)]
pub(crate) struct KnownRule<'a> {
    pub name: &'a str,
    pub options: &'static [RuleOption],
}

impl<'a> KnownRule<'a> {
    /// One without settings of its own.
    pub(crate) fn plain(name: &'a str) -> Self {
        Self { name, options: &[] }
    }
}

pub(crate) struct RuleOption {
    pub name: &'static str,
    pub default: Value,
    pub meaning: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Value {
    Count(usize),
    Names(&'static [&'static str]),
}

impl Rules {
    pub(super) fn check(&self, known: &[KnownRule]) -> Result<(), String> {
        let find = |key: &str, name: &str| {
            known.iter().find(|rule| rule.name == name).ok_or_else(|| {
                let names: Vec<&str> = known.iter().map(|rule| rule.name).collect();
                format!(
                    "`rules.{key}` names the unknown rule `{name}`. {}",
                    did_you_mean(name, &names)
                )
            })
        };
        // Another scanner's rule is `tool/id`, and only that tool knows its ids.
        let mut ours = self.disable.iter().filter(|name| !name.contains('/'));
        ours.try_for_each(|name| find("disable", name).map(drop))?;
        self.enable.iter().try_for_each(|name| find("enable", name).map(drop))?;
        if let Some(name) = self.enable.iter().find(|name| self.disable.contains(name)) {
            return Err(format!(
                "`{name}` is in both `rules.enable` and `rules.disable`. Take it out of one."
            ));
        }
        self.settings
            .iter()
            .try_for_each(|(name, settings)| settings.check(find("settings", name)?))
    }

    pub(crate) fn excludes(&self, rule: &str, path: &str) -> bool {
        self.settings.get(rule).is_some_and(|settings| settings.exclude.matches(path))
    }

    fn given(&self, rule: &str, option: &RuleOption) -> Option<&toml::Value> {
        self.settings.get(rule)?.options.get(option.name)
    }

    pub(crate) fn count(&self, rule: &str, option: &RuleOption) -> usize {
        let given = self.given(rule, option).and_then(|it| it.as_integer()?.try_into().ok());
        given.unwrap_or(if let Value::Count(count) = option.default { count } else { 0 })
    }

    pub(crate) fn lists(&self, rule: &str, option: &RuleOption, name: &str) -> bool {
        match self.given(rule, option).and_then(toml::Value::as_array) {
            Some(given) => given.iter().any(|it| it.as_str() == Some(name)),
            None => matches!(option.default, Value::Names(names) if names.contains(&name)),
        }
    }
}

impl RuleSettings {
    fn check(&self, rule: &KnownRule) -> Result<(), String> {
        for (key, given) in &self.options {
            let place = format!("rules.settings.{}", rule.name);
            let Some(option) = rule.options.iter().find(|option| option.name == key) else {
                let keys: Vec<&str> =
                    rule.options.iter().map(|it| it.name).chain(["exclude"]).collect();
                return Err(format!(
                    "`{place}` has the unknown key `{key}`. {}",
                    did_you_mean(key, &keys)
                ));
            };
            let (fits, wanted) = match option.default {
                Value::Count(_) => (given.as_integer().is_some_and(|it| it >= 0), "a whole number"),
                Value::Names(_) => (
                    given.as_array().is_some_and(|all| all.iter().all(toml::Value::is_str)),
                    "a list of strings",
                ),
            };
            if !fits {
                return Err(format!("`{place}.{key}` must be {wanted}. {}", option.meaning));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{KnownRule, RuleOption, Rules, Value};

    const LINES: RuleOption =
        RuleOption { name: "lines", default: Value::Count(3), meaning: "How many." };

    fn read(text: &str) -> Result<Rules, String> {
        let rules: Rules = toml::from_str(text).unwrap();
        rules.check(&[KnownRule { name: "text-block", options: &[LINES] }]).map(|()| rules)
    }

    #[test]
    fn a_setting_wins_over_the_default() {
        let rules = read("[settings.text-block]\nlines = 5\nexclude = ['old']").unwrap();
        assert_eq!(rules.count("text-block", &LINES), 5);
        assert!(
            rules.excludes("text-block", "old/A.java") && !rules.excludes("text-block", "A.java")
        );
        assert_eq!(read("").unwrap().count("text-block", &LINES), 3);
    }

    #[test]
    fn a_mistake_is_named_with_its_remedy() {
        for (text, ending) in [
            ("disable = ['text-blocks']", "Did you mean `text-block`?"),
            ("settings.text-block.line = 1", "Did you mean `lines`?"),
            ("settings.text-block.lines = -1", "must be a whole number. How many."),
            ("enable = ['text-block']\ndisable = ['text-block']", "Take it out of one."),
        ] {
            let problem = read(text).unwrap_err();
            assert!(problem.ends_with(ending), "{problem}");
        }
    }
}
