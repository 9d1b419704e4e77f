//! Other scanners, with the real PMD, SpotBugs and Checkstyle.

use serde_json::json;
use tempfile::{TempDir, tempdir};

use super::{CLOSED, LEAK, read, rows, scan};
use crate::support::command::{Ran, burnish, write};
use crate::support::project::Project;

const ALL: &str = "[scan]\npmd = true\nspotbugs = true\ncheckstyle = true\n";
const NAMES: &str = "package shop;

public class Names {
    boolean isBlank(String name) {
        return name == null && name.isEmpty();
    }

    boolean isRoot(Object name) {
        return name == \"root\";
    }
}
";
const CHECKS: &str = r#"<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="Header"><property name="headerFile" value="${config_loc}/header.txt"/></module>
</module>
"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().expect("a temporary folder is made");
    files.iter().for_each(|(path, text)| write(folder.path(), path, text));
    folder
}

#[test]
fn the_three_linters_run_and_their_duplicates_merge() {
    let files =
        [("burnish.toml", ALL), ("shop/Names.java", NAMES), ("Clean.java", "class Clean {}")];
    let listing = scan(folder(&files).path(), &["--json"]).exits(1).json();
    assert_eq!(
        rows(&listing["findings"], &["line", "rule", "cwe", "also_found_by"]),
        [
            r#"5 spotbugs/NP_ALWAYS_NULL 476 ["pmd/BrokenNullCheck"]"#,
            "9 checkstyle/StringLiteralEquality 597 []",
        ]
    );
    assert_eq!(listing["unread"], json!([]));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_linter_that_fails_is_an_error_and_the_others_still_report() {
    let config = "[scan]\npmd = 'pmd.xml'\nspotbugs = true\ncheckstyle = 'config/checks.xml'\n";
    let project = folder(&[
        ("burnish.toml", config),
        ("pmd.xml", "<ruleset"),
        ("config/checks.xml", CHECKS),
        ("config/header.txt", "// Ours\n"),
        ("A.java", "class A { Missing field; }"),
    ]);
    let ran = scan(project.path(), &[]).exits(3);
    assert!(ran.stdout.contains("[checkstyle/Header]"), "{}", ran.stdout);
    for said in
        ["PMD failed.", "Check pmd.xml", "SpotBugs failed.", "A.java:1: error: cannot find symbol"]
    {
        assert!(ran.stderr.contains(said), "{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_sarif_files_finding_gets_our_fix_or_stays_reported() {
    let result = |id: &str, cwe: u16, uri: &str, line: usize| {
        let place = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": line } });
        json!({ "ruleId": id, "properties": { "cwe": cwe }, "locations": [{ "physicalLocation": place }] })
    };
    let results = [
        result("leak", 404, "A.java", 6),
        result("odd", 1, "A.java", 7),
        result("off", 2, "A.java", 7),
        result("far", 1, "../A.java", 1),
    ];
    let run = json!({ "tool": { "driver": { "name": "Tool" } }, "results": results });
    let document = json!({ "version": "2.1.0", "runs": [run] }).to_string();
    let project = folder(&[
        ("burnish.toml", "rules.disable = ['tool/off']"),
        ("A.java", &LEAK.replace("NAME", "A")),
        ("tool.sarif", &document),
    ]);
    let file = |name: &str| project.path().join(name).display().to_string();

    let ran = scan(project.path(), &["--from", &file("tool.sarif"), "--fix", "--json"]).exits(1);
    assert!(ran.stderr.contains("Left out 1 result of"), "{}", ran.stderr);
    let findings = &ran.json()["findings"];
    assert_eq!(
        rows(findings, &["status", "also_found_by"]),
        [r#"accepted ["tool/leak"]"#, "reported []"]
    );
    assert!(findings[1]["reason"].as_str().unwrap().contains("can't run that scanner"));
    assert_eq!(read(file("A.java")), CLOSED.replace("NAME", "A"));

    let ran = scan(project.path(), &["--from", &file("A.java")]).exits(2);
    assert!(ran.stderr.contains("A.java is not SARIF 2.1.0: it is not JSON"), "{}", ran.stderr);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_run_gives_spotbugs_its_builds_classes_and_warns_of_a_scanner_that_failed() {
    let project = Project::example(&[
        ("burnish.toml", "[scan]\nspotbugs = true\npmd = true\nsemgrep_rules = ['uncommitted']\n"),
        ("src/main/java/shop/Names.java", NAMES),
        ("src/main/java/Leak.java", &LEAK.replace("NAME", "Leak")),
    ]);
    let ran = Ran::of(burnish().arg("run").arg(project.path()).args(["--stages=scan", "--json"]));
    assert!(ran.stderr.contains("`scan.semgrep_rules` names uncommitted"), "{}", ran.stderr);
    let found = rows(&ran.json()["findings"], &["path", "rule", "status"]);
    assert!(
        found.contains(&"src/main/java/shop/Names.java spotbugs/NP_ALWAYS_NULL reported".into()),
        "{found:?}"
    );
    assert!(
        found.iter().any(|it| it.contains("Leak.java") && it.ends_with("accepted")),
        "{found:?}"
    );
}
