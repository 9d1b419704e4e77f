//! Reviews in a terminal, with real git and Maven.

use std::fs;

use serde_json::json;

use super::terminal::{Terminal, chat};
use crate::support::command::{Ran, burnish, write};
use crate::support::model::{ModelServer, Reply};
use crate::support::project::{CART, Project, untidy};

const ROLES: &str = "src/main/java/shop/Roles.java";
const ROLES_SOURCE: &str = "package shop;

import java.util.Map;
import java.util.Set;

public class Roles {
    public boolean isAdmin(String role) {
        return role == \"admin\";
    }
}
";

fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path().join(path)).expect("the file is read")
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn findings_are_applied_discarded_and_restored() {
    let project = Project::with(&[(ROLES, ROLES_SOURCE)]);
    write(project.path(), "notes.txt", "mine");
    let mut terminal = Terminal::open(chat(project.path()));
    terminal
        .start("/refactor clean-imports")
        .wait_for("health")
        .send("\u{3}")
        .prompt()
        .shows("Stopped.");
    terminal
        .say("/refactor clean-imports static-analysis")
        .shows("uncommitted changes are left out");
    terminal.shows("1 of 2 pending").shows("-import java.util.Set;");

    terminal.say("discard Roles.java:4").shows("Discarded 1 site");
    terminal.shows("-import java.util.Map;").lacks("-import java.util.Set;");
    terminal.say("apply").shows("Wrote 2 files").shows("not a tree that was verified");
    assert_eq!(read(&project, ROLES), ROLES_SOURCE.replace("import java.util.Map;\n", ""));
    terminal
        .shows("changes behaviour on purpose")
        .say("apply")
        .shows("which were verified as a whole");
    assert_eq!(project.git(&["diff", "burnish/refactor"]), "");

    terminal.say("discard unused-import").shows("What you have applied stays");
    let trailer = "--format=%(trailers:key=Burnish-Finding,valueonly)";
    let id = project.git(&["log", "--grep=/unused-import", trailer, "burnish/refactor"]);
    terminal
        .say(&format!("discard {}", id.trim()))
        .shows("taken back in 2 files")
        .shows("which were verified");
    assert!(read(&project, CART).contains("Vector") && read(&project, ROLES).contains(".equals("));
    terminal.say("/restore").shows("Restored").shows("-import java.util.Set;");
    terminal.say("apply all").shows("which were verified as a whole");
    assert!(!read(&project, ROLES).contains("import"));
    assert_eq!(project.git(&["rev-list", "--count", "main"]), "1");
    terminal.leave();
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_changed_file_needs_a_rebase_and_an_aborted_finding_stays_away() {
    let project = Project::with(&[]);
    project.run(&[]).exits(0);
    let mine = read(&project, CART).replace("return 5", "return 6");
    write(project.path(), CART, &mine);
    let mut terminal = Terminal::open(chat(project.path()));
    terminal
        .shows("Cart.java has changed under the patch")
        .say("apply")
        .shows("Nothing was applied");
    assert_eq!(read(&project, CART), mine);

    project.commit(&[]);
    terminal.say("/rebase").shows("Rebased on").shows("1 of 1 pending").lacks("has changed under");
    terminal.say("abort").shows("Snoozed 1 finding");
    project.commit(&[("src/main/java/shop/Bag.java", &untidy("Bag", "Map"))]);
    terminal
        .say("/refactor clean-imports")
        .shows("-import java.util.Map;")
        .lacks("-import java.util.Vector;");
    terminal.say("apply").shows("which were verified as a whole");
    assert_eq!(read(&project, CART), mine);
    terminal.leave();
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn plain_words_revise_an_applied_patch_which_is_then_pending_again() {
    let project = Project::with(&[(ROLES, ROLES_SOURCE)]);
    Ran::of(burnish().arg("run").arg(project.path()).arg("--stages=static-analysis")).exits(0);
    let tip = project.git(&["show", &format!("burnish/refactor:{ROLES}")]);
    let fixed = tip.lines().find(|it| it.contains(".equals(")).unwrap().trim().to_owned();
    let wished = "return java.util.Objects.equals(role, \"admin\");";
    let model = ModelServer::ollama();
    model.answers(move |request| match request.tools() {
        tools if tools.contains(&"revise_patch") => Reply::call(
            "revise_patch",
            json!({ "edits": [{ "path": ROLES, "search": fixed, "replace": wished }] }),
        ),
        // Even so, a question must not revise.
        tools if tools.is_empty() => Reply::text(json!({ "intent": "patch_revise", "sure": true })),
        _ => Reply::text("It compares references."),
    });
    let mut command = chat(project.path());
    model.configure(command.arg("--no-model-cache"));
    let mut terminal = Terminal::open(command);

    terminal.say("why this change?").shows("It compares references.");
    assert!(model.chats().last().unwrap().prompt().contains("-        return role == "));
    terminal.say("apply").say("/show Roles").shows("applied ==");
    terminal.say("use Objects.equals").shows("Revised in commit").shows("taken back in 1 file");
    assert_eq!(read(&project, ROLES), ROLES_SOURCE);
    terminal.shows("1 of 1 pending").say("apply").shows("which were verified as a whole");
    assert!(read(&project, ROLES).contains(wished));
    terminal.leave();
}
