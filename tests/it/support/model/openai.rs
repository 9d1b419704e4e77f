//! The bodies of the OpenAI API, as vLLM gives them.

use axum::response::Response;
use serde_json::{Value, json};

use super::script::Ending;
use super::server::{document, typed, unstreamed};
use super::{Reply, Request, State};

pub(super) fn models(state: &State) -> Response {
    let entries = state.models.iter().map(|model| {
        let id = model.name.strip_suffix(":latest").unwrap_or(&model.name);
        json!({ "id": id, "object": "model", "owned_by": "vllm", "max_model_len": model.context_tokens })
    });
    document(json!({ "object": "list", "data": entries.collect::<Vec<_>>() }))
}

pub(super) fn embed(request: &Request) -> Response {
    let vectors = request.embeddings().into_iter().enumerate();
    let entries = vectors.map(|(index, vector)| json!({ "index": index, "embedding": vector }));
    document(json!({ "object": "list", "data": entries.collect::<Vec<_>>() }))
}

pub(super) fn chat(request: &Request, reply: &Reply) -> Response {
    let turn = request.messages().len();
    let calls = reply.calls.iter().enumerate().map(|(index, (name, arguments))| {
        let function = json!({ "name": name, "arguments": arguments.to_string() });
        let id = format!("call_{turn}_{index}");
        json!({ "index": index, "id": id, "type": "function", "function": function })
    });
    let reason = match reply.ending {
        Ending::AtTheLimit => "length",
        _ if reply.calls.is_empty() => "stop",
        _ => "tool_calls",
    };
    let usage = json!({
        "prompt_tokens": request.prompt_tokens(),
        "completion_tokens": reply.tokens().len() + reply.calls.len(),
    });
    if request.body["stream"] != true {
        let calls: Vec<Value> = calls.collect();
        let message = json!({ "role": "assistant", "content": reply.text, "tool_calls": calls });
        let choice = json!({ "index": 0, "message": message, "finish_reason": reason });
        return unstreamed(&json!({ "choices": [choice], "usage": usage }), reply);
    }

    let piece = |delta: Value, reason: Option<&str>| {
        json!({ "choices": [{ "index": 0, "delta": delta, "finish_reason": reason }] }).to_string()
    };
    let text = reply.tokens().into_iter().map(|token| json!({ "content": token }));
    let deltas = text.chain(calls.map(|call| json!({ "tool_calls": [call] })));
    let mut events: Vec<String> = deltas.map(|delta| piece(delta, None)).collect();
    if reply.ending != Ending::BrokenOff {
        events.push(piece(json!({}), Some(reason)));
        if request.body["stream_options"]["include_usage"] == true {
            events.push(json!({ "choices": [], "usage": usage }).to_string());
        }
        events.push("[DONE]".to_owned());
    }
    typed("text/event-stream", events.iter().map(|event| format!("data: {event}\n\n")).collect())
}
