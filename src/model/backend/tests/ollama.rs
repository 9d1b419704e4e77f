//! What real Ollama can't show with a small model and no network.

use serde_json::json;

use super::stand_in::{Answer, StandIn};
use super::{after, chat, endpoint, fault, open, request, tools, user};
use crate::model::backend::{Fault, Request};
use crate::model::{Api, Reasoning};

#[test]
fn calls_get_ids_and_go_back_with_their_thinking() {
    let read = json!({ "function": { "name": "read", "arguments": { "path": "A.java" } } });
    let server = StandIn::always(Answer::lines(&[
        json!({ "message": { "content": "", "thinking": "Look first." }, "done": false }),
        json!({ "message": { "content": "", "tool_calls": [read] }, "done": false }),
        json!({ "done": true, "done_reason": "stop" }),
    ]));
    let (backend, tools) = (open(&endpoint(Api::Ollama, &server.url())), tools());
    let first = chat(&*backend, &Request { tools: &tools, ..request("m", &user("Go")) }).unwrap();
    assert_eq!(
        (first.text.as_str(), &first.calls[0].arguments),
        ("", &json!({ "path": "A.java" }))
    );
    assert_eq!(server.last_body()["tools"][0]["function"]["name"], "read");

    let second = chat(&*backend, &request("m", &after(&first))).unwrap();
    assert_ne!(first.calls[0].id, second.calls[0].id);
    let sent = &server.last_body()["messages"];
    assert_eq!(sent[2]["thinking"], "Look first.");
    assert_eq!(sent[2]["tool_calls"][0]["function"], read["function"]);
    assert_eq!((&sent[3]["role"], &sent[3]["tool_name"]), (&json!("tool"), &json!("read")));
}

#[test]
fn a_model_without_levels_still_thinks() {
    let server = StandIn::new(|asked| match asked.body["think"].as_str() {
        Some(_) => Answer::new(
            400,
            json!({ "error": "think value \"high\" is not supported for this model" }),
        ),
        None => Answer::lines(&[json!({ "done": true })]),
    });
    let backend = open(&endpoint(Api::Ollama, &server.url()));
    chat(&*backend, &Request { reasoning: Reasoning::High, ..request("m", &user("Go")) }).unwrap();
    assert_eq!(server.last_body()["think"], true);
}

#[test]
fn an_answer_without_its_proper_end_is_a_fault() {
    let begun = json!({ "message": { "content": "int" }, "done": false });
    let ending = |last| fault(Api::Ollama, Answer::lines(&[begun.clone(), last]));
    assert_eq!(
        ending(json!({ "error": "runner stopped" })),
        Fault::Broken("runner stopped".into())
    );
    assert!(matches!(ending(begun.clone()), Fault::Broken(_)));
    assert!(matches!(ending(json!({ "done": true, "done_reason": "unload" })), Fault::Broken(_)));
    assert!(matches!(ending(json!({ "done": true, "done_reason": "new" })), Fault::Refused(_)));
    let full = Answer::new(503, json!({ "error": "server busy, please try again" }));
    assert!(matches!(fault(Api::Ollama, full), Fault::Busy { .. }));
}

#[test]
fn cloud_models_are_known_without_asking_about_them() {
    let renamed = json!({ "name": "mine:latest", "remote_host": "https://cloud.example" });
    let server = StandIn::new(move |_| Answer::new(200, json!({ "models": [renamed] })));
    let backend = open(&endpoint(Api::Ollama, &server.url()));
    for model in ["gpt-oss:120b-cloud", "glm-4.6:Cloud", "Mine"] {
        assert!(backend.describe(model).unwrap().is_remote, "{model}");
    }
    assert!(server.asked().iter().all(|asked| asked.path == "/api/tags"));
    assert!(!backend.describe("word-cloud").unwrap().is_remote);
}

#[test]
fn a_pull_sums_its_layers_and_must_end_in_success() {
    let pull = |last| {
        let server = StandIn::always(Answer::lines(&[
            json!({ "status": "pulling manifest" }),
            json!({ "digest": "a", "total": 90 }),
            json!({ "digest": "a", "total": 90, "completed": 90 }),
            json!({ "digest": "b", "total": 10, "completed": 4 }),
            last,
        ]));
        let mut seen = Vec::new();
        let backend = open(&endpoint(Api::Ollama, &server.url()));
        backend.pull("m", &mut |fetched, total| seen.push((fetched, total))).map(|()| seen)
    };
    assert_eq!(pull(json!({ "status": "success" })).unwrap(), [(0, 90), (90, 90), (94, 100)]);
    assert!(matches!(pull(json!({ "status": "verifying sha256 digest" })), Err(Fault::Broken(_))));
    let unknown = json!({ "error": "pull model manifest: file does not exist" });
    assert_eq!(pull(unknown), Err(Fault::MissingModel));
}
