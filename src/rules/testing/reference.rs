//! Reads the rules' doc comments, for their examples and for `docs/rules.md`.

use std::fs;

use super::{Case, ROOT, rewrites};
use crate::config::Value;
use crate::finding::{Effect, Stage};
use crate::rules::{Rule, all};

const NOTICE: &str = "<!-- Generated from the rules' doc comments. \
                      To update it: BURNISH_UPDATE_DOCS=1 cargo test --lib rules::testing -->";

/// The doc comment of the rule's `check`.
fn documentation(rule: &Rule) -> String {
    let path = format!("src/rules/{}/{}.rs", rule.stage, rule.name).replace('-', "_");
    let code = fs::read_to_string(format!("{ROOT}/{path}")).expect("the file is named as its rule");
    let (above, _) = code.split_once("\nfn check").expect("the rule has a `check`");
    let mut lines: Vec<_> =
        above.lines().rev().map_while(|line| line.strip_prefix("///")).collect();
    lines.reverse();
    lines.iter().map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()
}

pub(super) fn example(rule: &Rule) -> Case {
    let text = documentation(rule);
    let block = |side| {
        let (_, rest) = text.split_once(&format!("```java,{side}\n")).expect("it has an example");
        rest.split_once("\n```").expect("the example ends").0
    };
    assert_ne!(block("before"), block("after"));
    // What the other files look like, for a rule that only ever follows those.
    let others = if text.contains("```java,elsewhere") { 9 } else { 0 };
    (0..others).fold(rewrites(block("before"), block("after")), |case, number| {
        case.beside(&format!("Other{number}.java"), block("elsewhere"))
    })
}

fn entry(rule: &Rule) -> String {
    let mut text = documentation(rule);
    let is_safe = rule.effect == Effect::KeepsBehaviour;
    for heading in [if is_safe { "Why it is safe" } else { "What changes" }, "Left alone"] {
        assert!(text.contains(heading), "{} lacks \"{heading}\"", rule.name);
        text = text.replace(&format!("# {heading}\n"), &format!("**{heading}.**\n"));
    }
    let mut text = text
        .replace("# Example\n```java,before\n", "```java\n// Before\n")
        .replace("```\n```java,after\n", "\n// After\n")
        .replace("```\n```java,elsewhere\n", "\n// In the other files\n");
    for option in rule.options {
        let default = match option.default {
            Value::Count(count) => count.to_string(),
            Value::Names(names) => format!("{names:?}"),
        };
        text +=
            &format!("\nSetting `{}`, by default `{default}`: {}\n", option.name, option.meaning);
    }
    if !rule.also.is_empty() {
        text += &format!("\nAlso known as `{}`.\n", rule.also.join("`, `"));
    }
    format!("\n## {}\n\n{text}", rule.name)
}

fn page(stage: Stage) -> String {
    let rules = all().filter(|rule| rule.stage == stage);
    let row = |Rule { name, title, since, effect, habit, .. }: &Rule| {
        let kind = if *effect == Effect::KeepsBehaviour { "safe" } else { "behaviour change" };
        let habit = habit.as_ref().map_or(String::new(), |it| format!("{}%", it.percent));
        format!("| [`{name}`](#{name}) | {title} | {kind} | {since} | {habit} |\n")
    };
    format!(
        "# Rules of `{stage}`\n\n{NOTICE}\n\n[Rules](../rules.md) explains the columns.\n\n\
         | Rule | Does | Kind | From Java | Habit |\n| --- | --- | --- | --- | --- |\n{}{}",
        rules.clone().map(row).collect::<String>(),
        rules.map(entry).collect::<String>()
    )
}

#[test]
fn the_manual_describes_the_rules_as_they_are() {
    for &stage in Stage::all().iter().filter(|stage| all().any(|rule| rule.stage == **stage)) {
        let path = format!("{ROOT}/docs/rules/{stage}.md");
        if std::env::var_os("BURNISH_UPDATE_DOCS").is_some() {
            fs::write(&path, page(stage)).unwrap();
        }
        assert!(
            fs::read_to_string(&path).ok() == Some(page(stage)),
            "{path} is out of date. {NOTICE}"
        );
    }
}

#[test]
fn the_rules_are_complete_and_listed_once_in_the_order_of_their_stages() {
    assert!(all().is_sorted_by_key(|rule| rule.stage));
    for rule in all() {
        assert_eq!(all().filter(|other| other.name == rule.name).count(), 1, "{}", rule.name);
        assert!(
            !rule.title.is_empty() && !rule.why.is_empty() && !rule.looks_at.is_empty(),
            "{}",
            rule.name
        );
    }
}
