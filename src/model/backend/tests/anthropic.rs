//! A stand-in that turns down what Anthropic's API reference says it turns down.

use std::time::Duration;

use serde_json::{Value, json};

use super::stand_in::{Answer, Asked, StandIn};
use super::{after, chat, endpoint, fault, open, request, tools, user};
use crate::model::backend::{Backend, Fault, Request, Usage};
use crate::model::{Api, Endpoint, Reasoning};

const KEY: &str = "fake-key";

fn error(kind: &str, message: &str) -> Value {
    json!({ "type": "error", "error": { "type": kind, "message": message } })
}

fn objection(asked: &Asked) -> Option<&'static str> {
    let body = &asked.body;
    let turns = body["messages"].as_array().cloned().unwrap_or_default();
    let schema = body["output_config"]["format"].get("schema");
    let is_older = body["model"] == "older";
    let budget = body["thinking"]["budget_tokens"].as_u64();
    let unsigned =
        |turn: &Value| turn["role"] == "assistant" && turn["content"][0]["signature"] != "signed";
    [
        (!asked.headers.contains_key("anthropic-version"), "anthropic-version: header is required"),
        (
            ["temperature", "top_p", "top_k", "seed"].iter().any(|it| body.get(it).is_some()),
            "temperature: Extra inputs are not permitted",
        ),
        (turns.iter().any(|turn| turn["role"] == "system"), "messages: Unexpected role"),
        (turns.iter().any(unsigned), "messages.1.content.0: Expected a signed block"),
        (
            schema.is_some_and(|it| {
                it["additionalProperties"] != false || it.to_string().contains("minimum")
            }),
            "Invalid schema",
        ),
        (
            is_older && body["thinking"]["type"] == "adaptive",
            "adaptive thinking is not supported on this model",
        ),
        (
            is_older && body["output_config"].get("effort").is_some(),
            "This model does not support the effort parameter.",
        ),
        (
            budget.is_some_and(|it| it < 1024 || Some(it) >= body["max_tokens"].as_u64()),
            "Invalid budget",
        ),
    ]
    .into_iter()
    .find_map(|(applies, message)| applies.then_some(message))
}

fn anthropic(answer: Answer) -> StandIn {
    StandIn::new(move |asked| {
        let model = json!({ "id": "newer-1", "max_input_tokens": 200_000 });
        if asked.headers.get("x-api-key").is_none_or(|key| key != KEY) {
            return Answer::new(401, error("authentication_error", "invalid x-api-key"));
        }
        match (objection(asked), asked.path.as_str()) {
            (Some(message), _) => Answer::new(400, error("invalid_request_error", message)),
            (_, "/v1/messages") => answer.clone(),
            (_, "/v1/models?limit=1000") => Answer::new(200, json!({ "data": [model] })),
            (_, "/v1/models/newer") => Answer::new(200, model),
            _ => Answer::new(404, error("not_found_error", "model: absent")),
        }
    })
}

fn client(server: &StandIn) -> Box<dyn Backend> {
    open(&Endpoint { key: Some(KEY.into()), ..endpoint(Api::Anthropic, &server.url()) })
}

fn events(stop_reason: &str) -> Vec<Value> {
    let start = |index: u8, block| json!({ "type": "content_block_start", "index": index, "content_block": block });
    let delta =
        |index: u8, delta| json!({ "type": "content_block_delta", "index": index, "delta": delta });
    let tool = |id| json!({ "type": "tool_use", "id": id, "name": "read", "input": {} });
    let counts = json!({ "input_tokens": 7, "cache_read_input_tokens": 3, "output_tokens": 1 });
    vec![
        json!({ "type": "message_start", "message": { "usage": counts } }),
        start(0, json!({ "type": "thinking", "thinking": "" })),
        delta(0, json!({ "type": "thinking_delta", "thinking": "Look first." })),
        delta(0, json!({ "type": "signature_delta", "signature": "signed" })),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "ping" }),
        start(1, json!({ "type": "text", "text": "" })),
        delta(1, json!({ "type": "text_delta", "text": "Reading." })),
        start(2, tool("a")),
        delta(2, json!({ "type": "input_json_delta", "partial_json": "{\"path\":" })),
        delta(2, json!({ "type": "input_json_delta", "partial_json": "\"A.java\"}" })),
        start(3, tool("b")),
        json!({ "type": "message_delta", "delta": { "stop_reason": stop_reason }, "usage": { "output_tokens": 30 } }),
        json!({ "type": "message_stop" }),
    ]
}

#[test]
fn a_turn_with_tools_goes_back_signed_and_its_results_share_a_message() {
    let (server, tools) = (anthropic(Answer::events(&events("tool_use"), "")), tools());
    let backend = client(&server);
    let reply =
        chat(&*backend, &Request { tools: &tools, ..request("newer", &user("Go")) }).unwrap();
    assert_eq!(reply.text, "Reading.");
    let arguments: Vec<_> = reply.calls.iter().map(|call| call.arguments.clone()).collect();
    assert_eq!(arguments, [json!({ "path": "A.java" }), json!({})]);
    assert_eq!(reply.usage, Some(Usage { input_tokens: 10, output_tokens: 30 }));
    assert_eq!(server.last_body()["tools"][0]["input_schema"], tools[0].parameters);

    chat(&*backend, &request("newer", &after(&reply))).unwrap();
    let sent = &server.last_body()["messages"];
    assert_eq!(sent[1]["content"][0]["thinking"], "Look first.");
    assert_eq!((&sent[2]["content"][1]["tool_use_id"], sent.get(3)), (&json!("b"), None));
}

