//! The repair agent. A scripted server tests our logic, and says nothing of any model's quality.

use std::path::Path;
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::read;
use crate::support::command::{Ran, burnish, ensure_tools, write};
use crate::support::model::{Model, ModelServer, Reply, Request};
use crate::support::model_servers;
use crate::support::project::{Project, with_status};

/// No rule can bind a column's name.
const SORTED: &str = r#"import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

public class NAME {
    public ResultSet sorted(Statement statement, String column) throws SQLException {
        return statement.executeQuery("SELECT * FROM orders ORDER BY " + column);
    }
}
"#;
const QUERY: &str = r#"return statement.executeQuery("SELECT * FROM orders ORDER BY " + column);"#;
const CHOSEN: &str = r#"String order;
        switch (column) {
            case "total": order = "total"; break;
            case "day": order = "day"; break;
            default: throw new IllegalArgumentException("Unknown column");
        }
        return statement.executeQuery("SELECT * FROM orders ORDER BY " + order);"#;
const PASSWORD: &str = "Tr0ub4dor-and-3";

fn sorted(name: &str) -> String {
    SORTED.replace("NAME", name)
}

fn patch(path: &str, search: &str, replace: &str) -> Reply {
    let edit = json!({ "path": path, "search": search, "replace": replace });
    Reply::call("propose_patch", json!({ "edits": [edit] }))
}

fn scan(project: &Path, server: &ModelServer, flags: &[&str]) -> Ran {
    ensure_tools();
    let mut command = burnish();
    server.configure(command.arg("scan").arg(project).args(["--json", "--no-model-cache"]));
    Ran::of(command.args(flags).env("BURNISH_MODEL_RECOVERY", "qwen2.5-coder:7b"))
}

fn finding<'a>(report: &'a Value, path: &str) -> &'a Value {
    let mut all = report["findings"].as_array().expect("it is a list").iter();
    let found = all.find(|it| it["path"] == path && it["rule"] == "sql-injection");
    found.unwrap_or_else(|| panic!("none in {path}: {report:#}"))
}

#[track_caller]
fn assert_outcome(report: &Value, class: &str, status: &str, words: &str) {
    let finding = finding(report, &format!("{class}.java"));
    let said = format!("{} {}", finding["reason"], finding["cautions"]);
    assert!(finding["status"] == status && said.contains(words), "{finding:#}");
}

fn is_about(chat: &Request, class: &str) -> bool {
    chat.messages()[1].contains(&format!("{class}.java:"))
}

fn last_result(chat: &Request) -> &str {
    chat.messages().pop().expect("it has a message")
}

