//! The samples are the three linters' real output, less its long descriptions.

use std::path::Path;

use serde_json::{Value, json};

use super::{Reading, read};
use crate::finding::{Severity, Snapshot};
use crate::scan::others::claim::Start;

fn tree() -> Snapshot {
    let files = [
        ("src/a/Shop.java", "package a;"),
        ("src/a/Bad.java", "package a;"),
        ("src/a/L.java", "package a;"),
        ("src/b/a/Shop.java", "package b.a;"),
        ("my app/Ü%.java", ""),
        ("one/src/Twin.java", ""),
        ("two/src/Twin.java", ""),
    ];
    files.into_iter().map(|(path, text)| (path.to_owned(), text.as_bytes())).collect()
}

fn reading(bytes: &[u8]) -> Reading {
    read(bytes, Path::new("/project"), &tree()).unwrap()
}

fn of_run(run: Value) -> Reading {
    reading(json!({ "version": "2.1.0", "runs": [run] }).to_string().as_bytes())
}

fn rows(reading: &Reading) -> Vec<String> {
    let claims = reading.claims.iter().flat_map(|(path, all)| all.iter().map(move |it| (path, it)));
    claims
        .map(|(path, it)| format!("{path} {} {:?} {:?}", it.rule, it.cwes.first(), it.severity))
        .collect()
}

fn at(uri: &str) -> Value {
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": 3 } } })
}

#[test]
fn the_linters_reports_give_their_findings_and_their_gaps() {
    let pmd = reading(include_bytes!("samples/pmd.sarif"));
    assert_eq!(rows(&pmd)[2], "src/a/Shop.java pmd/BrokenNullCheck Some(476) Bug");
    assert_eq!(pmd.claims["src/a/Shop.java"][0].at, Start::Line { line: 11, column: Some(16) });
    let checkstyle = reading(include_bytes!("samples/checkstyle.sarif"));
    assert_eq!(
        rows(&checkstyle),
        ["src/a/Shop.java checkstyle/StringLiteralEquality Some(597) Bug"]
    );
    for it in [pmd, checkstyle] {
        assert_eq!(it.unread.iter().map(|it| &it.path).collect::<Vec<_>>(), ["src/a/Bad.java"]);
        assert!(it.troubles.is_empty());
    }
    let spotbugs = reading(include_bytes!("samples/spotbugs.sarif"));
    assert_eq!(
        rows(&spotbugs)[1],
        "src/a/Shop.java spotbugs/SQL_NONCONSTANT_STRING_PASSED_TO_EXECUTE Some(89) Medium"
    );
    let said = &spotbugs.claims["src/a/Shop.java"][0].message;
    assert_eq!(said, "Null pointer dereference of name in a.Shop.size(String).");
}

#[test]
fn a_rule_may_be_in_an_extension_and_a_file_among_the_artifacts() {
    let rule = json!({ "id": "java/sql-injection", "properties": {
        "tags": ["security", "external/cwe/cwe-020", "external/cwe/cwe-089"], "security-severity": "8.8",
    } });
    let mut source = at("src/a/L.java");
    source["message"] = json!({ "text": "getParameter(...) : String" });
    let steps = json!([{ "location": source }, { "location": at("file:///jdk/String.java") }, { "index": 0 }]);
    let reading = of_run(json!({
        "tool": { "driver": { "name": "CodeQL" }, "extensions": [{ "name": "other" }, { "rules": [rule] }] },
        "artifacts": [{ "location": { "uri": "src/a/Shop.java", "uriBaseId": "%SRCROOT%" } }],
        "threadFlowLocations": [{ "location": at("src/a/Shop.java") }],
        "results": [{
            "rule": { "index": 0, "toolComponent": { "index": 1 } },
            "message": { "text": "It depends on a [user's value](1) in a\\[0\\]." },
            "locations": [{ "physicalLocation": { "artifactLocation": { "index": 0 } } }],
            "codeFlows": [{ "threadFlows": [{ "locations": steps }] }],
        }],
    }));
    assert_eq!(rows(&reading), ["src/a/Shop.java codeql/java/sql-injection Some(89) High"]);
    let claim = &reading.claims["src/a/Shop.java"][0];
    assert_eq!(claim.message, "It depends on a user's value in a[0].");
    let steps: Vec<_> = claim.trace.iter().map(|it| (&*it.path, &*it.message)).collect();
    assert_eq!(
        steps,
        [
            ("src/a/L.java", "getParameter(...) : String"),
            ("src/a/Shop.java", "The value passes here.")
        ]
    );
}

