//! Reads the rules' doc comments, for their examples and for `docs/rules.md`.

use std::fs;

use super::{Case, ROOT, rewrites};
use crate::rules::{ALL, Rule};

const MARKER: &str = "<!-- The rest is generated from the rules' doc comments. \
                      To update it: BURNISH_UPDATE_DOCS=1 cargo test --lib rules::testing -->\n";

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
    rewrites(block("before"), block("after"))
}

fn entry(rule: &Rule) -> String {
    let mut text = documentation(rule);
    for heading in ["Why it is safe", "Left alone"] {
        assert!(text.contains(heading), "{} lacks \"{heading}\"", rule.name);
        text = text.replace(&format!("# {heading}\n"), &format!("**{heading}.**\n"));
    }
    let text = text
        .replace("# Example\n```java,before\n", "```java\n// Before\n")
        .replace("```\n```java,after\n", "\n// After\n");
    format!("\n### {}\n\n{text}", rule.name)
}

fn reference() -> String {
    let row = |rule: &&Rule| {
        let Rule { name, stage, title, since, .. } = rule;
        format!("| [`{name}`](#{name}) | `{stage}` | {since} | {title} |\n")
    };
    let rows: String = ALL.iter().map(row).collect();
    let entries: String = ALL.iter().map(|rule| entry(rule)).collect();
    format!(
        "\n| Rule | Stage | From Java | Commit subject |\n| --- | --- | --- | --- |\n{rows}{entries}"
    )
}

#[test]
fn the_manual_describes_the_rules_as_they_are() {
    let path = format!("{ROOT}/docs/rules.md");
    let page = fs::read_to_string(&path).unwrap();
    let (introduction, written) = page.split_once(MARKER).expect("the page has its marker");
    if std::env::var_os("BURNISH_UPDATE_DOCS").is_some() {
        fs::write(path, format!("{introduction}{MARKER}{}", reference())).unwrap();
    } else {
        assert!(written == reference(), "docs/rules.md is out of date. {MARKER}");
    }
}

#[test]
fn the_rules_are_listed_in_the_order_of_their_stages() {
    assert!(ALL.is_sorted_by_key(|rule| rule.stage));
}
