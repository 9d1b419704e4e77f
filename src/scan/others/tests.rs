//! Merging and rescans, with the real scanners.

use std::path::Path;

use serde_json::json;

use super::merge::merge;
use super::{Others, sarif};
use crate::config::{Config, Switch};
use crate::finding::{Snapshot, Waypoint};
use crate::java::{Cache, File, Setting, in_pool};
use crate::scan::rule::Spot;
use crate::scan::testing::scanner;
use crate::scan::triage::{Seen, Sighting};
use crate::scan::{Found, Scan, Scanner, catalogue};
use crate::toolchain::data_dir;
use crate::toolchain::linters::{Bench, Classes, Linter};
use crate::toolchain::project_code::Door;
use crate::toolchain::scratch::Scratch;

const QUERY: &str = "class A {
    void f(java.sql.Statement it, String sql) throws Exception {
        it.execute(
            sql); // run
        int a = 1; int b = 2;
    }
}";

fn tree(text: &str) -> Snapshot {
    [("A.java".to_owned(), text.as_bytes())].into_iter().collect()
}

/// Each result is an id, a CWE, a line and a column.
fn document(results: &[(&str, u16, usize, Option<usize>)]) -> Vec<u8> {
    let results = results.iter().map(|(id, cwe, line, column)| {
        let region = json!({ "startLine": line, "startColumn": column });
        let place = json!({ "artifactLocation": { "uri": "A.java" }, "region": region });
        json!({
            "ruleId": id, "message": { "text": "It is hunter2." },
            "properties": { "cwe": cwe }, "locations": [{ "physicalLocation": place }],
        })
    });
    let run =
        json!({ "tool": { "driver": { "name": "T" } }, "results": results.collect::<Vec<_>>() });
    json!({ "version": "2.1.0", "runs": [run] }).to_string().into_bytes()
}

/// Our `sql-injection` has `seen` the call of `execute`.
fn merged(text: &str, seen: Seen, results: &[(&str, u16, usize, Option<usize>)]) -> Scan {
    merged_with("sql-injection", text, seen, results)
}

fn merged_with(
    rule: &str,
    text: &str,
    seen: Seen,
    results: &[(&str, u16, usize, Option<usize>)],
) -> Scan {
    let tree = tree(text);
    let mut reading = sarif::read(&document(results), Path::new("/"), &tree).unwrap();
    let claims = reading.claims.remove("A.java").unwrap_or_default();
    let project = Cache::default().project_of(&tree, 17, &Setting::default());
    in_pool(|| {
        let file = File::new(&project, &project.homes()[0]);
        let call =
            file.source().root().covering(text.find("it.exe").unwrap()..text.find("; //").unwrap());
        let rule = catalogue::named(rule).unwrap();
        merge(file.source(), vec![Sighting { rule, spot: Spot::of(call), seen }], claims)
            .into_scan(&file)
    })
}

fn rows(found: &[Found]) -> Vec<String> {
    let row = |it: &Found| {
        let also = &it.finding.flaw.as_ref().unwrap().also_found_by;
        format!("{} {} {also:?} {}", it.site().line, it.finding.rule, it.can_be_rescanned())
    };
    found.iter().map(row).collect()
}

