//! The tool loop, with native calls and with choices in JSON.

use serde_json::{Value, json};

use super::{Shop, assert_has};
use crate::support::model::{Model, ModelServer, Reply};

fn read(path: &str) -> Reply {
    Reply::call("read_source_code", json!({ "path": path }))
}

fn choose(tool: &str, arguments: Value) -> Reply {
    Reply::text(json!({ "next": { "tool": tool, "arguments": arguments } }))
}

#[test]
fn the_model_searches_reads_and_answers() {
    for server in [ModelServer::ollama(), ModelServer::openai()] {
        server.will(Reply::call("search_symbols", json!({ "query": "tax" })));
        server.will(read("src/shop/Prices.java")).will(Reply::text("A fifth."));
        assert_eq!(Shop::new().ask(&server, &["How much tax?"]).exits(0).stdout, "A fifth.\n");

        let chats = server.chats();
        assert_eq!(chats[0].tools(), ["read_source_code", "search_symbols"]);
        assert_has(&chats[1].prompt(), "src/shop/Prices.java");
        assert_has(chats[2].messages().last().unwrap(), "return net / 5;");
    }
}

#[test]
fn only_the_tasks_tools_run_and_only_on_the_projects_files() {
    let outside = tempfile::NamedTempFile::with_suffix(".txt").unwrap();
    std::fs::write(outside.path(), "not the project's").unwrap();
    let shop = Shop::new().with(".env", "not the project's");
    std::os::unix::fs::symlink(outside.path(), shop.root().join("link.txt")).unwrap();
    let server = ModelServer::ollama();
    let calls = Reply::call("propose_patch", json!({}))
        .and_call("read_source_code", json!({ "file": 1 }))
        .and_call("read_source_code", json!({ "path": outside.path() }))
        .and_call("read_source_code", json!({ "path": "link.txt" }))
        .and_call("read_source_code", json!({ "path": ".env" }));
    server.will(calls).will(Reply::text("I can't."));
    shop.ask(&server, &["Why?"]).exits(0);

    let results = server.chats()[1].prompt();
    assert_has(&results, "This task has no such tool. It has: read_source_code, search_symbols.");
    assert_has(&results, "The arguments are wrong");
    assert!(!results.contains("not the project's"));
}

#[test]
fn the_loop_stops_at_a_repeat_a_cycle_or_the_turn_limit() {
    let (cart, prices) = (|| read("src/shop/Cart.java"), || read("src/shop/Prices.java"));
    let searches =
        (0..8).map(|n| Reply::call("search_symbols", json!({ "query": format!("x{n}") })));
    for (calls, stop) in [
        (vec![cart(), cart()], "repeated-call"),
        (vec![cart(), prices(), cart()], "cycle"),
        (searches.collect(), "turn-limit"),
    ] {
        let (server, turns) = (ModelServer::ollama(), calls.len());
        for call in calls {
            server.will(call);
        }
        server.will(Reply::text("No idea."));
        let answer =
            Shop::new().ask(&server, &["Why?", "--json"]).exits(0).json()["answers"][0].take();
        assert_eq!((&answer["stopped"], &answer["text"]), (&stop.into(), &"No idea.".into()));
        assert!(server.chats()[turns].tools().is_empty());
    }
}

#[test]
fn a_result_that_would_overflow_the_window_is_held_back() {
    let shop = Shop::new().with("notes.txt", &"many different words in a line\n".repeat(200));
    let server = ModelServer::ollama();
    server.will(read("notes.txt")).will(Reply::text("Too long."));
    shop.ask_with(&server, &[("BURNISH_MODEL_CONTEXT", "2400")], &["Why?"]).exits(0);
    assert_has(&server.chats()[1].prompt(), "too long for the room that is left");
}

#[test]
fn a_model_without_tool_calling_chooses_in_json() {
    let server = ModelServer::ollama();
    server.has([Model::named("qwen2.5-coder:7b").without_tools()]);
    server.will(choose("read_source_code", json!({ "path": "src/shop/Prices.java" })));
    server.will(choose("delete_file", json!({ "path": "src/shop/Prices.java" })));
    server.will(Reply::text(json!({ "next": { "tool": "answer" } }))).will(Reply::text("A fifth."));
    assert_eq!(Shop::new().ask(&server, &["How much tax?"]).exits(0).stdout, "A fifth.\n");

    let chats = server.chats();
    assert!(chats.iter().all(|chat| chat.tools().is_empty()));
    let schema = jsonschema::validator_for(&chats[0].body["format"]).unwrap();
    let next = |tool| json!({ "next": { "tool": tool, "arguments": { "path": "A.java" } } });
    assert!(schema.is_valid(&next("read_source_code")) && !schema.is_valid(&next("delete_file")));
    assert_has(&chats[3].prompt(), "return net / 5;");
    assert_has(&chats[3].prompt(), "This task has no such tool");
    assert!(chats[3].body["format"].is_null());
}

#[test]
fn a_server_that_refuses_tools_or_misses_a_call_costs_no_answer() {
    let server = ModelServer::openai();
    let written =
        json!({ "name": "read_source_code", "arguments": { "path": "src/shop/Prices.java" } });
    server.will(Reply::text(written));
    server.will(Reply::status(400, "\"auto\" tool choice requires --enable-auto-tool-choice"));
    server.will(Reply::text(json!({ "next": { "tool": "answer" } }))).will(Reply::text("A fifth."));
    assert_eq!(Shop::new().ask(&server, &["How much tax?"]).exits(0).stdout, "A fifth.\n");
    assert_has(&server.chats()[3].prompt(), "return net / 5;");
}

#[test]
fn a_call_after_the_last_turn_is_no_answer() {
    let server = ModelServer::ollama();
    server.answers(|_| choose("read_source_code", json!({ "path": "src/shop/Cart.java" })));
    let ran = Shop::new().ask(&server, &["Why?"]).exits(3);
    assert_eq!(ran.stdout, "");
    assert_has(&ran.stderr, "calls a tool instead of answering");
}

#[test]
fn a_model_that_talks_its_window_full_still_answers() {
    let server = ModelServer::ollama();
    let talk = Reply::text(super::talk(2800));
    server.will(talk.and_call("read_source_code", json!({ "path": "src/shop/Prices.java" })));
    server.will(Reply::text("A fifth."));
    let variables = [("BURNISH_MODEL_CONTEXT", "3000")];
    let ran = Shop::new().ask_with(&server, &variables, &["How much tax?"]).exits(0);
    assert_eq!(ran.stdout, "A fifth.\n");
    assert_has(&server.chats()[1].prompt(), "return net / 5;");
}
