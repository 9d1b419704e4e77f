//! The queue with no build: a branch and its state as `docs/formats.md` describes them.

use std::fs;

use serde_json::{Value, json};

use super::terminal::{Terminal, chat, piped};
use crate::support::command::write;
use crate::support::project::Project;

const FILE: &str = "src/Till.java";
/// Each finding's id and proof, and the file with it.
const FINDINGS: [(&str, &str, &str); 2] = [
    ("aaaaaaaaaa", "identical", "class Till {\n  // \u{1b}[2J\n  int b = 0 + 2;\n}\n"),
    ("bbbbbbbbbb", "tested", "class Till {\n  // \u{1b}[2J\n  int b = 2;\n}\n"),
];
const BASE: &str = "import a.B;\nclass Till {\n  // \u{1b}[2J\n  int b = 0 + 2;\n}\n";

fn reviewed() -> Project {
    let project = Project::empty();
    project.commit(&[(FILE, BASE)]);
    let head = || project.git(&["rev-parse", "HEAD"]);
    let base = head();
    project.git(&["switch", "--create", "burnish/refactor"]);
    let findings = FINDINGS.map(|(id, proof, text)| {
        write(project.path(), FILE, text);
        let message = format!(
            "Tidy the till\n\nIt reads <better> & faster.\n\nEvidence:\n- {FILE}:1: here\n\nProof: It passes.\n\n\
             Burnish-Format: 1\nBurnish-Finding: {id}\nBurnish-Rule: simplify/tidy\nBurnish-Sites: 1\n\
             Burnish-Effect: keeps-behaviour\nBurnish-Proof: {proof}\n"
        );
        project.git(&["commit", "--all", "--message", &message]);
        json!({ "id": id, "commit": head(), "proof": proof, "sites": { id.repeat(2): { "path": FILE, "line": 1 } } })
    });
    let branch = json!({ "pushed": head(), "base": base, "shared": false, "findings": findings });
    project.git(&["switch", "--orphan", "state"]);
    let state = json!({ "version": 1, "branches": { "burnish/refactor": branch } });
    project.commit(&[("state.json", &state.to_string())]);
    project.git(&["update-ref", "refs/burnish/state", "HEAD"]);
    project.git(&["switch", "main"]);
    project
}

#[test]
fn findings_come_one_at_a_time_in_colour_and_a_changed_file_stops_them() {
    let project = reviewed();
    let read = || fs::read_to_string(project.path().join(FILE)).unwrap();
    let mut terminal = Terminal::open(chat(project.path()));
    terminal.shows("1 of 2 pending").shows("It reads <better> & faster.").lacks("bbbbbbbbbb");
    assert!(
        terminal.raw.contains("\u{1b}[31m-import a.B;\u{1b}[0m")
            && !terminal.raw.contains("\u{1b}[2J")
    );
    terminal.say("why this change?").shows("It passes.");
    terminal.say("apply the same idea elsewhere").shows("decides nothing");
    assert_eq!(read(), BASE);

    terminal
        .say("apply bb\t")
        .shows("Applied bbbbbbbbbb")
        .shows("not a tree that was verified as a whole");
    let applied = read();
    assert_eq!(applied, BASE.replace("0 + 2", "2"));
    write(project.path(), FILE, format!("{applied}// mine\n"));
    terminal.say("/show").shows("src/Till.java has changed under the patch");
    terminal.say("apply").shows("Nothing was applied").shows("/rebase");
    assert_eq!(read(), format!("{applied}// mine\n"));

    write(project.path(), FILE, applied);
    terminal.say("apply").shows("which were verified as a whole").shows("No finding is pending.");
    assert_eq!(read(), FINDINGS[1].2);
    terminal.leave();

    let mut plain = chat(project.path());
    plain.env("NO_COLOR", "1");
    let mut terminal = Terminal::open(plain);
    terminal.say("/show aaaaaa").shows("-import a.B;");
    assert!(!terminal.raw.contains("\u{1b}[0m"), "{:?}", terminal.raw);
    terminal.leave();
}

#[test]
fn abort_snoozes_only_what_is_pending() {
    let project = reviewed();
    let said = piped(chat(project.path()), b"apply\nabort\n/status\napply\n").exits(0).stdout;
    for text in ["Snoozed 1 finding for 30 days", "Snoozed: 1 site", "No finding is pending"] {
        assert!(said.contains(text), "{text}\n{said}");
    }
    let state: Value = project.git(&["show", "refs/burnish/state:state.json"]).parse().unwrap();
    assert_eq!(state["snoozed"].as_object().unwrap().keys().collect::<Vec<_>>(), [&"b".repeat(20)]);
    assert!(project.refactored_files().is_empty());
    assert_eq!(fs::read_to_string(project.path().join(FILE)).unwrap(), FINDINGS[0].2);
}

#[test]
fn a_merged_branch_leaves_the_queue() {
    let project = reviewed();
    project.git(&["merge", "burnish/refactor"]);
    let said = piped(chat(project.path()), b"/status").exits(0).stdout;
    assert!(said.contains("The queue is empty.") && !said.contains("aaaaaaaaaa"), "{said}");
}