#[test]
fn a_result_at_our_sink_takes_our_rule_or_our_reason() {
    let results = [("hql", 564, 4, None), ("x.sql-injection", 20, 3, Some(9))];
    let step = Waypoint { path: "A.java".into(), line: 2, message: "Here.".into() };
    for seen in [Seen::Doubtful, Seen::Flaw(vec![step])] {
        let found = merged(QUERY, seen, &results).found;
        assert_eq!(rows(&found), [r#"3 sql-injection ["t/hql", "t/x.sql-injection"] true"#]);
        assert!(found[0].ours.is_some());
    }
    let quiet = merged(QUERY, Seen::Quiet("It is a constant.".into()), &results);
    assert!(quiet.found.is_empty());
    assert_eq!(quiet.dismissed.iter().map(|it| &it.1).collect::<Vec<_>>(), ["It is a constant."]);
    assert!(merged(QUERY, Seen::Doubtful, &[]).found.is_empty());
}

#[test]
fn a_constant_pattern_is_no_answer_to_a_slow_one() {
    let quiet = Seen::Quiet("It is a constant.".into());
    let scan = merged_with("regex-injection", QUERY, quiet, &[("redos", 1333, 3, None)]);
    assert_eq!(rows(&scan.found), ["3 t/redos [] false"]);
}

#[test]
fn other_results_merge_only_on_one_statement_and_with_their_like() {
    let results = [
        ("leak", 772, 3, None),
        ("unclosed", 404, 4, Some(13)),
        ("vague", 20, 3, None),
        ("unclear", 20, 3, None),
        ("sql", 89, 5, Some(13)),
        ("sql", 89, 5, Some(24)),
    ];
    assert_eq!(
        rows(&merged(QUERY, Seen::Quiet(String::new()), &results).found),
        [
            r#"3 t/leak ["t/unclosed"] false"#,
            "3 t/vague [] false",
            "3 t/unclear [] false",
            "5 t/sql [] false",
            "5 t/sql [] false",
        ]
    );
}

#[test]
fn a_foreign_finding_outlives_a_move_and_keeps_its_words_to_its_message() {
    let at = |text: &str, cwe, line| {
        merged(text, Seen::Doubtful, &[("r", cwe, line, None)]).found.remove(0)
    };
    let (first, moved) = (at(QUERY, 1, 5), at(&format!("\n\n{QUERY}"), 1, 7));
    assert_eq!(first.site().fingerprint, moved.site().fingerprint);
    assert_eq!(first.site().message, "It is hunter2.");
    assert!(!format!("{}{}", first.finding.title, first.finding.why).contains("hunter2"));
    assert!(!format!("{:?}", at(QUERY, 798, 5).finding).contains("hunter2"));
}

#[test]
fn imported_results_follow_their_lines_and_stale_ones_are_counted() {
    let mut others = Others::default();
    let results = document(&[("a", 1, 3, None), ("b", 1, 5, None), ("c", 1, 99, None)]);
    others.import("t.sarif", &results, Path::new("/"), &tree(QUERY)).unwrap();
    assert_eq!(
        others.remarks.warnings(),
        ["Left out 1 result of t.sarif at no line of the project's Java files."]
    );
    let later = tree(&format!("\n{}", QUERY.replace("int a = 1;", "")));
    let [claim] = &others.claims(&later, "A.java", &[]).unwrap()[..] else { panic!() };
    assert_eq!(
        (&*claim.rule, claim.at),
        ("t/a", super::claim::Start::Line { line: 4, column: None })
    );
}

/// What the rescan says of each of the `afters`, as a patch of the first finding.
fn refusals(scanner: &Scanner, before: &Snapshot, afters: &[Snapshot]) -> Vec<Option<String>> {
    let found = scanner.scan(before, &|_| true).unwrap().found.remove(0);
    scanner.read(afters.iter().flat_map(Snapshot::files)).unwrap();
    afters.iter().map(|after| scanner.refusal(&found, [before, before, after])?.reason).collect()
}

fn with_rules(pattern: &str) -> Scanner {
    let mut others = Others::default();
    let rules = format!(
        "rules: [{{id: no-exit, languages: [java], severity: INFO, message: Exits $X, pattern: '{pattern}'}}]"
    );
    others.user_rules.add("mine.yml", rules.as_bytes()).unwrap();
    scanner().beside(others)
}

#[test]
fn a_users_rule_runs_with_ours_and_proves_its_own_finding_gone() {
    let with = |body: &str| tree(&format!("class A {{ void f() {{\n{body}\n}} }}"));
    let (scanner, before) = (
        with_rules("System.exit($X)"),
        with("System.exit(1);\nSystem.exit(9); // nosemgrep: no-exit"),
    );
    let afters = ["throw new Error();", "System.exit(2);"].map(with);
    assert_eq!(
        refusals(&scanner, &before, &afters),
        [None, Some("A rescan still finds `semgrep/no-exit` at A.java:2.".to_owned())]
    );
    let found = scanner.scan(&before, &|_| true).unwrap().found;
    assert_eq!(
        (rows(&found), &*found[0].site().message),
        (vec!["2 semgrep/no-exit [] true".to_owned()], "Exits 1")
    );
    assert_eq!(scanner.launches(), 2);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_rule_that_semgrep_refuses_is_a_failure_that_names_its_file() {
    let scanner = with_rules("exit(((");
    scanner.scan(&tree(QUERY), &|_| true).unwrap();
    let [failure] = &scanner.others.remarks.failures()[..] else { panic!() };
    assert!(failure.contains("mine.yml is faulty: Rule parse error"), "{failure}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn every_linter_that_found_a_flaw_must_find_it_gone() {
    let with =
        |test: &str| tree(&format!("class A {{ boolean f(String s) {{\nreturn {test};\n}} }}"));
    let before = with("s == null && s.isEmpty()");
    let mut config = Config::default();
    (config.scan.pmd, config.scan.spotbugs) = (Switch::Plain(true), Switch::Plain(true));
    let (door, copy) = (Door::for_tests(), Scratch::new(|_| Ok(())).unwrap());
    let linters: Vec<Linter> = Linter::switched_on(&config.scan).collect();
    for linter in linters.iter().filter(|it| !it.is_installed(&data_dir())) {
        linter.install(&data_dir(), &door, copy.top()).unwrap();
    }
    let classes = Classes::of_sources(&before, None).ok_or(String::new());
    let mut others = Others::default();
    others.lint_with(Bench::new(door, copy, &config, classes), linters);
    let scanner = scanner().beside(others);

    let afters = ["s == null || s.isEmpty()", "s == null ? s.isEmpty() : false", "t"].map(with);
    let said = refusals(&scanner, &before, &afters);
    assert_eq!(scanner.others.remarks.failures(), [""; 0]);
    assert_eq!(said[0], None);
    assert_eq!(
        said[1].as_deref(),
        Some("A rescan still finds `spotbugs/NP_ALWAYS_NULL` at A.java:2.")
    );
    assert!(
        said[2].as_ref().unwrap().contains("doesn't compile (A.java:2: error: cannot find symbol)")
    );
}
