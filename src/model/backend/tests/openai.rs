//! Stand-ins for vLLM, DeepSeek and their kind.

use serde_json::{Value, json};

use super::stand_in::{Answer, StandIn};
use super::{after, chat, endpoint, fault, in_good_time, open, request, tools, user};
use crate::model::backend::{Fault, Request, Usage};
use crate::model::{Api, Endpoint};

const DONE: &str = "data: [DONE]\n\n";

fn delta(delta: Value) -> Value {
    json!({ "choices": [{ "delta": delta, "finish_reason": null }] })
}

fn finish(reason: &str) -> Value {
    json!({ "choices": [{ "delta": {}, "finish_reason": reason }] })
}

fn fragment(index: u8, id: &str, name: &str, arguments: &str) -> Value {
    let function = json!({ "name": name, "arguments": arguments });
    delta(json!({ "tool_calls": [{ "index": index, "id": id, "function": function }] }))
}

fn error(status: u16, message: &str) -> Answer {
    Answer::new(status, json!({ "error": { "message": message, "code": status } }))
}

#[test]
fn streamed_calls_are_joined_and_go_back_with_their_reasoning() {
    let events = [
        delta(json!({ "reasoning_content": "Look " })),
        delta(json!({ "reasoning_content": "first.", "content": null })),
        fragment(0, "a", "read", ""),
        fragment(1, "b", "read", "{\"path\": oops"),
        fragment(0, "", "", "{\"path\":"),
        fragment(0, "", "", "\"A.java\"}"),
        fragment(0, "c", "list", ""),
        finish("tool_calls"),
        json!({ "choices": [], "usage": { "prompt_tokens": 9, "completion_tokens": 4 } }),
    ];
    let server = StandIn::always(Answer::events(&events, DONE));
    let (backend, tools) = (open(&endpoint(Api::OpenAi, &server.url())), tools());
    let reply = chat(&*backend, &Request { tools: &tools, ..request("m", &user("Go")) }).unwrap();
    let expected = json!([
        { "id": "a", "tool": "read", "arguments": { "path": "A.java" } },
        { "id": "b", "tool": "read", "arguments": "{\"path\": oops" },
        { "id": "c", "tool": "list", "arguments": {} },
    ]);
    assert_eq!((json!(reply.calls), reply.text.as_str()), (expected, ""));
    assert_eq!(reply.usage, Some(Usage { input_tokens: 9, output_tokens: 4 }));

    chat(&*backend, &request("m", &after(&reply))).unwrap();
    let sent = &server.last_body()["messages"];
    assert_eq!(sent[2]["reasoning_content"], "Look first.");
    assert_eq!(sent[2]["tool_calls"][0]["function"]["arguments"], r#"{"path":"A.java"}"#);
    assert_eq!(sent[2]["tool_calls"][1]["function"]["arguments"], "{}");
    assert_eq!(sent[5]["tool_call_id"], "c");
}

#[test]
fn a_stream_will_do_for_a_whole_answer_and_loses_its_think_block() {
    let pieces = ["<th", "ink>Hm</think>\n", "Yes"].map(|it| delta(json!({ "content": it })));
    let server = StandIn::always(Answer::events(&pieces, DONE));
    let backend = open(&endpoint(Api::OpenAi, &server.url()));
    let reply = chat(&*backend, &Request { streams: false, ..request("m", &user("Go")) });
    assert_eq!(reply.unwrap().text, "Yes");
    assert_eq!(server.last_body().get("stream_options"), None);
}

#[test]
fn an_answer_without_its_proper_end_is_a_fault() {
    let begun = delta(json!({ "content": "int" }));
    let ending = |last, end| fault(Api::OpenAi, Answer::events(&[begun.clone(), last], end));
    assert!(matches!(ending(begun.clone(), ""), Fault::Broken(_)));
    assert!(matches!(ending(begun.clone(), "data: {\"choi"), Fault::Broken(_)));
    assert!(matches!(ending(finish("abort"), DONE), Fault::Broken(_)));
    assert!(matches!(ending(finish("content_filter"), DONE), Fault::Refused(_)));
    assert!(matches!(ending(delta(json!({ "refusal": "No" })), DONE), Fault::Refused(_)));
    let died = json!({ "error": { "message": "Engine died", "code": 500 } });
    assert!(matches!(ending(died, DONE), Fault::Busy { .. }));
}

#[test]
fn fields_that_a_server_turns_down_are_given_up_once() {
    let server = StandIn::new(|asked| {
        let fields = ["stream_options", "reasoning_effort", "temperature"];
        if let Some(field) = fields.iter().find(|it| asked.body.get(it).is_some()) {
            error(400, &format!("Unknown field {field} in {}", asked.body))
        } else if asked.body.get("max_tokens").is_some() {
            error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        } else if asked.body["response_format"]["type"] == "json_schema" {
            error(400, "This response_format type is unavailable now")
        } else {
            Answer::events(&[finish("stop")], DONE)
        }
    });
    let backend = open(&endpoint(Api::OpenAi, &server.url()));
    let (schema, go) = (json!({ "type": "object" }), user("Go"));
    for requests_so_far in [6, 7] {
        chat(&*backend, &Request { schema: Some(&schema), ..request("m", &go) }).unwrap();
        assert_eq!(server.asked().len(), requests_so_far);
    }
    let sent = server.last_body();
    assert_eq!((&sent["max_completion_tokens"], &sent["seed"]), (&json!(100), &json!(42)));
    assert_eq!(sent["response_format"], json!({ "type": "json_object" }));

    chat(&*backend, &request("another", &go)).unwrap();
    assert_eq!(server.asked()[7].body["reasoning_effort"], "none");
}

#[test]
fn the_operators_own_field_is_never_given_up() {
    let server = StandIn::always(error(400, "temperature is out of range"));
    let extra_body = json!({ "temperature": 9 }).as_object().unwrap().clone();
    let backend = open(&Endpoint { extra_body, ..endpoint(Api::OpenAi, &server.url()) });
    let ended = chat(&*backend, &request("m", &user("Go"))).unwrap_err();
    assert_eq!(ended, Fault::Rejected("HTTP 400: temperature is out of range".into()));
    assert_eq!(server.asked().len(), 1);
}

#[test]
fn errors_are_told_apart() {
    let meaning = |status, message| fault(Api::OpenAi, error(status, message));
    let too_long = "'max_tokens' or 'max_completion_tokens' is too large: 4096. \
                    This model's maximum context length is 4096 tokens";
    assert_eq!(meaning(400, too_long), Fault::PromptTooLong);
    assert_eq!(meaning(404, "The model `m` does not exist."), Fault::MissingModel);
    let no_parser = "\"auto\" tool choice requires --enable-auto-tool-choice to be set";
    assert_eq!(meaning(400, no_parser), Fault::ToolsUnsupported);
    assert!(matches!(meaning(402, "Insufficient Balance"), Fault::Denied(_)));
    assert!(matches!(meaning(429, "Slow down"), Fault::Busy { retry_after: None, .. }));
    let spent = json!({ "error": { "message": "Check your plan", "code": "insufficient_quota" } });
    assert!(matches!(fault(Api::OpenAi, Answer::new(429, spent)), Fault::Denied(_)));
    let older_vllm = json!({ "object": "error", "message": too_long, "code": 400 });
    assert_eq!(fault(Api::OpenAi, Answer::new(400, older_vllm)), Fault::PromptTooLong);
    let gateway = fault(Api::OpenAi, Answer::new(502, "<html>Bad Gateway</html>"));
    assert_eq!(gateway, Fault::Busy { cause: "HTTP 502".into(), retry_after: None });
}

#[test]
fn only_vllms_list_of_models_is_taken_as_complete() {
    for (owner, product) in [("vllm", "vLLM"), ("deepseek", "OpenAI-compatible server")] {
        let list = json!({ "data": [{ "id": "m", "owned_by": owner, "max_model_len": 32768 }] });
        let server = StandIn::new(move |_| Answer::new(200, &list));
        let backend = open(&endpoint(Api::OpenAi, &server.url()));
        assert_eq!(backend.survey().unwrap().product, product);
        assert_eq!(backend.describe("m").unwrap().context_tokens, Some(32768));
        assert_eq!(backend.describe("alias").is_err(), owner == "vllm");
    }
}

#[test]
fn vectors_come_in_the_order_of_their_texts_or_not_at_all() {
    let embed = |second: Value| {
        let data = json!([{ "index": 1, "embedding": second }, { "index": 0, "embedding": [1] }]);
        let server = StandIn::always(Answer::new(200, json!({ "data": data })));
        open(&endpoint(Api::OpenAi, &server.url())).embed(
            "m",
            &["a".into(), "b".into()],
            in_good_time(),
        )
    };
    assert_eq!(embed(json!([2])).unwrap(), [[1.0], [2.0]]);
    for unusable in [json!([2, 3]), json!([null]), json!([1e300]), json!("AAAA")] {
        assert!(matches!(embed(unusable), Err(Fault::Broken(_))));
    }
}
