//! Questions, editing and history, in a folder that is no repository.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::terminal::{Terminal, chat, piped};
use crate::support::command::{Ran, write};
use crate::support::model::{ModelServer, Reply};

const TILL: &str = "class Till {\n    int total() {\n        return 41 + 1;\n    }\n}\n";
const UP: &str = "\u{1b}[A";
const CTRL_C: &str = "\u{3}";

#[test]
fn a_conversation_with_completion_streaming_ctrl_c_and_history() {
    let (project, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write(project.path(), "old code/Till.java", TILL);
    let (model, (hangs, is_hanging)) = (ModelServer::ollama(), mpsc::channel());
    model.answers(move |request| match (request.tools().is_empty(), request.messages().len()) {
        (true, _) => Reply::text(json!({ "intent": "code_explain", "sure": true })),
        _ if request.prompt().contains("Take your time") => {
            hangs.send(()).unwrap();
            Reply::text("Too late.").after(Duration::from_hours(1))
        }
        (_, 2) => Reply::text("Let me look first. ")
            .and_call("search_symbols", json!({ "query": "Till" })),
        _ => Reply::text("It gives \u{1b}[2J the answer."),
    });
    let open = || {
        let mut command = chat(project.path());
        model.configure(command.env("BURNISH_DATA_DIR", data.path()));
        Terminal::open(command)
    };
    let mut terminal = open();

    // Words that a tool call follows are no part of the answer, so only streaming shows them.
    terminal.say("What is in @ol\t\t?").shows("Let me look first.").shows("the answer.");
    assert!(!terminal.raw.contains("\u{1b}[2J"));
    let asked = model.chats().into_iter().find(|it| !it.tools().is_empty()).unwrap().prompt();
    assert!(asked.contains("`old code/Till.java`") && asked.contains("41 + 1"), "{asked}");

    terminal.start("Take your time: what is Till?");
    is_hanging.recv().unwrap();
    terminal.send(CTRL_C).prompt().shows("Stopped.");
    terminal.press(&format!("half a line{CTRL_C}")).prompt().lacks("Stopped.");
    write(project.path(), "old code/Till.java", TILL.replace("41", "6 * 7"));
    terminal.say("Is password = \"fake-pw-1\" in @old code?").shows("the answer.");
    assert!(model.chats().last().unwrap().prompt().contains("6 * 7"));
    terminal.say("/mem\t").shows("What is in `old code/Till.java`");
    terminal.leave();

    let history =
        fs::read_dir(data.path().join("chat/history/1")).unwrap().next().unwrap().unwrap();
    let saved = fs::read_to_string(history.path()).unwrap();
    assert!(saved.contains("Take your time") && !saved.contains("fake-pw-1"), "{saved}");
    assert_eq!(history.metadata().unwrap().permissions().mode() & 0o077, 0);
    let mut terminal = open();
    terminal.say(UP).shows("Recent turns");
    terminal.say("/reset").say("/memory").shows("Nothing is remembered");
    terminal.leave();
}

#[test]
fn a_script_goes_on_after_each_error_with_no_model_and_no_git() {
    let (project, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write(project.path(), "Till.java", TILL);
    let mut command = chat(project.path());
    command.env("BURNISH_DATA_DIR", data.path());
    let script = b"\xef\xbb\xbf/refactor\r\nWhat is Till?\n\xff\xfe\n@a/B.java?\n/reindx\n/init\n/scanner\n/analyze\n/help\n/quit\n/memory\n";
    let Ran { stdout, stderr, .. } = piped(command, script).exits(0);

    for said in ["Run `git init`", "A question needs a model", "no file or folder `a/B.java"] {
        assert!(stderr.contains(said), "{said}\n{stderr}");
    }
    for said in [
        "Did you mean `/reindex`?",
        "Read 1 Java file",
        "Set `scan.pmd = true`",
        "docs/dossier",
        "/rebase",
    ] {
        assert!(stdout.contains(said), "{said}\n{stdout}\n{stderr}");
    }
    assert_eq!(stdout.matches("Profile\n").count(), 1, "{stdout}");
    assert!(!stdout.contains('\u{1b}') && !data.path().join("chat").exists());
    assert!(fs::read_dir(project.path().join("docs/dossier")).unwrap().count() > 0);
}