#[test]
fn a_cwe_may_be_a_property_or_a_taxon() {
    let result =
        |key: &str, value| json!({ "ruleId": "r", "locations": [at("a/L.java")], key: value });
    let reading = of_run(json!({
        "taxonomies": [{ "name": "OWASP" }, { "name": "CWE", "taxa": [{ "id": "22" }] }],
        "results": [
            result("properties", json!({ "cwe": ["CWE-79: Scripts"] })),
            result("taxa", json!([{ "index": 0, "toolComponent": { "index": 1 } }])),
            result("taxa", json!([{ "id": "3", "toolComponent": { "index": 0 } }])),
        ],
    }));
    let claims = &reading.claims["src/a/L.java"];
    assert_eq!(
        claims.iter().map(|it| it.cwes.first()).collect::<Vec<_>>(),
        [Some(&79), Some(&22), None]
    );
    assert_eq!(claims[0].severity, Severity::Medium);
}

#[test]
fn a_uri_leads_to_one_file_of_the_project_or_to_none() {
    let cases = [
        ("./src/a/Shop.java", "", "src/a/Shop.java"),
        ("src\\a\\Shop.java", "", "src/a/Shop.java"),
        ("project/src/a/Shop.java", "", "src/a/Shop.java"),
        ("a/Shop.java", "", "src/a/Shop.java"),
        ("file:///project/my%20app/%C3%9C%25.java", "", "my app/Ü%.java"),
        ("my app/Ü%.java", "", "my app/Ü%.java"),
        ("/project/src/a/L.java", "", "src/a/L.java"),
        ("file:///runner/work/src/a/L.java", "", "src/a/L.java"),
        ("src/Twin.java", "TWO", "two/src/Twin.java"),
        ("src/a/L.java", "LOOP", "unmatched"),
        ("src/Twin.java", "", "unmatched"),
        ("pom.xml", "", "unmatched"),
        ("../src/a/L.java", "", "outside"),
        ("%2E%2E/src/a/L.java", "", "outside"),
        ("file:///project/../other/src/a/L.java", "", "outside"),
        ("http://127.0.0.1/src/a/L.java", "", "outside"),
    ];
    for (uri, base, expected) in cases {
        let mut location = at(uri);
        location["physicalLocation"]["artifactLocation"]["uriBaseId"] = base.into();
        let reading = of_run(json!({
            "originalUriBaseIds": {
                "ROOT": { "uri": "file:///runner/work/" },
                "TWO": { "uri": "two/", "uriBaseId": "ROOT" },
                "LOOP": { "uri": "x/", "uriBaseId": "LOOP" },
            },
            "results": [{ "locations": [location] }],
        }));
        let lost = if reading.outside == 1 { "outside" } else { "unmatched" };
        assert_eq!(reading.claims.keys().next().map_or(lost, String::as_str), expected, "{uri}");
        assert_eq!(reading.claims.len() + reading.outside + reading.unmatched, 1);
    }
}

#[test]
fn only_open_results_count_as_such() {
    let result = |key: &str, value| json!({ "locations": [at("a/L.java")], key: value });
    let reading = of_run(json!({ "results": [
        result("kind", json!("pass")),
        result("baselineState", json!("absent")),
        result("suppressions", json!([{ "kind": "inSource" }])),
        result("suppressions", json!([{ "kind": "external", "status": "rejected" }])),
        result("suppressions", json!([])),
    ] }));
    let claims = reading.claims["src/a/L.java"].iter();
    assert_eq!(claims.map(|it| it.is_suppressed).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_notification_names_its_file_by_location_path_or_class() {
    let note = |level: &str, text: &str| json!({ "level": level, "message": { "text": text } });
    let reading = of_run(json!({
        "tool": { "driver": { "name": "T" } },
        "results": [],
        "invocations": [{ "toolExecutionNotifications": [
            { "level": "none", "locations": [at("src/a/Shop.java")] },
            note("warning", "Syntax error at line src/a/Bad.java:1:"),
            note("error", "Exception analyzing a.L$1 using detector e.FindNull"),
            note("error", "Out of memory."),
        ] }],
    }));
    let unread: Vec<_> = reading.unread.iter().map(|it| &it.path).collect();
    assert_eq!(unread, ["src/a/Bad.java", "src/a/L.java"]);
    assert_eq!(reading.troubles, ["T says: Out of memory"]);
}

#[test]
fn a_byte_order_mark_is_fine_and_other_input_is_refused() {
    let text = "\u{feff}{\"version\": \"2.1.0\", \"runs\": []}";
    reading(text.as_bytes());
    reading(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for (text, problem) in [
        ("<xml/>", "it is not JSON"),
        (&*"[".repeat(100_000), "it is not JSON"),
        ("[]", "it has no list of `runs`"),
        (r#"{"version": "1.0.0", "runs": []}"#, "its version is 1.0.0"),
        (r#"{"version": "2.1.0", "runs": [{"results": 1}]}"#, "its `results` are no list"),
    ] {
        let said = read(text.as_bytes(), Path::new("/"), &tree()).unwrap_err();
        assert!(said.starts_with(problem), "{said}");
    }
}