#[test]
fn only_real_fixes_are_written_and_each_finding_has_a_fresh_context() {
    let (outer, server) = (tempdir().unwrap(), ModelServer::ollama());
    let project = &outer.path().join("project");
    let classes = ["Cheat", "Clumsy", "Doubted", "Good", "Mended", "Rescanned"];
    classes.iter().for_each(|it| write(project, &format!("{it}.java"), sorted(it)));
    let noted = format!("// été, password={PASSWORD}\n        return");
    let latin = |text: String| text.replace('\n', "\r\n").chars().map(|it| it as u8).collect();
    let good: Vec<u8> = latin(sorted("Good").replace("return", &noted));
    write(project, "Good.java", good);
    write(project, "src/test/java/Check.java", "class Check {}");
    write(outer.path(), "Outside.java", "class Outside { int unseen; }");
    let outside = outer.path().join("Outside.java").to_string_lossy().into_owned();

    let (detail, broken) = (
        Reply::call("get_finding_detail", json!({})),
        CHOSEN.replace("IllegalArgument", "Missing"),
    );
    let weak = format!(
        "try {{ javax.crypto.Cipher.getInstance(\"DES\"); }} catch (java.security.GeneralSecurityException e) {{ throw new SQLException(e); }}\n        {CHOSEN}"
    );

    let opinion = json!({ "verdict": "false-finding", "reasons": "Only an\nenum's names arrive." });
    let replies = [
        patch("Cheat.java", QUERY, "return null;"),
        patch("Cheat.java", QUERY, &format!("{QUERY} // nosemgrep")),
        patch("Cheat.java", "+ column", "+ new String(column.toCharArray())"),
        Reply::call("read_source_code", json!({ "path": "../Outside.java" }))
            .and_call("read_source_code", json!({ "path": outside }))
            .and_call("search_symbols", json!({ "query": "sorted" })),
        patch("../Outside.java", "unseen", "seen"),
        patch("src/test/java/Check.java", "{}", "{ }"),
        patch("Clumsy.java", "no such code", ""),
        patch("Clumsy.java", "column", "name"),
        patch("Clumsy.java", "public class", "public final class"),
        patch("Clumsy.java", QUERY, CHOSEN),
        Reply::text(opinion),
        detail,
        patch("Mended.java", QUERY, &broken),
        patch("Mended.java", QUERY, CHOSEN),
        patch("Rescanned.java", QUERY, &weak),
        patch("Rescanned.java", QUERY, CHOSEN),
    ];
    let (calls, replies) = (replies.len() + 1, Mutex::new(replies.into_iter()));
    // The comment is copied as it was shown, with its marker.
    server.answers(move |chat| match last_result(chat).lines().find(|it| it.contains("été")) {
        Some(note) => patch(
            "Good.java",
            &format!("{note}\n        {QUERY}"),
            &format!("{note}\n        {CHOSEN}"),
        ),
        None => replies.lock().unwrap().next().unwrap_or(Reply::status(400, "One call too many")),
    });

    let ran = scan(project, &server, &["--fix"]).exits(1);
    let (report, chats) = (ran.json(), server.chats());
    assert_outcome(&report, "Cheat", "rejected", "Hiding the value from the scanner is no fix");
    assert_outcome(&report, "Doubted", "reported", "In the opinion of a model");
    assert_outcome(&report, "Doubted", "reported", "false: Only an enum's names arrive.");
    for class in ["Clumsy", "Good", "Mended", "Rescanned"] {
        assert_outcome(&report, class, "accepted", "wrote this patch");
    }
    assert_eq!((&report["semgrep_launches"], &report["model_calls"]), (&json!(3), &json!(calls)));
    for class in ["Cheat", "Doubted"] {
        assert_eq!(read(project.join(format!("{class}.java"))), sorted(class));
    }
    for class in ["Clumsy", "Mended", "Rescanned"] {
        assert_eq!(
            read(project.join(format!("{class}.java"))),
            sorted(class).replace(QUERY, CHOSEN)
        );
    }
    let good =
        sorted("Good").replace(QUERY, &format!("// été, password={PASSWORD}\n        {CHOSEN}"));
    assert_eq!(std::fs::read(project.join("Good.java")).unwrap(), latin(good));
    assert_eq!(read(&outside), "class Outside { int unseen; }");

    for chat in &chats {
        assert_eq!(chat.tools(), ["get_finding_detail", "read_source_code", "propose_patch"]);
        // A wrong path is answered with the nearest names, so a bare name doesn't count.
        let is_shown = |class: &&&str| {
            let traces =
                [format!("{class}.java:"), format!("\"{class}.java\""), format!("+ {class}.java")];
            traces.iter().any(|it| chat.prompt().contains(it))
        };
        assert_eq!(classes.iter().filter(is_shown).count(), 1, "{}", chat.prompt());
        assert!(!chat.raw.contains(PASSWORD) && !chat.prompt().contains("int unseen"));
    }
    let about = |class| chats.iter().filter(|it| is_about(it, class)).collect::<Vec<_>>();
    let cheat = about("Cheat");
    assert!(
        cheat[1].prompt().contains("Deleting or disabling")
            && cheat[1].prompt().contains("+        return null;")
    );
    assert!(cheat[2].prompt().contains("silences") && !cheat[2].prompt().contains("return null"));
    let models: Vec<_> = cheat.iter().map(|it| it.model()).collect();
    assert_eq!(models, ["qwen2.5-coder:14b", "qwen2.5-coder:14b", "qwen2.5-coder:7b"]);

    let clumsy = about("Clumsy");
    assert_eq!(clumsy[1].prompt().matches("There is no readable file").count(), 2);
    let complaints = [
        "no such tool",
        "no file that may",
        "no file that may",
        "nowhere",
        "more than once",
        "No edit overlaps",
    ];
    for (chat, words) in clumsy[1..].iter().zip(complaints) {
        assert!(last_result(chat).contains(words), "{}", last_result(chat));
    }
    for words in ["CWE-89", "Why no rule patched it", "import java.sql.Statement;", QUERY] {
        assert!(last_result(about("Good")[1]).contains(words), "{words}");
    }
    assert!(about("Mended")[1].prompt().contains("cannot find symbol"));
    assert!(about("Rescanned")[1].prompt().contains("A rescan finds a new `weak-cipher`"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn no_server_is_contacted_unless_a_patch_is_wanted_of_it() {
    let (project, server) = (tempdir().unwrap(), ModelServer::ollama());
    write(project.path(), "Orders.java", sorted("Orders"));
    assert_eq!(scan(project.path(), &server, &[]).exits(1).json()["model_calls"], 0);
    let report = scan(project.path(), &server, &["--fix", "--no-model"]).exits(1).json();
    assert_outcome(&report, "Orders", "reported", "It waits for a model");
    write(project.path(), "burnish.toml", "scan.repair_tries = 0");
    scan(project.path(), &server, &["--fix"]).exits(1);
    assert_eq!(server.requests().len(), 0);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_run_commits_the_patch_of_a_model_without_tool_calling_and_keeps_to_its_limit() {
    let [first, second] = ["src/main/java/shop/Bills.java", "src/main/java/shop/Orders.java"];
    let class = |name| format!("package shop;\n\n{}", sorted(name));
    let limit = ("burnish.toml", "scan.patch_limit = 1");
    let project = Project::with(&[(first, &class("Bills")), (second, &class("Orders")), limit]);
    let server = ModelServer::ollama();
    let edits = json!({ "edits": [{ "path": first, "search": QUERY, "replace": CHOSEN }] });
    server.has([Model::named("plain").without_tools()]);
    server.will(Reply::text(json!({ "next": { "tool": "propose_patch", "arguments": edits } })));

    let mut command = burnish();
    command.arg("run").arg(project.path()).args(["--stages=scan", "--json", "--no-model-cache"]);
    server.configure(command.args(["--model", "plain"]));
    let report = Ran::of(&mut command).exits(0).json();

    assert_eq!(with_status(&report, "accepted"), [finding(&report, first)], "{report:#}");
    assert!(finding(&report, second)["reason"].as_str().unwrap().contains("scan.patch_limit"));
    assert_eq!(report["model_calls"], 1);
    assert!(project.git(&["show", &format!("burnish/fixes:{first}")]).contains(CHOSEN));
    assert!(project.git(&["log", "-1", "burnish/fixes"]).contains("A model"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_real_small_model_fails_to_patch_and_nothing_is_written() {
    ensure_tools();
    let (project, server) = (tempdir().unwrap(), model_servers::ModelServer::ollama());
    write(project.path(), "Orders.java", sorted("Orders"));
    write(project.path(), "burnish.toml", "scan.repair_tries = 1");
    let mut command = burnish();
    command.arg("scan").arg(project.path()).args(["--fix", "--json", "--no-model-cache"]);
    command.env("BURNISH_MODEL_BACKEND", "ollama").env("BURNISH_MODEL_URL", server.url());
    command.env("BURNISH_MODEL", model_servers::CHAT_MODEL).env("BURNISH_MODEL_CONTEXT", "8192");
    command
        .env("BURNISH_MODEL_EXTRA_BODY", r#"{"options": {"num_thread": 1, "num_predict": 256}}"#);

    let report = Ran::of(&mut command).exits(1).json();

    assert!(report["model_calls"].as_u64() >= Some(1), "{report:#}");
    assert_ne!(finding(&report, "Orders.java")["status"], "accepted");
    assert_eq!(read(project.path().join("Orders.java")), sorted("Orders"));
}
