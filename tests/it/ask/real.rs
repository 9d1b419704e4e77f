//! The whole door against real servers. Their model is too small to be right, so these tests ask
//! only that every ending is an orderly one.

use super::{Shop, assert_has};
use crate::support::command::Ran;
use crate::support::model_servers::{CHAT_MODEL, ModelServer};

fn ask(shop: &Shop, server: &ModelServer, arguments: &[&str]) -> Ran {
    let mut command = shop.command(arguments);
    command
        .arg("--json")
        .env_remove("BURNISH_MODEL_BACKEND")
        .env("BURNISH_MODEL_URL", server.url());
    command.env("BURNISH_MODEL", CHAT_MODEL).env("BURNISH_MODEL_CONTEXT", "4096");
    // One thread, and an end to the first sentence, keep a busy machine's answers short.
    let options = r#"{"stop": [". ", ".\n"], "options": {"num_thread": 1, "stop": [". ", ".\n"]}}"#;
    Ran::of(command.env("BURNISH_MODEL_EXTRA_BODY", options))
}

#[test]
fn either_server_is_recognised_by_its_address_and_answers_once() {
    for (server, product) in
        [(ModelServer::ollama(), "Ollama"), (ModelServer::llama(), "llama-server")]
    {
        let (shop, question) =
            (Shop::new(), ["What does it return?", "--about=Prices#discount", "--no-tools"]);
        let first = ask(&shop, &server, &question).exits(0);
        assert_has(&first.stderr, product);
        assert!(first.json()["usage"]["output_tokens"].as_u64() > Some(0));
        let second = ask(&shop, &server, &question).exits(0).json();
        assert_eq!(
            (&second["answers"], &second["usage"]["calls"]),
            (&first.json()["answers"], &0.into())
        );
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_model_without_tool_calling_gets_through_the_loop() {
    for server in [ModelServer::ollama(), ModelServer::llama()] {
        let ran = ask(&Shop::new(), &server, &["Which file has the method tax?"]).exits(0).json();
        assert!(ran["usage"]["calls"].as_u64() >= Some(2) && ran["answers"][0]["text"].is_string());
    }
}
