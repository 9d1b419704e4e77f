//! Every scanner rule.

use super::rule::{Family, Rule};
use super::{correctness, crypto, sql, system, web};

static FAMILIES: [&Family; 5] =
    [&sql::FAMILY, &web::FAMILY, &system::FAMILY, &crypto::FAMILY, &correctness::FAMILY];

pub(super) fn rules() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|family| family.rules)
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().flat_map(|family| family.patterns).copied()
}

pub(super) fn pattern_ids() -> impl Iterator<Item = &'static str> {
    patterns().flat_map(str::lines).filter_map(|line| line.strip_prefix("  - id: "))
}

pub(super) fn named(name: &str) -> Option<&'static Rule> {
    rules().find(|rule| rule.name == name)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{pattern_ids, rules};

    #[test]
    fn patterns_and_rules_name_each_other() {
        let ids = pattern_ids().filter_map(|id| id.split('.').next());
        assert_eq!(ids.collect::<BTreeSet<_>>(), rules().map(|rule| rule.name).collect());
    }

    #[test]
    fn the_manual_lists_every_rule() {
        let manual =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scan-rules")).unwrap();
        let manual: String =
            manual.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
        for rule in rules() {
            let row = format!("| `{}` | {} |", rule.name, rule.cwe);
            assert!(manual.contains(&row), "{}", rule.name);
        }
    }
}
