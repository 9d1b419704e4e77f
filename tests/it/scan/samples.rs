//! Each family's samples, from Semgrep to the patched file. A comment says what a line should get.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use super::{cases, read, rows, scan};
use crate::support::command::write;

const MARKS: [(&str, &str); 3] =
    [("// finding: ", "reported"), ("// fixed: ", "accepted"), ("// dismissed: ", "skipped")];

/// Copies them into `project`, and gives their paths.
fn copy_samples(project: &Path) -> Vec<String> {
    let top = cases("scan");
    let files = ignore::Walk::new(&top).flatten().filter(|entry| entry.path().is_file());
    let copy = |entry: ignore::DirEntry| {
        let path = entry
            .path()
            .strip_prefix(&top)
            .expect("it lies below")
            .to_str()
            .expect("it is text")
            .to_owned();
        write(project, &path, read(entry.path()));
        path
    };
    files.map(copy).collect()
}

/// The rules that the manual lists on the page of the family that `path` is a sample of.
fn is_own(path: &str, rule: &str) -> bool {
    let family = path.split('/').next().expect("it has a folder");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/scan-rules/{family}.md"));
    fs::read_to_string(page).is_ok_and(|page| page.contains(&format!("| `{rule}` |")))
}

fn own_rows(report: &Value, lists: &[&str], keys: &[&str]) -> BTreeSet<String> {
    let all = lists.iter().flat_map(|list| report[list].as_array().expect("it is a list"));
    let own = all.filter(|it| {
        is_own(it["path"].as_str().expect("it is text"), it["rule"].as_str().expect("it is text"))
    });
    rows(&own.cloned().collect(), keys).into_iter().collect()
}

#[test]
fn each_flaw_is_fixed_explained_or_dismissed_as_its_comment_says() {
    let (project, out) = (tempdir().unwrap(), tempdir().unwrap());
    let mut expected = BTreeSet::new();
    for path in copy_samples(project.path()) {
        for (line, number) in read(project.path().join(&path)).lines().zip(1..) {
            for (mark, status) in MARKS {
                let rules = line.split(mark).skip(1).filter_map(|it| it.split_whitespace().next());
                expected.extend(rules.map(|rule| format!("{path} {number} {rule} {status}")));
            }
        }
    }
    let sarif = out.path().join("found.sarif");
    let flags = ["--fix", "--json", "--java", "17", "--sarif", sarif.to_str().unwrap()];
    let report = scan(project.path(), &flags).exits(1).json();

    let found = own_rows(&report, &["findings", "dismissed"], &["path", "line", "rule", "status"]);
    let differences = [expected.difference(&found), found.difference(&expected)];
    let [missing, surplus] = differences.map(Iterator::collect::<Vec<_>>);
    assert!(missing.is_empty() && surplus.is_empty(), "missing {missing:#?}\nsurplus {surplus:#?}");
    assert_eq!(
        (&report["unread"], &report["semgrep_launches"]),
        (&Value::Array(vec![]), &2.into())
    );

    let sarif: Value = serde_json::from_str(&read(sarif)).unwrap();
    let (run, findings) = (&sarif["runs"][0], report["findings"].as_array().unwrap());
    assert_eq!(run["results"].as_array().unwrap().len(), findings.len());
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    let sql = rules.iter().find(|rule| rule["id"] == "sql-injection").unwrap();
    assert_eq!(sql["properties"]["tags"][1], "external/cwe/cwe-089");
}
