//! Faulty rules in the engine's place, with the real compiler: the check must name each one.

use std::collections::BTreeMap;
use std::fs;

use super::{Checked, Evidence, Fixer, Kind, Plan, Tally, check, totals};
use crate::config::Config;
use crate::finding::{
    Effect, Finding, Fingerprinter, Patch, Proposal, Proposer, Site, Snapshot, Stage, Unread,
};
use crate::store::folder::Folder;
use crate::toolchain::project_code::Door;

/// A rule's name and stage, a text, and what it puts in its place.
#[derive(Clone, Copy)]
pub(super) struct Replace(pub &'static str, pub Stage, pub &'static str, pub &'static str);

impl Proposer for Replace {
    fn propose(&self, tree: &Snapshot, wanted: &dyn Fn(&Site) -> bool) -> Option<Proposal> {
        let Self(rule, stage, from, to) = *self;
        let (mut sites, mut patch) = (Vec::new(), Patch::new());
        for (path, bytes) in tree.files() {
            let (old, mut prints) = (str::from_utf8(bytes).unwrap(), Fingerprinter::new(path));
            let (mut new, mut done) = (String::new(), 0);
            for (at, _) in old.match_indices(from) {
                let line = old[..at].matches('\n').count() + 1;
                let fingerprint = prints.next(rule, "", from);
                let site = Site { path: path.into(), line, fingerprint, message: "An edit".into() };
                if wanted(&site) {
                    new.extend([&old[done..at], to]);
                    done = at + from.len();
                    sites.push(site);
                }
            }
            if done > 0 {
                patch.insert(path.into(), (new + &old[done..]).as_bytes().into());
            }
        }
        let (rule, title, why) = (rule.into(), String::new(), String::new());
        let finding = Finding {
            stage,
            rule,
            title,
            why,
            effect: Effect::KeepsBehaviour,
            sites,
            cautions: Vec::new(),
            flaw: None,
            rework: None,
        };
        (!patch.is_empty()).then_some(Proposal { finding, patch })
    }
}

impl Fixer for Vec<Replace> {
    fn fix(&self, tree: &Snapshot, _: &dyn Fn(&str) -> bool) -> (Vec<Finding>, Patch) {
        let mut now = tree.clone();
        let findings = self.iter().filter_map(|rule| {
            let done = rule.propose(&now, &|_| true)?;
            now.apply(&done.patch);
            Some(done.finding)
        });
        (findings.collect(), now.changes_since(tree))
    }

    fn rules(&self) -> Vec<&dyn Proposer> {
        self.iter().map(|it| it as &dyn Proposer).collect()
    }

    fn unread(&self, _: &Snapshot) -> Vec<Unread> {
        Vec::new()
    }
}

fn checked(
    files: &[(&str, &str)],
    rules: &[(&'static str, &'static str, &'static str)],
) -> Checked {
    let top = tempfile::tempdir().unwrap();
    for (path, text) in files {
        fs::create_dir_all(top.path().join(path).parent().unwrap()).unwrap();
        fs::write(top.path().join(path), text).unwrap();
    }
    let rules: Vec<_> = rules.iter().map(|it| Replace(it.0, Stage::Simplify, it.1, it.2)).collect();
    let (folder, door) = (Folder::open(top.path()).unwrap(), Door::for_tests());
    let plan = Plan { sample_lines: Some(1000), seed: 1 };
    check(&folder, &Config::default(), &door, &plan, &|_, _| Box::new(rules.clone())).unwrap()
}

fn culprits(checked: &Checked) -> Vec<(Kind, &str, &str, usize)> {
    let culprits = checked.faults.iter().map(|fault| {
        assert_eq!(fault.evidence, Evidence::Edit, "{fault:?}");
        let suspect = &fault.suspects[0];
        (fault.kind, suspect.rule.as_str(), suspect.path.as_str(), suspect.line)
    });
    culprits.collect()
}

#[test]
fn every_kind_of_fault_is_traced_to_its_edit_in_one_run() {
    let counter = "class Counter {
    int count() {
        int n = 0;
        int spare = (2);
        int m = 0;
        n = (2);
        return n + m + spare;
    }
}";
    let stored = "public class Stored {
    String name = \"a\" + (2);
    public int size() { return 1; } // why
    int twice = 7;
}";
    let files = [
        ("Counter.java", counter),
        ("Stored.java", stored),
        (
            "Frozen.java",
            "class Frozen implements java.io.Serializable {\nprivate String s = null; }",
        ),
        ("Helper.java", "class Helper { static void help() {} }"),
        ("User.java", "class User { { Helper.help(); } }"),
    ];
    let rules = [
        ("harmless", "(2)", "2"),
        ("final-local", "        int ", "        final int "),
        ("final-field", "private String", "private final String"),
        ("hide", "public int size", "int size"),
        ("hide-helper", "{ static void", "{ private static void"),
        ("drop-comment", " // why", ""),
        ("restless", "= 7", "= 7 + 0"),
    ];
    let checked = checked(&files, &rules);
    let mut found = culprits(&checked);
    found.sort_unstable();
    found.dedup();
    assert_eq!(
        found,
        [
            (Kind::SecondRun, "restless", "Stored.java", 4),
            (Kind::Comment, "drop-comment", "Stored.java", 3),
            (Kind::Compile, "final-local", "Counter.java", 3),
            (Kind::Compile, "hide-helper", "Helper.java", 1),
            (Kind::Api, "final-field", "Frozen.java", 2),
            (Kind::Api, "hide", "Stored.java", 3),
        ],
        "{:#?}",
        checked.faults
    );
    let messages = checked.faults.iter().flat_map(|it| &it.messages);
    assert!(
        { messages }.any(|it| it.starts_with("Counter.java:6: cannot assign a value to final"))
    );
}

#[test]
fn edits_are_judged_member_by_member_in_a_module_of_the_jdk() {
    let code = "package java.util.logging;
class Extra {
    int same(int a) { return (a + 1) * 2; }
    int other(int a) { return 3 * (a + 1); }
    int bare(int a) { return (a + 1); }
    int dead(int a) {
        if (false) { return (a + 1); }
        return a;
    }
}";
    // Its constructor's parameter has another name when `Named` is read from a class file.
    let user = "package java.util.logging;
class User { Object one(int a) { return new Named(a) {}; } }";
    let files = [
        ("module-info.java", "module java.logging {}"),
        ("java/util/logging/Extra.java", code),
        ("java/util/logging/User.java", user),
        (
            "java/util/logging/Named.java",
            "package java.util.logging; class Named { Named(int id) {} }",
        ),
    ];
    let rules = [
        ("parentheses", "(a + 1)", "a + 1"),
        ("final", "e(int a) { return n", "e(final int a) { return n"),
    ];
    let checked = checked(&files, &rules);
    assert!(checked.build.starts_with("module java.logging"), "{}", checked.build);
    assert_eq!(culprits(&checked), []);
    assert_eq!(checked.rules["parentheses"], Tally { fired: 4, judged: 4, identical: 1 });
    assert_eq!(checked.rules["final"], Tally { fired: 1, judged: 1, identical: 1 });
}

#[test]
fn a_share_is_weighted_by_how_often_the_rule_fired_in_each_checkout() {
    let checkout = |fired, judged, identical| Checked {
        rules: BTreeMap::from([("a".to_owned(), Tally { fired, judged, identical })]),
        ..Checked::default()
    };
    let totals =
        totals(&["a", "b"], &[checkout(900, 10, 10), checkout(100, 100, 0), checkout(5, 0, 0)]);
    assert_eq!(totals[0].tally, Tally { fired: 1005, judged: 110, identical: 10 });
    assert_eq!([totals[0].identical_share, totals[1].identical_share], [Some(0.9), None]);
}