#[test]
fn a_schema_is_cut_down_to_what_it_takes_or_left_to_the_prompt() {
    let server = anthropic(Answer::events(&events("end_turn"), ""));
    let sent = |schema: Value| {
        chat(
            &*client(&server),
            &Request { schema: Some(&schema), ..request("newer", &user("Go")) },
        )
        .unwrap();
        server.last_body()["output_config"]["format"]["schema"].clone()
    };
    let line = json!({ "type": "integer", "format": "uint32", "minimum": 0 });
    assert_eq!(
        sent(json!({ "type": "object", "properties": { "format": line } })),
        json!({ "type": "object", "properties": { "format": { "type": "integer" } }, "additionalProperties": false })
    );
    assert_eq!(sent(json!({ "type": "object", "additionalProperties": line })), Value::Null);
}

#[test]
fn each_generation_of_models_thinks_in_its_own_way() {
    let (server, go) = (anthropic(Answer::events(&events("end_turn"), "")), user("Go"));
    let sent = |model, answer_tokens| {
        let asked = Request { reasoning: Reasoning::High, answer_tokens, ..request(model, &go) };
        chat(&*client(&server), &asked).unwrap();
        server.last_body()
    };
    assert_eq!(sent("newer", 4000)["output_config"], json!({ "effort": "high" }));
    assert_eq!(
        sent("older", 4000)["thinking"],
        json!({ "type": "enabled", "budget_tokens": 2000 })
    );
    assert_eq!(sent("older", 500)["thinking"], json!({ "type": "disabled" }));
}

#[test]
fn the_key_and_the_model_are_checked_without_a_chat() {
    let server = anthropic(Answer::new(500, ""));
    let backend = client(&server);
    assert_eq!(backend.survey().unwrap().models.unwrap(), ["newer-1"]);
    let alias = backend.describe("newer").unwrap();
    assert_eq!((alias.context_tokens, alias.revision.as_deref()), (Some(200_000), Some("newer-1")));
    assert_eq!(backend.describe("absent").unwrap_err(), Fault::MissingModel);
    let keyless = open(&endpoint(Api::Anthropic, &server.url())).survey();
    assert_eq!(keyless.unwrap_err(), Fault::Denied("HTTP 401: invalid x-api-key".into()));
}

#[test]
fn a_temperature_from_the_operator_is_reported() {
    let server = anthropic(Answer::new(500, ""));
    let extra_body = json!({ "temperature": 0 }).as_object().unwrap().clone();
    let backend = open(&Endpoint {
        key: Some(KEY.into()),
        extra_body,
        ..endpoint(Api::Anthropic, &server.url())
    });
    let ended = chat(&*backend, &request("newer", &user("Go")));
    assert!(matches!(ended, Err(Fault::Rejected(why)) if why.contains("temperature")));
}

#[test]
fn only_some_stop_reasons_make_an_answer() {
    let stopped = |reason| fault(Api::Anthropic, Answer::events(&events(reason), ""));
    assert_eq!(stopped("max_tokens"), Fault::AnswerCut);
    assert_eq!(stopped("model_context_window_exceeded"), Fault::AnswerCut);
    for reason in ["refusal", "pause_turn", "not_yet_invented"] {
        assert!(matches!(stopped(reason), Fault::Refused(_)), "{reason}");
    }
    let server = anthropic(Answer::events(&events("stop_sequence"), ""));
    assert!(chat(&*client(&server), &request("newer", &user("Go"))).is_ok());

    let mut cut = events("end_turn");
    cut.pop();
    assert!(matches!(fault(Api::Anthropic, Answer::events(&cut, "")), Fault::Broken(_)));
    cut.push(error("overloaded_error", "Overloaded"));
    assert!(matches!(fault(Api::Anthropic, Answer::events(&cut, "")), Fault::Busy { .. }));
}

#[test]
fn limits_that_pass_are_told_from_those_that_stay() {
    let meaning =
        |status, kind, message| fault(Api::Anthropic, Answer::new(status, error(kind, message)));
    let limited =
        Answer::new(429, error("rate_limit_error", "Too many")).with_header("retry-after: 7");
    let (cause, retry_after) = ("HTTP 429: Too many".into(), Some(Duration::from_secs(7)));
    assert_eq!(fault(Api::Anthropic, limited), Fault::Busy { cause, retry_after });
    assert!(matches!(meaning(429, "rate_limit_error", "Too many"), Fault::Denied(_)));
    let own_limit = "You have reached your specified API usage limits.";
    assert!(matches!(meaning(400, "invalid_request_error", own_limit), Fault::Denied(_)));
    assert!(matches!(meaning(403, "permission_error", "No"), Fault::Denied(_)));
    assert!(matches!(meaning(529, "overloaded_error", "Overloaded"), Fault::Busy { .. }));
    assert!(matches!(meaning(500, "api_error", "Internal"), Fault::Busy { .. }));
    let too_long = "prompt is too long: 210000 tokens > 200000 maximum";
    assert_eq!(meaning(400, "invalid_request_error", too_long), Fault::PromptTooLong);
    assert_eq!(meaning(413, "request_too_large", "Too large"), Fault::PromptTooLong);
}
